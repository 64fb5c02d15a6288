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
JOKERS = (52, 53)
"""Their codes, in a game that has them."""
ACE = 12
SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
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


def _from_shorthand(cards: Cards) -> str | None:
    """Two cards that stand for "AKs", "76o" or "77"."""
    text = cards.strip("[]() ").upper().replace("10", "T") if isinstance(cards, str) else ""
    if len(text) not in (2, 3) or text[0] not in RANKS or text[1] not in RANKS:
        return None
    first, second, suiting = text[0], text[1], text[2:]
    if first == second:
        return None if suiting else f"{first}s{second}h"
    if not suiting:
        raise CardError(f"{first}{second} may be suited or not: write {first}{second}s or {first}{second}o")
    return {"S": f"{first}s{second}s", "O": f"{first}s{second}h"}.get(suiting)


def parse_groups(groups: dict[str, Cards], jokers: int = 0) -> list[tuple[int, ...]]:
    """Parse named groups of cards that come from one deck, so that no card is in two of them.

    The first group may be written "AKs", "76o" or "77" if it is the only one with cards, as suits are then all alike.
    """
    parsed: list[tuple[int, ...]] = []
    owners: dict[int, str] = {}
    stand_ins = None
    for name, cards in groups.items():
        if not parsed and (stand_ins := _from_shorthand(cards)):
            cards = stand_ins
        codes = list(parse_cards(cards, jokers))
        if parsed and codes and stand_ins:
            raise CardError(f"suits matter beside {name}: write both cards in full, such as {stand_ins}")
        for at, code in enumerate(codes):
            if code in owners and code in JOKERS:
                spare = [joker for joker in JOKERS[:jokers] if joker not in owners and joker not in codes]
                code = codes[at] = spare[0] if spare else code
            if code in owners:
                raise CardError(f"{card_name(code)} is in both {owners[code]} and {name}")
            owners[code] = name
        parsed.append(tuple(codes))
    return parsed
