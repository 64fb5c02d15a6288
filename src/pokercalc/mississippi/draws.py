"""Straight draws."""

from collections.abc import Iterable

from pokercalc.cards import ACE

STRAIGHTS = (frozenset({ACE, 0, 1, 2, 3}), *(frozenset(range(low, low + 5)) for low in range(9)))


def straights_with(ranks: Iterable[int]) -> list[frozenset[int]]:
    """The straights that cards of these ranks can still become."""
    held = list(ranks)
    return [straight for straight in STRAIGHTS if straight.issuperset(held)] if len(set(held)) == len(held) else []
