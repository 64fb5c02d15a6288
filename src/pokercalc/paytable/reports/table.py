"""Pay tables as they were understood."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import groupby, pairwise

from pokercalc.core.exact import exact_money
from pokercalc.hands import category_of, category_strengths
from pokercalc.paytable.names import ANYTHING_ELSE
from pokercalc.paytable.odds import LOSE, PUSH, format_odds
from pokercalc.paytable.table import PayRow, PaySheet, PayTable
from pokercalc.paytable.verdicts import line_ranges, shortened
from pokercalc.report import Column, Report, Table, describe

_MOST_QUOTED = 4


def _has_envy(table: PayTable) -> bool:
    return any(row.envy for row in table.rows)


def pay_table_part(table: PayTable, key: str = "pay_table", title: str = "Pay table") -> Table:
    """The table as it was understood, for a report."""
    columns = [Column("hand", "Hand"), Column("pay", "Pays", format_odds)]
    if _has_envy(table):
        columns.append(Column("envy", "Envy", exact_money))
    return Table(key, title, columns, [(row.hand, row.pay, row.envy or None)[: len(columns)] for row in table.rows])


def _sections(sheet: PaySheet) -> list[tuple[str, str, PayTable]]:
    """Each table with its key and its title."""
    main = [("pay_table", "Main game", sheet.main)] if sheet.main else []
    return main + [(f"{name}_table", name.capitalize(), table) for name, table in sheet.sides.items()]


def _cap_line(sheet: PaySheet) -> list[str]:
    return [f"Maximum payout: {exact_money(sheet.max_payout)}"] if sheet.max_payout else []


def _row_text(row: PayRow) -> str:
    envy = f" (envy {exact_money(row.envy)})" if row.envy else ""
    return f"{row.hand:22}  {format_odds(row.pay)}{envy}"


def sheet_text(sheet: PaySheet) -> str:
    """The sheet in the format that the reader takes."""
    blocks = ["\n".join([title, *map(_row_text, table.rows)]) for _, title, table in _sections(sheet)]
    return "\n\n".join([*blocks, *_cap_line(sheet)]) + "\n"


def _spoken(row: PayRow) -> str:
    is_notation = isinstance(row.strengths, frozenset) and not row.hand[1].islower()
    return row.hand if is_notation else row.hand.lower()


def _is_plain_run(rows: Sequence[PayRow], size: int) -> bool:
    """Whether the rows are one for each category in turn, so that the first and the last tell them all."""
    if size == 2 or len(rows) < 4 or any(row.special or row.suits for row in rows):
        return False
    order = list(category_strengths(size))
    places = [order.index(category_of(row.span.start, size)) for row in rows]
    is_unbroken = all(better.span.start == worse.span.stop for better, worse in pairwise(rows))
    return is_unbroken and places == list(range(places[0], places[0] + len(rows)))


def rows_in_words(table: PayTable) -> str:
    """Which hands `table.pays` are for, and what becomes of the others."""
    paying = [row for row in table.rows if row.wins]
    named = [row for row in paying if row.hand != ANYTHING_ELSE]
    hands = list(map(_spoken, paying))
    if _is_plain_run(named, table.size):
        hands = [f"{hands[0]} down to {hands[len(named) - 1]}", *hands[len(named) :]]
    listed = " and ".join(filter(None, [", ".join(hands[:-1]), *hands[-1:]]))
    clauses = [f"for {listed}"] if listed else []
    for row in table.rows:
        if not row.wins:
            ending = {PUSH: "pushes", LOSE: "loses"}.get(row.odds, f"pays {format_odds(row.pay)}")
            clauses.append(f"{_spoken(row)} {ending}")
    return "; ".join(clauses)


def skipped_lines(sheet: PaySheet) -> list[str]:
    """A sentence for each of the user's files that had lines which were not used."""
    sentences = []
    for file, group in groupby(sheet.skipped, key=lambda line: line.file):
        lines = list(group)
        quoted = [f'line {line.number} "{shortened(line.text, 40)}"' for line in lines[:_MOST_QUOTED]]
        if others := lines[_MOST_QUOTED:]:
            quoted.append(f"and {line_ranges(line.number for line in others)}")
        sentences.append(f"Skipped in {file}: {', '.join(quoted)}.")
    return sentences


def oddities(table: PayTable) -> list[str]:
    """A sentence on the first hand that pays less than a worse one, which is often a slip."""
    ranked = [row for row in table.rows if isinstance(row.pay, Fraction) and not row.special]
    pays_low_hands = table.size == 2 or any(row.hand.endswith("-high") for row in ranked)
    for better, worse in pairwise([] if pays_low_hands else ranked):
        if better.odds < worse.odds:
            return [f"Check the table: {better.hand.lower()} pays less than {worse.hand.lower()}."]
    return []


def _readable_part(key: str, title: str, table: PayTable) -> Table:
    columns = [Column("hand", "Hand"), Column("pay", "Pays"), *([Column("envy", "Envy")] if _has_envy(table) else [])]
    rows = [(row.hand, format_odds(row.pay), exact_money(row.envy) if row.envy else "") for row in table.rows]
    return Table(key, title, columns, [row[: len(columns)] for row in rows])


@describe.register
def _(sheet: PaySheet) -> Report:
    """Odds stay text here, so that every format but JSON and PDF reads back as a pay table."""
    parts = [_readable_part(*section) for section in _sections(sheet)]
    numbers = line_ranges(line.number for line in sheet.skipped)
    notes = [*_cap_line(sheet), *([f"Lines skipped: {shortened(numbers, 80)}"] if numbers else [])]
    return Report("Pay table", notes, parts, {"max_payout": sheet.max_payout}, plain_csv=False)
