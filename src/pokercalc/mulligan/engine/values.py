"""The exact EVs of standing and of a mulligan, for first hands that are known card by card."""

import itertools
import math
from collections.abc import Generator, Sequence
from fractions import Fraction
from functools import lru_cache, partial
from typing import TYPE_CHECKING, NamedTuple

from pokercalc.core.advice import best_of
from pokercalc.core.workers import Progress, run_chunks
from pokercalc.mulligan.engine.contest import Contest
from pokercalc.mulligan.engine.counting import Decks
from pokercalc.mulligan.engine.events import ALWAYS, Event
from pokercalc.mulligan.rules import ACTIONS, MULLIGAN, STAND, Result, Rules
from pokercalc.mulligan.starts import Start, starts_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

_STRENGTHS_IN_CHUNK = 128


class Worth(NamedTuple):
    """An EV in antes: the chance of a weighted event, over a whole number that keeps the weights whole."""

    event: Event
    scale: int

    def on(self, decks: Decks) -> list[Fraction]:
        deals = decks.deals * self.scale
        return [Fraction(count, deals) for count in decks.count(self.event)]


def _worth(losing: Fraction, better: list[tuple[Event, Fraction]]) -> Worth:
    """A loss, plus what each other ending gains over it."""
    scale = math.lcm(losing.denominator, *(gain.denominator for _, gain in better))
    return Worth(sum((event * int(gain * scale) for event, gain in better), ALWAYS * int(losing * scale)), scale)


@lru_cache(maxsize=64)
def mulligan_worth(rules: Rules) -> Worth:
    lose, tie = (rules.settle(MULLIGAN, 1, result).net for result in (Result.LOSE, Result.TIE))
    contest = Contest(rules)
    wins = [
        (contest.twice_wins(band), (rules.settle(MULLIGAN, band.start, Result.WIN).net - lose) / 2)
        for band in rules.bands(MULLIGAN)
    ]
    return _worth(lose, [(contest.ties(), tie - lose), *wins])


def stand_worth(rules: Rules, strength: int) -> Worth:
    lose, tie, win = (rules.settle(STAND, strength, result).net for result in Result)
    contest = Contest(rules)
    return _worth(lose, [(contest.dealer_has(strength), tie - lose), (contest.dealer_below(strength), win - lose)])


class Valued(NamedTuple):
    start: Start
    stand: Fraction
    mulligan: Fraction

    @property
    def best(self) -> str:
        return ACTIONS[best_of((self.stand, self.mulligan))]


def value_starts(rules: Rules, starts: Sequence[Start]) -> list[Valued]:
    stands: list[Fraction] = []
    for strength, alike in itertools.groupby(starts, lambda start: start.strength):
        stands += stand_worth(rules, strength).on(Decks((start.cards for start in alike), rules.size))
    mulligans = mulligan_worth(rules).on(Decks((start.cards for start in starts), rules.size))
    return list(map(Valued, starts, stands, mulligans))


def _value_chunk(rules: Rules, strengths: Sequence[int]) -> list[Valued]:
    return value_starts(rules, [start for strength in strengths for start in starts_of(strength, rules.size)])


def value_strengths(
    rules: Rules, strengths: Sequence[int], executor: "Executor | None" = None, progress: Progress | None = None
) -> Generator[Valued, None, None]:
    """Value every class of these strengths, in their order."""
    chunks = [strengths[at : at + _STRENGTHS_IN_CHUNK] for at in range(0, len(strengths), _STRENGTHS_IN_CHUNK)]
    for values in run_chunks(partial(_value_chunk, rules), chunks, executor, progress):
        yield from values
