"""What the kernels see of a game. Shapes and trees do not depend on the pays, so they are kept."""

from collections.abc import Sequence
from functools import lru_cache

from pokercalc.games.betting import Betting
from pokercalc.games.game import Game
from pokercalc.games.judging import Rows, judge_of
from pokercalc.stud.kernels._solver import Streets
from pokercalc.stud.kernels._tree import Shape, Tree


def shape_of(game: Game, tables: Sequence[Rows]) -> Shape:
    return _shape(game.hole, game.size, len(game.deck), tuple(tables))


def shape_alone(game: Game, rows: Rows) -> Shape:
    """The shape of a deal of just the cards that one table is paid on."""
    size = len(rows.places)
    return _shape(1, min(size, 6), len(game.deck), (rows._replace(places=range(size)),))


@lru_cache(maxsize=16)
def _shape(hole: int, size: int, cards: int, tables: tuple[Rows, ...]) -> Shape:
    by_suit = [suits for rows in tables for _, suits, _ in rows.hands if suits is not None]
    treatments = [[suit in suits for suits in by_suit] for suit in range(4)]
    return Shape(hole, size, (1 << cards) - 1, tuple(map(judge_of, tables)), map(treatments.index, treatments))


@lru_cache(maxsize=3)
def tree_of(shape: Shape, deck: int, hole_apart: bool) -> Tree:
    """Few are kept, since one can take 200 MB."""
    return Tree(shape, deck, hole_apart=hole_apart)


@lru_cache(maxsize=64)
def streets_of(betting: Betting) -> Streets:
    """It has only the moves that the player's money covers."""
    by_street: list[list[tuple[int, tuple[int, ...]]]] = [[] for _ in range(len(betting.streets) + 1)]
    for number, slot in enumerate(betting.slots):
        covered = () if number in betting.played else betting.covered[number]
        by_street[slot.street].append((slot.wagered, tuple(betting.moves[number][at] for at in covered)))
    return Streets(betting.known, by_street)
