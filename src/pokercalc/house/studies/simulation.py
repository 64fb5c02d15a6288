"""Dealt rounds of a house game, beside the exact value."""

import math
from dataclasses import dataclass
from fractions import Fraction

from pokercalc.core.dealing import check_rounds, choose_seed, deal_rounds
from pokercalc.core.distribution import Distribution, Estimate
from pokercalc.core.workers import run_of
from pokercalc.house.protocol import Family, Played, Solved
from pokercalc.house.returns import GameReturns
from pokercalc.house.rules import Rules
from pokercalc.report.result import Report, Reportable


@dataclass(frozen=True)
class Simulation(Reportable):
    """The results of dealt rounds, in antes."""

    exact: GameReturns
    seed: int
    results: Distribution
    """How many rounds had each net result."""

    @property
    def rounds(self) -> int:
        return self.results.total

    @property
    def ev(self) -> Estimate:
        return self.results.estimate()

    @property
    def exact_ev(self) -> Fraction:
        return self.exact.ev

    @property
    def true_errors(self) -> float | None:
        """The gap from the exact value in true standard errors. A sample that lacks a jackpot understates its own."""
        variance = self.exact.variance
        return (self.ev.value - self.exact_ev) / math.sqrt(variance / self.rounds) if variance else None

    def report(self) -> Report:
        from pokercalc.house.reports.simulation import simulation_report

        return simulation_report(self)


def simulate(family: Family[Rules, Solved], rules: Rules, rounds: int, seed: int | None, played: Played) -> Simulation:
    rounds, seed = check_rounds(rounds), choose_seed(seed)
    exact = family.analyze(rules, **played)
    dealer, nets = family.dealer(exact)
    counts = deal_rounds(dealer, rounds, seed, **run_of(played))
    return Simulation(exact, seed, Distribution.tally(zip(nets, counts, strict=True)))
