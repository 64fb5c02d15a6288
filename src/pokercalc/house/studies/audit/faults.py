"""The bad rows of a log, gathered so that one message names them all."""

from collections.abc import Iterable

from pokercalc.errors import InputError
from pokercalc.paytable.verdicts import shortened
from pokercalc.spreadsheets.marks import spans

_MOST_CAUSES = 10
_LONGEST_CAUSE = 200


class Faults:
    def __init__(self, name: str) -> None:
        self.name = name
        self._lines: dict[tuple[str, str], list[int]] = {}

    def __bool__(self) -> bool:
        return bool(self._lines)

    def add(self, lines: Iterable[int], cause: object, column: str = "") -> None:
        """With a workbook's `column`, the message names cells."""
        self._lines.setdefault((str(cause), column), []).extend(lines)

    def refuse_if_any(self) -> None:
        if not self:
            return
        faults = sorted(self._lines.items(), key=lambda fault: min(fault[1]))
        told = [
            f"{_where(lines, column)}: {shortened(cause, _LONGEST_CAUSE)}"
            for (cause, column), lines in faults[:_MOST_CAUSES]
        ]
        if others := [line for _, lines in faults[_MOST_CAUSES:] for line in lines]:
            told.append(f"and {_where(others)}")
        count = len({line for _, lines in faults for line in lines})
        raise InputError(f"{self.name}{f' has {count:,} bad rows:' if count > 1 else ','} {'; '.join(told)}")


def _where(lines: list[int], column: str = "") -> str:
    return f"{'cell' if column else 'line'}{'s' if lines[1:] else ''} {spans(lines, column)}"
