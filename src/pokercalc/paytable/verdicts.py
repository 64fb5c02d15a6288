"""What became of a file, line by line."""

from collections.abc import Iterable
from itertools import groupby
from typing import NamedTuple, TypeAlias

from pokercalc.core.exact import whole_number
from pokercalc.core.texts import printable
from pokercalc.errors import PayTableError
from pokercalc.paytable.table import PaySheet

SKIPPED, IGNORED, REFUSED = "skipped", "ignored", "refused"
_LAST_LINE = 200_000

Lines: TypeAlias = str | int | Iterable[int]
"""Numbers of lines, or text such as "1,12-14"."""


class LineRead(NamedTuple):
    number: int
    text: str
    kind: str
    """One of row, header, heading, cap, basis, limit, skipped, ignored and refused."""
    meaning: str
    """What it was read as, or its fault if more is known than that it was not understood."""


class Reading(NamedTuple):
    sheet: PaySheet | None
    error: str | None
    lines: tuple[LineRead, ...]
    columns: tuple[str, ...] = ()
    """The names of several tables for one wager."""
    chosen: tuple[str, ...] = ()
    """The wagers whose table was picked by its name."""

    @property
    def ignore_lines(self) -> str:
        """The value that sets aside the refused lines, and those that were set aside already."""
        return line_ranges(line.number for line in self.lines if line.kind in (REFUSED, IGNORED))


def line_ranges(numbers: Iterable[int]) -> str:
    runs = groupby(enumerate(sorted(set(numbers))), key=lambda pair: pair[1] - pair[0])
    ends = [[number for _, number in run] for _, run in runs]
    return ",".join(str(run[0]) if len(run) == 1 else f"{run[0]}-{run[-1]}" for run in ends)


def line_numbers(lines: Lines | None) -> frozenset[int]:
    if not isinstance(lines, str):
        given = [] if lines is None else lines if isinstance(lines, Iterable) else [lines]
        return frozenset(whole_number(number, "a line to ignore", 1, _LAST_LINE) for number in given)
    numbers: set[int] = set()
    for item in set(lines.replace("–", "-").replace(" - ", "-").replace(",", " ").split()):
        ends = [int(end) if end.isascii() and end.isdigit() and len(end) < 7 else 0 for end in item.split("-")]
        if len(ends) > 2 or not 1 <= ends[0] <= ends[-1] <= _LAST_LINE:
            raise PayTableError(f"the lines to ignore are written like 1,12-14, not {lines[:60]!r}")
        numbers.update(range(ends[0], ends[-1] + 1))
    return frozenset(numbers)


def shortened(text: str, length: int = 60) -> str:
    """A user's line as it can be printed in any report."""
    shown = text if len(text) <= length else text[: length - 3].rstrip() + "..."
    return printable(shown)
