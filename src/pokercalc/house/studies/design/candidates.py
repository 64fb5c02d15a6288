"""The tables within a designer's ranges, and the search among them for those closest to a target.

A better pay never lowers the EV under best play. So the EVs of all the tables in a box of ranges lie between those of
its lowest and highest tables, and a box that cannot hold one of the closest is dropped whole.
"""

import heapq
from bisect import bisect_left, bisect_right, insort
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from itertools import accumulate, pairwise
from typing import NamedTuple, TypeAlias

from pokercalc.core.workers import Progress
from pokercalc.paytable import Pay

Picks: TypeAlias = tuple[int, ...]
"""A table: which of its pays each row has."""

_BOXES_AT_ONCE = 64


class Box(NamedTuple):
    lowest: Picks
    highest: Picks


class Candidates:
    """The sensible tables: where a row now pays at least as much as the next, it still does."""

    def __init__(self, pays: Sequence[Sequence[Pay]], now: Sequence[Pay]) -> None:
        """`pays` gives each row's possible pays, lowest first."""
        self.pays = pays
        odds = [[pay for pay in row if isinstance(pay, Fraction)] for row in pays]
        # For each row and each of its pays, how many pays of the next row go with it.
        self._allowed: list[Sequence[int]] = []
        for row, (better, worse) in enumerate(pairwise(now)):
            ordered = isinstance(better, Fraction) and isinstance(worse, Fraction) and better >= worse
            if ordered:
                self._allowed.append([bisect_right(odds[row + 1], pay) for pay in odds[row]])
            else:
                self._allowed.append([len(pays[row + 1])] * len(pays[row]))
        self.whole = self.tightened([0] * len(pays), [len(row) - 1 for row in pays])
        self.count = self.count_in(self.whole) if self.whole else 0

    def table(self, picks: Picks) -> tuple[Pay, ...]:
        return tuple(pays[pick] for pays, pick in zip(self.pays, picks, strict=True))

    def tightened(self, lowest: Sequence[int], highest: Sequence[int]) -> Box | None:
        """The box of the same sensible tables whose corners are sensible too, or None if it holds none."""
        low, high = list(lowest), list(highest)
        for row in reversed(range(len(self._allowed))):
            low[row] = max(low[row], bisect_left(self._allowed[row], low[row + 1] + 1))
        for row, allowed in enumerate(self._allowed):
            if high[row] < low[row]:
                return None
            high[row + 1] = min(high[row + 1], allowed[high[row]] - 1)
        return Box(tuple(low), tuple(high)) if low[-1] <= high[-1] else None

    def count_in(self, box: Box) -> int:
        tables = [1] * (box.highest[-1] - box.lowest[-1] + 1)
        for row in reversed(range(len(self._allowed))):
            with_first = [0, *accumulate(tables)]
            allowed = self._allowed[row][box.lowest[row] : box.highest[row] + 1]
            tables = [with_first[min(count - box.lowest[row + 1], len(tables))] for count in allowed]
        return sum(tables)

    def halves(self, box: Box, row: int) -> Iterator[Box]:
        low, high = list(box.lowest), list(box.highest)
        high[row] = (low[row] + high[row]) // 2
        low[row] = high[row] + 1
        return filter(None, (self.tightened(box.lowest, high), self.tightened(low, box.highest)))

    def each_in(self, box: Box) -> Iterator[Picks]:
        wide = [row for row, (low, high) in enumerate(zip(*box, strict=True)) if low < high]
        if not wide:
            yield box.lowest
        for half in self.halves(box, wide[0]) if wide else ():
            yield from self.each_in(half)


def closest(
    candidates: Candidates,
    evs_of: Callable[[list[Picks]], list[Fraction]],
    target: Fraction,
    top: int,
    weights: Sequence[float],
    progress: Progress | None,
) -> list[Picks]:
    """The `top` tables whose EVs are closest to the target; of equally close ones, those with the lowest pays.

    `weights` say roughly how much a unit of each row's pay moves the EV. They steer the search, not its result.
    """
    assert candidates.whole
    evs: dict[Picks, Fraction] = {}
    best: list[tuple[Fraction, Picks]] = []
    waiting: list[tuple[Fraction, Picks, Picks]] = []
    worth = [
        [weight * float(pay) if isinstance(pay, Fraction) else 0 for pay in pays]
        for weight, pays in zip(weights, candidates.pays, strict=True)
    ]

    def widest_row(box: Box) -> int:
        spans = [(row[high] - row[low], high - low) for row, low, high in zip(worth, *box, strict=True)]
        return spans.index(max(spans))

    boxes, opened = [candidates.whole], 0
    while boxes:
        corners = list(dict.fromkeys(corner for box in boxes for corner in box if corner not in evs))
        for picks, ev in zip(corners, evs_of(corners), strict=True):
            evs[picks] = ev
            insort(best, (abs(ev - target), picks))
            del best[top:]
        for low, high in boxes:
            if low != high:
                heapq.heappush(waiting, (max(evs[low] - target, target - evs[high], Fraction(0)), low, high))
        boxes = []
        while waiting and len(boxes) < _BOXES_AT_ONCE and (len(best) < top or waiting[0][:2] < best[-1]):
            box = Box(*heapq.heappop(waiting)[1:])
            boxes += candidates.halves(box, widest_row(box))
            opened += 1
        if progress:
            progress(opened, opened + (len(waiting) + len(boxes) if boxes else 0) or 1)
    return [picks for _, picks in best]
