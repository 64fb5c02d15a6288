"""Spreadsheets with more columns than the hand and its pay."""

import csv
import re
from collections.abc import Iterable, Iterator
from typing import NamedTuple

from pokercalc.paytable.lines import tidy
from pokercalc.paytable.odds import looks_like_odds
from pokercalc.paytable.remarks import could_change_a_pay

_HAND_HEADING = re.compile(r"((winning|poker|final|player'?s?) )?hands?( name| type)?|outcome|combination")
_PAY_HEADING = re.compile(r"\b(pays?|pay ?outs?|payoffs?|odds)\b")
_FIGURES_BESIDE = re.compile(
    r"|no|number|id|index|row|rank|order|examples?|descriptions?|probability|prob|chance|frequency|combinations|ways"
    r"|count|1 in|one in|return|contribution"
)


class _Header(NamedTuple):
    separator: str
    headings: list[str]
    hand: int
    pay: int

    def can_drop(self, at: int, cell: str) -> bool:
        """A figure may be a second pay or a stake, unless its column's heading says otherwise."""
        if at in (self.hand, self.pay) or _FIGURES_BESIDE.fullmatch(self.headings[at]):
            return True
        return not (could_change_a_pay(cell) or looks_like_odds(cell))


def _cells(line: str, separator: str) -> list[str]:
    return next(csv.reader([line], delimiter=separator, skipinitialspace=True), [])


def _read_header(line: str) -> _Header | None:
    """The line as a header, if it names one column of hands, one of pays, and more."""
    for separator in "\t;|,":
        if line.count(separator) >= 2:
            cells = [tidy(cell) for cell in _cells(line, separator)]
            hands = [at for at, cell in enumerate(cells) if _HAND_HEADING.fullmatch(cell)]
            pays = [at for at, cell in enumerate(cells) if _PAY_HEADING.search(cell)]
            if len(hands) == len(pays) == 1 and sum(map(bool, cells)) > 2:
                return _Header(separator, cells, hands[0], pays[0])
    return None


def hand_and_pay_only(lines: Iterable[str]) -> Iterator[str]:
    """Under a header that names the two columns, leave out the others: numbering, notes, probabilities."""
    header = None
    for line in lines:
        header = _read_header(line) or header
        if header and len(cells := _cells(line, header.separator)) == len(header.headings):
            kept = cells[header.hand].strip(), cells[header.pay].strip()
            if all(kept) and all(header.can_drop(at, tidy(cell)) for at, cell in enumerate(cells)):
                line = "\t".join(kept)
        yield line
