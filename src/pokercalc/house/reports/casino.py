"""The manager's figures: a whole table, in dollars."""

from fractions import Fraction

from pokercalc.core import styles
from pokercalc.core.distribution import Estimate
from pokercalc.house.reports.formulas import ANTE
from pokercalc.house.returns import ParSheet
from pokercalc.report import Column, Fact, Summary, Table


def _one_in(chance: Fraction) -> str:
    return f"1 round in {styles.decimal(0 if chance < Fraction(1, 100) else 1)(1 / chance)}"


def _swing_facts(sheet: ParSheet) -> list[Fact]:
    if sheet.table_variance is None:
        return []
    dealt = ", dealt estimate" if isinstance(sheet.table_variance, Estimate) else ""
    variance = f"Variance of the table (antes squared{dealt})"
    return [
        Fact("table_variance", variance, sheet.table_variance, styles.decimal(4)),
        Fact("swing_per_round", "Standard deviation of a round", sheet.swing(), styles.cents),
        Fact("independent_swing", "The same, if seats shared no cards", sheet.independent_swing, styles.cents),
        Fact("swing_per_hour", "Standard deviation of an hour", sheet.swing(sheet.hands_per_hour), styles.cents),
    ]


def _envy_facts(sheet: ParSheet) -> list[Fact]:
    if not sheet.envy_per_round:
        return []
    edges = [
        Fact(f"edges_with_envy.{name}", f"House edge of the {name} with envy", edge, styles.percent())
        for name, edge in sheet.edges_with_envy.items()
    ]
    return [Fact("envy_per_round", "Envy paid a round", sheet.envy_per_round, styles.dollars(4)), *edges]


def table_summary(sheet: ParSheet) -> Summary:
    game, cap = sheet.game, sheet.game.rules.max_payout
    payout = game.largest_payout
    per_round, per_hour = f"{{/house_edge}}*{ANTE}*{{/seats}}", "{/win_per_round}*{/hands_per_hour}"
    if sheet.envy_per_round:
        per_round += "-{/envy_per_round}"
    hours = 1 / (payout.probability * sheet.seats * sheet.hands_per_hour)
    facts = [
        Fact("seats", "Seats", sheet.seats, styles.count),
        Fact("hands_per_hour", "Rounds an hour", sheet.hands_per_hour, styles.short),
        Fact("win_per_round", "Theoretical win a round", sheet.win_per_round, styles.dollars(4), per_round),
        Fact("win_per_hour", "Theoretical win an hour", sheet.win_per_hour, styles.cents, per_hour),
        *_envy_facts(sheet),
        *_swing_facts(sheet),
        Fact("max_payout", "Maximum payout" if cap else None, cap, styles.money),
        Fact("largest_payout.dollars", "Largest payout to a seat", payout.dollars, styles.money),
        Fact("largest_payout.probability", "Its chance, for a seat", payout.probability, _one_in),
        Fact("largest_payout.hours", "Hours between such payouts at the table", hours, styles.decimal(1)),
    ]
    notes = []
    if isinstance(sheet.table_variance, Estimate):
        notes.append(
            "The table's variance and standard deviations come from dealt rounds, and show one standard error."
        )
    if sheet.envy_per_round:
        notes.append(
            "The theoretical win is after envy, which no cap limits. The variance and the payouts leave it out."
        )
    return Summary("At the table", facts, " ".join(notes))


def cap_cost_table(sheet: ParSheet) -> Table:
    hour = sheet.hands_per_hour * sheet.seats
    columns = [
        Column("ante", "Ante", styles.money),
        Column("house_edge", "Main game's edge", styles.percent()),
        Column("cost", "Cost per ante", styles.percent()),
        Column("dollars", "A seat, a round", styles.dollars(4)),
        Column("dollars_per_hour", "The table, an hour", styles.cents),
    ]
    rows = [[one.ante, one.house_edge, one.cost, one.dollars, one.dollars * hour] for one in sheet.cap_costs]
    note = "The game is solved afresh at each ante, with the cap and without it."
    if sheet.game.rules.sides:
        note += " Side bets keep their stakes, and the cost covers them too."
    return Table("cap_costs", "What the cap costs players", columns, rows, note=note, role="headline")
