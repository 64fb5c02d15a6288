"""Deal real rounds: to one seat, and to several that share the dealer."""

import itertools
from array import array
from fractions import Fraction
from functools import partial
from typing import NamedTuple

from pokercalc.core.dealing import Dealer, deal_rounds
from pokercalc.core.distribution import Distribution, Estimate
from pokercalc.house.returns import Payout
from pokercalc.house.settlement import Ending
from pokercalc.mulligan.kernels._dealer import count_endings, count_marked_seats, count_pairs
from pokercalc.mulligan.rules import ACTIONS, STAND, Result, Rules
from pokercalc.mulligan.starts import renamings
from pokercalc.mulligan.strategies.strategy import StandRule

PAIRED_ROUNDS = 10**7
_TABLE_ROUNDS = 10**6
_FEWEST_PAYOUTS = 1000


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


def setup_of(rules: Rules, strategy: StandRule) -> Setup:
    actions = bytearray(strategy.standing)
    for start in strategy.exceptions:
        actions[start.strength] |= 2
    hands = sorted(hand for start in strategy.exceptions for hand in renamings(start.cards, strategy.dead))
    bands = b"\0" + b"".join(bytes([at]) * len(band) for at, band in enumerate(reversed(rules.bands(STAND))))
    return Setup(rules.cards, rules.dealer_stands_on, strategy.dead, bytes(actions), array("Q", hands), bands)


def _endings(rules: Rules) -> list[Ending]:
    """In the kernel's order."""
    endings = itertools.product(reversed(rules.bands(STAND)), ACTIONS, Result)
    return [rules.ending(action, band.start, result) for band, action, result in endings]


def nets_of(rules: Rules) -> list[Fraction]:
    return list(map(rules.settlement.net, _endings(rules)))


def dealer_of(rules: Rules, strategy: StandRule) -> Dealer:
    """It counts the endings of `nets_of`."""
    return partial(count_endings, setup_of(rules, strategy))


def seats_covariance(rules: Rules, strategy: StandRule, ev: Fraction) -> Estimate:
    """Of the results of any two seats. The seed is fixed, so that a report can be made again."""
    counts = deal_rounds(partial(count_pairs, setup_of(rules, strategy)), PAIRED_ROUNDS, 0)
    pairs = itertools.product([net - ev for net in nets_of(rules)], repeat=2)
    products = ((one * other, count) for (one, other), count in zip(pairs, counts, strict=True) if count)
    return Distribution.tally(products).estimate()


def payout_at_table(rules: Rules, strategy: StandRule, payout: Payout, seats: int) -> tuple[Estimate, int | None]:
    """The chance that a round pays this to any seat, and the seats if one was seen to pay them all."""
    seats_paid = float(seats * payout.probability)
    if seats_paid * _TABLE_ROUNDS < _FEWEST_PAYOUTS:
        # So rare a payout takes a rare hand of the seat's own. The error is twice the allowance for two in a round.
        return Estimate(float(1 - (1 - payout.probability) ** seats), seats_paid**2), None
    wanted = rules.settlement.whole(payout.dollars / rules.ante)
    marks = bytes([rules.settlement.payout(ending) == wanted for ending in _endings(rules)])
    counts = deal_rounds(partial(count_marked_seats, setup_of(rules, strategy), marks, seats), _TABLE_ROUNDS, 0)
    # The seats paid are known exactly, so the sample gives only the rounds for each seat paid.
    rounds, dealt = sum(counts[1:]), sum(paid * count for paid, count in enumerate(counts))
    squares = sum(count * (1 - paid * rounds / dealt) ** 2 for paid, count in enumerate(counts) if paid)
    return Estimate(rounds / dealt, max(squares, 1) ** 0.5 / dealt) * seats_paid, seats if counts[-1] else None
