"""Versions of a game side by side, and the decisions that change."""

from collections.abc import Sequence
from string import ascii_uppercase

from pokercalc.core import styles
from pokercalc.house.comparison import Comparison
from pokercalc.house.returns import GameReturns
from pokercalc.house.rules import HouseRules
from pokercalc.report import (
    Column,
    Report,
    Table,
    describe,
    heading,
)


def _terms(rules: HouseRules) -> list[str]:
    """What sets a version apart, and has no column."""
    terms = list(heading(rules).variants)
    for side in rules.sides:
        outside = " outside the cap" if rules.max_payout and not side.in_cap else ""
        terms.append(f"{side.name} {styles.money(side.stake)} at {side.table.pays}{outside}")
    return terms


def _versions_table(versions: Sequence[GameReturns], common: Sequence[str]) -> Table:
    columns = [
        Column("version", ""),
        Column("table", "Table"),
        Column("pays", "Pays"),
        Column("ante", "Ante", styles.money),
        Column("max_payout", "Cap" if any(version.rules.max_payout for version in versions) else None, styles.money),
        Column("ev", None),
        Column("house_edge", "House edge", styles.percent()),
        Column("element_of_risk", "Element of risk", styles.percent()),
        Column("average_wager", "Avg wager", styles.decimal(4)),
        Column("standard_deviation", "Std dev", styles.decimal(4)),
    ]
    rows = []
    for letter, version in zip(ascii_uppercase, versions, strict=False):
        rules = version.rules
        name = ", ".join([rules.sheet.name, *(term for term in _terms(rules) if term not in common)])
        figures = [getattr(version, column.key) for column in columns[5:]]
        rows.append([letter, name, rules.table.pays, rules.ante, rules.max_payout, *figures])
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
    """Terms that the columns do not show go in the heading if all versions share them, and otherwise in the names."""
    first, *others = (version.rules for version in comparison.versions)
    common = [term for term in _terms(first) if all(term in _terms(rules) for rules in others)]
    notes = [
        *([f"In every version: {', '.join(common)}."] if common else []),
        "Each version is played with its own best strategy. House edge is the loss per ante and element of risk the "
        "loss per unit wagered; average wager and standard deviation are in antes.",
    ]
    parts = _versions_table(comparison.versions, common), _changes_table(comparison)
    return Report(f"{heading(first).game}: comparison", notes, parts, {"change_count": len(comparison.changes)})
