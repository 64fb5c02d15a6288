"""The game when the player sees other players' cards: every set of them, grouped by what matters.

For given hole cards, a shared card matters by its rank and by whether it is of the one suit that can make a flush.
Ranks that pay alike as a pair and lie in the same straights can trade places, so only one arrangement is solved.
"""

from collections import Counter
from collections.abc import Hashable, Iterator
from functools import lru_cache, partial
from math import comb, factorial
from typing import NamedTuple, TypeAlias, Unpack

from pokercalc.cards import ACE, card_bits
from pokercalc.core.workers import Run, run_chunks
from pokercalc.errors import InputError
from pokercalc.games.betting import betting_of
from pokercalc.hands import category_strengths, pair_strengths
from pokercalc.house.settlement import Ending
from pokercalc.stud.kernels._shared import Lanes
from pokercalc.stud.kernels._tree import Tree
from pokercalc.stud.trees.payoffs import Counts
from pokercalc.stud.trees.setting import Setting, deck_without, solve

_SOLVES_IN_A_CHUNK = {1: 40_000, 2: 400_000, 3: 2_000_000, 4: 2_000_000}
"""By the number of hole cards. A chunk takes about a quarter of a second."""
_STRAIGHTS = (frozenset({ACE, 0, 1, 2, 3}), *(frozenset(range(low, low + 5)) for low in range(9)))

Choice: TypeAlias = tuple[int, int, int]
"""A number of cards, those cards as a set, and the number of like sets that they stand for."""
Hole: TypeAlias = tuple[int, ...]


class _RankGroup(NamedTuple):
    """Interchangeable ranks, and for each the suits that it still has, as four bits."""

    ranks: tuple[int, ...]
    suits: tuple[int, ...]
    flush_suit: int


class _Chunk(NamedTuple):
    hole: Hole
    deck: int
    weight: int
    groups: tuple[_RankGroup, ...]
    size: int


def _flush_suit(hole: Hole) -> int:
    """As a bit, or 0 if no flush can come."""
    return 1 << hole[0] % 4 if len({card % 4 for card in hole}) == 1 else 0


def _of_one_rank(suits: int, flush_suit: int) -> list[Choice]:
    others = [1 << suit for suit in range(4) if (suits & ~flush_suit) >> suit & 1]
    return [
        (count + flush.bit_count(), sum(others[:count]) | flush, comb(len(others), count))
        for flush in sorted({0, suits & flush_suit})
        for count in range(len(others) + 1)
    ]


@lru_cache(maxsize=4096)
def _choices(group: _RankGroup, most: int) -> list[Choice]:
    """The different ways for a group to give up to `most` cards, the smallest first."""
    # Each rank takes a choice no later in the list than the rank before it.
    arrangements: list[tuple[tuple[int, ...], Choice]] = [((), (0, 0, factorial(len(group.ranks))))]
    for rank, left in zip(group.ranks, group.suits, strict=True):
        of_rank = _of_one_rank(left, group.flush_suit)
        arrangements = [
            ((*picks, at), (size + more, cards | suits << 4 * rank, ways * alike // (picks.count(at) + 1)))
            for picks, (size, cards, ways) in arrangements
            for at, (more, suits, alike) in enumerate(of_rank[: picks[-1] + 1 if picks else None])
            if size + more <= most
        ]
    return sorted(choice for _, choice in arrangements)


class _Symmetry:
    """Which ranks, and which starting hands, the tables and the deck cannot tell apart."""

    def __init__(self, setting: Setting) -> None:
        self._setting = setting
        tables = [wager.table for wager in setting.rules.wagers if wager.table.size == 5]
        pairs = [pair_strengths(rank, rank).start for rank in range(13)]
        bounds = {*pairs, *(end for hands in category_strengths(5).values() for end in (hands.start, hands.stop))}
        rows = [row for table in tables for row in table.rows]
        self._by_suit = any(row.suits for row in rows)
        self._pay_alike: list[Hashable] = list(range(13))
        if all({row.span.start, row.span.stop} <= bounds for row in rows):
            self._pay_alike = [tuple(table.row_index(pair) for table in tables) for pair in pairs]

    def roles(self, hole: Hole) -> list[Hashable]:
        """All that matters of each rank: the cards held and left, its pay, and the open straights that it is in."""
        held, flush_suit = [card // 4 for card in hole], _flush_suit(hole)
        straights = [ranks for ranks in _STRAIGHTS if len(ranks.intersection(held)) == len(held)]
        left = self._setting.deck ^ card_bits(hole)
        return [
            (
                held.count(rank),
                bool(left >> 4 * rank & flush_suit),
                (left >> 4 * rank & 15).bit_count(),
                self._pay_alike[rank],
                tuple(rank in straight for straight in straights),
            )
            for rank in range(13)
        ]

    def holes(self) -> list[tuple[Hole, int]]:
        """An example of each set of starting hands that end alike, with their number."""
        payoffs, merged = self._setting.payoffs, dict[Hashable, tuple[Hole, int]]()
        for hole, deals in self._setting.holes():
            suit = _flush_suit(hole) if self._by_suit else bool(_flush_suit(hole))
            royal = bool(suit) and _STRAIGHTS[-1].issuperset(card // 4 for card in hole)
            decided = [judge.row(hole) for judge in payoffs.shape.judges if judge.stop <= len(hole)]
            key = suit, royal, *decided, frozenset(Counter(self.roles(hole)).items())
            example, count = merged.get(key, (hole, 0))
            merged[key] = example, count + deals // factorial(len(hole))
        return list(merged.values())

    def groups(self, hole: Hole) -> tuple[_RankGroup, ...]:
        left, alike = self._setting.deck ^ card_bits(hole), dict[Hashable, list[int]]()
        for rank, role in enumerate(self.roles(hole)):
            alike.setdefault(role, []).append(rank)
        return tuple(
            _RankGroup(tuple(ranks), tuple(left >> 4 * rank & 15 for rank in ranks), _flush_suit(hole))
            for ranks in sorted(alike.values(), key=len)
        )


@lru_cache(maxsize=65536)
def _solves(groups: tuple[_RankGroup, ...], most: int) -> list[int]:
    """The number of different ways to give each number of cards."""
    if not groups:
        return [1] + [0] * most
    sizes, later = Counter(size for size, _, _ in _choices(groups[0], most)), _solves(groups[1:], most)
    return [sum(sizes[size] * later[total - size] for size in range(total + 1)) for total in range(most + 1)]


def _split(chunk: _Chunk, most: int) -> Iterator[_Chunk]:
    solves = _solves(chunk.groups, most)[chunk.size]
    if solves > _SOLVES_IN_A_CHUNK[len(chunk.hole)]:
        for size, cards, ways in _choices(chunk.groups[0], chunk.size):
            rest = _Chunk(chunk.hole, chunk.deck & ~cards, chunk.weight * ways, chunk.groups[1:], chunk.size - size)
            yield from _split(rest, most)
    elif solves:
        yield chunk


def _count_chunk(setting: Setting, most: int, chunk: _Chunk) -> Counts:
    payoffs = setting.payoffs
    betting = betting_of(setting.rules.game, setting.exposed, extremes=payoffs.settlement.cap is None)
    tree = Tree(payoffs.shape, setting.deck, chunk.hole)
    choices = [_choices(group, most) for group in chunk.groups]
    counts = Lanes(tree, _flush_suit(chunk.hole)).count(solve(payoffs, tree, betting), chunk.deck, choices, chunk.size)
    return {ending: count * chunk.weight for ending, count in payoffs.endings(counts, betting).items()}


def _check_countable(setting: Setting) -> None:
    game, way_out = setting.rules.game, "ask for samples, as in --samples 100000"
    if game.size != 5 or game.has_wilds:
        raise InputError(
            f"--shared is exact only in five-card games without wild cards, and {game.name} has "
            f"{'wild' if game.has_wilds else 'six'} cards: {way_out}"
        )
    for side in setting.rules.sides:
        if game.side(side.name).cards in ("community", "all+1"):
            raise InputError(
                f"shared cards cannot be combined with a {side.name} stake in an exact count, since every suit would "
                f"matter: leave out the {side.name}, or {way_out}"
            )


def count_endings(setting: Setting, shared: int, **run: Unpack[Run]) -> Counts:
    _check_countable(setting)
    deck, symmetry = deck_without(setting.payoffs, setting.dead, shared), _Symmetry(setting)
    chunks: list[_Chunk] = []
    for hole, count in symmetry.holes():
        chunks += _split(_Chunk(hole, deck, count, symmetry.groups(hole), shared), shared)
    # A stride mixes long chunks with short ones, so that the share done tells the time left.
    chunks = [chunk for start in range(97) for chunk in chunks[start::97]]
    totals: Counter[Ending] = Counter()
    for counts in run_chunks(partial(_count_chunk, setting, shared), chunks, **run):
        totals.update(counts)
    return totals
