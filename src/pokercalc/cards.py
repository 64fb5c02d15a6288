"""Cards. A card's code is 4 * rank + suit, with ranks 2 to A as 0 to 12 and suits in the order c, d, h, s."""

from collections.abc import Iterable
from typing import SupportsIndex, TypeAlias

from pokercalc._cards import RANKS, SUITS, card_name, parse_cards
from pokercalc.errors import CardError

__all__ = ["ACE", "DECK", "RANKS", "RANK_WORDS", "SUITS", "Cards", "card_name", "card_names", "parse_cards"]

Cards: TypeAlias = str | SupportsIndex | Iterable[str | SupportsIndex]

DECK = range(52)
FULL_DECK = (1 << len(DECK)) - 1
CLUBS = FULL_DECK // 15
"""Every fourth bit. Shifted left by a suit, it is that suit's cards."""
ACE = 12
RANK_WORDS = ("two", "three", "four", "five", "six", "seven", "eight", "nine", "ten", "jack", "queen", "king", "ace")


def rank_plural(rank: int) -> str:
    word = RANK_WORDS[rank]
    return word + ("es" if word == "six" else "s")


def card_names(codes: Iterable[int]) -> str:
    return " ".join(map(card_name, codes))


def card_bits(codes: Iterable[int]) -> int:
    """Distinct cards as a set, with a bit for each code."""
    return sum([1 << code for code in codes])


def live_cards(dead: Iterable[int]) -> int:
    """A bit for each card that is not dead."""
    return FULL_DECK ^ card_bits(dead)


def parse_groups(groups: dict[str, Cards]) -> list[tuple[int, ...]]:
    """Parse named groups of cards that come from one deck, so that no card is in two of them."""
    parsed = []
    owners: dict[int, str] = {}
    for name, cards in groups.items():
        codes = parse_cards(cards)
        for code in codes:
            if code in owners:
                raise CardError(f"{card_name(code)} is in both {owners[code]} and {name}")
            owners[code] = name
        parsed.append(codes)
    return parsed
