"""Whose meter it is, and what a meter costs the house."""

import re
from fractions import Fraction as F

import pytest

from pokercalc import InputError, stud

from helpers import GAME_FILES, output, refusal, result

TWO, SEEDED = GAME_FILES / "two-meters.toml", GAME_FILES / "seeded.toml"
BOTH = {"small": 1, "big": 1}
SHARED = TWO.read_text().replace("amount = 1000 }", 'shared_with = "big", contribution = "5%" }')


def small_ev(meter):
    return F(4 * meter + 44 * 70 + 52 * 60 + 720 * 6, 22100) - 1


def big_ev(meter):
    return F(4 * meter + F(36 * meter, 10) + 624 * 300, 2_598_960) - 1


def evs(rules):
    return {name: wager.ev for name, wager in stud.analyze(rules).wagers.items() if name != "main"}


@pytest.mark.parametrize("name", ["meter", "mega meter"])
def test_each_bet_has_its_own_meter(name):
    text = TWO.read_text().replace("of meter", f"of {name}")
    text = text if name == "meter" else text.replace("meter = ", "meters.mega = ")
    rules = stud.Rules(text, sides=BOTH)
    assert rules.meters == {"small": 1000, "big": 100_000}
    assert evs(rules) == {"small": small_ev(1000), "big": big_ev(100_000)}
    assert stud.analyze_side("small", text).ev == stud.analyze_side("small", rules).ev == F(-379, 1105)
    assert stud.Rules(stud.write_game(rules), sides=BOTH).offered == rules.offered
    assert str(rules.sides[0].table.rows[0].pay) == f"100% of {name}"


def test_a_reading_is_for_the_meter_that_it_names_or_that_is_staked():
    for given in {"small": 2000}, {"small.meter": 2000}:
        assert evs(stud.Rules(TWO, sides=BOTH, meter=given)) == {"small": small_ev(2000), "big": big_ev(100_000)}
    alone = stud.Rules(TWO, sides={"small": 1}, meter=2000)
    assert alone.meters == {"meter": 2000, "big": 100_000}
    assert evs(alone.replace(sides=BOTH)) == {"small": small_ev(2000), "big": big_ev(100_000)}
    assert result(f"stud side big --game {TWO} --meter 7000")["ev"] == big_ev(7000)
    assert "as in small=5" in refusal(f"stud report --game {TWO} --side small=1 --side big=1 --meter 5")


def test_one_reading_serves_like_named_meters_that_have_no_amounts():
    text = re.sub(r"meter = .*", "", TWO.read_text())
    assert evs(stud.Rules(text, sides=BOTH, meter=500)) == {"small": small_ev(500), "big": big_ev(500)}


def test_a_round_and_a_design_pay_from_the_bets_own_meter():
    rules = stud.Rules(TWO, sides=BOTH)
    played = stud.Round("As Ks Qs Js Ts", rules)
    played.play(1, 1)
    assert played.net == 3000 + F(999 + 99_999, 5)
    in_odds = rules.replace(side_pays={"small": "straight=4"})
    best = stud.design({"straight": "4..8"}, "34.3%", in_odds, wager="small", top=1).tables[0]
    assert best.wagers["small"].ev == small_ev(1000)


def test_a_meter_is_shared_only_if_the_file_says_so():
    rules = stud.Rules(SHARED, sides=BOTH, meter=3000)
    assert rules.meters == {"meter": 3000}
    assert evs(rules) == {"small": small_ev(3000), "big": big_ev(3000)}
    assert stud.analyze_side("small", SHARED).ev == small_ev(100_000)
    assert stud.Rules(stud.write_game(rules), sides=BOTH).offered == rules.offered
    with pytest.raises(InputError, match=r"--meter small=100000, or as amount under \[side.small.meter\]"):
        stud.Rules(TWO.read_text().replace("meter = { amount = 1000 }", ""), sides=BOTH)


@pytest.mark.parametrize(
    ("keys", "cause"),
    [
        ('shared_with = "small"', "not another side bet"),
        ('shared_with = "bonus"', "with a meter of its own"),
        ('shared_with = "big", seed = 5', "give its seed there"),
    ],
)
def test_bad_sharing_is_refused(keys, cause):
    with pytest.raises(InputError, match=cause):
        stud.read_game(TWO.read_text().replace("amount = 1000 }", f"{keys} }}"))


@pytest.mark.parametrize("meter", [10_000, 250_000])
def test_the_win_on_a_funded_meter_is_the_long_run_one(meter):
    line = f"stud report --game {SEEDED} --side progressive=1 --meter {meter}"
    assert result(line)["win_per_hour"] == F(216486, 10829)
    assert re.search(r"win an hour, in the long run +\$19.99", output(line))


def test_without_a_seed_the_win_is_for_this_reading():
    line = "mississippi report --side progressive=1 --meter 250000"
    assert (result(line)["win_per_hour"], result(line)["win_basis"]) == (F(-6882, 10829), "at this reading only")


def test_the_long_run_counts_the_folds_that_lose_the_bet():
    text = stud.built_in_text("mississippi").replace('on_fold = "stays"', 'on_fold = "lost"')
    text += '[side.progressive.meter]\namount = 10\nseed = 10\ncontribution = "20%"\n'
    rules = stud.Rules(text, sides={"progressive": 1})
    game, bet = stud.analyze(rules), stud.analyze_side("progressive", text)
    pays = {"Four of a kind": 300, "Full house": 50, "Flush": 40, "Straight": 30, "Three of a kind": 9}
    played = {one.hand: F(one.combinations, game.deals) for one in game.wagers["main"].hands}
    long_run = sum(pay * played[hand] for hand, pay in pays.items()) + 10 * played["Royal flush"] + F(1, 5)
    assert bet.long_run_return == long_run < bet.fixed_return + F(1, 5)
    assert game.theoretical_win() == 5 * game.wagers["main"].house_edge + 1 - long_run


def test_a_bare_reading_is_for_the_meter_that_has_no_amount():
    text = TWO.read_text().replace("meter = { amount = 1000 }", "")
    assert stud.Rules(text, meter=500).meters == {"small": 500, "big": 100_000}
