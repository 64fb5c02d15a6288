"""The game when the player sees other players' cards: every set of them, grouped by what matters.

For given hole cards, a shared card matters by its rank and by whether it is of the hole cards' suit. Ranks that pay
alike as a pair and lie in the same straights can trade places, so only one of their arrangements is solved.
"""

from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass
from functools import lru_cache, partial
from math import comb, factorial
from typing import TYPE_CHECKING, TypeAlias

from pokercalc.cards import card_bits
from pokercalc.core.exact import whole_number
from pokercalc.core.workers import Progress, run_chunks
from pokercalc.errors import InputError
from pokercalc.mississippi._solver import Game
from pokercalc.mississippi._sweeps import count_shared
from pokercalc.mississippi.deck import Hole
from pokercalc.mississippi.endings import Counts
from pokercalc.mississippi.rules import Rules
from pokercalc.mississippi.symmetry import Role, distinct_holes, pair_rows, rank_roles

if TYPE_CHECKING:
    from concurrent.futures import Executor

MOST_SHARED = 10
_SOLVES_IN_A_CHUNK = 100_000

Choice: TypeAlias = tuple[int, int, int]
"""A number of cards, those cards as a set, and the number of like sets that they stand for."""


@dataclass(frozen=True)
class _Group:
    """Interchangeable ranks, and the suits that each of them still has, as four bits."""

    ranks: tuple[int, ...]
    suits: int
    flush_suit: int


@dataclass(frozen=True)
class _Chunk:
    hole: Hole
    deck: int
    weight: int
    groups: tuple[_Group, ...]
    size: int


def check_shared(shared: int) -> int:
    return whole_number(shared, "the number of shared cards", 0, MOST_SHARED)


@lru_cache(maxsize=4096)
def _choices(group: _Group, most: int) -> list[Choice]:
    """The different ways for a group to give up to `most` cards."""
    others = [1 << suit for suit in range(4) if (group.suits & ~group.flush_suit) >> suit & 1]
    of_one_rank = sorted(
        (count + flush.bit_count(), sum(others[:count]) | flush, comb(len(others), count))
        for flush in {0, group.suits & group.flush_suit}
        for count in range(len(others) + 1)
    )
    # Each rank takes a choice no later in the list than the rank before it.
    arrangements: list[tuple[tuple[int, ...], Choice]] = [((), (0, 0, factorial(len(group.ranks))))]
    for rank in group.ranks:
        arrangements = [
            ((*picks, at), (size + more, cards | suits << 4 * rank, ways * alike // (picks.count(at) + 1)))
            for picks, (size, cards, ways) in arrangements
            for at, (more, suits, alike) in enumerate(of_one_rank[: picks[-1] + 1 if picks else None])
            if size + more <= most
        ]
    return [choice for _, choice in arrangements]


@lru_cache(maxsize=65536)
def _solves(groups: tuple[_Group, ...], size: int) -> int:
    if not groups:
        return size == 0
    sizes = Counter(count for count, _, _ in _choices(groups[0], size))
    return sum(number * _solves(groups[1:], size - count) for count, number in sizes.items())


def _groups(rules: Rules, hole: Hole, deck: int) -> tuple[_Group, ...]:
    flush_suit = 1 << hole[0] % 4 if hole[0] % 4 == hole[1] % 4 else 0
    alike: dict[tuple[int, Role], list[int]] = {}
    for rank, role in enumerate(rank_roles(pair_rows(rules), hole)):
        alike.setdefault((deck >> 4 * rank & 15, role), []).append(rank)
    groups = (_Group(tuple(ranks), deck >> 4 * ranks[0] & 15, flush_suit) for ranks in alike.values())
    return tuple(sorted(groups, key=lambda group: len(group.ranks)))


def _split(chunk: _Chunk) -> Iterator[_Chunk]:
    solves = _solves(chunk.groups, chunk.size)
    if solves > _SOLVES_IN_A_CHUNK:
        for size, cards, ways in _choices(chunk.groups[0], chunk.size):
            yield from _split(
                _Chunk(chunk.hole, chunk.deck & ~cards, chunk.weight * ways, chunk.groups[1:], chunk.size - size)
            )
    elif solves:
        yield chunk


def _count_chunk(game: Game, exposed: tuple[int, ...], chunk: _Chunk) -> Counts:
    choices = [_choices(group, chunk.size) for group in chunk.groups]
    counts = count_shared(game, chunk.hole, chunk.deck, exposed, choices, chunk.size)
    return {ending: count * chunk.weight for ending, count in counts.items()}


def count_endings(
    rules: Rules,
    deck: int,
    exposed: tuple[int, ...],
    shared: int,
    executor: "Executor | None",
    progress: Progress | None,
) -> Counts:
    if rules.bonus:
        raise InputError(
            "shared cards cannot be combined with a bonus stake in an exact count, since every suit would matter: "
            "leave out the bonus, or ask for samples"
        )
    chunks: list[_Chunk] = []
    for hole, count in distinct_holes(rules, deck):
        left = deck ^ card_bits(hole)
        chunks += _split(_Chunk(hole, left, count, _groups(rules, hole, left), shared))
    # A stride mixes long chunks with short ones, so that the share done tells the time left.
    chunks = [chunk for start in range(97) for chunk in chunks[start::97]]
    totals: Counter[tuple[int, int, int]] = Counter()
    for counts in run_chunks(partial(_count_chunk, rules.game, exposed), chunks, executor, progress):
        totals.update(counts)
    return totals
