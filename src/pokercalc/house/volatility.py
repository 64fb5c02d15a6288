"""How far the return over many rounds strays from its mean, by the normal curve."""

import math
from fractions import Fraction
from typing import NamedTuple

from pokercalc.core.distribution import Distribution
from pokercalc.core.exact import Number, exact_number, whole_number
from pokercalc.errors import InputError

INDEX_CONFIDENCE = 90
CONFIDENCES = (90, 95, 99)
ROUNDS = (10**3, 10**4, 10**5, 10**6, 10**7)
COCHRAN = 25
"""By Cochran's rule, a mean is near normal once the sample is this many times the squared skewness."""

_MOST_ROUNDS = 10**15
# The usual three spare a report the import of `statistics`, which takes longer than solving a game.
_SCORES: dict[Fraction | int, float] = {90: 1.6448536269514722, 95: 1.959963984540054, 99: 2.5758293035489004}


class Limits(NamedTuple):
    low: float
    high: float
    reliable: bool
    """False where rare large wins make the normal curve a poor guide."""


def score(confidence: Number) -> float:
    """How many standard deviations on each side of the mean hold this percentage of the normal curve."""
    percent = exact_number(confidence, "the confidence")
    if percent in _SCORES:
        return _SCORES[percent]
    if not 50 <= percent <= Fraction("99.9999"):
        raise InputError(f"the confidence must be a percentage from 50 to 99.9999, such as 95, not {confidence}")
    from statistics import NormalDist

    return NormalDist().inv_cdf(float(100 + percent) / 200)


def normal_from(results: Distribution) -> int:
    return max(math.ceil(COCHRAN * results.squared_skewness), 1)


def limits(results: Distribution, mean: Fraction, average_wager: Fraction, rounds: int, confidence: Number) -> Limits:
    """Limits around a `mean` return to player. The low one stops at 0, where everything is lost."""
    rounds = whole_number(rounds, "the number of rounds", 1, _MOST_ROUNDS)
    middle, wager = float(mean), float(average_wager)
    reach = score(confidence) * math.sqrt(float(results.variance) / rounds) / wager
    return Limits(max(middle - reach, 0.0), middle + reach, rounds >= normal_from(results))
