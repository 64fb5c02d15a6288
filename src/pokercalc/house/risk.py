"""What a session of many rounds can bring, from the exact distribution of one."""

import math
from dataclasses import dataclass, field
from fractions import Fraction
from typing import TYPE_CHECKING

from pokercalc.core.distribution import Distribution
from pokercalc.core.exact import Number, amount, common_unit, exact_number, whole_number
from pokercalc.report.result import Reportable

if TYPE_CHECKING:
    import numpy as np
    from numpy.typing import NDArray

MOST_HANDS = 10**6
HANDS_PER_HOUR = 40
EVENING = 4 * HANDS_PER_HOUR

_ROUNDING = 1e-11


@dataclass(frozen=True, eq=False)
class Risk(Reportable):
    """A session's result in money. Fractions are exact; chances are floats, right to within 10^-6."""

    subject: object
    """The game and the way of playing it, which the heading states."""
    hands: int
    bankroll: Fraction | None
    hands_per_hour: Fraction
    expected_result: Fraction
    standard_deviation: float
    risk_of_ruin: float | None
    """The chance that the losses reach the bankroll after some hand."""
    lowest: Fraction
    spacing: Fraction
    chances: "NDArray[np.float64]" = field(repr=False)
    """`chances[i]` is the chance that all the hands end with the result `lowest + i * spacing`."""

    @property
    def hourly_loss(self) -> Fraction:
        return -self.expected_result / self.hands * self.hands_per_hour

    def chance_above(self, result: Number) -> float:
        first = (exact_number(result, "the result") - self.lowest) // self.spacing + 1
        return min(float(self.chances[max(first, 0) :].sum()), 1.0)

    @property
    def chance_ahead(self) -> float:
        return self.chance_above(0)

    def percentile(self, percent: int) -> Fraction:
        """The lowest result that at least this share of sessions do not exceed."""
        share = whole_number(percent, "the percentile", 1, 99) / 100
        return self.lowest + int(self.chances.cumsum().searchsorted(share - _ROUNDING)) * self.spacing

    def bands(self, count: int) -> list[tuple[Fraction, Fraction, float]]:
        """About `count` equal bands of results, as first, last and chance, that hold the middle 99% or more."""
        low, high = (int(at) for at in self.chances.cumsum().searchsorted([0.001, 0.995]))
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


def session_risk(
    subject: object,
    round_results: Distribution,
    ante: Fraction,
    hands: int,
    bankroll: Number | None = None,
    hands_per_hour: Number = HANDS_PER_HOUR,
) -> Risk:
    """`round_results` are in antes."""
    from pokercalc.core.walk import Walk

    hands = whole_number(hands, "the number of hands", 1, MOST_HANDS)
    purse = None if bankroll is None else amount(bankroll, "the bankroll")
    pace = amount(hands_per_hour, "the number of hands an hour")
    results = round_results.counts
    grain = common_unit(results) or Fraction(1)
    walk = Walk({int(result / grain): count / round_results.total for result, count in results.items()})
    spacing = grain * ante
    ruin = None if purse is None else walk.chance_of_falling(math.ceil(purse / spacing), hands)
    lowest, chances = walk.ends(hands)
    mean, deviation = round_results.mean * hands * ante, math.sqrt(round_results.variance * hands) * ante
    return Risk(subject, hands, purse, pace, mean, deviation, ruin, lowest * spacing, spacing, chances)
