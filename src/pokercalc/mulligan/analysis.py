"""The whole game: its return table, its bonus, its risk, and versions of it side by side."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from math import comb
from typing import TYPE_CHECKING

from pokercalc.comparison import Change, Comparison, side_by_side, versions_to_compare
from pokercalc.errors import InputError
from pokercalc.exact import Number
from pokercalc.mulligan.rules import ACTIONS, CATALOGS, TITLES, Result, Rules, check_solvable, scale_of, solvable
from pokercalc.mulligan.scoring import score
from pokercalc.mulligan.strategy import Strategy, best_strategy, threshold_strategy
from pokercalc.mulligan.thresholds import threshold_words
from pokercalc.mulligan.wording import differences, player_words
from pokercalc.paytable import Pays, Source
from pokercalc.returns import Returns
from pokercalc.risk import EVENING, HANDS_PER_HOUR, Risk, session_risk
from pokercalc.sidebet import SideBet, analyze_side_bet
from pokercalc.workers import Progress

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True, repr=False)
class Analysis(Returns):
    rules: Rules
    strategy: Strategy
    optimal: bool
    """False if the strategy is a threshold that the user gave."""
    strategy_cost: Fraction
    """What the strategy loses against best play, in antes a round."""
    cap_cost: Fraction
    """What the cap takes from the player, in antes a round. Best play is solved afresh without it."""

    @property
    def side_stake(self) -> Fraction:
        return self.rules.bonus_in_antes

    @property
    def mulligan_rate(self) -> Fraction:
        return self.average_wager - 1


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
    return Analysis(played.outcomes, rules, strategy, stand_on is None, best.ev - played.ev, uncapped.ev - played.ev)


def analyze_bonus(table: Source = "standard", *, pays: Pays | None = None, cards: int = 5) -> SideBet:
    """The bonus on its own, for a player who stands on every hand that it pays."""
    check_solvable(cards)
    sheet = CATALOGS[scale_of(cards)].load(table, for_bonus=True)
    rule = "Paid on the first hand if the player stands, whatever the dealer holds."
    return analyze_side_bet(sheet, pays, f"{TITLES[cards]}: bonus", rule)


def risk(
    rules: Rules | None = None,
    *,
    hands: int = EVENING,
    bankroll: Number | None = None,
    hands_per_hour: Number = HANDS_PER_HOUR,
    stand_on: str | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Risk:
    """The distribution of a session's result, and with a bankroll the risk of ruin."""
    rules = solvable(rules)
    strategy, played = solve(rules, stand_on, executor, progress)
    notes = *rules.assumptions(), player_words(strategy, best=stand_on is None)
    return session_risk(f"{rules.title}: risk", notes, played.distribution, rules.ante, hands, bankroll, hands_per_hour)


def _terms(rules: Rules) -> list[str]:
    return [f"dealer stands on {threshold_words(rules.showdown.dealer_stands_on, rules.size)}"]


def compare(
    versions: Iterable[Rules], *, top: int = 20, executor: "Executor | None" = None, progress: Progress | None = None
) -> Comparison:
    """Solve each version, and find the first hands that they play differently. A report lists the `top` commonest."""
    games = versions_to_compare(versions, solvable, top)
    size = games[0].size
    if any(rules.size != size for rules in games):
        raise InputError("the versions in a comparison must have the same number of cards")
    analyses = []
    for rules in games:
        analyses.append(analyze(rules, executor=executor))
        if progress:
            progress(len(analyses), len(games))
    changes = [
        Change(change.hands, change.actions, Fraction(change.combinations, comb(52, size)))
        for change in differences([analysis.strategy for analysis in analyses])
    ]
    return side_by_side(f"{games[0].title}: comparison", list(zip(games, analyses, strict=True)), changes, top, _terms)
