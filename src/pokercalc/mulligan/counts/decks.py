"""Count the deals in which an event happens. A deck is given by its missing cards, with a bit for each card code."""

import itertools
import math
from array import array
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, lru_cache, partial
from typing import Any

from pokercalc.mulligan.counts.events import Event, Product
from pokercalc.mulligan.counts.terms import Factor, Suits, factor_graphs, paths_of, terms_of, whole_graph
from pokercalc.mulligan.kernels._graph import no_hands
from pokercalc.mulligan.kernels._sweep import Sweeps, add_term, count_once, seen_by, weighted_sums

_FACTORS_IN_CHUNK = {3: 256, 5: 64, 7: 8}
_MOST_PRODUCTS = 20_000


@cache
def deal_count(cards: int, size: int, hands: int) -> int:
    """The ways to deal this many hands, in order, from this many cards."""
    return math.prod(math.comb(cards - size * hand, size) for hand in range(hands))


def hands_in(product: Product) -> int:
    return sum(holding.hands for holding in product)


def _other_hands(product: Product, cards: int, size: int, hands: int) -> int:
    """The ways to deal the hands about which a product says nothing."""
    return deal_count(cards - size * hands_in(product), size, hands - hands_in(product))


class Decks:
    """Decks with equally many cards, from each of which the three hands after the player's first are dealt."""

    def __init__(self, missing: Iterable[int], size: int, *, flushes: bool = True, limits: Iterable[int] = ()) -> None:
        self._missing, self._size, self._flushes = array("Q", missing), size, flushes
        self._limits = array("i", limits)
        self._cards = 52 - self._missing[0].bit_count()
        self._sweeps: dict[int, Sweeps] = {}
        self._factors: dict[Factor, array[int]] = {}
        self._products: dict[Product, array[int]] = {}

    def _factor(self, factor: Factor, suits: int) -> "array[int]":
        if factor not in self._factors:
            if suits not in self._sweeps:
                self._sweeps[suits] = Sweeps(self._missing, suits, self._limits)
            self._factors[factor] = self._sweeps[suits].count(*whole_graph(factor, self._size))
        return self._factors[factor]

    def count_product(self, product: Product) -> "array[int]":
        if product not in self._products:
            totals = self._products[product] = array("q", [0]) * len(self._missing)
            others = _other_hands(product, self._cards, self._size, 3)
            for term in terms_of(product, self._size, self._flushes):
                factors = [(self._factor(factor, len(own)), own) for factor, own in term.factors]
                add_term(totals, term.weight * others, term.suits, factors)
        return self._products[product]

    def count(self, event: Event) -> list[int]:
        terms = [(weight, self.count_product(product)) for product, weight in event.terms.items()]
        return weighted_sums(len(self._missing), terms)


@lru_cache(maxsize=64)
def hands_by_strength(cards: int, missing: int = 0) -> tuple[int, ...]:
    plain = paths_of(cards, False).hands(missing)
    flushes = [paths_of(cards, True).hands(seen_by(missing, suit, 1)) for suit in range(4)]
    return tuple(map(sum, zip(plain, *flushes, strict=True)))


@lru_cache(maxsize=1024)
def _views(missing: int, suits: int, owned: tuple[Suits, ...]) -> Counter[tuple[int, ...]]:
    """Over all choices of suits for a term's flushes: the deck as each factor sees it, and how many choices do that."""
    views: Counter[tuple[int, ...]] = Counter()
    for chosen in itertools.permutations(range(4), suits):
        choices = [sum(chosen[suit] << 2 * at for at, suit in enumerate(own)) for own in owned]
        views[tuple(seen_by(missing, choice, len(own)) for choice, own in zip(choices, owned, strict=True))] += 1
    return views


def _count_factors(cards: int, wanted: Sequence[tuple[Factor, set[int]]]) -> dict[tuple[Factor, int], int]:
    counts: dict[tuple[Factor, int], int] = {}
    for factor, decks in wanted:
        *_, outer, inner = no_hands(), *factor_graphs(factor, cards, 2)
        counts |= {(factor, deck): count_once(outer, inner, deck) for deck in decks}
    return counts


def _parts(product: Product, cards: int, missing: int) -> Iterator[tuple[int, list[tuple[Factor, int]]]]:
    """A product's count is a weighted sum of products of these counts, each of a factor from a deck."""
    for term in terms_of(product, cards):
        factors, owned = [factor for factor, _ in term.factors], tuple(own for _, own in term.factors)
        for decks, choices in _views(missing, term.suits, owned).items():
            yield term.weight * choices, list(zip(factors, decks, strict=True))


class Deck:
    """One deck, from which `hands` hands are dealt. Counts may be of any length, and are kept for later events."""

    def __init__(self, missing: int, cards: int, hands: int) -> None:
        self._missing, self._cards, self._hands = missing, cards, hands
        self._left = 52 - missing.bit_count()
        self._counts: dict[Product, int] = {}
        self.deals = deal_count(self._left, cards, hands)

    def _chunks(self, decks: dict[Factor, set[int]]) -> list[list[tuple[Factor, set[int]]]]:
        if (self._cards, self._hands) == (7, 4):
            # One of these counts can take a second.
            return [[(factor, {deck})] for factor, of_factor in decks.items() for deck in of_factor]
        # Dealt round, so that the chunks take about equally long.
        wanted, count = list(decks.items()), math.ceil(len(decks) / _FACTORS_IN_CHUNK[self._cards])
        return [wanted[at::count] for at in range(count)]

    def count(self, events: Sequence[Event], run: Callable[..., Iterable[Any]] = map) -> list[int]:
        """`run` maps a function over chunks of the work."""
        # A full store is replaced, never emptied, since another thread may be reading it.
        known = self._counts = self._counts if len(self._counts) < _MOST_PRODUCTS else {}
        new = {product for event in events for product in event.terms if product not in known}
        parts = {product: list(_parts(product, self._cards, self._missing)) for product in sorted(new, key=len)}
        decks: dict[Factor, set[int]] = {}
        for _, factors in itertools.chain(*parts.values()):
            for factor, deck in factors:
                decks.setdefault(factor, set()).add(deck)
        counts: dict[tuple[Factor, int], int] = {}
        for counted in run(partial(_count_factors, self._cards), self._chunks(decks)):
            counts |= counted
        for product, weighted in parts.items():
            total = sum(weight * math.prod(map(counts.__getitem__, factors)) for weight, factors in weighted)
            known[product] = total * _other_hands(product, self._left, self._cards, self._hands)
        return [sum(weight * known[product] for product, weight in event.terms.items()) for event in events]
