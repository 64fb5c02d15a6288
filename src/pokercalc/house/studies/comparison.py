"""Several versions of a house game, side by side."""

import math
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from string import ascii_uppercase
from typing import Any

from pokercalc.core.exact import whole_number
from pokercalc.errors import InputError
from pokercalc.house.protocol import Change, Family, Seen, Solved
from pokercalc.house.returns import GameReturns
from pokercalc.house.rules import Rules
from pokercalc.paytable import PayTable
from pokercalc.report.result import Report, Reportable

MOST_VERSIONS = len(ascii_uppercase)


@dataclass(frozen=True)
class Version:
    name: str
    table: PayTable
    ante: Fraction
    max_payout: Fraction | None
    returns: GameReturns
    difference: Fraction
    """Its house edge less that of the first version."""


@dataclass(frozen=True, repr=False)
class Comparison(Reportable):
    """Versions of a game, each under its own best play."""

    versions: Sequence[Version]
    changes: Sequence[Change] | None
    """None if the versions are games whose decisions cannot be matched."""
    listed: int
    """How many of the changes a report lists, the most frequent first."""

    def report(self) -> Report:
        from pokercalc.house.reports.comparison import comparison_report

        return comparison_report(self)


def _check_count(count: int, or_more: str = "") -> None:
    if not 2 <= count <= MOST_VERSIONS:
        raise InputError(f"a comparison takes 2 to {MOST_VERSIONS} versions, not {count:,}{or_more}")


def few_versions(versions: Iterable[Rules]) -> list[Rules]:
    if not isinstance(versions, Iterable) or isinstance(versions, str):
        raise InputError("a comparison takes a sequence of Rules")
    first = list(islice(versions, MOST_VERSIONS + 1))
    _check_count(len(first), " or more" if len(first) > MOST_VERSIONS else "")
    return first


def compare_versions(family: Family[Rules, Solved], all_rules: Sequence[Rules], top: int, seen: Seen) -> Comparison:
    listed, progress = whole_number(top, "the number of changes to list", 0, 10**6), seen.get("progress")
    games: list[Solved] = []

    def within_version(done: int, total: int) -> None:
        """Finding the changes counts as one more version."""
        if progress:
            progress(len(games) * total + done, (len(all_rules) + 1) * total)

    for rules in all_rules:
        games.append(family.analyze(rules, **seen | {"progress": within_version}))
        within_version(0, 1)
    versions = [
        Version(rules.sheet.name, rules.table, rules.ante, rules.max_payout, game, games[0].ev - game.ev)
        for rules, game in zip(all_rules, games, strict=True)
    ]
    return Comparison(versions, family.changes(games), listed)


def every_version(choices: Mapping[Any, Sequence[Any]], new_pays: Sequence[Any] = ()) -> list[dict[Any, Any]]:
    """Each way to take one of the choices for every option. Each of `new_pays` adds a version of the first "table".

    If that makes only one version, it is compared with the one that lacks its first option.
    """
    given = {option: values for option, values in choices.items() if values}
    tables = [{"table": table} for table in given.get("table", ())] or [{}]
    tables += [tables[0] | {"pays": pays} for pays in new_pays]
    others = [[{option: value} for value in values] for option, values in given.items() if option != "table"]
    count = len(tables) * math.prod(map(len, others))
    _check_count(2 if count == 1 and given else count)
    versions = [{key: value for part in parts for key, value in part.items()} for parts in product(tables, *others)]
    if count == 1:
        first = next(iter(given))
        versions.insert(0, {option: value for option, value in versions[0].items() if option != first})
    return versions
