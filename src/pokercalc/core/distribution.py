"""Distributions as integer counts, and estimates from samples."""

import math
from collections import Counter
from collections.abc import Iterable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property


@dataclass(frozen=True)
class Estimate:
    """A sampled value and one standard error of it."""

    value: float
    error: float

    @classmethod
    def of_mean(cls, mean: Fraction | float, variance: Fraction | float, samples: int) -> "Estimate":
        """From the mean of two or more independent samples, and their mean squared distance from it."""
        return cls(float(mean), math.sqrt(variance / (samples - 1)))

    def __neg__(self) -> "Estimate":
        return Estimate(-self.value, self.error)


@dataclass(frozen=True)
class Distribution:
    """How many equally likely cases give each result."""

    counts: Mapping[Fraction, int]

    @classmethod
    def tally(cls, cases: Iterable[tuple[Fraction, int]]) -> "Distribution":
        counts: Counter[Fraction] = Counter()
        for result, count in cases:
            counts[result] += count
        return cls({result: count for result, count in sorted(counts.items()) if count})

    @cached_property
    def total(self) -> int:
        return sum(self.counts.values())

    @cached_property
    def mean(self) -> Fraction:
        return Fraction(sum(result * count for result, count in self.counts.items()), self.total)

    @cached_property
    def variance(self) -> Fraction:
        return Fraction(sum(result**2 * count for result, count in self.counts.items()), self.total) - self.mean**2

    def chance_of_sign(self, sign: int) -> Fraction:
        """The chance of a result above (1), at (0) or below (-1) zero."""
        matching = (count for result, count in self.counts.items() if (result > 0) - (result < 0) == sign)
        return Fraction(sum(matching), self.total)

    def estimate(self) -> Estimate:
        """Take the cases, two or more, as independent samples and estimate the mean behind them."""
        return Estimate.of_mean(self.mean, self.variance, self.total)
