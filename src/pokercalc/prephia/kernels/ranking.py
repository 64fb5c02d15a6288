"""The order of final hands, for high and for each kind of low."""

from collections.abc import Sequence
from functools import cache

from pokercalc.cards import ACE, RANKS
from pokercalc.hands import Category, category_strengths
from pokercalc.prephia.kernels._hands import best_highs, best_lows, class_of
from pokercalc.prephia.rules import Low, Side

_LOW_SHAPES = {
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (4, 1): Category.FOUR_OF_A_KIND,
}


@cache
def high_categories() -> dict[Category, range]:
    """The strengths of each category, best first."""
    natural = category_strengths(5)
    first = natural[Category.ROYAL_FLUSH].stop
    return {Category.FIVE_OF_A_KIND: range(first, first + 13), **natural}


class Ranking:
    """The best hand, high or in one kind of low, of each class of final hand. See _hands.pxd for the classes."""

    def __init__(self, low: Low | None) -> None:
        self.low = low
        self.strengths, self._ranks = best_lows(low.ace_low, low.counts_straights) if low else best_highs()

    def five_ranks(self, hand: int) -> bytes:
        """The ranks of the natural cards, then those that the wild cards take."""
        return self._ranks[5 * hand : 5 * hand + 5]

    def height(self, rank: int) -> int:
        return -1 if rank == ACE and self.low and self.low.ace_low else rank

    def ranks(self, hand: int) -> list[int]:
        """The five ranks in the order that breaks ties."""
        five = self.five_ranks(hand)
        ranks = sorted(five, key=lambda rank: (five.count(rank), self.height(rank)), reverse=True)
        return [*ranks[1:], ACE] if not self.low and ranks == [ACE, 3, 2, 1, 0] else ranks

    def category(self, hand: int) -> str:
        """A high hand's category. An unpaired low is named by its top card, as "7-low"."""
        if not self.low:
            return next(category for category, span in high_categories().items() if self.strengths[hand] in span)
        ranks = self.ranks(hand)
        return _LOW_SHAPES.get(tuple(map(ranks.count, dict.fromkeys(ranks)))) or f"{RANKS[ranks[0]]}-low"

    def strength(self, wild: int, up: Sequence[int]) -> int:
        return self.strengths[class_of(wild, up)]


_ranking = cache(Ranking)


def ranking(side: Side, low: Low) -> Ranking:
    return _ranking(low if side is Side.LOW else None)
