"""Take the suits out of a count.

A hand's suits matter only if it is a flush. So "the hand is in this set" is "its ranks are, whatever the suits"
plus, for each suit, a correction on that suit's flushes: 1 if only the flush is in the set, -1 if only its ranks are.
Multiplied out over the hands, this gives terms in which each hand is either free of suits or all of one suit, and
such a term can be counted one rank at a time.
"""

import itertools
import math
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from typing import NamedTuple, TypeAlias

from pokercalc.mulligan.engine._graph import Graph, RankTree
from pokercalc.mulligan.engine.events import Holding, Product
from pokercalc.mulligan.strengths import Runs, flags

rank_tree = cache(RankTree)

Suits: TypeAlias = tuple[int, ...]


class Piece(NamedTuple):
    """One or two hands of the same ranks. `RankTree.graph` says what the fields mean."""

    runs: Runs
    plain: int
    suited: int
    flushes: int
    free: int


Factor: TypeAlias = tuple[tuple[Piece, Suits], ...]
"""Pieces that compete for cards, each with the suits of its flushes, numbered from 0 as they first appear."""


class Term(NamedTuple):
    weight: int
    suits: int
    """How many different suits the flushes take. The term is summed over every choice of them."""
    factors: tuple[tuple[Factor, Suits], ...]
    """Counts to multiply, each with the chosen suits that it takes."""


# By the number of hands: the weight of each piece, and its fields after the runs. Two hands tie when both are
# flushes or neither is, and "neither" is (free - flush) squared.
_PIECES = {
    1: [(1, (1, 0, 0, 1)), (1, (-1, 1, 1, 0))],
    2: [(1, (1, 0, 0, 2)), (-2, (1, 0, 1, 1)), (1, (1, 1, 2, 0))],
}


@lru_cache(maxsize=256)
def _piece_graph(piece: Piece, size: int) -> Graph | None:
    return rank_tree(size, piece.flushes > 0).graph(flags(piece.runs, size), *piece[1:])


def factor_graph(factor: Factor, size: int) -> Graph:
    graph, *others = filter(None, (_piece_graph(piece, size) for piece, _ in factor))
    for other, (_, suits) in zip(others, factor[1:], strict=True):
        graph = graph.join(other, suits)
    return graph


def _pieces(holding: Holding, size: int, flushes: bool) -> list[tuple[int, Piece]]:
    pieces = [(weight, Piece(holding.runs, *fields)) for weight, fields in _PIECES[holding.hands]]
    return [(weight, piece) for weight, piece in pieces if (flushes or not piece.flushes) and _piece_graph(piece, size)]


def _suitings(flushes: tuple[int, ...], used: int = 0) -> Iterator[tuple[Suits, ...]]:
    """Each way that the pieces' flushes can share suits or not. New suits take the next numbers."""
    if not flushes:
        yield ()
        return
    for suits in itertools.permutations(range(used + flushes[0]), flushes[0]):
        new = [suit for suit in suits if suit >= used]
        if new == list(range(used, used + len(new))):
            for rest in _suitings(flushes[1:], used + len(new)):
                yield suits, *rest


@cache
def _layouts(flushes: tuple[int, ...], any_free: bool) -> list[tuple[int, list[tuple[list[tuple[int, Suits]], Suits]]]]:
    """The terms of some pieces, with each piece given by its place. Flushes of different suits do not compete."""
    layouts = []
    for suiting in _suitings(flushes):
        groups: list[list[int]] = []
        for at, suits in enumerate(suiting):
            rivals = [group for group in groups if any_free or any(set(suiting[one]) & set(suits) for one in group)]
            groups = [group for group in groups if group not in rivals] + [sorted(sum(rivals, [at]))]
        factors = []
        for group in groups:
            own = tuple(dict.fromkeys(suit for at in group for suit in suiting[at]))
            factors.append(([(at, tuple(map(own.index, suiting[at]))) for at in group], own))
        layouts.append((sum(len(own) for _, own in factors), factors))
    return layouts


def terms_of(product: Product, size: int, flushes: bool = True) -> Iterator[Term]:
    """Without `flushes`, only the first term: the count if no hand were ever read as a flush."""
    weights: Counter[tuple[Piece, ...]] = Counter()
    for choice in itertools.product(*(_pieces(holding, size, flushes) for holding in product)):
        weights[tuple(sorted(piece for _, piece in choice))] += math.prod(weight for weight, _ in choice)
    for pieces, weight in weights.items():
        for suits, factors in _layouts(tuple(piece.flushes for piece in pieces), any(piece.free for piece in pieces)):
            filled = ((tuple((pieces[at], local) for at, local in group), own) for group, own in factors)
            yield Term(weight, suits, tuple(filled))
