"""The stakes and pay tables in force, as every house game states them."""

from collections.abc import Collection, Mapping
from dataclasses import replace
from fractions import Fraction

from pokercalc.core.exact import exact_money
from pokercalc.core.styles import listed, money
from pokercalc.house.returns import GameReturns
from pokercalc.house.rules import BONUS, HouseRules
from pokercalc.house.wagers import MAIN, Wager
from pokercalc.paytable import METER, PaySheet, Prize, format_odds
from pokercalc.paytable.names import ANYTHING_ELSE
from pokercalc.paytable.reports.table import how_it_was_read, oddities, other_edges, pay_table_part, rows_in_words
from pokercalc.report import Table


def meter_title(name: str) -> str:
    return METER if name == METER else f"{name} {METER}"


def own_table_in_words(rules: HouseRules, wager: Wager) -> str:
    table = wager.table
    apart = [row for row in table.rows if row not in rules.table.rows and row.hand != ANYTHING_ELSE]
    if apart and table.rows[-1].pay == rules.table.rows[-1].pay and rules.followed_rows(wager):
        rows = [f"{row.hand.lower()} ({format_odds(row.pay)})" for row in apart]
        return f"The {wager.name} is paid like the bets, but for {listed(rows)}."
    return f"The {wager.name} has its own table ({table.pays}), {rows_in_words(table)}."


def prizes_alone(rules: HouseRules, priced: Collection[str]) -> list[str]:
    """The edge of an unstaked bet with prizes in dollars goes by a stake and by its meters."""
    sentences = []
    for side in rules.offered:
        if side.name in priced and not side.stake and any(isinstance(row.pay, Prize) for row in side.table.rows):
            meters = [f"the {meter_title(name)} at {money(rules.meters[name])}" for name in side.table.meters]
            sentences.append(f"The edge of the {side.name} alone is for {' and '.join(['a stake of $1', *meters])}.")
    return sentences


def stakes_in_words(rules: HouseRules, terms: Mapping[str, str]) -> list[str]:
    """`terms` ends a sentence on each side bet, such as "stays live after a fold"."""
    stakes = [f"Ante {money(rules.ante)}", *(f"{side.name} {money(side.stake)}" for side in rules.sides)]
    if rules.offered and not rules.sides:
        stakes.append("no bonus stake" if BONUS in rules.stakes else "no side bet")
    cap = f"winnings capped at {exact_money(rules.max_payout)} a round" if rules.max_payout else "no maximum payout"
    table = f"Pay table: {rules.sheet.name} ({rules.table.pays}), {rows_in_words(rules.table)}."
    lines = [table, f"{', '.join(stakes)}, {cap}."]
    for side in rules.sides:
        place = f" and is paid {'within' if side.in_cap else 'outside'} the cap" if rules.max_payout else ""
        pays = f"{side.table.pays}, {rows_in_words(side.table)}"
        lines.append(f"The {side.name} ({pays}) {terms[side.name]}{place}. Results include it.")
    tables = rules.table, *(side.table for side in rules.sides)
    return [*lines, *how_it_was_read(rules.sheet), *(sentence for table in tables for sentence in oddities(table))]


def differing_edges(sheet: PaySheet, game: GameReturns, sides_alone: Mapping[str, Fraction]) -> list[str]:
    """Sentences on the house edges that the user's files state, where they are not this game's."""
    if not any(origin.edges for origin in sheet.origins):
        return []
    by_name = {name: wager.house_edge for name, wager in game.wagers.items()} | dict(sides_alone)
    tables = {MAIN: game.rules.table, **game.rules.sheet.sides}
    return other_edges(sheet, {tables[name]: by_name[name] for name in by_name}, game.wagers[MAIN].element_of_risk)


def _own_table(rules: HouseRules, wager: Wager) -> Table:
    """In a workbook, the rows in which a wager follows the main table are formulas."""
    part = pay_table_part(wager.table, f"{wager.name}_table", f"Pay table of the {wager.name}")
    (hand, pay), followed = part.columns, rules.followed_rows(wager)
    linked = replace(pay, formula=lambda row: f"{{pay_table/pay/{followed[row]}}}" if row in followed else None)
    return replace(part, columns=[hand, linked])


def pay_tables(rules: HouseRules) -> list[Table]:
    """The tables as they were understood."""
    parts = [pay_table_part(rules.table), *(_own_table(rules, wager) for wager in rules.main_wagers[1:])]
    for side in rules.offered:
        title = side.title if side.stake else f"{side.title} (not staked)"
        parts.append(pay_table_part(side.table, f"{side.name}_table", title))
    return parts
