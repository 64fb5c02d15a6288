"""The host of any house game."""

from collections.abc import Sequence
from copy import copy
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import Any

from pokercalc.core.advice import Advice
from pokercalc.errors import IllegalMoveError
from pokercalc.house.protocol import Family
from pokercalc.house.round import HouseRound, View
from pokercalc.house.rules import HouseRules, Rules
from pokercalc.play.host import Host
from pokercalc.play.session import Drill
from pokercalc.play.stakes import LEAST_STAKE, Stakes


def house_drill(family: Family[Rules, Any], rules: Rules, shuffler: Random) -> Drill[View]:
    return Drill(((family.advice_at(dealt), dealt.view()) for dealt in family.drill(rules, shuffler)), rules.ante)


class HouseHost(Host[View]):
    round: HouseRound[Any]

    def __init__(self, family: Family[Any, Any], rules: HouseRules) -> None:
        self.family, self.rules = family, rules
        """With the stakes of the round last dealt."""
        stakes = Stakes.of(rules)
        self.stakes = replace(stakes, sides={side.name: side.stake for side in rules.priced})
        """For the next round. A progressive cannot be dealt without its meter."""
        self._antes, self._best_ev = rules.antes, lru_cache(64)(family.best_ev)

    @property
    def next_rules(self) -> HouseRules:
        return self.rules.replace(ante=self.stakes.ante, sides=self.stakes.sides)

    @property
    def least_bankroll(self) -> Fraction:
        return Fraction(LEAST_STAKE * self._antes.least)

    @property
    def opening_stake(self) -> Fraction:
        return self.stakes.ante * self._antes.least + sum(self.stakes.sides.values())

    @property
    def showdown_stake(self) -> Fraction:
        return self.opening_stake + self.stakes.ante * (self._antes.to_finish - self._antes.least)

    @property
    def most_wagered(self) -> int:
        """The antes that the person can put on the main game in the round last dealt."""
        return min((self.bankroll - sum(self.rules.stakes.values())) // self.rules.ante, self._antes.most)

    @property
    def short_of_money(self) -> bool:
        """Whether the bankroll rules out some way of betting that round."""
        return self.most_wagered < self._antes.most

    def deal(self, shuffler: Random, number: int) -> None:
        self.rules = self.next_rules
        self.round = self.family.round_type.deal(shuffler, self.rules)

    def view(self) -> View:
        return self.round.view()

    def price(self, moves: Sequence[str]) -> Fraction:
        trial = copy(self.round)
        for made, move in enumerate(moves):
            if trial.over:
                raise IllegalMoveError(f"that is {len(moves)} bets, with {made} left to make")
            trial.play(move)
        return (trial.committed - self.round.committed) * self.rules.ante

    def advice(self) -> tuple[Advice, Fraction]:
        return self.family.advice_at(self.round, self.most_wagered), self.rules.ante

    def best_result(self) -> Fraction:
        trial = copy(self.round)
        while not trial.over:
            trial.play(self.family.advice_at(trial, self.most_wagered).best)
        return trial.net * self.rules.ante

    def result(self) -> tuple[Fraction, Fraction]:
        return self.round.net * self.rules.ante, self._best_ev(self.rules, self.most_wagered) * self.rules.ante
