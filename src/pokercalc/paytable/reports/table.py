"""Pay tables as they were understood."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from itertools import pairwise

from pokercalc.core import styles
from pokercalc.core.exact import exact_money
from pokercalc.hands import category_of, category_strengths
from pokercalc.paytable.names import ANYTHING_ELSE
from pokercalc.paytable.odds import LOSE, PUSH, format_odds
from pokercalc.paytable.table import PayRow, PaySheet, PayTable
from pokercalc.paytable.verdicts import line_ranges, shortened
from pokercalc.report import Column, Report, Table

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
    stated = {edge.table: [f"House edge {edge.percent}%"] for origin in sheet.origins for edge in origin.edges}
    blocks = [
        "\n".join([title, *map(_row_text, table.rows), *stated.get(table, ())]) for _, title, table in _sections(sheet)
    ]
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


def _quoted(lines: Sequence[tuple[int, str]], link: str = "") -> str:
    quoted = [f'line {number}{link} "{shortened(text, 40)}"' for number, text in lines[:_MOST_QUOTED]]
    others = line_ranges(number for number, _ in lines[_MOST_QUOTED:])
    return ", ".join([*quoted, f"and {others}"] if others else quoted)


def how_it_was_read(sheet: PaySheet) -> list[str]:
    """Sentences on what the user's files hold that was not read as it stands."""
    sentences = []
    for origin in sheet.origins:
        lists = {
            "Skipped in": _quoted(origin.skipped),
            "Read in": _quoted(origin.reread, " as"),
            "Left out of": shortened(", ".join(origin.left_out), 200),
        }
        sentences += [f"{verb} {origin.file}: {listed}." for verb, listed in lists.items() if listed]
    return sentences


def _is_rounded_from(percent: str, exact: Fraction) -> bool:
    """Some publishers round the last figure, and some cut it off."""
    return abs(Fraction(percent) - 100 * exact) < Fraction(1, 10 ** len(percent.partition(".")[2]))


def other_edges(sheet: PaySheet, edges: Mapping[PayTable, Fraction], risk: Fraction | None = None) -> list[str]:
    """A sentence on each house edge that a file states, and that none of these tables has.

    `risk` is the main game's element of risk, which some publishers call its edge.
    """
    sentences = []
    for origin in sheet.origins:
        for stated in origin.edges:
            if stated.table in edges and not any(_is_rounded_from(stated.percent, edge) for edge in edges.values()):
                cause = "Check the table as it was read, and the stakes, cap and play."
                if stated.table == sheet.main and risk is not None and _is_rounded_from(stated.percent, risk):
                    cause = "The file's figure is the element of risk."
                sentences.append(
                    f"{origin.file} states a house edge of {stated.percent}%, but that table's is "
                    f"{styles.percent()(edges[stated.table])} here. {cause}"
                )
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


def sheet_report(sheet: PaySheet) -> Report:
    """Odds stay text here, so that every format but JSON and PDF reads back as a pay table."""
    parts = [_readable_part(*section) for section in _sections(sheet)]
    numbers = line_ranges(number for origin in sheet.origins for number, _ in origin.skipped)
    left_out = ", ".join(part for origin in sheet.origins for part in origin.left_out)
    unread = {"Lines skipped": numbers, "Not shown in the file, and left out": left_out}
    notes = [*_cap_line(sheet), *(f"{what}: {shortened(listed, 80)}" for what, listed in unread.items() if listed)]
    return Report("Pay table", notes, parts, {"max_payout": sheet.max_payout}, plain_csv=False)
