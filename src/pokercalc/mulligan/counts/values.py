"""The exact EVs of standing and of a mulligan, for first hands that are known card by card."""

import itertools
import math
from collections.abc import Generator, Iterable, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import NamedTuple, Unpack

from pokercalc.core.advice import best_of
from pokercalc.core.workers import Run, run_chunks
from pokercalc.mulligan.counts.columns import STRENGTHS_SIDE_BY_SIDE, Column, Counts, count_starts, recall_starts
from pokercalc.mulligan.counts.contest import contest_of
from pokercalc.mulligan.counts.decks import Deck
from pokercalc.mulligan.counts.events import ALWAYS, NEVER, Event, Product
from pokercalc.mulligan.kernels._sweep import weighted_sums
from pokercalc.mulligan.rules import ACTIONS, MULLIGAN, STAND, Result, Rules
from pokercalc.mulligan.starts import Start, starts_of

_STRENGTHS_IN_CHUNK = 256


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
    lose, tie = (rules.net(MULLIGAN, 1, result) for result in (Result.LOSE, Result.TIE))
    contest = contest_of(rules)
    wins = [
        (contest.twice_wins(band), (rules.net(MULLIGAN, band.start, Result.WIN) - lose) / 2)
        for band in rules.bands(MULLIGAN)
    ]
    return Worth.of([(ALWAYS, lose), (contest.ties(), tie - lose), *wins])


def stand_worth(rules: Rules, strength: int) -> Worth:
    lose, tie, win = (rules.net(STAND, strength, result) for result in Result)
    contest = contest_of(rules)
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
    nets = {band: [rules.net(STAND, band.start, result) for result in Result] for band in rules.bands(STAND)}
    scale = math.lcm(worth.scale, *(net.denominator for net in itertools.chain(*nets.values())))
    stand: dict[range, dict[Column, int]] = {}
    for band, of_band in nets.items():
        lose, tie, win = (int(net * scale) for net in of_band)
        stand[band] = {(): lose, "not ahead": tie - lose, "beaten": win - tie}
    return Prices(scale, stand, {key: weight * scale // worth.scale for key, weight in worth.event.terms.items()})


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


def _priced(prices: Prices, starts: Sequence[Start], counts: Counts) -> tuple[list[int], list[int]]:
    """What standing and a mulligan are worth, summed over the deals."""

    def totals(weights: dict[Column, int], first: int, stop: int) -> list[int]:
        return weighted_sums(stop - first, [(weight, counts[key][first:stop]) for key, weight in weights.items()])

    stands: list[int] = []
    strengths = [start.strength for start in starts]
    band_of = {strength: band for strength in set(strengths) for band in prices.stand if strength in band}
    for band, alike in itertools.groupby(strengths, band_of.__getitem__):
        stands += totals(prices.stand[band], len(stands), len(stands) + len(list(alike)))
    return stands, totals(prices.mulligan, 0, len(starts))


def value_starts(rules: Rules, starts: Sequence[Start], dead: int = 0, *, keep: bool = False) -> list[Valued]:
    """`keep` the counts of hands that will be valued again under other pays."""
    if not rules.variant.by_classes or not starts:
        return [_value_seven(rules, start, dead) for start in starts]
    prices, count = prices_of(rules), recall_starts if keep else count_starts
    counts = count(rules, starts, dead, mulligan_worth(rules).event.terms)
    return _valued(starts, *_priced(prices, starts, counts), prices.scale * counts[()][0])


_recent_starts = lru_cache(maxsize=128)(starts_of)


def recall_classes(
    rules: Rules, strengths: Sequence[int], dead: int, products: Iterable[Product]
) -> tuple[list[Start], Counts]:
    """Every class of strengths near the threshold, which are much the same from one table to the next."""
    starts = [start for strength in strengths for start in _recent_starts(strength, rules.size, dead)]
    return starts, recall_starts(rules, starts, dead, products)


def choose_actions(rules: Rules, dead: int, strengths: Sequence[int]) -> list[tuple[Start, str]]:
    """The best action of every class of these strengths. The counts are kept."""
    starts, counts = recall_classes(rules, strengths, dead, mulligan_worth(rules).event.terms)
    totals = zip(*_priced(prices_of(rules), starts, counts), strict=True)
    return [(start, ACTIONS[best_of(both)]) for start, both in zip(starts, totals, strict=True)]


def classes_of(strengths: Sequence[int], size: int, dead: int) -> list[Start]:
    return [start for strength in strengths for start in starts_of(strength, size, dead)]


def in_chunks(strengths: Sequence[int], dead: int) -> list[Sequence[int]]:
    """Dead cards split a strength into up to twenty times the classes."""
    length = STRENGTHS_SIDE_BY_SIDE if dead else _STRENGTHS_IN_CHUNK
    return [strengths[at : at + length] for at in range(0, len(strengths), length)]


def _value_chunk(rules: Rules, dead: int, strengths: Sequence[int]) -> list[Valued]:
    return value_starts(rules, classes_of(strengths, rules.size, dead), dead)


def value_strengths(
    rules: Rules, strengths: Sequence[int], dead: int = 0, **run: Unpack[Run]
) -> Generator[Valued, None, None]:
    """Value every class of these strengths, in their order."""
    for values in run_chunks(partial(_value_chunk, rules, dead), in_chunks(strengths, dead), **run):
        yield from values
