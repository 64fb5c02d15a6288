"""A session's accounts: the bankroll, a verdict on each decision, and luck apart from mistakes."""

from dataclasses import dataclass
from fractions import Fraction

from pokercalc.core import styles
from pokercalc.core.advice import Advice
from pokercalc.core.exact import Number, amount
from pokercalc.errors import IllegalMoveError
from pokercalc.report.result import Reportable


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


class Ledger(Reportable):
    """A round counts only once it is settled, so leaving in the middle of one loses nothing."""

    def __init__(self, bankroll: Number) -> None:
        self.opening = self.bankroll = amount(bankroll, "the bankroll")
        self.rounds = self.decisions = self.mistakes = 0
        self.unjudged = 0
        """Decisions that the coach cannot price. What they won or lost cannot be told from luck."""
        self.expected = Fraction(0)
        """What perfect play would average on the rounds played."""
        self.mistake_cost = Fraction(0)
        self._at_stake = self._out_of_reach = Fraction(0)
        self._verdicts: list[Verdict] = []
        self._unjudged = 0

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

    def judge(self, advice: Advice, action: str, unit: Fraction) -> Verdict:
        """`unit` is the money that one unit of the advice's worths stands for."""
        self._verdicts.append(Verdict(action, advice.best, advice.cost(action) * unit))
        return self._verdicts[-1]

    def pass_over(self) -> None:
        """Count a decision that is not judged."""
        self._unjudged += 1

    def lower_expectation(self, cost: Fraction) -> None:
        """A best move that the bankroll does not cover is neither a mistake nor luck."""
        self._out_of_reach += cost

    def settle(self, net: Fraction, expected: Fraction) -> None:
        """Close a round, given its net result and what perfect play averages at its stakes, both in money."""
        self.bankroll += net
        self.expected += expected - self._out_of_reach
        self.rounds += 1
        self.decisions += len(self._verdicts)
        self.mistakes += sum(verdict.cost > 0 for verdict in self._verdicts)
        self.mistake_cost += sum(verdict.cost for verdict in self._verdicts)
        self._at_stake = self._out_of_reach = Fraction(0)
        self.unjudged += self._unjudged
        self._verdicts, self._unjudged = [], 0
