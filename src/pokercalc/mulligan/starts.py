"""The player's first hands, in classes that differ by more than the names of their suits.

Cards are held as bits, one for each card code, so a rank is four bits and a suit is every fourth bit.
"""

import itertools
from collections import Counter
from functools import cache
from typing import NamedTuple

from pokercalc import strength as strength_of
from pokercalc.cards import ACE, CLUBS, card_bits, card_names


class Start(NamedTuple):
    cards: int
    """The class's standard hand."""
    strength: int
    hands: int
    """How many hands the class has."""

    @property
    def name(self) -> str:
        return card_names(card_codes(self.cards))


def card_codes(bits: int) -> list[int]:
    """The highest card first."""
    codes = []
    while bits:
        codes.append(bits.bit_length() - 1)
        bits ^= 1 << codes[-1]
    return codes


def standard_suits(bits: int) -> int:
    """Rename the suits so that spades hold the highest cards, then hearts, diamonds and clubs."""
    clubs, diamonds, hearts, spades = sorted(bits >> suit & CLUBS for suit in range(4))
    return clubs | diamonds << 1 | hearts << 2 | spades << 3


def renamings(bits: int) -> set[int]:
    """Every hand of a class."""
    columns = [bits >> suit & CLUBS for suit in range(4)]
    return {sum(map(int.__lshift__, columns, suits)) for suits in itertools.permutations(range(4))}


def suit_split(bits: int) -> str:
    """The lengths of the suits, such as "3-1-1"."""
    lengths = sorted(((bits >> suit & CLUBS).bit_count() for suit in range(4)), reverse=True)
    return "-".join(str(length) for length in lengths if length)


@cache
def examples(size: int) -> dict[int, int]:
    """One hand of each strength."""
    hands = {}
    for ranks in itertools.combinations_with_replacement(range(0, 52, 4), size):
        if ranks.count(ranks[0]) <= 4:
            mixed = list(map(int.__add__, ranks, (0, 1, 2, 3, 0)))
            hands[strength_of(mixed)] = card_bits(mixed)
    return hands | {strength_of(clubs): card_bits(clubs) for clubs in itertools.combinations(range(0, 52, 4), size)}


def ranks_of(strength: int, size: int) -> list[int]:
    """The ranks in the order that people say them: the largest group first, and an ace last if it plays low."""
    counts = Counter(card // 4 for card in card_codes(examples(size)[strength]))
    ranks = [rank for rank, count in counts.most_common() for _ in range(count)]
    return [*ranks[1:], ACE] if ranks == [ACE, *range(size - 2, -1, -1)] else ranks


def is_flush(bits: int) -> bool:
    return any(bits & CLUBS << suit == bits for suit in range(4))


@cache
def _suitings(groups: tuple[int, ...], flush: bool) -> list[tuple[list[int], int]]:
    """For ranks held this many times each, the lowest first: each class's suits by rank, and its number of hands."""
    choices = [
        [card_bits(suits) << 4 * place for suits in itertools.combinations(range(4), count)]
        for place, count in enumerate(groups)
    ]
    classes = Counter(standard_suits(sum(choice)) for choice in itertools.product(*choices))
    return [
        ([bits >> 4 * place & 15 for place in range(len(groups))], hands)
        for bits, hands in sorted(classes.items(), reverse=True)
        if is_flush(bits) == flush
    ]


def starts_of(strength: int, size: int) -> list[Start]:
    example = examples(size)[strength]
    shifts = [shift for shift in range(0, 52, 4) if example >> shift & 15]
    groups = tuple((example >> shift & 15).bit_count() for shift in shifts)
    return [
        Start(sum(map(int.__lshift__, suits, shifts)), strength, hands)
        for suits, hands in _suitings(groups, is_flush(example))
    ]
