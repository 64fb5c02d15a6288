"""Versions of a game side by side, and the decisions that change."""

from collections.abc import Sequence
from fractions import Fraction
from string import ascii_uppercase

from pokercalc.core import styles
from pokercalc.house.protocol import Change
from pokercalc.house.reports.rules import differing_edges
from pokercalc.house.rules import HouseRules
from pokercalc.house.studies.comparison import Comparison, Version
from pokercalc.house.wagers import MAIN
from pokercalc.paytable.reports.table import how_it_was_read, oddities
from pokercalc.report import Column, Part, Report, Table


def percent_apart(difference: Fraction) -> str:
    return styles.signed(4)(100 * difference) + "%"


def _terms(rules: HouseRules) -> list[str]:
    """What sets a version apart, and has no column."""
    terms = list(rules.wording().heading().variants)
    terms += [f"{row.hand.lower()} pushes" for row in rules.table.rows if row.pay == 0]
    for side in rules.sides:
        outside = " outside the cap" if rules.max_payout and not side.in_cap else ""
        terms.append(f"{side.name} {styles.money(side.stake)} at {side.table.pays}{outside}")
    return terms


def _edge_columns(with_sides: bool) -> list[Column]:
    """The main game's edge, the whole round's, and the difference. Without side bets the first two are one."""
    if not with_sides:
        edge = Column("house_edge", "House edge per ante", styles.percent())
        return [Column("main_house_edge", None), edge, Column("difference", "Against A", percent_apart)]
    return [
        Column("main_house_edge", "Main game's edge per ante", styles.percent()),
        Column("house_edge", "Loss on all wagers (antes)", styles.decimal(6)),
        Column("difference", "Against A", styles.signed(6)),
    ]


def _versions_table(versions: Sequence[Version], common: Sequence[str]) -> Table:
    games = [version.returns.rules.title for version in versions]
    columns = [
        Column("version", ""),
        Column("game", "Game" if len(set(games)) > 1 else None),
        Column("table", "Table"),
        Column("pays", "Pays"),
        Column("ante", "Ante", styles.money),
        Column("max_payout", "Cap" if any(version.max_payout for version in versions) else None, styles.money),
        Column("ev", None),
        *_edge_columns(any(version.returns.rules.sides for version in versions)),
        Column("element_of_risk", "Element of risk", styles.percent()),
        Column("average_wager", "Avg wager", styles.decimal(4)),
        Column("standard_deviation", "Std dev", styles.decimal(4)),
    ]
    rows = []
    for letter, game, version in zip(ascii_uppercase, games, versions, strict=False):
        returns = version.returns
        name = ", ".join([version.name, *(term for term in _terms(returns.rules) if term not in common)])
        edges = returns.ev, returns.wagers[MAIN].house_edge, returns.house_edge, version.difference
        figures = *edges, returns.element_of_risk, returns.average_wager, returns.standard_deviation
        rows.append([letter, game, name, version.table.pays, version.ante, version.max_payout, *figures])
    return Table("rows", "Versions", columns, rows)


def _wagers_table(versions: Sequence[Version]) -> Table:
    columns = [
        Column("wager", "Wager"),
        Column("version", ""),
        Column("stake", "Stake", styles.money),
        Column("house_edge", "House edge", styles.percent()),
        Column("difference", "Against its first", percent_apart),
        Column("hit_rate", "Hit rate", styles.percent()),
        Column("standard_deviation", "Std dev", styles.decimal(4)),
    ]
    all_wagers = dict(zip(ascii_uppercase, (version.returns.wagers for version in versions), strict=False))
    rows = []
    for name in dict.fromkeys(name for wagers in all_wagers.values() for name in wagers):
        made = {letter: wagers[name] for letter, wagers in all_wagers.items() if name in wagers}
        first = next(iter(made.values())).house_edge
        for letter, wager in made.items():
            figures = wager.house_edge, wager.house_edge - first, wager.hit_rate, wager.standard_deviation
            rows.append([name, letter, wager.stake, *figures])
    return Table("wager_rows", f"Each wager, per its own stake (the {MAIN} game per ante)", columns, rows)


def _changes_table(all_changes: Sequence[Change], versions: int, listed: int) -> Table:
    changes = sorted(all_changes, key=lambda change: -change.probability)[:listed]
    columns = [
        Column("situation", "Situation"),
        *(Column(letter, letter) for letter in ascii_uppercase[:versions]),
        Column("probability", "Probability", styles.decimal(8)),
    ]
    title = f"Decisions that change: {len(all_changes):,}"
    if len(changes) < len(all_changes):
        title += f" ({len(changes):,} listed, the most frequent first)"
    return Table("changes", title, columns, [[one.situation, *one.actions, one.probability] for one in changes])


def _shared_conditions(versions: Sequence[Version]) -> list[str]:
    """What the heading of the first version's play adds to that of its rules, if all the versions share it."""
    of_rules = versions[0].returns.rules.wording().heading().assumptions
    first, *others = (version.returns.heading().assumptions for version in versions)
    return [line for line in first if line not in of_rules and all(line in lines for lines in others)]


def comparison_report(comparison: Comparison) -> Report:
    """Terms that the columns do not show go in the heading if all versions share them, and otherwise in the names."""
    versions, changes = comparison.versions, comparison.changes
    all_rules = [version.returns.rules for version in versions]
    common = [term for term in _terms(all_rules[0]) if all(term in _terms(rules) for rules in all_rules)]
    games_run = [version.returns for version in versions]
    notes = [*dict.fromkeys(line for game in games_run for line in differing_edges(game.rules.sheet, game, {}))]
    notes += [f"In every version: {', '.join(common)}."] if common else []
    notes += dict.fromkeys(
        line for rules in all_rules for line in (*how_it_was_read(rules.sheet), *oddities(rules.table))
    )
    notes += _shared_conditions(versions)
    notes.append(
        "Each version is played with its own best strategy. Element of risk is the whole round's "
        "loss per unit wagered; average wager and standard deviation are in antes."
    )
    parts: list[Part] = [_versions_table(versions, common)]
    if any(rules.sides for rules in all_rules):
        parts.append(_wagers_table(versions))
    if changes is None:
        notes.append("The versions do not meet the same decisions, so none are listed.")
    else:
        parts.append(_changes_table(changes, len(versions), comparison.listed))
    games = dict.fromkeys(rules.title for rules in all_rules)
    title = f"{next(iter(games))}: comparison" if len(games) == 1 else "A comparison of games"
    return Report(title, notes, parts, {"change_count": None if changes is None else len(changes)})
