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
from functools import cached_property, lru_cache
from itertools import combinations
from typing import TypeVar

from pokercalc.cards import RANKS, SUITS
from pokercalc.prephia.kernels._hands import class_of
from pokercalc.prephia.kernels.ranking import ranking
from pokercalc.prephia.rules import Low, Side

ALL_RANKS = range(len(RANKS))

ByRank = Sequence[int]
Mix = Sequence[Fraction | int]
"""The chance of declaring high with each rank of hole card."""

Item = TypeVar("Item")


def unseen_by_rank(seen: Iterable[int]) -> list[int]:
    counts = [len(SUITS)] * len(RANKS)
    for card in seen:
        counts[card // 4] -= 1
    return counts


def without(counts: ByRank, *ranks: int) -> list[int]:
    left = list(counts)
    for rank in ranks:
        left[rank] -= 1
    return left


def all_but(items: Sequence[Item], at: int) -> list[Item]:
    return [*items[:at], *items[at + 1 :]]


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


@lru_cache(maxsize=64)
def _strengths(up: tuple[int, ...], low: Low) -> dict[Side, list[int]]:
    hands = [class_of(rank, up) for rank in ALL_RANKS]
    return {side: [ranking(side, low).strengths[hand] for hand in hands] for side in Side}


@dataclass(frozen=True)
class Contender:
    """What the table knows of one player."""

    up: tuple[int, ...]
    low: Low
    weights: tuple[int, ...]
    """How likely each card of a rank is to be the hole card, before any is known to be elsewhere."""

    @property
    def strengths(self) -> dict[Side, list[int]]:
        """By the rank of the hole card."""
        return _strengths(self.up, self.low)


@dataclass(frozen=True)
class Prospects:
    """One player's view of a showdown."""

    strengths: dict[Side, int]
    opponents: Sequence[Contender]
    counts: ByRank
    """The unseen cards of each rank."""

    @classmethod
    def of(cls, players: Sequence[Contender], at: int, rank: int, unseen: ByRank) -> "Prospects":
        """For one of the players, holding this rank. `unseen` is as the table sees it."""
        strengths = {side: by_rank[rank] for side, by_rank in players[at].strengths.items()}
        return cls(strengths, all_but(players, at), without(unseen, rank))

    @cached_property
    def deals(self) -> int:
        return sum_over_deals(self.counts, [opponent.weights for opponent in self.opponents])

    def share_of_side(self, side: Side) -> Fraction:
        """The share of one side if everyone contests it."""
        everyone = [[int(side is Side.HIGH)] * len(RANKS)] * len(self.opponents)
        return self._share(side, everyone, alone=False)

    def share_of_pot(self, side: Side, mixes: Sequence[Mix]) -> Fraction:
        """Winning a side takes half the pot, and the other half too if nobody declared the other side."""
        return (self._share(side, mixes, alone=False) + self._share(side, mixes, alone=True)) / 2

    def _share(self, side: Side, mixes: Sequence[Mix], alone: bool) -> Fraction:
        """With `alone`, count only the deals in which everyone declares this side."""
        steps = math.lcm(*(high.denominator for mix in mixes for high in mix))
        total = self.deals * steps ** len(mixes)
        bits, mine, factors = total.bit_length(), self.strengths[side], []
        for opponent, mix in zip(self.opponents, mixes, strict=True):
            factor = []
            for weight, theirs, chance in zip(opponent.weights, opponent.strengths[side], mix, strict=True):
                high = chance.numerator * steps // chance.denominator
                agrees = high if side is Side.HIGH else steps - high
                beaten = agrees if theirs < mine else agrees << bits if theirs == mine else 0
                factor.append(weight * (beaten if alone else beaten + steps - agrees))
            factors.append(factor)
        by_ties, most = sum_over_deals(self.counts, factors), (1 << bits) - 1
        shares = (Fraction(by_ties >> bits * ties & most, (1 + ties) * total) for ties in range(len(mixes) + 1))
        return sum(shares, Fraction(0))


def hole_chances(players: Sequence[Contender], unseen: ByRank) -> list[list[Fraction]]:
    """For each player, the chance of each rank of hole card."""
    weights, chances = [player.weights for player in players], []
    for at, own in enumerate(weights):
        others = all_but(weights, at)
        deals = [unseen[rank] * own[rank] * sum_over_deals(without(unseen, rank), others) for rank in ALL_RANKS]
        chances.append([Fraction(count, sum(deals)) for count in deals])
    return chances


def _halves_won(mine: ByRank, theirs: ByRank, counts: ByRank) -> list[int]:
    """For each rank that I may hold: 2 for each other hole card of theirs that I beat, and 1 for each that I tie."""
    cards = sorted(strength for strength, count in zip(theirs, counts, strict=True) for _ in range(count))
    return [
        bisect_left(cards, strength) + bisect_right(cards, strength) - (strength > same_rank) - (strength >= same_rank)
        for strength, same_rank in zip(mine, theirs, strict=True)
    ]


def better_sides(player: Contender, others: Sequence[Contender], counts: ByRank) -> Mix:
    """The model of a declaration: the side with the larger product of the player's shares against each other player.

    `counts` holds the cards that the table has not seen. If the products are equal their sums decide, and then high.
    """

    def standings(side: Side) -> list[tuple[int, int]]:
        shares = [_halves_won(player.strengths[side], other.strengths[side], counts) for other in others]
        return [(math.prod(by_other), sum(by_other)) for by_other in zip(*shares, strict=True)]

    return [int(high >= low) for high, low in zip(*map(standings, Side), strict=True)]
