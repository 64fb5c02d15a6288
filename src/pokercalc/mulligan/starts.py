"""The player's first hands, in classes that differ by more than the names of their suits.

Cards are held as bits, one for each card code, so a rank is four bits and a suit is every fourth bit.
"""

import itertools
import random
from collections import Counter
from functools import cache, lru_cache
from operator import add, lshift
from typing import NamedTuple, TypeAlias

from pokercalc import strength as strength_of
from pokercalc.cards import ACE, CLUBS, DECK, card_bits, card_names

SuitGroups: TypeAlias = tuple[tuple[int, ...], ...]

_BELOW_NINES = (1 << 28) - 1


class Start(NamedTuple):
    cards: int
    """The class's standard hand."""
    strength: int
    hands: int
    """How many hands the class has."""

    @property
    def name(self) -> str:
        """Named in two parts, which recur in a long table."""
        low = self.cards & _BELOW_NINES
        return f"{_names(self.cards ^ low)} {_names(low)}".strip()


@lru_cache(maxsize=1 << 15)
def _names(bits: int) -> str:
    return card_names(card_codes(bits))


def card_codes(bits: int) -> list[int]:
    """The highest card first."""
    codes = []
    while bits:
        codes.append(bits.bit_length() - 1)
        bits ^= 1 << codes[-1]
    return codes


@cache
def alike_suits(dead: int) -> SuitGroups:
    """The suits, in groups that have the same ranks dead. Only suits of one group may change names."""
    columns = [dead >> suit & CLUBS for suit in range(4)]
    return tuple(dict.fromkeys(tuple(suit for suit in range(4) if columns[suit] == column) for column in columns))


def standard_suits(bits: int, alike: SuitGroups = ((0, 1, 2, 3),)) -> int:
    """Rename the suits so that spades hold the highest cards, then hearts, diamonds and clubs."""
    standard = 0
    for suits in alike:
        standard += sum(map(lshift, sorted([bits >> suit & CLUBS for suit in suits]), suits))
    return standard


def renamings(bits: int, dead: int = 0) -> set[int]:
    """Every hand of a class."""
    groups = alike_suits(dead)
    columns = [bits >> suit & CLUBS for suit in itertools.chain(*groups)]
    orders = itertools.product(*map(itertools.permutations, groups))
    return {sum(map(lshift, columns, itertools.chain(*order))) for order in orders}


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
            mixed = list(map(add, ranks, (0, 1, 2, 3, 0)))
            hands[strength_of(mixed)] = card_bits(mixed)
    return hands | {strength_of(clubs): card_bits(clubs) for clubs in itertools.combinations(range(0, 52, 4), size)}


def ranks_of(strength: int, size: int) -> list[int]:
    """The ranks in the order that people say them: the largest group first, and an ace last if it plays low."""
    counts = Counter(card // 4 for card in card_codes(examples(size)[strength]))
    ranks = [rank for rank, count in counts.most_common() for _ in range(count)]
    return [*ranks[1:], ACE] if ranks == [ACE, *range(size - 2, -1, -1)] else ranks


def is_flush(bits: int) -> bool:
    return any(bits & CLUBS << suit == bits for suit in range(4))


@lru_cache(maxsize=1024)
def _suitings(groups: tuple[int, ...], flush: bool, dead: int, alike: SuitGroups) -> list[tuple[list[int], int]]:
    """For ranks held this many times each, the lowest first: each class's suits by rank, and its number of hands."""
    choices = [
        [card_bits(suits) << 4 * place for suits in itertools.combinations(range(4), count)]
        for place, count in enumerate(groups)
    ]
    every_hand = map(sum, itertools.product(*choices))
    classes = Counter(standard_suits(hand, alike) for hand in every_hand if not hand & dead)
    return [
        ([bits >> 4 * place & 15 for place in range(len(groups))], hands)
        for bits, hands in sorted(classes.items(), reverse=True)
        if is_flush(bits) == flush
    ]


def starts_of(strength: int, size: int, dead: int = 0) -> list[Start]:
    """The classes of one strength, for three or five cards."""
    example = examples(size)[strength]
    shifts = [shift for shift in range(0, 52, 4) if example >> shift & 15]
    groups = tuple((example >> shift & 15).bit_count() for shift in shifts)
    dead_there = sum((dead >> shift & 15) << 4 * place for place, shift in enumerate(shifts))
    starts = []
    for suits, hands in _suitings(groups, is_flush(example), dead_there, alike_suits(dead)):
        starts.append(Start(sum(map(lshift, suits, shifts)), strength, hands))
    return starts


def random_start(strength: int, cards: int, shuffler: random.Random, dead: int = 0) -> Start:
    """One hand of a strength that the deck can deal. Seven cards are five of that strength and two that add nothing."""
    starts = starts_of(strength, min(cards, 5), dead)
    while True:
        start = shuffler.choices(starts, [start.hands for start in starts])[0]
        hand = shuffler.choice(sorted(renamings(start.cards, dead)))
        if spare := cards - hand.bit_count():
            hand |= card_bits(shuffler.sample([card for card in DECK if not (hand | dead) >> card & 1], spare))
        if strength_of(card_codes(hand)) == strength:
            return Start(hand, strength, 1)


@lru_cache(maxsize=512)
def sample_start(strength: int, cards: int, dead: int) -> Start:
    """A hand of this strength, and always the same one."""
    return random_start(strength, cards, random.Random(0), dead) if cards > 5 else starts_of(strength, cards, dead)[-1]
