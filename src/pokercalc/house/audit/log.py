"""A log of played rounds, from CSV or a workbook to arrays. docs/protection.md has the layout."""

import csv
import io
import os
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from itertools import islice
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokercalc.cards import parse_cards
from pokercalc.core.exact import amount
from pokercalc.core.texts import decode, file_bytes, printable
from pokercalc.errors import InputError
from pokercalc.house.rules import HouseRules

LogSource: TypeAlias = str | os.PathLike[str]
"""A file, or the text of a log (two lines or more)."""
Rows: TypeAlias = Iterator[tuple[int, Sequence[str]]]
"""Cells, with the number of their line."""

MOST_ROUNDS = 5_000_000
MOST_STAKES = 1000
LARGEST_FILE = 512 * 1024**2
NO_CARD = 255

_LINES_ABOVE_HEADER = 20
_WORKBOOK_COLUMNS = 50
_OTHER_NAMES = {"bet": "bets", "moves": "bets", "move": "bets", "actions": "bets", "action": "bets"}
_UNUSED = ("round", "hand", "id", "no", "#", "date", "time", "table", "seat", "dealer", "note", "notes", "result")


@dataclass(frozen=True)
class Log:
    """Each array has a row for each round."""

    name: str
    lines: NDArray[np.int64]
    cards: NDArray[np.uint8]
    """In the order dealt, then NO_CARD."""
    play_of: NDArray[np.int64]
    plays: Sequence[str]
    """Each different text of the bets column."""
    stakes_of: NDArray[np.int64]
    stakes: Sequence[dict[str, Fraction]]
    """Each different set of stakes, by "ante" or a side bet's name."""

    def fault(self, row: int, cause: object) -> InputError:
        return InputError(f"{self.name}, line {self.lines[row]}: {cause}")


def _text_rows(text: str, name: str) -> Rows:
    header = next((line for line in text[:100_000].lower().splitlines() if "cards" in line and "ante" in line), text)
    reader = csv.reader(io.StringIO(text, newline=""), delimiter=max(",;\t|", key=header[:1000].count))
    try:
        for cells in reader:
            yield reader.line_num, cells
    except csv.Error as error:
        raise InputError(f"{name}, line {reader.line_num}: {error}") from None


def _workbook_rows(data: bytes, name: str) -> Rows:
    from zipfile import ZipFile

    from openpyxl import load_workbook

    try:
        if sum(member.file_size for member in ZipFile(io.BytesIO(data)).infolist()) > LARGEST_FILE:
            raise InputError(f"{name} unpacks to more than the limit of {LARGEST_FILE // 1024**2} MiB")
        sheet = load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets[0]
        sheet.reset_dimensions()
        for number, cells in enumerate(sheet.iter_rows(values_only=True), 1):
            yield number, ["" if cell is None else str(cell) for cell in cells[:_WORKBOOK_COLUMNS]]
    except InputError:
        raise
    except Exception as error:
        # A damaged workbook can fail in any of the libraries that unpack and parse it.
        raise InputError(f"{name} cannot be read as a workbook: {error}") from None


def _rows_of(source: LogSource) -> tuple[str, Rows]:
    if not isinstance(source, str | os.PathLike):
        raise InputError(f"a log is a file or a log's text, not a {type(source).__name__}")
    if isinstance(source, str) and "\n" in source:
        return "the log", _text_rows(source, "the log")
    path = os.fspath(source)
    name = printable(path)
    try:
        data = file_bytes(path, LARGEST_FILE)
    except FileNotFoundError:
        raise InputError(f"there is no file {name}") from None
    return name, _workbook_rows(data, name) if data.startswith(b"PK\3\4") else _text_rows(decode(data, name), name)


def _header(rows: Rows, name: str, wagers: Sequence[str]) -> tuple[dict[str, int], int]:
    """The place of each column that is used, and the number of columns."""
    known = ["cards", "bets", "player", *wagers]
    for number, cells in islice(rows, _LINES_ABOVE_HEADER):
        titles = [" ".join(cell.lower().split()).removesuffix(" ($)").removesuffix(" stake") for cell in cells]
        titles = [_OTHER_NAMES.get(title, title) for title in titles]
        if "cards" not in titles or "bets" not in titles:
            continue
        for title in filter(None, titles):
            if titles.count(title) > 1:
                raise InputError(f"{name}, line {number}: there are two columns {title!r}")
            if title not in (*known, *_UNUSED):
                near = "".join(f" (did you mean {one!r}?)" for one in get_close_matches(title, known, 1))
                raise InputError(
                    f"{name}, line {number}: unknown column {title!r}{near}: the columns are {', '.join(known)}, "
                    "and one named notes is not read"
                )
        return {title: at for at, title in enumerate(titles) if title in known}, len(titles)
    raise InputError(f"{name} has no header: its first row must name the columns, as in cards,bets,ante")


def _read_stakes(wagers: Iterable[str], cells: Iterable[str]) -> dict[str, Fraction]:
    stakes = {}
    for wager, cell in zip(wagers, cells, strict=True):
        side_not_made = wager != "ante" and cell.strip() in ("", "-")
        stakes[wager] = Fraction(0) if side_not_made else amount(cell, f"the {wager}", zero=wager != "ante")
    return stakes


def _of_one_player(rows: Rows, name: str, column: int | None, player: str | None) -> Rows:
    if column is None:
        if player is not None:
            raise InputError(f"{name} has no player column to find {player!r} in")
        yield from rows
        return
    wanted = player
    others: dict[str, None] = {}
    for number, cells in rows:
        own = cells[column].strip() if column < len(cells) else ""
        wanted = own if wanted is None else wanted
        if own == wanted:
            yield number, cells
        elif player is None or not own:
            cause = f"{own!r} is a second player: choose one with --player" if own else "the player is missing"
            raise InputError(f"{name}, line {number}: {cause}")
        others[own] = None
    if others and wanted not in others:
        raise InputError(f"{name} has no player {wanted!r}, only {', '.join(islice(others, 10))}")


def read_log(source: LogSource, rules: HouseRules, most_cards: int, jokers: int, player: str | None = None) -> Log:
    name, rows = _rows_of(source)
    columns, width = _header(rows, name, ["ante", *rules.stakes])
    cards_at, bets_at = columns["cards"], columns["bets"]
    stake_columns = {wager: columns[wager] for wager in ("ante", *rules.stakes) if wager in columns}
    filled = ((number, cells) for number, cells in rows if "".join(cells).strip())
    lines: list[int] = []
    dealt, play_of, stakes_of = bytearray(), [], []
    plays: dict[str, int] = {}
    stake_texts: dict[tuple[str, ...], int] = {}
    stakes: list[dict[str, Fraction]] = []
    places, blank = list(stake_columns.values()), bytes([NO_CARD])
    for number, cells in _of_one_player(filled, name, columns.get("player"), player):
        try:
            if len(cells) != width:
                if "".join(cells[width:]).strip():
                    raise InputError(f"it has {len(cells)} cells, not {width}: quote a cell that holds a comma")
                cells = [*cells, *[""] * width]
            cards = bytes(parse_cards(cells[cards_at], jokers))
            if len(cards) > most_cards:
                raise InputError(f"a round has at most {most_cards} cards, not {len(cards)}")
            texts = tuple([cells[at] for at in places])
            if texts not in stake_texts:
                if (read := _read_stakes(stake_columns, texts)) not in stakes:
                    stakes.append(read)
                stake_texts[texts] = stakes.index(read)
            if len(stakes) > MOST_STAKES or len(lines) == MOST_ROUNDS:
                raise InputError(f"the limit is {MOST_ROUNDS:,} rounds at {MOST_STAKES:,} different stakes")
        except InputError as error:
            raise InputError(f"{name}, line {number}: {error}") from None
        lines.append(number)
        dealt += cards.ljust(most_cards, blank)
        play_of.append(plays.setdefault(cells[bets_at], len(plays)))
        stakes_of.append(stake_texts[texts])
    if not lines:
        raise InputError(f"{name} has no rounds")
    all_cards = np.frombuffer(dealt, np.uint8).reshape(-1, most_cards)
    return Log(name, np.array(lines), all_cards, np.array(play_of), list(plays), np.array(stakes_of), stakes)
