"""Find the best threshold for seven cards, whose six million classes of first hand are too many to value.

Each threshold's EV is the last one's plus what a mulligan gains on one strength. Those gains do not fall steadily,
since spare cards and kickers matter, so bisection can miss the best. Dealt rounds rule out the thresholds that trail
by seven standard errors, and exact counts then choose among the rest.
"""

import math
from array import array
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate
from typing import Unpack

from pokercalc.core.advice import best_of
from pokercalc.core.workers import Run, run_chunks
from pokercalc.mulligan.counts.decks import Deck, hands_by_strength
from pokercalc.mulligan.counts.events import among
from pokercalc.mulligan.counts.values import mulligan_worth, stand_worth
from pokercalc.mulligan.kernels._dealer import sum_gains
from pokercalc.mulligan.rules import MULLIGAN, Result, Rules
from pokercalc.mulligan.strategies.dealing import nets_of, setup_of
from pokercalc.mulligan.strategies.strategy import StandRule
from pokercalc.mulligan.strengths import all_strengths, runs_of

_ERRORS = 7
_ROUNDS_IN_CHUNK = 1 << 21
_CHUNKS_IN_ROUGH_SEARCH = 8
_CHUNKS_FOR_A_COUNT = 3
"""Dealing this many chunks takes about as long as counting one strength."""


def _rare_variance(rules: Rules, hands: Sequence[int]) -> float:
    """What a mulligan's rare wins add to a round's variance. A sample may have none of them."""
    variance = 0.0
    for band in rules.bands(MULLIGAN):
        chance = sum(hands[band.start : band.stop]) / sum(hands)
        if chance < 0.01:
            variance += chance * float(rules.net(MULLIGAN, band.start, Result.WIN)) ** 2
    return variance


class _Contenders:
    """The thresholds that may still be best. Each is a strength that can be dealt, or one past the strongest."""

    def __init__(self, rules: Rules, dead: int) -> None:
        self.rules, self.dead, self.hands = rules, dead, hands_by_strength(rules.cards, dead)
        self.thresholds = [strength for strength, count in enumerate(self.hands) if count] + [len(self.hands)]
        self.leader = self.thresholds[0]

    def deal(self, chunks: int, **run: Unpack[Run]) -> None:
        """Drop the thresholds at either end that are surely worse than the leader."""
        between = self.thresholds[:-1]
        others = runs_of(set(all_strengths(self.rules.cards)).difference(between))
        setup = setup_of(self.rules, StandRule(self.rules.cards, others, self.hands, dead=self.dead))
        work = partial(sum_gains, setup, array("d", map(float, nets_of(self.rules))), chunks, rounds=_ROUNDS_IN_CHUNK)
        gains, variances = [0.0] * len(between), [0.0] * len(between)
        rare = _rare_variance(self.rules, self.hands) * _ROUNDS_IN_CHUNK / sum(self.hands)
        for sums, squares in run_chunks(work, range(chunks), **run):
            for at, strength in enumerate(between):
                gains[at] += sums[strength]
                variances[at] += squares[strength] + rare * self.hands[strength]
        totals, spreads = [0.0, *accumulate(gains)], [0.0, *accumulate(variances)]
        best = totals.index(max(totals))
        close = [
            at
            for at, (total, spread) in enumerate(zip(totals, spreads, strict=True))
            if totals[best] - total <= _ERRORS * math.sqrt(abs(spreads[best] - spread))
        ]
        self.leader, self.thresholds = self.thresholds[best], self.thresholds[close[0] : close[-1] + 1]


def mulligan_gain(rules: Rules, dead: int, strength: int) -> Fraction:
    """What a round gains if the hands of this strength take a mulligan instead of standing."""
    deck, first = Deck(dead, rules.cards, 4), among(((strength, strength + 1),))
    stand, mulligan = stand_worth(rules, strength), mulligan_worth(rules)
    stood, redrawn = deck.count([first * stand.event, first * mulligan.event])
    return (Fraction(redrawn, mulligan.scale) - Fraction(stood, stand.scale)) / deck.deals


def rough_threshold(rules: Rules) -> int:
    """The leader after a fraction of a second."""
    contenders = _Contenders(rules, 0)
    contenders.deal(_CHUNKS_IN_ROUGH_SEARCH)
    return contenders.leader


def best_threshold(rules: Rules, dead: int, **run: Unpack[Run]) -> int:
    contenders, chunks = _Contenders(rules, dead), 1
    # Four times the rounds leave a little under two thirds of the contenders.
    while chunks < _CHUNKS_FOR_A_COUNT * (len(contenders.thresholds) - 1) / 3:
        contenders.deal(chunks, **run)
        chunks *= 4
    gains = run_chunks(partial(mulligan_gain, rules, dead), contenders.thresholds[:-1], **run)
    return contenders.thresholds[best_of([0, *accumulate(gains)])]
