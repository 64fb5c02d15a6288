"""A bet that is paid on one random hand, with no decision to make."""

from dataclasses import dataclass

from pokercalc.house.returns import Returns
from pokercalc.paytable import PayTable


@dataclass(frozen=True)
class SideReturns(Returns):
    """Exact figures of a side bet, per unit staked."""

    table: PayTable
    source: str
    """The name of the table."""
