"""What a session of many rounds can bring, from the exact distribution of one."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, TypedDict, Unpack

from pokercalc.core.defaults import refuse_unknown
from pokercalc.core.distribution import Estimate
from pokercalc.core.exact import Number, amount, common_unit, exact_number, whole_number
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.house.returns import HANDS_PER_HOUR, GameReturns
from pokercalc.report.result import Report, Reportable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

    from pokercalc.house.studies.walks.walk import Walk

MOST_HANDS = 10**6
EVENING = 4 * HANDS_PER_HOUR

_ROUNDING = 1e-11


class RiskOptions(TypedDict, total=False):
    """Sums are money."""

    hands: int
    bankroll: Number | None
    """Adds the risk of ruin."""
    hands_per_hour: Number
    result: Number | None
    """Adds the chance of doing at least this well."""


@dataclass(frozen=True, eq=False)
class Risk(Reportable):
    """A session's result in money. Fractions are exact; chances are floats."""

    game: GameReturns = field(repr=False)
    hands: int
    bankroll: Fraction | None
    hands_per_hour: Fraction
    result: Fraction | None
    risk_of_ruin: float | None
    """The chance that the losses reach the bankroll after some hand."""
    ruin_error: float | None
    """It is right to within this: 10^-6, unless a meter's odd cents had to be rounded."""
    lowest: Fraction
    spacing: Fraction
    error: float
    """The other chances are right to within this: 10^-6, unless results had to be rounded to the spacing."""
    chances: "NDArray[np.float64]" = field(repr=False)
    """`chances[i]` is the chance that all the hands end with the result `lowest + i * spacing`."""

    @property
    def expected_result(self) -> Fraction:
        return self.game.ev * self.hands * self.game.rules.ante

    @property
    def standard_deviation(self) -> float:
        return math.sqrt(self.game.variance * self.hands) * self.game.rules.ante

    @property
    def hourly_loss(self) -> Fraction:
        return -self.expected_result / self.hands * self.hands_per_hour

    @cached_property
    def _at_most(self) -> "NDArray[np.float64]":
        return self.chances.cumsum()

    def _chance_from(self, first: int) -> float:
        return min(float(self.chances[min(max(first, 0), len(self.chances)) :].sum()), 1.0)

    def chance_above(self, result: Number) -> float:
        return self._chance_from((exact_number(result, "the result") - self.lowest) // self.spacing + 1)

    def chance_of_at_least(self, result: Number) -> float:
        return self._chance_from(math.ceil((exact_number(result, "the result") - self.lowest) / self.spacing))

    @property
    def chance_ahead(self) -> float:
        return self.chance_above(0)

    def risk_of_ruin_with(self, bankroll: Number) -> float:
        return _risk_of_ruin(self.game, self.hands, amount(bankroll, "the bankroll")).value

    def percentile(self, percent: int) -> Fraction:
        """The lowest result that at least this share of sessions do not exceed."""
        share = whole_number(percent, "the percentile", 1, 99) / 100
        return self.lowest + int(self._at_most.searchsorted(share - _ROUNDING)) * self.spacing

    def bands(self, count: int) -> list[tuple[Fraction, Fraction, float]]:
        """About `count` equal bands of results, as first, last and chance, that hold the middle 99% or more."""
        low, high = (int(at) for at in self._at_most.searchsorted([0.001, 0.995]))
        rough = max((high - low) / count, 1)
        scale = 10 ** int(math.log10(rough))
        width = next(factor * scale for factor in (1, 2, 4, 5, 10) if factor * scale >= rough)
        start = low - int(self.lowest / self.spacing + low) % width
        return [
            (
                self.lowest + at * self.spacing,
                self.lowest + (at + width - 1) * self.spacing,
                float(self.chances[max(at, 0) : at + width].sum()),
            )
            for at in range(start, high + 1, width)
        ]

    def report(self) -> Report:
        from pokercalc.house.reports.risk import risk_report

        return risk_report(self)


def _walk_of(game: GameReturns) -> "tuple[Walk, Fraction]":
    """The round's result as a walk on whole numbers, and the money that 1 stands for."""
    from pokercalc.house.studies.walks.walk import Walk

    results = game.distribution
    grain = common_unit(results.counts) or Fraction(1)
    chances = {int(net / grain): count / results.total for net, count in results.counts.items()}
    return Walk(chances), grain * game.rules.ante


def _risk_of_ruin(game: GameReturns, hands: int, bankroll: Fraction, progress: Progress | None = None) -> Estimate:
    from pokercalc.house.studies.walks.ruin import chance_of_falling

    walk, step = _walk_of(game)
    return chance_of_falling(walk, math.ceil(bankroll / step), hands, progress)


def session_risk(
    solve: Callable[[], GameReturns], progress: Progress | None = None, **options: Unpack[RiskOptions]
) -> Risk:
    """The options are checked before `solve` is called."""
    refuse_unknown(options, RiskOptions, "risk takes")
    hands = whole_number(options.get("hands", EVENING), "the number of hands", 1, MOST_HANDS)
    pace = amount(options.get("hands_per_hour", HANDS_PER_HOUR), "the number of hands an hour")
    bankroll, result = options.get("bankroll"), options.get("result")
    bankroll = None if bankroll is None else amount(bankroll, "the bankroll")
    result = None if result is None else exact_number(result, "the result")

    game = solve()
    walk, step = _walk_of(game)
    lowest, spacing, chances, error = walk.ends(hands)
    ruin = None if bankroll is None else _risk_of_ruin(game, hands, bankroll, progress)
    return Risk(
        game,
        hands,
        bankroll,
        pace,
        result,
        risk_of_ruin=ruin.value if ruin else None,
        ruin_error=ruin.error if ruin else None,
        lowest=lowest * step,
        spacing=spacing * step,
        error=error,
        chances=chances,
    )


def evening(game: GameReturns) -> Risk | None:
    """An evening's play, unless the stakes are too fine for one."""
    try:
        return session_risk(lambda: game)
    except InputError:
        return None
