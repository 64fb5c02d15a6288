"""Several versions of a house game, side by side."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from itertools import islice, product
from string import ascii_uppercase
from typing import Any, TypeVar

from pokercalc.core.exact import whole_number
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.house.returns import GameReturns
from pokercalc.house.rules import HouseRules
from pokercalc.paytable import PayTable
from pokercalc.report.result import Reportable

MOST_VERSIONS = len(ascii_uppercase)
CHANGES_LISTED = 20

Rules = TypeVar("Rules", bound=HouseRules)


@dataclass(frozen=True)
class Version:
    name: str
    table: PayTable
    ante: Fraction
    max_payout: Fraction | None
    returns: GameReturns
    difference: Fraction
    """Its house edge less that of the first version."""


@dataclass(frozen=True)
class Change:
    """A decision that the versions play differently."""

    situation: str
    actions: tuple[str, ...]
    """The best action in each version."""
    probability: Fraction
    """How often it comes up in a round, in the version where that is most often."""


@dataclass(frozen=True, repr=False)
class Comparison(Reportable):
    versions: Sequence[Version]
    changes: Sequence[Change] | None
    """None if the versions are games whose decisions cannot be matched."""
    listed: int = CHANGES_LISTED
    """How many of the changes a report lists, the most frequent first."""


def _check_count(count: int, or_more: str = "") -> None:
    if not 2 <= count <= MOST_VERSIONS:
        raise InputError(f"a comparison takes 2 to {MOST_VERSIONS} versions, not {count:,}{or_more}")


def compare_versions(
    check: Callable[[Rules], Rules],
    analyze: Callable[[Rules], GameReturns],
    changes: Callable[[list[Rules]], Sequence[Change] | None],
    versions: Iterable[Rules],
    top: int = CHANGES_LISTED,
    progress: Progress | None = None,
) -> Comparison:
    """`check` refuses another game's rules. All the arguments are checked before anything is solved."""
    if not isinstance(versions, Iterable) or isinstance(versions, str):
        raise InputError("a comparison takes a sequence of Rules")
    all_rules = [check(rules) for rules in islice(versions, MOST_VERSIONS + 1)]
    _check_count(len(all_rules), " or more" if len(all_rules) > MOST_VERSIONS else "")
    listed = whole_number(top, "the number of changes to list", 0, 10**6)
    solved: list[Version] = []
    for rules in all_rules:
        game = analyze(rules)
        difference = game.house_edge - (solved[0].returns if solved else game).house_edge
        solved.append(Version(rules.sheet.name, rules.table, rules.ante, rules.max_payout, game, difference))
        if progress:
            progress(len(solved), len(all_rules) + 1)
    return Comparison(solved, changes(all_rules), listed)


def every_version(choices: Mapping[Any, Sequence[Any]], new_pays: Sequence[Any] = ()) -> list[dict[Any, Any]]:
    """Each way to take one of the choices for every option. Each of `new_pays` adds a version of the first "table".

    If that makes only one version, it is compared with the one that lacks its first option.
    """
    given = {option: values for option, values in choices.items() if values}
    tables = [{"table": table} for table in given.get("table", ())] or [{}]
    tables += [tables[0] | {"pays": pays} for pays in new_pays]
    others = [[{option: value} for value in values] for option, values in given.items() if option != "table"]
    count = len(tables) * math.prod(map(len, others))
    _check_count(count + (count == 1 and bool(given)))
    versions = [{key: value for part in parts for key, value in part.items()} for parts in product(tables, *others)]
    if count == 1:
        first = next(iter(given))
        versions.insert(0, {option: value for option, value in versions[0].items() if option != first})
    return versions
