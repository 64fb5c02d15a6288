"""A bet that is paid on one random hand, with no decision to make."""

from dataclasses import dataclass

from pokercalc.hands import hand_counts
from pokercalc.house.returns import Outcome, Returns
from pokercalc.paytable import Pays, PaySheet, PayTable


@dataclass(frozen=True)
class SideReturns(Returns):
    """Exact figures of a side bet, per unit staked."""

    table: PayTable
    source: str
    """The name of the table."""


def side_bet_outcomes(table: PayTable) -> list[Outcome]:
    counts = hand_counts(table.size)
    return [Outcome(row.hand, 1, row.odds, row.odds, sum(counts[row.span.start : row.span.stop])) for row in table.rows]


def side_table(sheet: PaySheet, side: str, pays: Pays | None) -> tuple[PayTable, str]:
    """A side bet's table, with `pays` in place of its own if given, and its name."""
    table = sheet.side_table(side)
    return (table, sheet.name) if pays is None else (table.with_pays(pays), f"{sheet.name} with new pays")
