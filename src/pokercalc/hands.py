"""Hand categories, and the strengths that each one covers."""

from enum import StrEnum
from functools import cache
from math import comb

from pokercalc._cards import RANKS
from pokercalc._eval import count_hands, strength
from pokercalc.errors import CardError, InputError


class Category(StrEnum):
    """A kind of poker hand. It is also its name as text."""

    HIGH_CARD = "high card"
    PAIR = "pair"
    TWO_PAIR = "two pair"
    THREE_OF_A_KIND = "three of a kind"
    STRAIGHT = "straight"
    FLUSH = "flush"
    FULL_HOUSE = "full house"
    FOUR_OF_A_KIND = "four of a kind"
    STRAIGHT_FLUSH = "straight flush"
    ROYAL_FLUSH = "royal flush"
    MINI_ROYAL = "mini-royal"
    FIVE_OF_A_KIND = "five of a kind"


TWO_CARD_PAIRS = range(157, 170)
"""The strengths of the pairs on the two-card scale, by rank."""

_WEAKEST = {
    3: {
        Category.MINI_ROYAL: "AcKcQc",
        Category.STRAIGHT_FLUSH: "Ac2c3c",
        Category.THREE_OF_A_KIND: "2c2d2h",
        Category.STRAIGHT: "Ac2c3d",
        Category.FLUSH: "5c3c2c",
        Category.PAIR: "2c2d3c",
        Category.HIGH_CARD: "5c3c2d",
    },
    5: {
        Category.ROYAL_FLUSH: "AcKcQcJcTc",
        Category.STRAIGHT_FLUSH: "Ac2c3c4c5c",
        Category.FOUR_OF_A_KIND: "2c2d2h2s3c",
        Category.FULL_HOUSE: "2c2d2h3c3d",
        Category.FLUSH: "7c5c4c3c2c",
        Category.STRAIGHT: "Ac2c3c4c5d",
        Category.THREE_OF_A_KIND: "2c2d2h4c3c",
        Category.TWO_PAIR: "3c3d2c2d4c",
        Category.PAIR: "2c2d5c4c3c",
        Category.HIGH_CARD: "7c5c4c3c2d",
    },
}


@cache
def category_strengths(size: int) -> dict[Category, range]:
    """The strengths of each category on the three-card or five-card scale, best category first."""
    starts = [strength(cards) for cards in _WEAKEST[size].values()]
    stops = [starts[0] + 1, *starts[:-1]]
    return dict(zip(_WEAKEST[size], map(range, starts, stops), strict=True))


def two_card_strength(first: int, second: int) -> int:
    """From 1 to 169 for two card codes: pairs highest, then by top card, lower card, and suited over not."""
    high, low = max(first, second) // 4, min(first, second) // 4
    if high == low:
        return TWO_CARD_PAIRS[high]
    suited = first % 4 == second % 4
    return 1 + 2 * (high * (high - 1) // 2 + low) + int(suited)


def top_strength(size: int) -> int:
    if size == 2:
        return TWO_CARD_PAIRS[-1]
    return next(iter(category_strengths(size).values()))[-1]


def category_of(value: int, size: int = 5) -> Category:
    """The category of a strength, for a hand of 3, 5, 6 or 7 cards."""
    if size not in (3, 5, 6, 7):
        raise CardError(f"a hand has 3, 5, 6 or 7 cards, not {size!r}")
    scale = min(size, 5)
    for category, strengths in category_strengths(scale).items():
        if value in strengths:
            return category
    raise InputError(f"{value!r} is not a strength (1 to {top_strength(scale)})")


def _high_cards_below(rank: int, size: int) -> int:
    """How many high-card strengths have a lower top card: the sets of ranks, less the straights."""
    return comb(rank, size) - max(rank - size + 1, 0) - int(rank == len(RANKS))


def band_strengths(category: Category, low_rank: int, high_rank: int, size: int = 5) -> range:
    """The strengths of the high cards, pairs, threes or fours of a kind from one rank to another, both included."""
    strengths = category_strengths(size)[category]
    if category is Category.HIGH_CARD:
        return strengths[_high_cards_below(low_rank, size) : _high_cards_below(high_rank + 1, size)]
    per_rank = len(strengths) // len(RANKS)
    return strengths[low_rank * per_rank : (high_rank + 1) * per_rank]


def pair_strengths(low_rank: int, high_rank: int, size: int = 5) -> range:
    return band_strengths(Category.PAIR, low_rank, high_rank, size)


@cache
def hand_counts(size: int) -> tuple[int, ...]:
    """How many hands of two, three or five cards have each strength."""
    if size == 2:
        return (0, *[12, 4] * comb(len(RANKS), 2), *[6] * len(RANKS))
    return tuple(count_hands(size))
