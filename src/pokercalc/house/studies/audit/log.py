"""A log of played rounds, from its rows to arrays. docs/protection.md has the layout."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from difflib import get_close_matches
from fractions import Fraction
from itertools import islice

import numpy as np
from numpy.typing import NDArray

from pokercalc.cards import parse_cards
from pokercalc.core.exact import amount
from pokercalc.core.texts import printable
from pokercalc.errors import InputError
from pokercalc.house.rules import HouseRules
from pokercalc.house.studies.audit.faults import Faults
from pokercalc.house.studies.audit.sources import LogSource, LogTable, Rows, open_log
from pokercalc.paytable.odds import read_number
from pokercalc.paytable.words import word_set
from pokercalc.spreadsheets.marks import column_name

MOST_ROUNDS = 5_000_000
MOST_STAKES = 1000
NO_CARD = 255

_DITTO_MARKS = ('"', '""', "''", "”", "“", "〃")
_NOTES = word_set("note notes comment comments remarks")
_UNUSED = _NOTES | word_set("round hand id no # date time table seat dealer result")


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
    left_out: Sequence[str]
    """What a workbook holds but does not show, such as "hidden row 2"."""
    faults: Faults
    """The bad rows so far, which the arrays lack. The caller adds its own, and refuses the log if there are any."""


def _columns(table: LogTable, wagers: Sequence[str]) -> dict[str, int]:
    """The place of each column that is used."""
    known, where = ["cards", "bets", "player", *wagers], f"{table.name}, line {table.header_line}"
    for title in filter(None, table.titles):
        if table.titles.count(title) > 1:
            raise InputError(f"{where}: there are two columns {title!r}")
        if title not in (*known, *_UNUSED):
            near = "".join(f" (did you mean {one!r}?)" for one in get_close_matches(title, known, 1))
            raise InputError(
                f"{where}: unknown column {title!r}{near}: the columns are {', '.join(known)}, "
                "and one named notes is not read"
            )
    return {title: at for at, title in enumerate(table.titles) if title in known}


def _read_stake(wager: str, cell: str) -> Fraction:
    figure, name = cell.replace("\xa0", " ").replace("\u202f", " ").strip().strip("$€£ "), f"the {wager}"
    if wager != "ante" and figure in ("", "-"):
        return Fraction(0)
    is_marked = figure[:1].isdigit() and any(mark in figure for mark in ",' ")
    return amount(read_number(figure, name) if is_marked else cell, name, zero=wager != "ante")


def _check_commas(texts: Iterable[str], seen: dict[bool, str]) -> None:
    """Beside 7,50, it is unclear what 1,250 is. `seen` has a stake with a decimal comma, and one with another comma."""
    for text in texts:
        if last := re.search(r",(\d+)\D*$", text):
            is_decimal = len(last[1]) < 3
            if other := seen.get(not is_decimal):
                raise InputError(f"the comma of {text.strip()} is unclear, as the log also has {other}")
            seen.setdefault(is_decimal, text.strip())


def _refuse_split_stake(cells: Sequence[str], at: int) -> None:
    if cells[at][-1:].isdigit() and cells[at + 1].isdigit():
        raise InputError(f"a comma parts its cells: if {cells[at]},{cells[at + 1]} is one stake, quote it")


def _fitted(cells: Sequence[str], table: LogTable, stakes_at: Iterable[int]) -> list[str]:
    """A row that is longer or shorter than the header."""
    width = len(table.titles)
    if "".join(cells[width:]).strip():
        raise InputError(f"it has {len(cells)} cells, not {width}: quote a cell that holds a comma")
    for at in stakes_at if table.delimiter == "," and len(cells) > width else ():
        _refuse_split_stake(cells, at)
    return [*cells, *[""] * width]


def _without_doubts(rows: Rows, columns: Mapping[str, int], faults: Faults) -> Rows:
    """A stake, a player or bets that are merged down over several rounds are those of each."""
    for number, cells, marks in rows:
        if marks:
            cells, is_sound = list(cells), True
            for title, at in columns.items():
                if at in marks and marks[at].is_below and title != "cards":
                    cells[at] = marks[at].merged_text
                elif at in marks:
                    faults.add([number], marks[at].doubt.value, column_name(at))
                    is_sound = False
            # A row that is ready for a round may hold nothing but formulas in columns that are not read.
            if not is_sound or not "".join(cells).strip():
                continue
        yield number, cells, marks


def _of_one_player(rows: Rows, column: int, player: str | None, faults: Faults) -> Rows:
    wanted = player
    seen: dict[str, None] = {}
    for row in rows:
        number, cells, _ = row
        own = cells[column].strip() if column < len(cells) else ""
        wanted = own if wanted is None else wanted
        if own == wanted:
            yield row
        elif not own or own in _DITTO_MARKS:
            faults.add([number], "the player is missing")
        elif player is None:
            faults.add([number], f"{own!r} is a second player: choose one with --player")
        seen[own] = None
    if seen and wanted not in seen:
        raise InputError(f"{faults.name} has no player {wanted!r}, only {printable(', '.join(islice(seen, 10)))}")


def read_log(source: LogSource, rules: HouseRules, most_cards: int, jokers: int, player: str | None = None) -> Log:
    table = open_log(source)
    name, width, faults = table.name, len(table.titles), Faults(table.name)
    columns = _columns(table, ["ante", *rules.stakes])
    cards_at, bets_at = columns["cards"], columns["bets"]
    stake_columns = {wager: columns[wager] for wager in ("ante", *rules.stakes) if wager in columns}
    rows = table.rows if table.delimiter else _without_doubts(table.rows, columns, faults)
    if "player" in columns:
        rows = _of_one_player(rows, columns["player"], player, faults)
    elif player is not None:
        raise InputError(f"{name} has no player column to find {player!r} in")
    lines: list[int] = []
    dealt, play_of, stakes_of = bytearray(), [], []
    plays: dict[str, int] = {}
    stake_texts: dict[tuple[str, ...], int] = {}
    stakes: list[dict[str, Fraction]] = []
    places, blank = list(stake_columns.values()), bytes([NO_CARD])
    before_notes = [
        at for at in places if table.delimiter == "," and _NOTES.intersection(table.titles[at + 1 : at + 2])
    ]
    commas: dict[bool, str] = {}
    for number, cells, _ in rows:
        try:
            if len(cells) != width:
                cells = _fitted(cells, table, places)
            for at in before_notes:
                if len(cells[at + 1]) in (2, 3):
                    _refuse_split_stake(cells, at)
            cards = bytes(parse_cards(cells[cards_at], jokers))
            if len(cards) > most_cards:
                raise InputError(f"a round has at most {most_cards} cards, not {len(cards)}")
            texts = tuple([cells[at] for at in places])
            if texts not in stake_texts:
                _check_commas(texts, commas)
                read = {wager: _read_stake(wager, cells[at]) for wager, at in stake_columns.items()}
                if read not in stakes:
                    stakes.append(read)
                stake_texts[texts] = stakes.index(read)
        except InputError as error:
            faults.add([number], error)
            continue
        if len(stakes) > MOST_STAKES or len(lines) == MOST_ROUNDS:
            raise InputError(
                f"{name}, line {number}: the limit is {MOST_ROUNDS:,} rounds at {MOST_STAKES:,} different stakes"
            )
        lines.append(number)
        dealt += cards.ljust(most_cards, blank)
        play_of.append(plays.setdefault(cells[bets_at], len(plays)))
        stakes_of.append(stake_texts[texts])
    if not lines:
        faults.refuse_if_any()
        raise InputError(f"{name} has no rounds")
    return Log(
        name=name,
        lines=np.array(lines),
        cards=np.frombuffer(dealt, np.uint8).reshape(-1, most_cards),
        play_of=np.array(play_of),
        plays=list(plays),
        stakes_of=np.array(stakes_of),
        stakes=stakes,
        left_out=table.left_out(),
        faults=faults,
    )
