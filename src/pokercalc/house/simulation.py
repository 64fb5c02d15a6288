"""Dealt rounds of a house game, beside the exact value."""

from dataclasses import dataclass
from fractions import Fraction

from pokercalc.core.distribution import Distribution, Estimate
from pokercalc.report.result import Reportable


@dataclass(frozen=True)
class Simulation(Reportable):
    subject: object
    """The game and the way of playing it, which the heading states."""
    seed: int
    results: Distribution
    """How many rounds had each net result, in antes."""
    exact_ev: Fraction | None

    @property
    def rounds(self) -> int:
        return self.results.total

    @property
    def ev(self) -> Estimate:
        return self.results.estimate()
