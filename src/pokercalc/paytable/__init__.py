"""Pay tables: what they are, and how they are read from what people write."""

from pokercalc.paytable.catalog import Catalog, Source
from pokercalc.paytable.odds import LOSE, PUSH, format_odds, parse_odds
from pokercalc.paytable.table import PayRow, Pays, PaySheet, PayTable, TableSpec

__all__ = [
    "LOSE",
    "PUSH",
    "Catalog",
    "PayRow",
    "PaySheet",
    "PayTable",
    "Pays",
    "Source",
    "TableSpec",
    "format_odds",
    "parse_odds",
]
