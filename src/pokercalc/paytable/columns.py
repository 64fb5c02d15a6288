"""Spreadsheets with more columns than the hand and its pay."""

import csv
import re
from collections.abc import Iterable, Iterator

from pokercalc.paytable.lines import mentions_cap, tidy

_HAND_HEADING = re.compile(r"((winning|poker|final|player'?s?) )?hands?( name| type)?|outcome|combination")
_PAY_HEADING = re.compile(r"\b(pays?|pay ?outs?|payoffs?|odds)\b")


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _read_header(line: str) -> tuple[str, int, int, int] | None:
    """The separator, the number of columns, and the places of hand and pay, if the line names one of each."""
    for separator in "\t;|,":
        if line.count(separator) >= 2:
            cells = [tidy(cell) for cell in _cells(line, separator)]
            hands = [at for at, cell in enumerate(cells) if _HAND_HEADING.fullmatch(cell)]
            pays = [at for at, cell in enumerate(cells) if _PAY_HEADING.search(cell)]
            if len(hands) == len(pays) == 1 and sum(map(bool, cells)) > 2:
                return separator, len(cells), hands[0], pays[0]
    return None


def hand_and_pay_only(lines: Iterable[str]) -> Iterator[str]:
    """Under a header that names the two columns, leave out the others: numbering, notes, probabilities."""
    header = None
    for line in lines:
        header = _read_header(line) or header
        if header:
            separator, width, hand, pay = header
            cells = _cells(line, separator)
            if len(cells) == width and cells[hand].strip() and cells[pay].strip():
                rest = (tidy(cell) for at, cell in enumerate(cells) if at not in (hand, pay))
                # A cap or a "for 1" in another column changes the pays, so it must not be dropped unread.
                if not any(mentions_cap(cell) or re.search(r"\bfor (1|one)\b", cell) for cell in rest):
                    line = f"{cells[hand]}\t{cells[pay]}"
        yield line
