"""Deal real rounds: to one seat, and to two that share the dealer."""

import itertools
from array import array
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, NamedTuple

from pokercalc.core.dealing import deal_rounds
from pokercalc.core.distribution import Distribution, Estimate
from pokercalc.core.workers import Progress
from pokercalc.mulligan.engine._dealer import count_endings, count_pairs
from pokercalc.mulligan.rules import ACTIONS, STAND, Result, Rules
from pokercalc.mulligan.starts import renamings
from pokercalc.mulligan.strategy import Strategy

if TYPE_CHECKING:
    from concurrent.futures import Executor

PAIRED_ROUNDS = 10**7


class Setup(NamedTuple):
    """A game and a strategy, as the kernel takes them."""

    cards: int
    dealer_stands_on: int
    dead: int
    actions: bytes
    """For each strength: 1 to stand, plus 2 if some hands do the opposite."""
    exceptions: "array[int]"
    """Those hands, in rising order."""
    bands: bytes
    """For each strength, its band's number, from the weakest."""


def setup_of(rules: Rules, strategy: Strategy) -> Setup:
    actions = bytearray(strategy.standing)
    for start in strategy.exceptions:
        actions[start.strength] |= 2
    hands = sorted(hand for start in strategy.exceptions for hand in renamings(start.cards, strategy.dead))
    bands = b"\0" + b"".join(bytes([at]) * len(band) for at, band in enumerate(reversed(rules.bands(STAND))))
    return Setup(rules.cards, rules.dealer_stands_on, strategy.dead, bytes(actions), array("Q", hands), bands)


def nets_of(rules: Rules) -> list[Fraction]:
    """The result of each ending, in the kernel's order."""
    endings = itertools.product(reversed(rules.bands(STAND)), ACTIONS, Result)
    return [rules.settle(action, band.start, result).net for band, action, result in endings]


def dealt_results(
    rules: Rules, strategy: Strategy, rounds: int, seed: int, executor: "Executor | None", progress: Progress | None
) -> Distribution:
    counts = deal_rounds(partial(count_endings, setup_of(rules, strategy)), rounds, seed, executor, progress)
    return Distribution.tally(zip(nets_of(rules), counts, strict=True))


def seats_covariance(rules: Rules, strategy: Strategy, ev: Fraction) -> Estimate:
    """Of the results of any two seats. The seed is fixed, so that a report can be made again."""
    counts = deal_rounds(partial(count_pairs, setup_of(rules, strategy)), PAIRED_ROUNDS, 0)
    pairs = itertools.product([net - ev for net in nets_of(rules)], repeat=2)
    products = ((one * other, count) for (one, other), count in zip(pairs, counts, strict=True) if count)
    return Distribution.tally(products).estimate()
