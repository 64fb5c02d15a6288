"""A session's accounts: the bankroll, a verdict on each decision, and luck apart from mistakes."""

import heapq
from collections.abc import Callable
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import Any, NamedTuple

from pokercalc.core import styles
from pokercalc.core.advice import Advice
from pokercalc.core.exact import Number, amount
from pokercalc.errors import IllegalMoveError
from pokercalc.report.result import Report, Reportable


@dataclass(frozen=True)
class Verdict:
    action: str
    best: str
    cost: Fraction
    """In money."""

    def __str__(self) -> str:
        if self.cost:
            return f"A mistake: {self.best} was best, and {self.action} costs {styles.money(self.cost)} on average."
        return f"Right: {self.action} is " + ("best." if self.action == self.best else f"as good as {self.best}.")

    def spoken(self, word: Callable[[str], str]) -> str:
        """With the players' own word for each move."""
        return str(replace(self, action=word(self.action), best=word(self.best)))


class CoachedMistake(NamedTuple):
    round: int
    """Counted from 1."""
    situation: Any
    """The player's view at the decision."""
    verdict: Verdict


class Standing(NamedTuple):
    """The bankroll after some round, beside what it might have been."""

    bankroll: Fraction
    best_play: Fraction
    """With best play of the same cards. Where a round cannot be replayed, its mistakes' average cost is given back."""
    expected: Fraction


class Ledger(Reportable):
    """A round counts only once it is settled, so leaving in the middle of one loses nothing."""

    def __init__(self, bankroll: Number) -> None:
        self.opening = self.bankroll = amount(bankroll, "the bankroll")
        self.rounds = self.decisions = 0
        self.unjudged = 0
        """Decisions that the coach cannot price. What they won or lost cannot be told from luck."""
        self.expected = Fraction(0)
        """What perfect play would average on the rounds played, each with the bankroll that it began with."""
        self.mistake_cost = Fraction(0)
        self.review: list[CoachedMistake] = []
        """Every mistake of the settled rounds, in order."""
        self.history = [Standing(self.opening, self.opening, self.opening)]
        """At the start, and after each round."""
        self._at_stake = Fraction(0)
        self._mistakes: list[CoachedMistake] = []
        self._judged = self._unjudged = 0

    @property
    def mistakes(self) -> int:
        return len(self.review)

    @property
    def average_mistake(self) -> Fraction:
        return self.mistake_cost / max(self.mistakes, 1)

    def costliest(self, count: int) -> list[CoachedMistake]:
        return heapq.nlargest(count, self.review, lambda mistake: mistake.verdict.cost)

    @property
    def available(self) -> Fraction:
        """The bankroll less what is on the table."""
        return self.bankroll - self._at_stake

    @property
    def result(self) -> Fraction:
        return self.bankroll - self.opening

    @property
    def unexplained(self) -> Fraction:
        """Luck, together with the effect of any unjudged decisions."""
        return self.result - self.expected + self.mistake_cost

    def check_funds(self, money: Fraction) -> None:
        if money > self.available:
            raise IllegalMoveError(f"that takes {styles.money(money)}, and you have {styles.money(self.available)}")

    def stake(self, money: Fraction) -> None:
        self.check_funds(money)
        self._at_stake += money

    def judge(self, advice: Advice, action: str, unit: Fraction, situation: object) -> Verdict:
        """`unit` is the money that one unit of the advice's worths stands for."""
        verdict = Verdict(action, advice.best, advice.cost(action) * unit)
        self._judged += 1
        if verdict.cost:
            self._mistakes.append(CoachedMistake(self.rounds + 1, situation, verdict))
        return verdict

    def pass_over(self) -> None:
        """Count a decision that is not judged."""
        self._unjudged += 1

    def settle(self, net: Fraction, expected: Fraction, best_net: Fraction | None = None) -> None:
        """Close a round, given in money its result, what perfect play averages, and what that made of these cards."""
        cost = sum(mistake.verdict.cost for mistake in self._mistakes)
        self.bankroll += net
        self.expected += expected
        self.rounds += 1
        self.decisions += self._judged
        self.unjudged += self._unjudged
        self.mistake_cost += cost
        self.review += self._mistakes
        best_play = self.history[-1].best_play + (net + cost if best_net is None else best_net)
        self.history.append(Standing(self.bankroll, best_play, self.opening + self.expected))
        self._at_stake = Fraction(0)
        self._judged = self._unjudged = 0
        self._mistakes = []

    def report(self) -> Report:
        from pokercalc.play.reports.ledger import ledger_report

        return ledger_report(self)
