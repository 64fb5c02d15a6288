"""The rows of one worksheet as it shows them, a row at a time."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from typing import TypeAlias
from xml.etree.ElementTree import Element, iterparse

from openpyxl.utils import range_boundaries

from pokercalc.spreadsheets.archive import Archive, damage_refused, is_on
from pokercalc.spreadsheets.cells import CellReader
from pokercalc.spreadsheets.marks import Doubt, Mark, column_name, rows_named

Row: TypeAlias = tuple[int, list[str], dict[int, Mark]]
"""Its number, its cells from column A on, and the marks of any cells by their place."""

_MOST_COLUMNS = 16_384
_WIDEST_MERGE = 50
_PRINT_CODES = r'&(?:"[^"]*"|K\w{2}[\w+-]\w{3}|\d{1,2}|[A-Z])'
"""A font, a colour, a size, or a field such as the page's number."""


@dataclass
class _Merge:
    rows: range
    columns: range
    text: str = ""
    mark: Mark | None = None
    shown_in: int | None = None
    """The column of its first cell that is not hidden."""


def _is_hidden(element: Element, size: str) -> bool:
    return is_on(element, "hidden") or float(element.get(size, 1)) == 0


class Sheet:
    """What it leaves out is known once its rows have been read."""

    def __init__(self, archive: Archive, title: str, part: str) -> None:
        self.archive, self.title, self.part = archive, title, part
        self.comment_parts, self.drawing_parts = archive.linked(part, "comments"), archive.linked(part, "drawing")
        self.hidden_rows: set[int] = set()
        self.hidden_columns: set[int] = set()
        self.margins: list[str] = []
        """The lines of its print headers and footers."""
        self.last_row = 0
        self.is_empty = True
        self._rows_left_out: dict[str, list[int]] = {"hidden": [], "struck-out": []}
        self._columns_left_out: set[int] = set()

    @property
    def left_out(self) -> list[str]:
        """Phrases for the rows and columns that hold something, and are not read."""
        rows = [phrase for kind, numbers in self._rows_left_out.items() for phrase in rows_named(kind, numbers)]
        columns = [column_name(place) for place in sorted(self._columns_left_out)]
        listed = ", ".join(columns[:10]) + (f" and {len(columns) - 10:,} more" if columns[10:] else "")
        return rows + ([f"hidden column{'s' if columns[1:] else ''} {listed}"] if columns else [])

    def rows(self) -> Iterator[Row]:
        """The rows that show something. The cells of hidden columns are empty."""
        with damage_refused(self.archive.name):
            reader, waiting, merges = CellReader(self.archive), self._merges(), list[_Merge]()
            for element in self._row_elements():
                number, cells, marks, struck_whole = reader.read(element)
                above, self.last_row = self.last_row, number
                if is_hidden := _is_hidden(element, "ht"):
                    self.hidden_rows.add(number)
                self.is_empty = self.is_empty and not any(cells)
                while waiting and waiting[-1].rows.start <= number:
                    merges.append(waiting.pop())
                if merges := [merge for merge in merges if number in merge.rows]:
                    self._merge(merges, number, cells, marks)
                self.archive.count_cells(max(number - above - 1, 0) + (len(cells) or 1))
                if self.hidden_columns:
                    self._empty_hidden_columns(cells, marks)
                if not "".join(cells).strip() and all(mark.doubt is Doubt.MERGED for mark in marks.values()):
                    continue
                if is_hidden:
                    self._rows_left_out["hidden"].append(number)
                elif struck_whole and _is_all_struck(cells, struck_whole):
                    self._rows_left_out["struck-out"].append(number)
                else:
                    yield number, cells, marks

    def _row_elements(self) -> Iterator[Element]:
        for _, element in iterparse(self.archive.open(self.part)):
            if element.tag.endswith("}row"):
                yield element
                element.clear()
            elif element.tag.endswith("}headerFooter"):
                texts = (re.sub(_PRINT_CODES, "", re.sub("&[LCR]", "\n", part.text or "")) for part in element)
                self.margins = [line for text in texts for line in text.replace("_x000a_", "\n").splitlines()]
            elif element.tag.endswith("}cols"):
                for column in (column for column in element if _is_hidden(column, "width")):
                    last = min(int(column.attrib["max"]), _MOST_COLUMNS)
                    self.hidden_columns.update(range(max(int(column.attrib["min"]), 1) - 1, last))

    def _merges(self) -> list[_Merge]:
        """The lowest first. They are listed after the rows, so a quick search of the bytes finds them beforehand."""
        found, tail = set(), b""
        with self.archive.open(self.part) as file:
            while chunk := file.read(2**20):
                found.update(re.findall(rb"""mergeCell\s+ref=["']([A-Z]+\d+:[A-Z]+\d+)["']""", tail + chunk))
                tail = chunk[-100:]
        merges = []
        for area in found:
            left, top, right, bottom = (bound or 1 for bound in range_boundaries(area.decode()))
            merges.append(_Merge(range(top, bottom + 1), range(left - 1, right)[:_WIDEST_MERGE]))
        return sorted(merges, key=lambda merge: -merge.rows.start)

    def _merge(self, merges: list[_Merge], number: int, cells: list[str], marks: dict[int, Mark]) -> None:
        """A merged cell shows the value of its corner once, whatever the cells that it covers hold."""
        for merge in merges:
            cells += [""] * (merge.columns.stop - len(cells))
            if number == merge.rows.start:
                merge.text, merge.mark = cells[merge.columns.start], marks.get(merge.columns.start)
            for place in merge.columns:
                if merge.shown_in is not None:
                    cells[place], marks[place] = "", Mark(Doubt.MERGED, merge.text, place == merge.shown_in)
                    continue
                cells[place] = merge.text
                marks.pop(place, None)
                if merge.mark:
                    marks[place] = merge.mark
                if number not in self.hidden_rows and place not in self.hidden_columns:
                    merge.shown_in = place

    def _empty_hidden_columns(self, cells: list[str], marks: dict[int, Mark]) -> None:
        for place in self.hidden_columns.intersection(range(len(cells))):
            if cells[place].strip():
                self._columns_left_out.add(place)
            cells[place] = ""
            marks.pop(place, None)


def _is_all_struck(cells: list[str], struck_whole: list[int]) -> bool:
    readable = {place for place, text in enumerate(cells) if any(map(str.isalnum, text))}
    return bool(readable) and readable.issubset(struck_whole)
