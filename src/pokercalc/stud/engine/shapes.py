"""From pay tables to what the kernels see of them. Shapes and trees do not depend on the pays, so they are kept."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from pokercalc.cards import card_bits
from pokercalc.errors import InputError
from pokercalc.hands import two_card_strength
from pokercalc.paytable import FIVE_OF_A_KIND, FOUR_WILDS, LOSE, WILD_ROYAL, PayRow, PayTable
from pokercalc.stud.engine._judge import Judge
from pokercalc.stud.engine._tree import Shape, Tree
from pokercalc.stud.game import Game

MOST_ROWS = 254


class Rows(NamedTuple):
    """A pay table without its pays, and the places in the deal that it is paid on."""

    places: range
    hands: tuple[tuple[range | frozenset[int], frozenset[int] | None, str | None], ...]
    """Each row's strengths, suits and special hand."""
    order: tuple[int, ...]
    """The rows in the order that the kernels number them: the best-paying first if wild cards can choose."""


def rows_of(game: Game, table: PayTable, places: range, results: Sequence[Fraction]) -> Rows:
    if len(table.rows) > MOST_ROWS:
        raise InputError(f"a pay table may have up to {MOST_ROWS} rows, not {len(table.rows)}")
    order = list(range(len(table.rows)))
    if game.has_wilds:
        order.sort(key=results.__getitem__, reverse=True)
    return Rows(places, tuple([(row.strengths, row.suits, row.special) for row in table.rows]), tuple(order))


def wild_cards(game: Game) -> int:
    """As a set, with a bit for each code."""
    of_rank = () if game.wild is None else range(4 * game.wild, 4 * game.wild + 4)
    return card_bits([*of_rank, *game.deck[52:]])


def shape_of(game: Game, tables: Sequence[Rows]) -> Shape:
    return _shape(game.hole, game.size, len(game.deck), wild_cards(game), tuple(tables))


def shape_alone(game: Game, rows: Rows) -> Shape:
    """The shape of a deal of just the cards that one table is paid on."""
    size = len(rows.places)
    return _shape(1, min(size, 6), len(game.deck), wild_cards(game), (rows._replace(places=range(size)),))


@lru_cache(maxsize=16)
def _shape(hole: int, size: int, cards: int, wilds: int, tables: tuple[Rows, ...]) -> Shape:
    by_suit = [suits for rows in tables for _, suits, _ in rows.hands if suits is not None]
    treatments = [[suit in suits for suits in by_suit] for suit in range(4)]
    judges = tuple(_judge(rows, wilds) for rows in tables)
    return Shape(hole, size, (1 << cards) - 1, judges, map(treatments.index, treatments))


@lru_cache(maxsize=64)
def _judge(rows: Rows, wilds: int) -> Judge:
    size = len(rows.places)
    table = PayTable(min(size, 5), tuple(PayRow("", strengths, LOSE, suits) for strengths, suits, _ in rows.hands))
    numbers = [rows.order.index(row) for row in range(len(rows.hands))]
    by_strength = [table.row_indexes(suit).translate(bytes(numbers).ljust(256)) for suit in (0, 1, 2, 3, None)]
    special = {name: number for (_, _, name), number in zip(rows.hands, numbers, strict=True)}
    specials = [special.get(name) for name in (FIVE_OF_A_KIND, WILD_ROYAL, FOUR_WILDS)]
    two_cards = _two_card_strengths() if size == 2 else b""
    return Judge(rows.places.start, size, wilds, len(numbers), by_strength, specials, two_cards)


@cache
def _two_card_strengths() -> bytes:
    """Unsuited and then suited, by the two ranks."""
    ranks = range(13)
    return bytes(two_card_strength(4 * one, 4 * other + suit) for suit in (1, 0) for one in ranks for other in ranks)


@lru_cache(maxsize=3)
def tree_of(shape: Shape, deck: int, hole_apart: bool) -> Tree:
    """Few are kept, since one can take 200 MB."""
    return Tree(shape, deck, hole_apart=hole_apart)
