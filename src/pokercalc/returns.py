"""The return table of a house game: every way that a round can end, and the figures that follow."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property

from pokercalc.distribution import Distribution
from pokercalc.paytable import format_odds
from pokercalc.report import Column, Fact, Reportable, Table, styles


@dataclass(frozen=True)
class Outcome:
    hand: str
    """How the round ended, in words."""
    wager: int
    """The total wagered on the main game, in antes."""
    pay: Fraction | None
    """The odds that the hand pays, if any apply."""
    net: Fraction
    """The round's result in antes, after any cap and with any bonus."""
    count: int
    """The number of equally likely deals that end this way."""
    bonus_hand: str | None = None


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
        """Any bonus stake whose result is part of the outcomes, in antes."""
        return Fraction(0)

    @property
    def element_of_risk(self) -> Fraction:
        """The expected loss per unit wagered, a bonus stake included."""
        return self.house_edge / (self.average_wager + self.side_stake)


def return_table(outcomes: Sequence[Outcome], *, side_bet: bool = False, title: str = "Return table") -> Table:
    """A side bet has one wager and its result is its pay, so people are not shown those columns."""
    deals = sum(outcome.count for outcome in outcomes)
    columns = [
        Column("hand", "Outcome"),
        Column("wager", None if side_bet else "Wager", styles.count),
        Column("pay", "Pays", format_odds),
        Column("net", None if side_bet else "Net", styles.short),
        Column("combinations", "Combinations", styles.count),
        Column("probability", "Probability", styles.decimal(8)),
        Column("one_in", "1 in", styles.decimal(1)),
        Column("return", "Return", styles.signed(6)),
    ]
    rows: list[list[object]] = []
    for outcome in outcomes:
        chance = Fraction(outcome.count, deals)
        shares = [chance, 1 / chance if chance else None, chance * outcome.net]
        rows.append([outcome.hand, outcome.wager, outcome.pay, outcome.net, outcome.count, *shares])
    ev = Fraction(sum(outcome.net * outcome.count for outcome in outcomes), deals)
    total = ["Total", None, None, None, deals, 1, None, ev]
    if any(outcome.bonus_hand for outcome in outcomes):
        columns.insert(3, Column("bonus_hand", "Bonus"))
        total.insert(3, None)
        for row, outcome in zip(rows, outcomes, strict=True):
            row.insert(3, outcome.bonus_hand)
    return Table("rows", title, columns, rows, total)


def return_facts(returns: Returns, *, side_bet: bool = False) -> list[Fact]:
    unit = "stake" if side_bet else "ante"
    rate = returns.distribution.chance_of_sign
    wagers = [
        Fact("element_of_risk", "Element of risk (loss per unit wagered)", returns.element_of_risk, styles.percent()),
        Fact(
            "average_wager",
            f"Average wager{' without the bonus' * bool(returns.side_stake)} (antes)",
            returns.average_wager,
            styles.decimal(4),
        ),
    ]
    return [
        Fact("house_edge", f"House edge (loss per {unit})", returns.house_edge, styles.percent()),
        *([] if side_bet else wagers),
        Fact("ev", f"Expected result, exact ({unit}s)", returns.ev),
        Fact("variance", None, returns.variance),
        Fact("standard_deviation", f"Standard deviation ({unit}s)", returns.standard_deviation, styles.decimal(4)),
        Fact("win_rate", "Win rate", rate(1), styles.percent()),
        Fact("push_rate", "Push rate", rate(0), styles.percent()),
        Fact("loss_rate", "Loss rate", rate(-1), styles.percent()),
    ]
