"""Take the suits out of a count.

A hand's suits matter only if it is a flush. So "the hand is in this set" is "its ranks are, whatever the suits"
plus, for each suit, a correction on that suit's flushes: 1 if only the flush is in the set, -1 if only its ranks are.
Multiplied out over the hands, this gives terms in which each hand is either plain or a flush of one suit, and such
a term can be counted one rank at a time.
"""

import itertools
import math
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterator
from functools import cache, lru_cache
from operator import attrgetter
from typing import NamedTuple, TypeAlias

from pokercalc.mulligan.counts.events import HandEvent, Product
from pokercalc.mulligan.kernels._graph import Graph, paired
from pokercalc.mulligan.kernels._paths import Paths
from pokercalc.mulligan.strengths import Runs, flags

paths_of = cache(Paths)

Suits: TypeAlias = tuple[int, ...]


class Piece(NamedTuple):
    """One hand, or two of equal strength, of which `flushes` are corrections for a flush."""

    runs: Runs
    hands: int
    flushes: int
    limited: bool


Factor: TypeAlias = tuple[tuple[Piece, Suits], ...]
"""Pieces that compete for cards, each with the suits of its flushes, numbered from 0 as they first appear."""


class Term(NamedTuple):
    weight: int
    suits: int
    """How many different suits the flushes take. The term is summed over every choice of them."""
    factors: tuple[tuple[Factor, Suits], ...]
    """Counts to multiply, each with the chosen suits that it takes."""


class _Group(NamedTuple):
    """A factor whose pieces are given by their places."""

    members: list[tuple[int, Suits]]
    own: Suits


@lru_cache(maxsize=8)
def _forest(runs: Runs, cards: int, flush: bool) -> tuple[Graph, dict[int, int]]:
    return paths_of(cards, flush).forest(flags(runs, cards))


@lru_cache(maxsize=512)
def _piece_graph(piece: Piece, cards: int) -> Graph:
    if piece.limited:
        return _forest(piece.runs, cards, piece.flushes == 1)[0]
    if piece.hands == 1:
        return paths_of(cards, piece.flushes == 1).graph(flags(piece.runs, cards))
    first, first_states = _forest(piece.runs, cards, piece.flushes >= 1)
    second, second_states = _forest(piece.runs, cards, piece.flushes == 2)
    equals = [(state, second_states[at]) for at, state in first_states.items() if at in second_states]
    # Hands that tie share five ranks, which leaves too few for two flushes of one suit.
    return paired(first, second, equals, same_suit=False)


@lru_cache(maxsize=512)
def _copies_graph(piece: Piece, suits: Suits, copies: int, cards: int) -> Graph:
    """Two hands that are alike can change places, which about halves the graph of both."""
    graph = _piece_graph(piece, cards)
    return (graph if copies == 1 else paired(graph, graph, [(0, 0)], same_suit=True)).in_suits(suits)


def factor_graphs(factor: Factor, cards: int, most: int) -> list[Graph]:
    """No more than `most` graphs, the smallest first, whose join is the factor's graph."""
    graphs = []
    for (piece, suits), copies in Counter(factor).items():
        together = 2 if piece.hands == 1 else 1
        for made in range(0, copies, together):
            graphs.append(_copies_graph(piece, suits, min(together, copies - made), cards))
    graphs.sort(key=attrgetter("size"))
    while len(graphs) > most:
        smallest, second, *others = graphs
        graphs = sorted([second.join(smallest), *others], key=attrgetter("size"))
    return graphs


@cache
def _strengths_on_paths(cards: int, flush: bool) -> list[int]:
    return paths_of(cards, flush).strengths()


def _trimmed(runs: Runs, cards: int, flush: bool) -> Runs:
    """Cut each run down to strengths that have paths, so that sets with the same graph are counted once."""
    known = _strengths_on_paths(cards, flush)
    places = [(bisect_left(known, start), bisect_left(known, stop)) for start, stop in runs]
    return tuple((known[first], known[past - 1] + 1) for first, past in places if first < past)


@lru_cache(maxsize=256)
def whole_graph(factor: Factor, cards: int) -> tuple[Graph, "array[int]"]:
    """The factor as one graph; and if one of its hands is limited, the strength of each first state."""
    (graph,) = factor_graphs(factor, cards, 1)
    forests = [_forest(piece.runs, cards, piece.flushes == 1) for piece, _ in factor if piece.limited]
    return graph, array("i", [strength for _, first_states in forests for strength in first_states])


def _pieces(holding: HandEvent, cards: int, flushes: bool) -> list[tuple[int, Piece]]:
    """The binomial expansion of (plain + flush) for each hand, less the pieces that cannot happen."""
    pieces = [
        Piece(_trimmed(holding.runs, cards, count > 0), holding.hands, count, holding.limited)
        for count in range(holding.hands + 1 if flushes else 1)
    ]
    return [
        (math.comb(piece.hands, piece.flushes), piece) for piece in pieces if piece.runs and _piece_graph(piece, cards)
    ]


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


def _groups(suiting: tuple[Suits, ...], any_free: bool) -> Iterator[_Group]:
    """Flushes of different suits do not compete, unless some hand takes free cards."""
    groups: list[list[int]] = []
    for at, suits in enumerate(suiting):
        rivals = [group for group in groups if any_free or any(set(suiting[one]) & set(suits) for one in group)]
        groups = [group for group in groups if group not in rivals] + [sorted(sum(rivals, [at]))]
    for group in groups:
        own = tuple(dict.fromkeys(suit for at in group for suit in suiting[at]))
        # Two hands that tie can change places, so the order of their suits is nothing to tell factors apart by.
        yield _Group([(at, tuple(sorted(map(own.index, suiting[at])))) for at in group], own)


@cache
def _layouts(flushes: tuple[int, ...], any_free: bool, cards: int) -> list[list[_Group]]:
    most_in_a_suit = 13 // min(cards, 5)
    return [
        list(_groups(suiting, any_free))
        for suiting in _suitings(flushes)
        if max(Counter(itertools.chain(*suiting)).values(), default=0) <= most_in_a_suit
    ]


@lru_cache(maxsize=256)
def terms_of(product: Product, cards: int, flushes: bool = True) -> list[Term]:
    """Without `flushes`, only the first term: the count if no hand were ever read as a flush."""
    weights: Counter[tuple[Piece, ...]] = Counter()
    for choice in itertools.product(*(_pieces(holding, cards, flushes) for holding in product)):
        weights[tuple(sorted(piece for _, piece in choice))] += math.prod(weight for weight, _ in choice)
    terms = []
    for pieces, weight in weights.items():
        any_free = cards == 7 or any(piece.flushes < piece.hands for piece in pieces)
        for groups in _layouts(tuple(piece.flushes for piece in pieces), any_free, cards):
            factors = [(tuple((pieces[at], suits) for at, suits in group.members), group.own) for group in groups]
            terms.append(Term(weight, sum(len(group.own) for group in groups), tuple(factors)))
    return terms
