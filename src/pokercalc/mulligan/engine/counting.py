"""Count the deals in which an event happens. A deck is given by its missing cards, with a bit for each card code."""

import math
from array import array
from collections.abc import Iterable
from functools import cache

from pokercalc.mulligan.engine._sweep import Sweeps, add_term, count_once, weighted_sums
from pokercalc.mulligan.engine.events import Event, Product
from pokercalc.mulligan.engine.terms import Factor, factor_graph, terms_of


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

    def __init__(self, missing: Iterable[int], size: int, *, flushes: bool = True) -> None:
        self._missing, self._size, self._flushes = array("Q", missing), size, flushes
        self._cards = 52 - self._missing[0].bit_count()
        self._sweeps: dict[int, Sweeps] = {}
        self._factors: dict[Factor, array[int]] = {}
        self._products: dict[Product, array[int]] = {}
        self.deals = deal_count(self._cards, size, 3)

    def _factor(self, factor: Factor, suits: int) -> "array[int]":
        if factor not in self._factors:
            if suits not in self._sweeps:
                self._sweeps[suits] = Sweeps(self._missing, suits)
            self._factors[factor] = self._sweeps[suits].count(factor_graph(factor, self._size))
        return self._factors[factor]

    def _product(self, product: Product) -> "array[int]":
        if product not in self._products:
            totals = self._products[product] = array("q", [0]) * len(self._missing)
            for term in terms_of(product, self._size, self._flushes):
                factors = [(self._factor(factor, len(own)), own) for factor, own in term.factors]
                add_term(totals, term.weight, term.suits, factors)
        return self._products[product]

    def count(self, event: Event) -> list[int]:
        terms = [
            (weight * _other_hands(product, self._cards, self._size, 3), self._product(product))
            for product, weight in event.terms.items()
        ]
        return weighted_sums(len(self._missing), terms)


def count_product(size: int, missing: int, product: Product) -> int:
    """Count deals of all four hands from one deck, whose suits must be alike."""
    counts: dict[Factor, int] = {}
    total = 0
    for term in terms_of(product, size):
        for factor, _ in term.factors:
            if factor not in counts:
                counts[factor] = count_once(factor_graph(factor, size), missing)
        total += term.weight * math.perm(4, term.suits) * math.prod(counts[factor] for factor, _ in term.factors)
    return total * _other_hands(product, 52 - missing.bit_count(), size, 4)
