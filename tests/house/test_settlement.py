"""Wagers that a result pays at fixed odds, in place of their tables."""

from fractions import Fraction as F

from pokercalc.house.settlement import Ending, Settlement
from pokercalc.house.wagers import MAIN, Wager

from toy_game import SHEET


def at_even_money(cap=None, **instead):
    wager = Wager(MAIN, "Main game", SHEET.main, F(1), instead=tuple(instead.items()))
    return Settlement([wager], [], [[F(1)] * len(SHEET.main.rows)], cap, 2, str)


def test_fixed_odds_may_be_fractions():
    settlement = at_even_money(surrender=F(-1, 2), win=F(4, 3))
    assert settlement.net(Ending((0,), 1, ("surrender",))) == F(-1, 2)
    assert settlement.net(Ending((0,), 2, ("win",))) == F(8, 3)


def test_the_cap_holds_on_fixed_odds_above_the_tables():
    assert at_even_money(cap=F(5), win=F(10)).net(Ending((0,), 2, ("win",))) == 5
