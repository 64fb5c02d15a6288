"""The counts of many first hands as arrays, from which the EVs under any pays follow in milliseconds."""

import threading
from collections.abc import Iterable, Iterator, Sequence
from fractions import Fraction
from functools import partial

import numpy as np
from numpy.typing import NDArray

from pokercalc.core.advice import best_of
from pokercalc.core.workers import run_chunks
from pokercalc.mulligan.counts.columns import Column, Counts, count_starts
from pokercalc.mulligan.counts.contest import contest_of
from pokercalc.mulligan.counts.events import Product
from pokercalc.mulligan.counts.values import Prices, classes_of, prices_of
from pokercalc.mulligan.rules import MULLIGAN, Rules
from pokercalc.mulligan.starts import Start
from pokercalc.mulligan.strengths import all_strengths

_ROUNDING = 1e-13
"""Far more than a float EV's error, for each ante of the weights in it."""


class ClassTable:
    """A row of counts for each class, the weakest first."""

    def __init__(self, parts: Sequence[tuple[list[Start], Counts]]) -> None:
        starts = np.array([tuple(start) for starts, _ in parts for start in starts], np.int64)
        self.cards, self.strengths, self.hands = starts.T.copy()
        self.columns = list(parts[0][1])
        self.counts = np.array([np.concatenate([counts[key] for _, counts in parts]) for key in self.columns]).T
        self.deals = int(parts[0][1][()][0])
        self._chances = self.counts / self.deals
        self._by_cards = np.argsort(self.cards)

    def rows_of(self, cards: NDArray[np.int64]) -> NDArray[np.intp]:
        """The row of each standard hand."""
        return self._by_cards[np.searchsorted(self.cards[self._by_cards], cards)]

    def _bands(self, prices: Prices) -> Iterator[tuple[slice, dict[Column, int]]]:
        for band, weights in prices.stand.items():
            yield slice(*np.searchsorted(self.strengths, [band.start, band.stop])), weights

    def evs(self, rules: Rules) -> NDArray[np.float64]:
        """A row for each action."""
        prices, evs = prices_of(rules), np.zeros((2, len(self.cards)))
        parts = [(0, rows, weights) for rows, weights in self._bands(prices)] + [(1, slice(None), prices.mulligan)]
        for action, rows, weights in parts:
            for key, weight in weights.items():
                evs[action, rows] += self._chances[rows, self.columns.index(key)] * (weight / prices.scale)
        return evs

    def _exact(self, counts: Iterable[int], weights: dict[Column, int]) -> int:
        return sum(weights.get(key, 0) * int(count) for key, count in zip(self.columns, counts, strict=True))

    def _mulligans(self, rules: Rules) -> NDArray[np.bool_]:
        """Whether each class takes one. Floats decide, except where they are too close to be sure."""
        prices, (stand, mulligan) = prices_of(rules), self.evs(rules)
        taken: NDArray[np.bool_] = mulligan > stand
        for rows, weights in self._bands(prices):
            error = _ROUNDING * (sum(map(abs, [*weights.values(), *prices.mulligan.values()])) / prices.scale)
            for row in rows.start + np.flatnonzero(abs(mulligan[rows] - stand[rows]) <= error):
                taken[row] = best_of([self._exact(self.counts[row], each) for each in (weights, prices.mulligan)])
        return taken

    def _sums(self, rows: NDArray[np.intp]) -> list[int]:
        """Each column's sum over all the hands of these classes, taken in two halves that fit 64 bits."""
        highs, lows = (self.hands[rows] @ half for half in np.divmod(self.counts[rows], 1 << 32))
        return [(int(high) << 32) + int(low) for high, low in zip(highs, lows, strict=True)]

    def best_evs(self, versions: Iterable[Rules]) -> Iterator[Fraction]:
        """The game's exact EV under best play, for rules with the same bands. Only classes that change are added."""
        # What each class does so far: -1 for nothing yet, or the place of its action.
        played = np.full(len(self.cards), -1)
        sums: dict[tuple[int, int], list[int]] = {}
        for rules in versions:
            prices, taken, total = prices_of(rules), self._mulligans(rules), 0
            for band, (rows, weights) in enumerate(self._bands(prices)):
                moved = rows.start + np.flatnonzero(taken[rows] != played[rows])
                for action, of_action in enumerate((weights, prices.mulligan)):
                    come, gone = (self._sums(moved[plays[moved] == action]) for plays in (taken, played))
                    before = sums.get((band, action), [0] * len(self.columns))
                    sums[band, action] = [old + new - lost for old, new, lost in zip(before, come, gone, strict=True)]
                    total += self._exact(sums[band, action], of_action)
            played = taken.astype(played.dtype)
            yield Fraction(total, prices.scale * self.deals * int(self.hands.sum()))


def _products(rules: Rules) -> frozenset[Product]:
    """All that a mulligan's EV can need, whatever these rows pay."""
    contest = contest_of(rules)
    events = [contest.ties(), *map(contest.twice_wins, rules.bands(MULLIGAN))]
    return frozenset(product for event in events for product in event.terms)


def _counted(rules: Rules, dead: int, starts: list[Start]) -> tuple[list[Start], Counts]:
    return starts, count_starts(rules, starts, dead, sorted(_products(rules)))


def table_of(rules: Rules, starts: list[Start], dead: int) -> ClassTable:
    """Of these classes, which are in order of strength."""
    chunks = [starts[at : at + 4096] for at in range(0, len(starts), 4096)]
    return ClassTable(list(run_chunks(partial(_counted, rules, dead), chunks)))


_counting = threading.Lock()
_whole_tables: dict[object, ClassTable] = {}


def whole_table(rules: Rules) -> ClassTable:
    """Of every class. The last one is kept, and serves all pays and stakes."""
    game = rules.cards, rules.dealer_stands_on, _products(rules)
    with _counting:
        if game not in _whole_tables:
            _whole_tables.clear()
            _whole_tables[game] = table_of(rules, classes_of(all_strengths(rules.size), rules.size, 0), 0)
        return _whole_tables[game]
