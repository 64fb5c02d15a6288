"""The exact EVs of standing and of a mulligan, for first hands that are known card by card."""

import itertools
import math
from array import array
from collections.abc import Generator, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from operator import add
from typing import TYPE_CHECKING, Literal, NamedTuple, TypeAlias

from pokercalc.core.advice import best_of
from pokercalc.core.workers import Progress, run_chunks
from pokercalc.mulligan.engine._sweep import weighted_sums
from pokercalc.mulligan.engine.contest import Contest
from pokercalc.mulligan.engine.counting import Deck, Decks
from pokercalc.mulligan.engine.events import ALWAYS, NEVER, Event, Product
from pokercalc.mulligan.rules import ACTIONS, MULLIGAN, STAND, Result, Rules
from pokercalc.mulligan.starts import Start, starts_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

_STRENGTHS_IN_CHUNK = 256
_STRENGTHS_SIDE_BY_SIDE = 32

Column: TypeAlias = Product | Literal["beaten", "not ahead"]
"""What is counted for each first hand: a product of holdings, or how the dealer ends against the hand as it is."""

Counts: TypeAlias = "dict[Column, array[int]]"


class Worth(NamedTuple):
    """An EV in antes: the chance of a weighted event, over a whole number that keeps the weights whole."""

    event: Event
    scale: int

    @classmethod
    def of(cls, parts: Sequence[tuple[Event, Fraction]]) -> "Worth":
        scale = math.lcm(*(value.denominator for _, value in parts))
        return cls(sum((event * int(value * scale) for event, value in parts), NEVER), scale)


@lru_cache(maxsize=64)
def mulligan_worth(rules: Rules) -> Worth:
    """A loss, plus what each other ending gains over it."""
    lose, tie = (rules.settle(MULLIGAN, 1, result).net for result in (Result.LOSE, Result.TIE))
    contest = Contest(rules)
    wins = [
        (contest.twice_wins(band), (rules.settle(MULLIGAN, band.start, Result.WIN).net - lose) / 2)
        for band in rules.bands(MULLIGAN)
    ]
    return Worth.of([(ALWAYS, lose), (contest.ties(), tie - lose), *wins])


def stand_worth(rules: Rules, strength: int) -> Worth:
    lose, tie, win = (rules.settle(STAND, strength, result).net for result in Result)
    contest = Contest(rules)
    return Worth.of(
        [(ALWAYS, lose), (contest.dealer_has(strength), tie - lose), (contest.dealer_below(strength), win - lose)]
    )


class Prices(NamedTuple):
    """What a deal in each column adds to an action's result, in 1/scale antes."""

    scale: int
    stand: dict[range, dict[Column, int]]
    """For each band."""
    mulligan: dict[Column, int]


@lru_cache(maxsize=64)
def prices_of(rules: Rules) -> Prices:
    worth = mulligan_worth(rules)
    nets = {band: [rules.settle(STAND, band.start, result).net for result in Result] for band in rules.bands(STAND)}
    scale = math.lcm(worth.scale, *(net.denominator for net in itertools.chain(*nets.values())))
    stand: dict[range, dict[Column, int]] = {}
    for band, of_band in nets.items():
        lose, tie, win = (int(net * scale) for net in of_band)
        stand[band] = {(): lose, "not ahead": tie - lose, "beaten": win - tie}
    return Prices(scale, stand, {key: weight * scale // worth.scale for key, weight in worth.event.terms.items()})


def _count_dealer(contest: Contest, starts: Sequence[Start], dead: int) -> Counts:
    """Hands of about one strength share the count of the dealer's weaker hands, and the rest is one more sweep."""

    def run_of(start: Start) -> tuple[int, bool]:
        return start.strength // _STRENGTHS_SIDE_BY_SIDE, start.strength >= contest.dealer_stands_on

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
    """Of the deals of three more hands, for three or five cards. The counts do not depend on the pays."""
    decks = Decks((start.cards | dead for start in starts), rules.size)
    counts = _count_dealer(Contest(rules), starts, dead)
    for product in (), *products:
        counts[product] = decks.count_product(product)
    return counts


class Valued(NamedTuple):
    start: Start
    stand: Fraction
    mulligan: Fraction
    best: str


def _valued(starts: Sequence[Start], stands: list[int], mulligans: list[int], unit: int) -> list[Valued]:
    return [
        Valued(start, Fraction(stand, unit), Fraction(mulligan, unit), ACTIONS[best_of((stand, mulligan))])
        for start, stand, mulligan in zip(starts, stands, mulligans, strict=True)
    ]


def _value_seven(rules: Rules, start: Start, dead: int) -> Valued:
    """Three hands of seven can be dealt in 2**70 ways, which is more than `Decks` counts."""
    deck, stand, mulligan = Deck(start.cards | dead, 7, 3), stand_worth(rules, start.strength), mulligan_worth(rules)
    stood, redrawn = deck.count([stand.event * mulligan.scale, mulligan.event * stand.scale], run_chunks)
    return _valued([start], [stood], [redrawn], stand.scale * mulligan.scale * deck.deals)[0]


def value_starts(rules: Rules, starts: Sequence[Start], dead: int = 0) -> list[Valued]:
    if rules.cards == 7 or not starts:
        return [_value_seven(rules, start, dead) for start in starts]
    prices, counts = prices_of(rules), count_starts(rules, starts, dead, mulligan_worth(rules).event.terms)

    def totals(weights: dict[Column, int], first: int, stop: int) -> list[int]:
        return weighted_sums(stop - first, [(weight, counts[key][first:stop]) for key, weight in weights.items()])

    stands: list[int] = []
    strengths = [start.strength for start in starts]
    band_of = {strength: band for strength in set(strengths) for band in prices.stand if strength in band}
    for band, alike in itertools.groupby(strengths, band_of.__getitem__):
        stands += totals(prices.stand[band], len(stands), len(stands) + len(list(alike)))
    return _valued(starts, stands, totals(prices.mulligan, 0, len(starts)), prices.scale * counts[()][0])


def classes_of(strengths: Sequence[int], size: int, dead: int) -> list[Start]:
    return [start for strength in strengths for start in starts_of(strength, size, dead)]


def in_chunks(strengths: Sequence[int], dead: int) -> list[Sequence[int]]:
    """Dead cards split a strength into up to twenty times the classes."""
    length = _STRENGTHS_SIDE_BY_SIDE if dead else _STRENGTHS_IN_CHUNK
    return [strengths[at : at + length] for at in range(0, len(strengths), length)]


def _value_chunk(rules: Rules, dead: int, strengths: Sequence[int]) -> list[Valued]:
    return value_starts(rules, classes_of(strengths, rules.size, dead), dead)


def value_strengths(
    rules: Rules,
    strengths: Sequence[int],
    dead: int = 0,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Generator[Valued, None, None]:
    """Value every class of these strengths, in their order."""
    for values in run_chunks(partial(_value_chunk, rules, dead), in_chunks(strengths, dead), executor, progress):
        yield from values
