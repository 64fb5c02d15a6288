"""Hand categories, and the strengths that each one covers."""

from enum import StrEnum
from functools import cache

from pokercalc._eval import count_hands, strength
from pokercalc.errors import CardError, InputError


class Category(StrEnum):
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


def top_strength(size: int) -> int:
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


def pair_strengths(low_rank: int, high_rank: int, size: int = 5) -> range:
    """The strengths of the pairs from one rank to another, both included."""
    pairs = category_strengths(size)[Category.PAIR]
    per_rank = len(pairs) // 13
    return pairs[low_rank * per_rank : (high_rank + 1) * per_rank]


@cache
def hand_counts(size: int) -> tuple[int, ...]:
    """How many hands of three or five cards have each strength."""
    return tuple(count_hands(size))
