"""Find a log's header and rows, in CSV or in a workbook."""

import os
import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from functools import partial
from itertools import chain, islice
from typing import NamedTuple, TypeAlias

from pokercalc.cards import parse_cards
from pokercalc.core.texts import decode, file_bytes, printable
from pokercalc.errors import CardError, InputError
from pokercalc.spreadsheets.delimited import records
from pokercalc.spreadsheets.marks import Mark

LogSource: TypeAlias = str | os.PathLike[str]
"""A file, or the text of a log (two lines or more)."""
Rows: TypeAlias = Iterator[tuple[int, Sequence[str], Mapping[int, Mark]]]
"""Cells, with the number of their line and a workbook's marks."""

LARGEST_FILE = 512 * 1024**2

_MOST_CELLS = 100_000_000
_LINES_ABOVE_HEADER = 20
_TEXT_WITH_HEADER = 100_000
_NO_HEADER = "has no header: its first row must name the columns, as in cards,bets,ante"
_OTHER_NAMES = {"bet": "bets", "moves": "bets", "move": "bets", "actions": "bets", "action": "bets"}


class LogTable(NamedTuple):
    name: str
    header_line: int
    titles: list[str]
    rows: Rows
    """Those under the header that hold something."""
    delimiter: str = ""
    """Empty in a workbook."""
    left_out: Callable[[], list[str]] = list
    """What a workbook holds besides, once the rows have been read."""


def _titles(cells: Sequence[str]) -> list[str]:
    titles = (" ".join(cell.lower().split()).removesuffix(" ($)").removesuffix(" stake") for cell in cells)
    return [_OTHER_NAMES.get(title, title) for title in titles]


def _table(rows: Rows, name: str) -> LogTable | None:
    for number, cells, _ in islice(rows, _LINES_ABOVE_HEADER):
        if {"cards", "bets"} <= set(titles := _titles(cells)):
            # Logs that were joined end to end repeat the header.
            return LogTable(name, number, titles, (row for row in rows if row[1] != cells))
    return None


def _holds_a_round(cell: str, delimiter: str) -> bool:
    def is_a_deal(text: str) -> bool:
        try:
            return len(parse_cards(text, 2)) > 1
        except CardError:
            return False

    return any(map(is_a_deal, re.split(f"[\n{delimiter}]", cell)))


def _text_rows(text: str, delimiter: str, name: str) -> Rows:
    found = records(text, delimiter, name, partial(_holds_a_round, delimiter=delimiter))
    no_marks: dict[int, Mark] = {}
    return ((number, cells, no_marks) for number, cells in found if "".join(cells).strip())


def _text_table(text: str, name: str) -> LogTable:
    text = text.removeprefix("\ufeff")
    for delimiter in ",;\t|":
        # Trying the start first spares copying a long text for each delimiter.
        fits = _table(_text_rows(text[:_TEXT_WITH_HEADER], delimiter, name), name)
        if fits and (table := _table(_text_rows(text, delimiter, name), name)):
            return table._replace(delimiter=delimiter)
    raise InputError(f"{name} {_NO_HEADER}")


def _workbook_table(data: bytes, name: str) -> LogTable:
    from pokercalc.spreadsheets.workbook import open_workbook

    book = open_workbook(data, name, LARGEST_FILE, _MOST_CELLS)
    tables, has_header = {}, False
    for sheet in book.sheets:
        table = _table(sheet.rows(), f"{name}, sheet {sheet.title!r}" if book.sheets[1:] else name)
        has_header |= table is not None
        if table and (first := next(table.rows, None)):
            tables[sheet] = table._replace(rows=chain([first], table.rows))
    if len(tables) > 1:
        titles = ", ".join(repr(sheet.title) for sheet in islice(tables, 10))
        raise InputError(f"{name} has logs on {len(tables)} sheets ({titles}): put them on one, or hide all but one")
    if not tables:
        left_out = [*book.left_out, *(phrase for sheet in book.sheets for phrase in sheet.left_out)]
        unread = f" (left out: {', '.join(left_out[:10])})" if left_out else ""
        raise InputError(f"{name} {'has no rounds' if has_header else _NO_HEADER}{unread}")
    ((own, table),) = tables.items()
    others = [f"sheet {one.title!r}, which has no log" for one in book.sheets if one is not own and not one.is_empty]
    return table._replace(left_out=lambda: [*own.left_out, *book.left_out, *others])


def open_log(source: LogSource) -> LogTable:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a log is a file or a log's text, not a {type(source).__name__}")
    if isinstance(source, str) and "\n" in source:
        return _text_table(source, "the log")
    path = os.fspath(source)
    name = printable(path)
    try:
        data = file_bytes(path, LARGEST_FILE)
    except FileNotFoundError:
        raise InputError(f"there is no file {name}") from None
    return _workbook_table(data, name) if data.startswith(b"PK\3\4") else _text_table(decode(data, name), name)
