"""The whole game: its return table, its bonus, its risk, and versions of it side by side."""

from bisect import bisect_left
from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache, cached_property, partial
from math import comb
from typing import TYPE_CHECKING, Unpack

from pokercalc.core.workers import Progress
from pokercalc.house.comparison import CHANGES_LISTED, Change, Comparison, compare_versions
from pokercalc.house.returns import GameReturns, Returns
from pokercalc.house.risk import Risk, RiskOptions, session_risk
from pokercalc.house.sidebet import SideReturns, side_bet_outcomes, side_table
from pokercalc.mulligan.engine.scoring import score
from pokercalc.mulligan.engine.screen import best_strategy
from pokercalc.mulligan.engine.values import Valued, value_starts
from pokercalc.mulligan.rules import ACTIONS, CATALOGS, Result, Rules, check_solvable, scale_of, solvable
from pokercalc.mulligan.starts import starts_of
from pokercalc.mulligan.strategy import Strategy, differences, threshold_strategy
from pokercalc.mulligan.strengths import percentiles
from pokercalc.paytable import Pays, Source

if TYPE_CHECKING:
    from concurrent.futures import Executor

CURVE_PERCENT = 95


@dataclass(frozen=True, repr=False)
class Analysis(GameReturns):
    rules: Rules
    strategy: Strategy
    optimal: bool
    """False if the strategy is a threshold that the user gave."""
    strategy_cost: Fraction
    """What the strategy loses against best play, in antes a round."""
    _uncapped: Returns

    @property
    def uncapped(self) -> Returns:
        return self._uncapped

    @property
    def mulligan_rate(self) -> Fraction:
        return self.average_wager - 1

    @cached_property
    def decision_curve(self) -> dict[float, Valued]:
        """Both EVs of one first hand at about each percentile, without the best hands, whose EVs dwarf the rest."""
        shares = percentiles(self.rules.size)
        strengths = sorted({max(bisect_left(shares, percent), 1) for percent in range(CURVE_PERCENT + 1)})
        starts = [starts_of(strength, self.rules.size)[-1] for strength in strengths]
        return {shares[value.start.strength]: value for value in value_starts(self.rules, starts)}


@dataclass(frozen=True)
class Plan:
    """A way of playing under some rules."""

    rules: Rules
    strategy: Strategy
    optimal: bool


@dataclass(frozen=True)
class Bonus(SideReturns):
    cards: int


def solve(
    rules: Rules, stand_on: str | None, executor: "Executor | None", progress: Progress | None
) -> tuple[Strategy, Returns]:
    strategy = best_strategy(rules, executor, progress) if stand_on is None else threshold_strategy(rules, stand_on)
    return strategy, Returns(score(rules, strategy, executor, progress))


def analyze(
    rules: Rules | None = None,
    *,
    stand_on: str | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Analysis:
    """Count every deal under the best play, or when the player stands on a threshold such as "AK954" or better."""
    rules = solvable(rules)
    strategy, played = solve(rules, stand_on, executor, progress)
    best = uncapped = played
    if stand_on is not None:
        _, best = solve(rules, None, executor, progress)
    if any(rules.settle(action, band.start, Result.WIN).capped for action in ACTIONS for band in rules.bands(action)):
        _, uncapped = solve(rules.replace(max_payout=None), stand_on, executor, progress)
    return Analysis(played.outcomes, rules, strategy, stand_on is None, best.ev - played.ev, uncapped)


def analyze_bonus(table: Source = "standard", *, pays: Pays | None = None, cards: int = 5) -> Bonus:
    """The bonus on its own, for a player who stands on every hand that it pays."""
    check_solvable(cards)
    pay_table, name = side_table(CATALOGS[scale_of(cards)].load(table, "bonus"), "bonus", pays)
    return Bonus(side_bet_outcomes(pay_table), pay_table, name, cards)


def risk(
    rules: Rules | None = None,
    *,
    stand_on: str | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
    **session: Unpack[RiskOptions],
) -> Risk:
    """The distribution of a session's result, and with a bankroll the risk of ruin."""
    solved = partial(analyze, rules, stand_on=stand_on, executor=executor, progress=progress)
    return session_risk(solved, progress, **session)


def compare(
    versions: Iterable[Rules],
    *,
    top: int = CHANGES_LISTED,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Comparison:
    """Solve each version, and find the first hands that they play differently. A report lists the `top` commonest."""
    solved = cache(partial(analyze, executor=executor))

    def changes(games: list[Rules]) -> list[Change] | None:
        if len({rules.cards for rules in games}) > 1:
            return None
        found = differences([solved(rules).strategy for rules in games])
        return [Change(one.hands, one.actions, Fraction(one.combinations, comb(52, games[0].cards))) for one in found]

    return compare_versions(solvable, solved, changes, versions, top, progress)
