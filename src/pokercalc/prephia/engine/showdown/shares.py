"""A player's exact share of the pot, over the hole cards that the opponents may hold.

Method. Only a hole card's rank matters. Give each opponent, for each rank, its weight if that rank loses to the player,
its weight times x if it ties, and 0 if it wins. The sum of their product over all deals of different cards is a
polynomial whose coefficient of x**k counts the deals in which the player shares with k others. Inclusion and
exclusion over which opponents hold the same card turns that sum into a few sums over ranks.

Precision. Whole numbers throughout; a polynomial is held as its value at a large power of two.
"""

import math
from bisect import bisect_left, bisect_right
from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import combinations

from pokercalc.cards import RANKS, SUITS
from pokercalc.prephia.engine.ranking import ranking
from pokercalc.prephia.rules import Low, Side

ALL_RANKS = range(len(RANKS))

ByRank = Sequence[int]


def unseen_by_rank(seen: Iterable[int]) -> list[int]:
    counts = [len(SUITS)] * len(RANKS)
    for card in seen:
        counts[card // 4] -= 1
    return counts


def sum_over_deals(counts: ByRank, factors: Sequence[ByRank]) -> int:
    """Over the ways to give each opponent a different card, add up the product of their factors."""
    if not factors:
        return 1
    first, *others = factors
    total = 0
    for size in range(len(others) + 1):
        for sharing in combinations(range(len(others)), size):
            same_card = sum(map(math.prod, zip(counts, first, *(others[at] for at in sharing), strict=True)))
            if same_card:
                rest = [factor for at, factor in enumerate(others) if at not in sharing]
                total += (-1) ** size * math.factorial(size) * same_card * sum_over_deals(counts, rest)
    return total


@dataclass(frozen=True)
class Contender:
    """What the table knows of one player."""

    up: tuple[int, ...]
    low: Low
    weights: ByRank = (1,) * len(RANKS)
    """How likely each card of a rank is to be the hole card, before any is known to be elsewhere."""

    @cached_property
    def strengths(self) -> dict[Side, list[int]]:
        """By the rank of the hole card."""
        return {side: [ranking(side, self.low).strength(rank, self.up) for rank in ALL_RANKS] for side in Side}


Declaring = Sequence[Side]
"""The side that a player declares with each rank of hole card."""


def _wins(deals: int, counts: ByRank, factors: Sequence[Sequence[tuple[int, int]]]) -> Fraction:
    """The share won, given each opponent's (weight, ties caused) by rank, and the weight of all the deals."""
    bits = deals.bit_length()
    by_ties = sum_over_deals(counts, [[weight << bits * ties for weight, ties in factor] for factor in factors])
    shares = (Fraction(by_ties >> bits * ties & (1 << bits) - 1, 1 + ties) for ties in range(len(factors) + 1))
    return sum(shares, Fraction(0)) / deals


@dataclass(frozen=True)
class Contest:
    """One player's view of a showdown."""

    strengths: dict[Side, int]
    opponents: Sequence[Contender]
    counts: ByRank
    """The unseen cards of each rank."""

    @cached_property
    def deals(self) -> int:
        return sum_over_deals(self.counts, [opponent.weights for opponent in self.opponents])

    def share_of_side(self, side: Side) -> Fraction:
        """The share of one side if everyone contests it."""
        return self._share(side, [[side] * len(RANKS)] * len(self.opponents), alone=False)

    def share_of_pot(self, side: Side, declaring: Sequence[Declaring]) -> Fraction:
        """Winning a side takes half the pot, and the other half too if nobody declared the other side."""
        return (self._share(side, declaring, alone=False) + self._share(side, declaring, alone=True)) / 2

    def _share(self, side: Side, declaring: Sequence[Declaring], alone: bool) -> Fraction:
        """With `alone`, count only the deals in which everyone declares this side."""
        mine = self.strengths[side]
        factors = [
            [
                (weight * (strength <= mine), strength == mine) if declared is side else (weight * (not alone), False)
                for weight, strength, declared in zip(opponent.weights, opponent.strengths[side], sides, strict=True)
            ]
            for opponent, sides in zip(self.opponents, declaring, strict=True)
        ]
        return _wins(self.deals, self.counts, factors)


def _halves_won(mine: ByRank, theirs: ByRank, counts: ByRank) -> list[int]:
    """For each rank that I may hold: 2 for each other hole card of theirs that I beat, and 1 for each that I tie."""
    cards = sorted(strength for strength, count in zip(theirs, counts, strict=True) for _ in range(count))
    return [
        bisect_left(cards, strength) + bisect_right(cards, strength) - (strength > same_rank) - (strength >= same_rank)
        for strength, same_rank in zip(mine, theirs, strict=True)
    ]


def better_sides(player: Contender, others: Sequence[Contender], counts: ByRank) -> list[Side]:
    """The model of a declaration: the side with the larger product of the player's shares against each other player.

    `counts` holds the cards that the table has not seen. If the products are equal their sums decide, and then high.
    """

    def standings(side: Side) -> list[tuple[int, int]]:
        shares = [_halves_won(player.strengths[side], other.strengths[side], counts) for other in others]
        return [(math.prod(by_other), sum(by_other)) for by_other in zip(*shares, strict=True)]

    return [Side.HIGH if high >= low else Side.LOW for high, low in zip(*map(standings, Side), strict=True)]
