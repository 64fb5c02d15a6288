"""Pay tables: what they are, and how they are read from what people write."""

from pokercalc.paytable.catalog import Catalog, Source, required
from pokercalc.paytable.odds import LOSE, PUSH, format_odds, parse_odds
from pokercalc.paytable.table import Bet, PayRow, Pays, PaySheet, PayTable, pay_table_part

__all__ = [
    "LOSE",
    "PUSH",
    "Bet",
    "Catalog",
    "PayRow",
    "PaySheet",
    "PayTable",
    "Pays",
    "Source",
    "format_odds",
    "parse_odds",
    "pay_table_part",
    "required",
]
