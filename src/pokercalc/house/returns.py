"""The return table of a house game: every way that a round can end, and the figures that follow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import NamedTuple

from pokercalc.core.distribution import Distribution
from pokercalc.house.rules import HouseRules
from pokercalc.report.result import Reportable


class SideOutcome(NamedTuple):
    name: str
    hand: str
    net: Fraction
    """This side bet's result in antes, after any cap."""


@dataclass(frozen=True)
class Outcome:
    hand: str
    """How the round ended, in words."""
    wager: int
    """The total wagered on the main game, in antes."""
    pay: Fraction | None
    """The odds that the hand pays, if any apply."""
    net: Fraction
    """The round's result in antes, after any cap and with any side bets."""
    count: int
    """The number of equally likely deals that end this way."""
    sides: tuple[SideOutcome, ...] = ()
    """How each side bet that was made ended."""


@dataclass(frozen=True)
class Returns(Reportable):
    """Exact figures of a game, per ante."""

    outcomes: Sequence[Outcome]

    @cached_property
    def distribution(self) -> Distribution:
        """The net result of one round."""
        return Distribution.tally((outcome.net, outcome.count) for outcome in self.outcomes)

    @cached_property
    def deals(self) -> int:
        return sum(outcome.count for outcome in self.outcomes)

    @property
    def ev(self) -> Fraction:
        return self.distribution.mean

    @property
    def house_edge(self) -> Fraction:
        """The expected loss per ante."""
        return -self.ev

    @property
    def variance(self) -> Fraction:
        return self.distribution.variance

    @property
    def standard_deviation(self) -> float:
        return math.sqrt(self.variance)

    @property
    def average_wager(self) -> Fraction:
        """The mean total wager on the main game, in antes."""
        return Fraction(sum(outcome.wager * outcome.count for outcome in self.outcomes), self.deals)

    @property
    def side_stake(self) -> Fraction:
        """Any side bets whose results are part of the outcomes, in antes."""
        return Fraction(0)

    @property
    def element_of_risk(self) -> Fraction:
        """The expected loss per unit wagered, side bets included."""
        return self.house_edge / (self.average_wager + self.side_stake)


@dataclass(frozen=True, repr=False)
class GameReturns(Returns):
    """The returns of a whole round under some rules and some way of playing."""

    rules: HouseRules

    @property
    def side_stake(self) -> Fraction:
        return sum(self.rules.stakes.values()) / self.rules.ante

    @property
    def uncapped(self) -> Returns:
        """The same game with no cap, best play being solved afresh."""
        raise NotImplementedError

    @property
    def cap_cost(self) -> Fraction:
        """What the cap takes from the player, in antes a round."""
        return self.uncapped.ev - self.ev
