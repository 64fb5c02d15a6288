"""Events about hands dealt from one deck, as polynomials.

A variable stands for one more hand and what it must be, so `low * low` means two hands that are both low. Hands
from a shuffled deck are exchangeable, which makes the product commutative: like terms merge and often cancel.
"""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from typing import NamedTuple, TypeAlias

from pokercalc.hands import Category, category_strengths
from pokercalc.mulligan.strengths import Runs, all_strengths


class HandEvent(NamedTuple):
    """One hand, or two of equal strength, with a strength in the runs."""

    runs: Runs
    hands: int = 1
    limited: bool = False
    """Whether it must also be weaker than a limit, of which each deck has its own."""


Product: TypeAlias = tuple[HandEvent, ...]


@dataclass(frozen=True)
class Event:
    terms: Mapping[Product, int]

    @staticmethod
    def total(terms: Iterable[tuple[Product, int]]) -> "Event":
        merged: dict[Product, int] = {}
        for product, weight in terms:
            merged[product] = merged.get(product, 0) + weight
        return Event({product: weight for product, weight in merged.items() if weight})

    def __add__(self, other: "Event") -> "Event":
        return Event.total([*self.terms.items(), *other.terms.items()])

    def __sub__(self, other: "Event") -> "Event":
        return self + other * -1

    def __mul__(self, other: "Event | int") -> "Event":
        factors = other.terms if isinstance(other, Event) else {(): other}
        return Event.total(
            (tuple(sorted(mine + theirs)), weight * factor)
            for mine, weight in self.terms.items()
            for theirs, factor in factors.items()
        )


NEVER = Event({})
ALWAYS = Event({(): 1})


def among(runs: Runs, hands: int = 1, *, limited: bool = False) -> Event:
    runs = tuple(run for run in runs if run[0] < run[1])
    return Event({(HandEvent(runs, hands, limited),): 1}) if runs else NEVER


def below(strength: int, size: int) -> Event:
    """One hand is weaker than this. Above the high cards the opposite is counted, as its graph is smaller."""
    if strength <= category_strengths(min(size, 5))[Category.HIGH_CARD].stop:
        return among(((1, strength),))
    return ALWAYS - among(((strength, all_strengths(size).stop),))


def tied_from(strength: int, size: int) -> Event:
    """Two hands are equal, and this strong or more."""
    categories = category_strengths(min(size, 5))
    # One deck cannot deal these twice. Skipping them lets more terms merge.
    untied = Category.THREE_OF_A_KIND, Category.FULL_HOUSE, Category.FOUR_OF_A_KIND
    for category in untied:
        if strength in categories.get(category, ()):
            strength = categories[category].stop
    if size < 7:
        return among(((strength, all_strengths(size).stop),), hands=2)
    # With spare cards, the graph of all the ties is twice the size of the categories' own.
    spans = [span for category, span in categories.items() if category not in untied]
    return sum((among(((max(strength, span.start), span.stop),), hands=2) for span in spans), NEVER)
