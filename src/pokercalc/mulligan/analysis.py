"""The whole game: its return table under a way of playing."""

from bisect import bisect_left
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from itertools import accumulate
from typing import TYPE_CHECKING, Unpack

from pokercalc.core.distribution import Estimate
from pokercalc.core.workers import Run
from pokercalc.errors import InputError
from pokercalc.house.returns import GameReturns, TableFigures, edges_alone
from pokercalc.house.rules import HouseRules
from pokercalc.house.wagers import Wager
from pokercalc.mulligan.counts.values import Valued, value_starts
from pokercalc.mulligan.rules import Rules, check_seats
from pokercalc.mulligan.starts import sample_start
from pokercalc.mulligan.strategies.dealing import payout_at_table, seats_covariance
from pokercalc.mulligan.strategies.scoring import expected_value, score
from pokercalc.mulligan.strategies.solving import best_strategy
from pokercalc.mulligan.strategies.strategy import StandRule
from pokercalc.report.result import Figure, Heading

if TYPE_CHECKING:
    from pokercalc.house.reports.par_sheet.sheet import Particulars

CURVE_PERCENT = 95


@dataclass(frozen=True, repr=False)
class Analysis(GameReturns):
    """Every way that a round of Mulligan ends, and the figures that follow."""

    rules: Rules
    strategy: StandRule
    optimal: bool
    """False if the strategy is a threshold that the user gave. With seven cards, the best is the best threshold."""

    @property
    def mulligan_rate(self) -> Fraction:
        return self.average_wager - 1

    @cached_property
    def strategy_cost(self) -> Fraction:
        """What the strategy loses against the best, in antes a round."""
        if self.optimal:
            return Fraction(0)
        return expected_value(self.rules, best_strategy(self.rules, self.strategy.dead)) - self.ev

    def under(self, rules: HouseRules) -> "Analysis":
        if not isinstance(rules, Rules) or rules.cards != self.rules.cards:
            raise InputError(f"this play needs the rules of {self.rules.title}")
        return analysis_of(rules, self.strategy.dead, None if self.optimal else self.strategy)

    def heading(self) -> Heading:
        from pokercalc.mulligan.reports.analysis import play_heading

        return play_heading(self)

    def strategy_figure(self) -> Figure:
        from pokercalc.mulligan.reports.analysis import decision_plot

        return decision_plot(self)

    def particulars(self) -> "Particulars":
        from pokercalc.mulligan.reports.analysis import particulars

        return particulars(self)

    @property
    def sides_alone(self) -> dict[str, Fraction]:
        return edges_alone(self.rules, lambda side: row_counts(side, self.strategy.hands))

    def _seated(self, seats: int) -> TableFigures:
        """Each seat's variance is exact. What the shared dealer adds is dealt."""
        seats = check_seats(seats, self.rules, self.strategy.dead)
        shared = self._covariance * (seats * (seats - 1))
        variance = replace(shared, value=shared.value + float(seats * self.variance))
        return TableFigures(variance, *payout_at_table(self.rules, self.strategy, self.largest_payout, seats))

    @cached_property
    def _covariance(self) -> Estimate:
        return seats_covariance(self.rules, self.strategy, self.ev)

    @cached_property
    def percentiles(self) -> list[float]:
        """For each strength, the percentage of first hands that are no stronger."""
        total = sum(self.strategy.hands)
        return [100 * hands / total for hands in accumulate(self.strategy.hands)]

    @cached_property
    def decision_curve(self) -> list[Valued]:
        """Both EVs of a first hand at each of some percentiles, short of the best hands, whose EVs dwarf the rest."""
        cards, dead, shares = self.rules.cards, self.strategy.dead, self.percentiles
        weakest = next(strength for strength, share in enumerate(shares) if share)
        percents = range(0, CURVE_PERCENT + 1, self.rules.variant.curve_step)
        strengths = sorted({max(bisect_left(shares, percent), weakest) for percent in percents})
        starts = [sample_start(strength, cards, dead) for strength in strengths]
        return value_starts(self.rules, starts, dead, keep=True)


def row_counts(side: Wager, hands: tuple[int, ...]) -> list[int]:
    """`hands` is how many first hands have each strength."""
    return [sum(hands[row.span.start : row.span.stop]) for row in side.table.rows]


def analysis_of(rules: Rules, dead: int, given: StandRule | None, **run: Unpack[Run]) -> Analysis:
    """Under the given strategy, or else the best."""
    strategy = given or best_strategy(rules, dead, **run)
    return Analysis(score(rules, strategy, **run), rules, strategy, optimal=not given)
