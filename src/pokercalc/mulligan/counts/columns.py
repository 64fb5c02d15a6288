"""Count the deals of three more hands after each of some first hands, of three or five cards.

No count depends on the pays or stakes, so those that a new table is likely to need again are kept.
"""

import itertools
from array import array
from collections.abc import Iterable, Sequence
from functools import lru_cache
from operator import add, attrgetter
from typing import Literal, TypeAlias

from pokercalc.mulligan.counts.contest import Contest, contest_of
from pokercalc.mulligan.counts.decks import Decks
from pokercalc.mulligan.counts.events import Product
from pokercalc.mulligan.rules import Rules
from pokercalc.mulligan.starts import Start

STRENGTHS_SIDE_BY_SIDE = 32
_MOST_KEPT = 30_000
"""A game's store starts afresh once it has been given this many first hands, which take about 10 MB."""

Column: TypeAlias = Product | Literal["beaten", "not ahead"]
"""What is counted for each first hand: a product of holdings, or how the dealer ends against the hand as it is."""

Counts: TypeAlias = "dict[Column, array[int]]"

STAND_COLUMNS: tuple[Column, ...] = (), "not ahead", "beaten"
"""Every deal, and those that settle a hand that stands."""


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


def _count_columns(rules: Rules, starts: Sequence[Start], dead: int, columns: Sequence[Column]) -> Counts:
    decks = Decks((start.cards | dead for start in starts), rules.size)
    products = [column for column in columns if isinstance(column, tuple)]
    counts = _count_dealer(contest_of(rules), starts, dead) if len(products) < len(columns) else {}
    return counts | {product: decks.count_product(product) for product in products}


def count_starts(rules: Rules, starts: Sequence[Start], dead: int, products: Iterable[Product]) -> Counts:
    return _count_columns(rules, starts, dead, [*STAND_COLUMNS, *products])


class _Kept:
    """Counts by group of first hands. A full store is replaced, never emptied, so threads need no lock."""

    def __init__(self) -> None:
        self._store: dict[tuple[Start, ...], Counts] = {}

    def entries(self, groups: Iterable[tuple[Start, ...]]) -> list[Counts]:
        if sum(map(len, self._store.copy())) >= _MOST_KEPT:
            self._store = {}
        store = self._store
        return [store.setdefault(group, {}) for group in groups]


@lru_cache(maxsize=4)
def _kept(cards: int, dealer_stands_on: int, dead: int) -> _Kept:
    return _Kept()


def recall_starts(rules: Rules, starts: Sequence[Start], dead: int, products: Iterable[Product]) -> Counts:
    """As `count_starts`, but each strength's hands are counted only if an earlier call has not counted the same."""
    columns = dict.fromkeys([*STAND_COLUMNS, *products])
    groups = [tuple(alike) for _, alike in itertools.groupby(starts, attrgetter("strength"))]
    entries = _kept(rules.cards, rules.dealer_stands_on, dead).entries(groups)

    unfinished: dict[tuple[Column, ...], list[int]] = {}
    for at, entry in enumerate(entries):
        if lacking := tuple(column for column in columns if column not in entry):
            unfinished.setdefault(lacking, []).append(at)
    for lacking, places in unfinished.items():
        counted, first = _count_columns(rules, [start for at in places for start in groups[at]], dead, lacking), 0
        for at in places:
            stop = first + len(groups[at])
            entries[at].update({column: counts[first:stop] for column, counts in counted.items()})
            first = stop
    return {column: array("q", b"".join([entry[column] for entry in entries])) for column in columns}
