"""Ranks and starting hands that the main game cannot tell apart."""

from functools import lru_cache

from pokercalc.cards import FULL_DECK
from pokercalc.hands import pair_strengths
from pokercalc.mississippi.deck import Hole, hole_classes
from pokercalc.mississippi.draws import STRAIGHTS, straights_with
from pokercalc.mississippi.rules import Rules

Role = tuple[int, ...]


def pair_rows(rules: Rules) -> tuple[int, ...]:
    """The row that pays a pair of each rank. No other row depends on ranks."""
    return tuple(rules.table.row_index(pair_strengths(rank, rank).start) for rank in range(13))


def rank_roles(rows: tuple[int, ...], hole: Hole) -> list[Role]:
    """All that matters of each rank: how many of it are held, its pair's row, and which open straights it is in."""
    held = [card // 4 for card in hole]
    straights = straights_with(held)
    return [(held.count(rank), row, *(rank in straight for straight in straights)) for rank, row in enumerate(rows)]


@lru_cache(maxsize=32)
def _merged_holes(rows: tuple[int, ...]) -> tuple[tuple[Hole, int], ...]:
    merged: dict[tuple[object, ...], tuple[Hole, int]] = {}
    for hole, count in hole_classes():
        suited = hole[0] % 4 == hole[1] % 4
        royal = suited and all(card // 4 in STRAIGHTS[-1] for card in hole)
        key = suited, royal, *sorted(rank_roles(rows, hole))
        example, total = merged.get(key, (hole, 0))
        merged[key] = example, total + count
    return tuple(merged.values())


def distinct_holes(rules: Rules, deck: int = FULL_DECK) -> tuple[tuple[Hole, int], ...]:
    """Like `hole_classes`, for totals under best play: hands whose ranks have the same roles end alike."""
    return hole_classes(deck) if rules.bonus or deck != FULL_DECK else _merged_holes(pair_rows(rules))
