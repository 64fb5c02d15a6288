"""Count the deals of three more hands after each of some first hands, of three or five cards.

No count depends on the pays or stakes, so those that a new table is likely to need again are kept.
"""

import itertools
from array import array
from collections import defaultdict
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add
from typing import Literal, TypeAlias

from pokercalc.mulligan.engine.contest import Contest, contest_of
from pokercalc.mulligan.engine.counting import Decks
from pokercalc.mulligan.engine.events import Product
from pokercalc.mulligan.rules import Rules
from pokercalc.mulligan.starts import Start

STRENGTHS_SIDE_BY_SIDE = 32
_MOST_KEPT = 200_000
"""A game's store starts afresh once it has more counts than this, which take about 15 MB."""

Column: TypeAlias = Product | Literal["beaten", "not ahead"]
"""What is counted for each first hand: a product of holdings, or how the dealer ends against the hand as it is."""

Counts: TypeAlias = "dict[Column, array[int]]"


def _count_dealer(contest: Contest, starts: Sequence[Start], dead: int) -> Counts:
    """Hands of about one strength share the count of the dealer's weaker hands, and the rest is one more sweep."""

    def run_of(start: Start) -> tuple[int, bool]:
        return start.strength // STRENGTHS_SIDE_BY_SIDE, start.strength >= contest.dealer_stands_on

    counts: Counts = {"beaten": array("q"), "not ahead": array("q")}
    for _, run in itertools.groupby(starts, run_of):
        hands, strengths, _ = zip(*run, strict=True)
        decks, span = [hand | dead for hand in hands], range(min(strengths), max(strengths) + 1)
        weaker = Decks(decks, contest.size).count(contest.dealer_below(span.start))
        limits = [*strengths, *(strength + 1 for strength in strengths)]
        within = Decks(decks * 2, contest.size, limits=limits).count(contest.dealer_under_limit(span))
        counts["beaten"].extend(map(add, weaker, within[: len(decks)]))
        counts["not ahead"].extend(map(add, weaker, within[len(decks) :]))
    return counts


def count_starts(rules: Rules, starts: Sequence[Start], dead: int, products: Iterable[Product]) -> Counts:
    decks = Decks((start.cards | dead for start in starts), rules.size)
    counts = _count_dealer(contest_of(rules), starts, dead)
    for product in (), *products:
        counts[product] = decks.count_product(product)
    return counts


class _Kept:
    """Each column's counts, by first hand. A full store is replaced, never emptied, so threads need no lock."""

    def __init__(self) -> None:
        self._store: defaultdict[Column, dict[int, int]] = defaultdict(dict)

    def columns(self, keys: Iterable[Column]) -> dict[Column, dict[int, int]]:
        if sum(map(len, self._store.copy().values())) > _MOST_KEPT:
            self._store = defaultdict(dict)
        store = self._store
        return {key: store[key] for key in keys}


@lru_cache(maxsize=4)
def _kept(cards: int, dealer_stands_on: int, dead: int) -> _Kept:
    return _Kept()


def recall_starts(rules: Rules, starts: Sequence[Start], dead: int, products: Iterable[Product]) -> Counts:
    """As `count_starts`, but only what is not kept from earlier calls is counted."""
    products = [(), *products]
    if len(starts) * len(products) > _MOST_KEPT:
        return count_starts(rules, starts, dead, products)
    columns = _kept(rules.cards, rules.dealer_stands_on, dead).columns(["beaten", "not ahead", *products])
    hands = [start.cards for start in starts]
    wanted = set(hands)
    lacking = {key: wanted.difference(column) for key, column in columns.items()}

    if new := [start for start in starts if start.cards in lacking["beaten"] or start.cards in lacking["not ahead"]]:
        for key, counts in _count_dealer(contest_of(rules), new, dead).items():
            columns[key].update(zip([start.cards for start in new], counts, strict=True))
    if new_hands := list(set[int]().union(*(lacking[product] for product in products))):
        decks = Decks([hand | dead for hand in new_hands], rules.size)
        for product in products:
            if lacking[product]:
                columns[product].update(zip(new_hands, decks.count_product(product), strict=True))
    return {key: array("q", [*map(column.__getitem__, hands)]) for key, column in columns.items()}
