"""Tables that the Mulligan tests share."""

import math
from fractions import Fraction

from pokercalc import parse_cards

# Every category pays differently, so that a deal counted in the wrong one changes the EV.
PAYS = {
    5: {
        "royal flush": 251,
        "straight flush": 53,
        "four of a kind": 19,
        "full house": 7,
        "flush": 5,
        "straight": 4,
        "three of a kind": 3,
        "two pair": 2,
        "pair": Fraction(6, 5),
    },
    3: {"mini-royal": 23, "straight flush": 7, "three of a kind": 5, "straight": 3, "flush": 2, "pair": Fraction(6, 5)},
}
BONUS_PAYS = {size: {hand: 3 * pay for hand, pay in pays.items() if hand != "pair"} for size, pays in PAYS.items()}


def table_text(size):
    main, bonus = ("".join(f"{hand}\t{pay}\n" for hand, pay in pays[size].items()) for pays in (PAYS, BONUS_PAYS))
    return f"{main}Bonus\n{bonus}"


def cards_of(ranks, suits="cdhs"):
    return parse_cards([rank + suit for rank in ranks for suit in suits])


def others(cards):
    return [card for card in range(52) if card not in cards]


def assert_fits(sample, exact):
    """Each result comes up within five standard errors of its chance."""
    assert set(sample.counts) <= set(exact.counts)
    for net, count in exact.counts.items():
        expected = sample.total * count / exact.total
        assert abs(sample.counts.get(net, 0) - expected) < 5 * math.sqrt(expected) + 2
