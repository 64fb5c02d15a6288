"""The host of any house game."""

from collections.abc import Callable, Sequence
from copy import copy
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Generic, Protocol, TypeVar

from pokercalc.core.advice import Advice
from pokercalc.errors import IllegalMoveError
from pokercalc.house.rules import HouseRules
from pokercalc.play.host import Host, Round, View
from pokercalc.play.stakes import LEAST_STAKE, Stakes

Rules = TypeVar("Rules", bound=HouseRules)


class HouseRound(Round, Protocol):
    """A move replaces the round's attributes and never changes one in place, so a shallow copy can try moves out."""

    @property
    def wager(self) -> int:
        """What is on the main game so far, in antes."""

    @property
    def net(self) -> Fraction:
        """The finished round's result in antes, with the side bets and after the cap."""

    def advice(self) -> Advice: ...


class Expectation(Protocol):
    @property
    def ev(self) -> Fraction:
        """What perfect play averages, in antes a round."""


class HouseHost(Host[View], Generic[Rules, View]):
    round: HouseRound

    def __init__(
        self,
        rules: Rules,
        deal: Callable[[Random, Rules], HouseRound],
        analyze: Callable[[Rules], Expectation],
        antes: int = 1,
    ) -> None:
        """`antes` is what the main game takes before the deal."""
        self.rules = rules
        """With the stakes of the round last dealt."""
        self.stakes = Stakes.of(rules)
        """For the next round."""
        self._deal, self._analyze, self._antes = deal, lru_cache(64)(analyze), antes

    @property
    def least_bankroll(self) -> Fraction:
        return Fraction(LEAST_STAKE * self._antes)

    @property
    def opening_stake(self) -> Fraction:
        return self.stakes.ante * self._antes + sum(self.stakes.sides.values())

    def deal(self, shuffler: Random, number: int) -> None:
        self.rules = self.rules.replace(ante=self.stakes.ante, sides=self.stakes.sides)
        self.round = self._deal(shuffler, self.rules)

    def view(self) -> View:
        view: View = self.round.view()
        return view

    def price(self, moves: Sequence[str]) -> Fraction:
        trial = copy(self.round)
        for made, move in enumerate(moves):
            if trial.over:
                raise IllegalMoveError(f"that is {len(moves)} bets, with {made} left to make")
            trial.play(move)
        return (trial.wager - self.round.wager) * self.rules.ante

    def advice(self) -> tuple[Advice, Fraction]:
        return self.round.advice(), self.rules.ante

    def best_result(self) -> Fraction:
        trial = copy(self.round)
        while not trial.over:
            trial.play(trial.advice().best)
        return trial.net * self.rules.ante

    def result(self) -> tuple[Fraction, Fraction]:
        return self.round.net * self.rules.ante, self._analyze(self.rules).ev * self.rules.ante
