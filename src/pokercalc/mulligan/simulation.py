"""Deal real rounds, as a check on the exact count and as the only way into the seven-card game."""

import itertools
from array import array
from functools import partial
from typing import TYPE_CHECKING

from pokercalc.core.dealing import DEFAULT_ROUNDS, Dealer, check_rounds, choose_seed, deal_rounds
from pokercalc.core.distribution import Distribution
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.house.simulation import Simulation
from pokercalc.mulligan.analysis import Plan, solve
from pokercalc.mulligan.engine._dealer import count_endings
from pokercalc.mulligan.rules import ACTIONS, STAND, Result, Rules, rules_or_default
from pokercalc.mulligan.starts import renamings
from pokercalc.mulligan.strategy import Strategy, threshold_strategy

if TYPE_CHECKING:
    from concurrent.futures import Executor


def _dealer(rules: Rules, strategy: Strategy, bands: list[range]) -> Dealer:
    actions = bytearray(strategy.standing)
    for start in strategy.exceptions:
        actions[start.strength] |= 2
    exceptions = array("Q", sorted(hand for start in strategy.exceptions for hand in renamings(start.cards)))
    band_of = b"\0" + b"".join(bytes([at]) * len(band) for at, band in enumerate(bands))
    return partial(count_endings, rules.cards, rules.dealer_stands_on, bytes(actions), exceptions, band_of)


def simulate(
    rules: Rules | None = None,
    *,
    rounds: int = DEFAULT_ROUNDS,
    seed: int | None = None,
    stand_on: str | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Simulation:
    """Deal and settle rounds under the best play, or standing on a threshold, which seven cards need."""
    rules, rounds, seed = rules_or_default(rules), check_rounds(rounds), choose_seed(seed)
    if rules.cards != 7:
        strategy, played = solve(rules, stand_on, executor, progress)
        exact = played.ev
    elif stand_on is None:
        raise InputError("the best play for seven cards is not known: give the hand that the player stands on")
    else:
        strategy, exact = threshold_strategy(rules, stand_on), None
    bands = rules.bands(STAND)[::-1]
    counts = deal_rounds(_dealer(rules, strategy, bands), rounds, seed, executor, progress)
    endings = itertools.product(bands, ACTIONS, Result)
    nets = (rules.settle(action, band.start, result).net for band, action, result in endings)
    return Simulation(
        Plan(rules, strategy, stand_on is None), seed, Distribution.tally(zip(nets, counts, strict=True)), exact
    )
