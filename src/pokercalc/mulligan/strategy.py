"""Which first hands stand: by a threshold, or by the best play."""

import itertools
from dataclasses import dataclass
from functools import cached_property
from typing import TYPE_CHECKING

from pokercalc._eval import strength as strength_of
from pokercalc.cards import Cards, card_bits, parse_cards
from pokercalc.core.workers import Progress
from pokercalc.errors import CardError
from pokercalc.hands import hand_counts
from pokercalc.mulligan.events import Runs, all_strengths, runs_of
from pokercalc.mulligan.rules import MULLIGAN, STAND, Rules
from pokercalc.mulligan.screen import screen
from pokercalc.mulligan.starts import Start, standard_suits
from pokercalc.mulligan.terms import flags
from pokercalc.mulligan.thresholds import parse_threshold
from pokercalc.mulligan.values import value_strengths

if TYPE_CHECKING:
    from concurrent.futures import Executor


def parse_hand(cards: Cards, count: int) -> tuple[int, ...]:
    if len(hand := parse_cards(cards)) != count:
        raise CardError(f"a hand has {count} cards in this game, not {len(hand)}")
    return hand


@dataclass(frozen=True)
class Strategy:
    size: int
    stands: Runs
    """The strengths at which most hands stand."""
    exceptions: tuple[Start, ...] = ()
    """The classes whose suits call for the other action than their strength does."""

    @cached_property
    def standing(self) -> bytes:
        """A byte for each strength, which is 1 if most of its hands stand."""
        return flags(self.stands, self.size)

    @cached_property
    def _reversed(self) -> frozenset[int]:
        return frozenset(start.cards for start in self.exceptions)

    def plays(self, start: Start) -> str:
        return STAND if self.standing[start.strength] != (start.cards in self._reversed) else MULLIGAN

    def action(self, cards: Cards) -> str:
        """Return "stand" or "mulligan" for a first hand."""
        hand = parse_hand(cards, self.size)
        return self.plays(Start(standard_suits(card_bits(hand)), strength_of(hand), 1))

    @cached_property
    def threshold(self) -> int:
        """The threshold that plays the fewest hands otherwise. It is one past the best hand if that is "never"."""
        gains = (
            hands if stands else -hands for hands, stands in zip(hand_counts(self.size), self.standing, strict=True)
        )
        wrong = list(itertools.accumulate(gains))
        return 1 + wrong.index(min(wrong))


def threshold_strategy(rules: Rules, stand_on: str) -> Strategy:
    threshold = parse_threshold(stand_on, rules.size, "the threshold")
    return Strategy(rules.size, ((threshold, all_strengths(rules.size).stop),))


def best_strategy(rules: Rules, executor: "Executor | None" = None, progress: Progress | None = None) -> Strategy:
    standing, doubtful = screen(rules)
    exceptions: list[Start] = []
    values = value_strengths(rules, doubtful, executor, progress)
    for strength, group in itertools.groupby(values, lambda value: value.start.strength):
        classes = [(value.start, value.best == STAND) for value in group]
        most_stand = sum(start.hands if stands else -start.hands for start, stands in classes) > 0
        standing += [strength] * most_stand
        exceptions += [start for start, stands in classes if stands != most_stand]
    return Strategy(rules.size, runs_of(standing), tuple(exceptions))
