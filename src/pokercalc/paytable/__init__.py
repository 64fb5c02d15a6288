"""Pay tables: what they are, and how they are read from what people write."""

from pokercalc.paytable.building import build_table, find_row, merge_rows
from pokercalc.paytable.catalog import Catalog, Columns, ReadingOptions, Source, TypedName
from pokercalc.paytable.names import FIVE_OF_A_KIND, FOUR_WILDS, WILD_ROYAL
from pokercalc.paytable.odds import LOSE, METER, PUSH, Pay, Prize, format_odds, parse_odds, parse_pay
from pokercalc.paytable.request import Lines
from pokercalc.paytable.table import MAIN, PayRow, Pays, PaySheet, PayTable, TableSpec
from pokercalc.paytable.verdicts import LineRead, Reading
