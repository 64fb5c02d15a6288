"""A bet that is paid on one random hand, with no decision to make."""

from dataclasses import dataclass

from pokercalc.hands import hand_counts
from pokercalc.paytable import Pays, PaySheet, PayTable, pay_table_part, required
from pokercalc.report import Report, Summary, describe
from pokercalc.returns import Outcome, Returns, return_facts, return_table


@dataclass(frozen=True)
class SideBet(Returns):
    """Exact figures of a side bet, per unit staked."""

    title: str
    assumptions: tuple[str, ...]
    table: PayTable


def side_bet_outcomes(table: PayTable) -> list[Outcome]:
    counts = hand_counts(table.size)
    return [
        Outcome(row.hand, 1, row.pay, row.pay, sum(counts[row.strengths.start : row.strengths.stop]))
        for row in table.rows
    ]


def analyze_side_bet(sheet: PaySheet, pays: Pays | None, title: str, rule: str) -> SideBet:
    """The sheet's bonus table, with `pays` in place of its own if given. `rule` says what it is paid on."""
    table = required(sheet, bonus=True)
    if pays is not None:
        table = table.with_pays(pays)
    assumptions = (
        f"Pay table: {sheet.name}{' with new pays' * (pays is not None)} ({table.pays}).",
        f"{rule} No cap is applied to the bet alone.",
        *table.oddities(),
    )
    return SideBet(side_bet_outcomes(table), title, assumptions, table)


@describe.register
def _(bet: SideBet) -> Report:
    parts = (
        pay_table_part(bet.table),
        return_table(bet.outcomes, side_bet=True),
        Summary("Summary", return_facts(bet, side_bet=True)),
    )
    method = [f"Each of the {bet.deals:,} hands is counted once, in whole numbers. Nothing is simulated."]
    return Report(bet.title, bet.assumptions, parts, method=method)
