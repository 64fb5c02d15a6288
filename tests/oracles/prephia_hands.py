"""Prephia's hands straight from the rules: try every card for each wild card. Keys compare as the hands do."""

from collections import Counter
from functools import cache
from itertools import combinations_with_replacement

from oracles.ranking import FIVE, ORDER, rank_key

HIGHS = [*ORDER[5], "five of a kind"]
SHAPES = {(2, 1, 1, 1): 1, (2, 2, 1): 2, (3, 1, 1): 3, (3, 2): 6, (4, 1): 7, (5,): 9}
LOWS = ["ace-to-five", "ace-to-six", "deuce-to-seven"]


def high_key(ranks, one_suit):
    if len(set(ranks)) == 1:
        return HIGHS.index("five of a kind"), (ranks[0],)
    return rank_key([4 * rank + (at == 0 and not one_suit) for at, rank in enumerate(ranks)])


def low_key(ranks, one_suit, low):
    """Smaller is better."""
    heights = [-1 if rank == 12 and low != "deuce-to-seven" else rank for rank in ranks]
    shape, tops = zip(*sorted(((count, rank) for rank, count in Counter(heights).items()), reverse=True), strict=True)
    if shape in SHAPES or low == "ace-to-five":
        return SHAPES.get(shape, 0), tops
    straight = tops[0] - tops[4] == 4
    return 8 if straight and one_suit else FIVE.index("flush") if one_suit else FIVE.index("straight") * straight, tops


@cache
def _key(ranks, one_suit, side):
    return high_key(ranks, one_suit) if side == "high" else low_key(ranks, one_suit, side)


@cache
def _best(naturals, suits, side):
    """A wild card takes each rank, in the suit of a natural card or in another."""
    choices = [(rank, suit) for rank in range(13) for suit in (0, 1)]
    hands = {
        (tuple(sorted([*naturals, *(rank for rank, _ in wilds)])), suits == 1 and not any(suit for _, suit in wilds))
        for wilds in combinations_with_replacement(choices, 5 - len(naturals))
    }
    return (max if side == "high" else min)(_key(*hand, side) for hand in hands)


def best(hole, up, side):
    """The key of the best hand; `side` is "high" or a kind of low."""
    naturals = [card for card in up if card // 4 != hole // 4]
    return _best(tuple(sorted(card // 4 for card in naturals)), min(len({card % 4 for card in naturals}), 2), side)


def high_name(hole, up):
    return HIGHS[best(hole, up, "high")[0]]


def low_name(hole, up, low="ace-to-five"):
    kind, tops = best(hole, up, low)
    return FIVE[kind] if kind else "23456789TJQKA"[tops[0]] + "-low"


def at_least(category):
    return lambda hole, up: int(best(hole, up, "high")[0] >= HIGHS.index(category))


def low_of(top, low="ace-to-five"):
    return lambda hole, up: int(best(hole, up, low) <= (0, (top - 2, 99)))
