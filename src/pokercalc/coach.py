"""A player's session for play money: the bankroll, a verdict on each decision, and luck apart from mistakes."""

from dataclasses import dataclass
from fractions import Fraction

from pokercalc.advice import Advice
from pokercalc.errors import IllegalMoveError
from pokercalc.exact import Number, amount
from pokercalc.report import Fact, Report, Reportable, Summary, describe, styles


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


class Session(Reportable):
    """A round counts only once it is settled, so leaving in the middle of one loses nothing."""

    def __init__(self, bankroll: Number) -> None:
        self.opening = self.bankroll = amount(bankroll, "the bankroll")
        self.rounds = self.decisions = self.mistakes = 0
        self.expected = Fraction(0)
        """What perfect play would average on the rounds played."""
        self.mistake_cost = Fraction(0)
        self._at_stake = Fraction(0)
        self._verdicts: list[Verdict] = []

    @property
    def available(self) -> Fraction:
        """The bankroll less what is on the table."""
        return self.bankroll - self._at_stake

    @property
    def result(self) -> Fraction:
        return self.bankroll - self.opening

    @property
    def luck(self) -> Fraction:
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

    def settle(self, net: Fraction, expected: Fraction) -> None:
        """Close a round, given its net result and what perfect play averages at its stakes, both in money."""
        self.bankroll += net
        self.expected += expected
        self.rounds += 1
        self.decisions += len(self._verdicts)
        self.mistakes += sum(verdict.cost > 0 for verdict in self._verdicts)
        self.mistake_cost += sum(verdict.cost for verdict in self._verdicts)
        self._at_stake, self._verdicts = Fraction(0), []


@describe.register
def _(session: Session) -> Report:
    facts = [
        Fact("rounds", "Rounds", session.rounds, styles.count),
        Fact("right", "Best decisions", f"{session.decisions - session.mistakes:,} of {session.decisions:,}"),
        Fact("expected", "Expected with perfect play", session.expected, styles.signed_cents),
        Fact("mistakes", "Mistakes", -session.mistake_cost, styles.signed_cents),
        Fact("luck", "Luck", session.luck, styles.signed_cents),
        Fact("result", "Result", session.result, styles.signed_cents),
        Fact("bankroll", "Bankroll", session.bankroll, styles.money),
    ]
    notes = ["The unfinished round is void, and its stakes are returned."] * (session.available < session.bankroll)
    return Report("Your session", notes, [Summary("", facts)])
