"""Several versions of one house game, side by side."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import TypeVar

from pokercalc.errors import InputError
from pokercalc.exact import whole_number
from pokercalc.house import HouseRules
from pokercalc.paytable import PayTable
from pokercalc.report import Column, Report, Reportable, Table, describe, styles
from pokercalc.returns import Returns

MOST_VERSIONS = len(ascii_uppercase)

Rules = TypeVar("Rules", bound=HouseRules)


@dataclass(frozen=True)
class Version:
    name: str
    table: PayTable
    ante: Fraction
    max_payout: Fraction | None
    returns: Returns


@dataclass(frozen=True)
class Change:
    """A decision that the versions play differently."""

    situation: str
    actions: tuple[str, ...]
    """The best action in each version."""
    probability: Fraction
    """How often it comes up in a round, in the version where that is most often."""


@dataclass(frozen=True)
class Comparison(Reportable):
    title: str
    assumptions: tuple[str, ...]
    versions: Sequence[Version]
    changes: Sequence[Change]
    listed: int = 20
    """How many of the changes a report lists, the most frequent first."""


def versions_to_compare(versions: Iterable[Rules], check: Callable[[Rules], Rules], top: int) -> list[Rules]:
    """Check a comparison's arguments, before anything is solved."""
    if not isinstance(versions, Iterable) or isinstance(versions, str):
        raise InputError("a comparison takes a sequence of Rules")
    checked = [check(rules) for rules in versions]
    if not 2 <= len(checked) <= MOST_VERSIONS:
        raise InputError(f"a comparison takes 2 to {MOST_VERSIONS} tables or antes, not {len(checked)}")
    whole_number(top, "the number of changes to list", 0, 10**6)
    return checked


def side_by_side(
    title: str,
    solved: Sequence[tuple[Rules, Returns]],
    changes: Sequence[Change],
    top: int,
    own_terms: Callable[[Rules], list[str]] = lambda _: [],
) -> Comparison:
    """Terms that the columns do not show go in the heading if all versions share them, and otherwise in the names."""

    def terms(rules: Rules) -> list[str]:
        outside = " outside the cap" if rules.max_payout and not rules.bonus_in_cap else ""
        bonus = [f"bonus {styles.money(rules.bonus)} at {rules.bonus_table.pays}{outside}"] if rules.bonus else []
        return own_terms(rules) + bonus

    common = [term for term in terms(solved[0][0]) if all(term in terms(rules) for rules, _ in solved)]
    versions = []
    for rules, returns in solved:
        name = ", ".join([rules.sheet.name, *(term for term in terms(rules) if term not in common)])
        versions.append(Version(name, rules.table, rules.ante, rules.max_payout, returns))
    return Comparison(title, (f"In every version: {', '.join(common)}.",) if common else (), versions, changes, top)


def _versions_table(versions: Sequence[Version]) -> Table:
    columns = [
        Column("version", ""),
        Column("table", "Table"),
        Column("pays", "Pays"),
        Column("ante", "Ante", styles.money),
        Column("max_payout", "Cap" if any(version.max_payout for version in versions) else None, styles.money),
        Column("ev", None),
        Column("house_edge", "House edge", styles.percent()),
        Column("element_of_risk", "Element of risk", styles.percent()),
        Column("average_wager", "Avg wager", styles.decimal(4)),
        Column("standard_deviation", "Std dev", styles.decimal(4)),
    ]
    rows = [
        [letter, version.name, version.table.pays, version.ante, version.max_payout]
        + [getattr(version.returns, column.key) for column in columns[5:]]
        for letter, version in zip(ascii_uppercase, versions, strict=False)
    ]
    return Table("rows", "Versions", columns, rows)


def _changes_table(comparison: Comparison) -> Table:
    changes = sorted(comparison.changes, key=lambda change: -change.probability)[: comparison.listed]
    letters = ascii_uppercase[: len(comparison.versions)]
    columns = [
        Column("situation", "Situation"),
        *(Column(letter, letter) for letter in letters),
        Column("probability", "Probability", styles.decimal(8)),
    ]
    title = f"Decisions that change: {len(comparison.changes):,}"
    if len(changes) < len(comparison.changes):
        title += f" ({len(changes):,} listed, the most frequent first)"
    return Table("changes", title, columns, [[one.situation, *one.actions, one.probability] for one in changes])


@describe.register
def _(comparison: Comparison) -> Report:
    notes = [
        *comparison.assumptions,
        "Each version is played with its own best strategy. House edge is the loss per ante and element of risk the "
        "loss per unit wagered; average wager and standard deviation are in antes.",
    ]
    parts = _versions_table(comparison.versions), _changes_table(comparison)
    return Report(comparison.title, notes, parts, {"change_count": len(comparison.changes)})
