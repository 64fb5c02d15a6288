"""An .xlsx workbook as lines of cells: its sheets' rows, its text boxes and its comments."""

import re
from collections.abc import Iterable, Iterator, Sequence
from itertools import count

from pokercalc.errors import InputError, PayTableError
from pokercalc.paytable.reading.context import Line, Shown
from pokercalc.paytable.reading.files.doubts import faults, pay_columns
from pokercalc.paytable.reading.files.text import loose_line
from pokercalc.paytable.reading.grammar.harmless import could_be_a_name, is_harmless
from pokercalc.paytable.reading.grammar.typography import tidy
from pokercalc.paytable.reading.grammar.values import is_pay
from pokercalc.spreadsheets.archive import damage_refused
from pokercalc.spreadsheets.marks import Doubt, column_name, spans
from pokercalc.spreadsheets.notes import TextBox, comments, text_boxes
from pokercalc.spreadsheets.runs import level_text, struck
from pokercalc.spreadsheets.sheet import Row, Sheet
from pokercalc.spreadsheets.workbook import Workbook, open_workbook

LARGEST_UNPACKED = 8 * 2**20
MOST_CELLS = 100_000
_MOST_NAMED = 20


def _is_only_a_name(title: str) -> bool:
    """A new sheet is numbered in the user's language, as in Tabelle1."""
    return is_harmless(title) or could_be_a_name(re.sub(r"(?<=[a-z])\d$", "", title))


def _addresses(cells: Iterable[tuple[int, int]]) -> str:
    """Cells, given by row and place."""
    by_place: dict[int, list[int]] = {}
    for number, place in cells:
        by_place.setdefault(place, []).append(number)
    return _listed([spans(by_place[place], column_name(place)) for place in sorted(by_place)])


def _listed(items: Sequence[str]) -> str:
    return ", ".join(items[:_MOST_NAMED]) + (" and more" if items[_MOST_NAMED:] else "")


def _refuse_doubts(by_sheet: dict[Sheet, list[Row]], boxes: dict[Sheet, list[TextBox]], name: str) -> None:
    places: dict[Doubt, list[str]] = {}
    for sheet, rows in by_sheet.items():
        found = list(faults(rows))
        for doubt in Doubt:
            if cells := [(number, place) for own, number, place in found if own is doubt]:
                places.setdefault(doubt, []).append(f"{sheet.title} {_addresses(cells)}")
        if any(len(struck(line)) > 1 for box in boxes[sheet] if not box.is_hidden for line in box.lines):
            places.setdefault(Doubt.STRUCK, []).append(f"a text box on {sheet.title}")
    if places:
        causes = "; ".join(f"{_listed(where)}: {doubt.value}" for doubt, where in places.items())
        raise PayTableError(f"{name}: cannot read {causes}")


def _cells(row: Row, sheet: Sheet, of_pays: set[int]) -> list[str]:
    """Odds that are merged over several hands, or several tables, are those of each. Other merging is only layout."""
    _, cells, marks = row
    shared = {
        place: mark.merged_text
        for place, mark in marks.items()
        if place in of_pays and is_pay(text := tidy(mark.merged_text)) and (mark.is_below or "$" not in text)
    }
    return [shared.get(place, cell) for place, cell in enumerate(cells) if place not in sheet.hidden_columns]


def _left_out(sheet: Sheet, rows: Sequence[Row], boxes: Sequence[TextBox]) -> list[str]:
    phrases = sheet.left_out
    marked = ((number, place, mark) for number, _, marks in rows for place, mark in marks.items())
    if blanked := [(number, place) for number, place, mark in marked if mark.doubt is Doubt.BLANKED]:
        phrases.append(f"hidden cell{'s' if blanked[1:] else ''} {_addresses(blanked)}")
    if any(box.is_hidden for box in boxes):
        phrases.append("a hidden text box")
    if any(struck(line) == {True} for box in boxes for line in box.lines):
        phrases.append("a struck-out line of a text box")
    return phrases


def _sheet_lines(
    sheet: Sheet,
    rows: Sequence[Row],
    boxes: Sequence[TextBox],
    above: int,
    box_numbers: Iterator[int],
    has_others: bool,
) -> list[Line]:
    """A text box is read where it stands or, if that is beside a row, after the rows."""
    of_pays, filled = pay_columns(rows), {number for number, *_ in rows}
    placed = [
        (
            row[0],
            Line(above + row[0], _cells(row, sheet, of_pays), place=f"{sheet.title} row {row[0]}" if above else ""),
        )
        for row in rows
    ]
    if rows and not _is_only_a_name(sheet.title):
        # The first sheet's rows keep their own numbers, so a sheet's name is counted after its rows.
        name = Line(above + sheet.last_row + 1, [sheet.title], place=f"the name of sheet {sheet.title!r}")
        placed.append((0, name._replace(names_sheet=has_others)))
    for box in (box for box in boxes if not box.is_hidden):
        for runs in (runs for runs in box.lines if True not in struck(runs)):
            line = loose_line(next(box_numbers), level_text(runs))._replace(place=f"a text box on {sheet.title}")
            placed.append((sheet.last_row + 1 if box.row in filled else box.row, line))
    return [line for _, line in sorted(placed, key=lambda pair: pair[0])]


def _shown(book: Workbook, name: str) -> Shown:
    """Lines are numbered through the sheets' rows, then the comments, then the text boxes."""
    by_sheet = {sheet: list(sheet.rows()) for sheet in book.sheets}
    boxes = {sheet: text_boxes(sheet) for sheet in book.sheets}
    _refuse_doubts(by_sheet, boxes, name)
    lengths = [0 if sheet.is_empty else sheet.last_row + 1 for sheet in book.sheets]
    notes = list(comments(book.archive, book.sheets))
    box_numbers = count(sum(lengths) + len(notes) + 1)
    lines, left_out = [], list(book.left_out)
    for panel, (sheet, rows) in enumerate(by_sheet.items()):
        has_others = any(other for one, other in by_sheet.items() if one is not sheet)
        own = _sheet_lines(sheet, rows, boxes[sheet], sum(lengths[:panel]), box_numbers, has_others)
        lines += [line._replace(panel=panel) for line in own]
        if rows and _is_only_a_name(sheet.title) and not (is_harmless(sheet.title) or sheet.title[-1].isdigit()):
            left_out.append(f"the sheet's name {sheet.title!r}")
        where = f" on {sheet.title}" if book.sheets[1:] else ""
        left_out += [phrase + where for phrase in _left_out(sheet, rows, boxes[sheet])]
    for number, (owner, address, text) in enumerate(notes, sum(lengths) + 1):
        if owner:
            # A comment is tied to a cell, so what it says about the game is refused, even if it could be read alone.
            cell = f"{owner.title} {address}" if book.sheets[1:] else address
            lines.append(Line(number, ["Comment:", text], place=f"the comment on {cell}"))
    margins = [(sheet.title, text) for sheet in book.sheets for text in sheet.margins]
    return Shown(lines, left_out, [Line(0, [text], place=f"the print margin of {title}") for title, text in margins])


def workbook_lines(data: bytes, name: str) -> Shown:
    try:
        with damage_refused(name):
            return _shown(open_workbook(data, name, LARGEST_UNPACKED, MOST_CELLS), name)
    except InputError as error:
        raise PayTableError(str(error)) from None
