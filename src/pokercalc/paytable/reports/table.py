"""Pay tables as they were understood."""

from fractions import Fraction
from itertools import pairwise

from pokercalc.core import styles
from pokercalc.paytable.odds import format_odds
from pokercalc.paytable.table import PaySheet, PayTable
from pokercalc.report import (
    Column,
    Report,
    Table,
    describe,
)


def pay_table_part(table: PayTable, key: str = "pay_table", title: str = "Pay table") -> Table:
    """The table as it was understood, for a report."""
    columns = [Column("hand", "Hand"), Column("pay", "Pays", format_odds)]
    return Table(key, title, columns, [(row.hand, row.pay) for row in table.rows])


def _sections(sheet: PaySheet) -> list[tuple[str, str, PayTable]]:
    """Each table with its key and its title."""
    main = [("pay_table", "Main game", sheet.main)] if sheet.main else []
    return main + [(f"{name}_table", name.capitalize(), table) for name, table in sheet.sides.items()]


def sheet_text(sheet: PaySheet) -> str:
    """The sheet in the format that the reader takes."""
    blocks = [
        "\n".join([title, *(f"{row.hand:22}  {format_odds(row.pay)}" for row in table.rows)])
        for _, title, table in _sections(sheet)
    ]
    if sheet.max_payout:
        blocks.append(f"Maximum payout: {styles.money(sheet.max_payout)}")
    return "\n\n".join(blocks) + "\n"


def oddities(table: PayTable) -> list[str]:
    """A sentence on the first hand that pays less than a worse one, which is often a slip."""
    return [
        f"Check the table: {better.hand.lower()} pays less than {worse.hand.lower()}."
        for better, worse in pairwise(table.rows)
        if isinstance(better.pay, Fraction) and isinstance(worse.pay, Fraction) and better.pay < worse.pay
    ][:1]


@describe.register
def _(sheet: PaySheet) -> Report:
    """Odds stay text here, so that every format but JSON and HTML reads back as a pay table."""
    columns = [Column("hand", "Hand"), Column("pay", "Pays")]
    parts = [
        Table(key, title, columns, [(row.hand, format_odds(row.pay)) for row in table.rows])
        for key, title, table in _sections(sheet)
    ]
    cap = [f"Maximum payout: {styles.money(sheet.max_payout)}"] if sheet.max_payout else []
    return Report("Pay table", cap, parts, {"max_payout": sheet.max_payout})
