"""The cards still in play, as the kernels take them: a set with one bit for each card code."""

from collections.abc import Iterable, Mapping
from functools import lru_cache
from itertools import combinations
from typing import TypeAlias

from pokercalc.cards import CLUBS, DECK, FULL_DECK, RANKS, live_cards
from pokercalc.core.exact import whole_number
from pokercalc.errors import CardError, InputError

Hole: TypeAlias = tuple[int, int]


def deck_without(dead: Iterable[int], needed: int = 5) -> int:
    deck = live_cards(dead)
    if deck.bit_count() < needed:
        raise CardError(
            f"too few cards are left to deal: the dead cards leave {deck.bit_count()}, and it takes {needed}"
        )
    return deck


@lru_cache(maxsize=8)
def hole_classes(deck: int = FULL_DECK) -> tuple[tuple[Hole, int], ...]:
    """Pairs of hole cards, higher first, each with the number that it stands for. Suits merge if they are alike."""
    cards = [card for card in reversed(DECK) if deck >> card & 1]
    if deck != (deck & CLUBS) * 15:
        return tuple((hole, 1) for hole in combinations(cards, 2))
    spades = cards[::4]
    classes = [((card, card - 1), 6) for card in spades]
    for high, low in combinations(spades, 2):
        classes += [((high, low), 4), ((high, low - 1), 12)]
    return tuple(classes)


def hole_name(hole: Hole) -> str:
    """AKs, AKo or AA."""
    high, low = (RANKS[card // 4] for card in sorted(hole, reverse=True))
    return high + low + ("" if high == low else "s" if hole[0] % 4 == hole[1] % 4 else "o")


def exposed_streets(streets: int | Iterable[int]) -> tuple[int, ...]:
    """Check the streets whose community cards are known from the start."""
    if isinstance(streets, Mapping):
        raise InputError("exposed lists streets here, such as (3, 5); only advise takes their cards")
    given = streets if isinstance(streets, Iterable) else [streets]
    checked = sorted(whole_number(street, "an exposed card's street", 3, 5) for street in given)
    if len(set(checked)) < len(checked):
        raise InputError("an exposed card's street is given twice")
    return tuple(checked)
