"""Each wager's own figures, the limits over many rounds, and the manager's figures."""

import math
import random
import re
from collections import Counter
from fractions import Fraction as F
from statistics import NormalDist

import pytest

from pokercalc import InputError, mississippi, mulligan, stud
from pokercalc.core.distribution import Distribution, Estimate
from pokercalc.house import volatility

from helpers import GAME_FILES, output, refusal, result
from oracles.ranking import rank_key

MAIN_EDGE, BONUS_EDGE = F(53223, 1082900), F(477, 5525)

GAMES = {
    "capped bonus": lambda: mississippi.analyze(mississippi.Rules(ante=100, bonus=35, max_payout=3000)),
    "progressive": lambda: stud.analyze(stud.Rules(sides={"bonus": "2.50", "progressive": 1}, meter=100_000)),
    "blind": lambda: stud.analyze(stud.Rules("raise-it-up", ante=15, max_payout=2000)),
    "mulligan": lambda: mulligan.analyze(mulligan.Rules(ante=25, bonus=10, max_payout=5000), stand_on="AK954"),
}


@pytest.fixture(scope="module", params=GAMES)
def game(request):
    return GAMES[request.param]()


def results_by_wager(outcome):
    sides = {side.name: side.net for side in outcome.sides}
    return {"main": outcome.net - sum(sides.values()), **sides}


def test_each_wager_is_its_part_of_the_round(game):
    assert sum(wager.ev * wager.stake for wager in game.wagers.values()) == game.ev * game.rules.ante
    for name, wager in game.wagers.items():
        chances = Counter()
        for outcome in game.outcomes:
            chances[results_by_wager(outcome)[name] * game.rules.ante / wager.stake] += F(outcome.count, game.deals)
        mean = sum(net * chance for net, chance in chances.items())
        assert wager.house_edge == -mean
        assert wager.variance == sum((net - mean) ** 2 * chance for net, chance in chances.items())
        assert wager.hit_rate == sum(chance for net, chance in chances.items() if net > 0)
        assert sum(hand.contribution for hand in wager.hands) == mean
        assert sum(hand.combinations for hand in wager.hands) == game.deals
        assert len({hand.hand for hand in wager.hands}) == len(wager.hands)


def test_the_largest_payout_counts_only_winning_wagers(game):
    paid = Counter()
    for outcome in game.outcomes:
        paid[sum(max(net, 0) for net in results_by_wager(outcome).values()) * game.rules.ante] += outcome.count
    assert game.largest_payout == (max(paid), F(paid[max(paid)], game.deals))


def test_a_large_bonus_does_not_hide_the_main_game():
    line = "mississippi report --ante 5 --bonus 100"
    report = result(line)
    assert {name: wager["house_edge"] for name, wager in report["wagers"].items()} == {
        "main": MAIN_EDGE,
        "bonus": BONUS_EDGE,
    }
    assert report["house_edge"] == MAIN_EDGE + 20 * BONUS_EDGE == -sum(row["return"] for row in report["rows"])
    assert report["wagers"]["main"]["return_to_player"] == 1 - MAIN_EDGE / F(74757, 20825)
    assert report["wagers"]["bonus"]["hit_rate"] == F(283, 1105)
    assert report["wagers"]["bonus"]["hands"][0]["probability"] == F(4, 22100)
    text = output(line)
    assert re.search(r"Main game +\$5 +4\.9149% +ante", text)
    assert "177.58" not in text


def test_the_cap_and_the_strategy_change_a_side_bets_edge():
    capped = mulligan.analyze(mulligan.Rules(ante=25, bonus=25, max_payout=25000))
    assert float(capped.wagers["bonus"].house_edge) == pytest.approx(0.05213624, abs=1e-6)
    # Standing only on a straight or better gives up two pair and three of a kind, and their stakes.
    fussy = mulligan.analyze(mulligan.Rules(bonus=5, max_payout=None), stand_on="straight")
    forfeited = F(123_552 * 6 + 54_912 * 11, 2_598_960)
    assert fussy.wagers["bonus"].house_edge == mulligan.analyze_bonus().house_edge + forfeited


def test_limits_follow_the_normal_curve():
    bonus = mississippi.analyze_bonus()
    for confidence in (90, 95, 99, 80):
        reach = NormalDist().inv_cdf(0.5 + confidence / 200) * bonus.standard_deviation / 100
        low, high, reliable = bonus.limits(10_000, confidence)
        assert (low, high) == pytest.approx((1 - BONUS_EDGE - reach, 1 - BONUS_EDGE + reach))
        assert reliable
    assert bonus.volatility_index == pytest.approx(1.6448536 * bonus.standard_deviation)
    assert bonus.limits(1, 99).low == 0
    with pytest.raises(InputError, match="such as 95"):
        bonus.limits(1000, 0.95)


def test_the_normal_curve_is_a_poor_guide_to_a_skewed_bet():
    # The squared skewness of a bet that wins with chance p is (1 - 2p)^2 / (p (1 - p)).
    assert volatility.normal_from(Distribution({F(-1): 999, F(900): 1})) == math.ceil(F(25 * 998**2, 999))
    assert volatility.normal_from(Distribution({F(-1): 1, F(1): 1})) == 1
    assert volatility.normal_from(Distribution({F(0): 5})) == 1
    limits = result("mississippi report")["limits"]
    assert [row["guide"] for row in limits] == ["poor", "poor", "poor", "fair", "fair"]


def test_a_table_in_dollars():
    report = result("mississippi report --ante 10 --seats 6 --hands-per-hour 30")
    variance = F(673406867104609727, 950744156407500)
    assert report["table_variance"] == variance
    assert (report["win_per_round"], report["win_per_hour"]) == (60 * MAIN_EDGE, 1800 * MAIN_EDGE)
    assert report["swing_per_hour"] == pytest.approx(10 * math.sqrt(30 * variance))
    assert report["independent_swing"] == pytest.approx(10 * math.sqrt(6 * report["variance"]))
    assert report["largest_payout"] == {"dollars": 40_000, "probability": F(1, 649_740), "hours": F(649_740, 180)}


def test_a_losing_ante_does_not_offset_a_winning_blind():
    game = stud.analyze(stud.Rules(GAME_FILES / "capped-blind.toml"))
    assert game.largest_payout == (25, F(2031, 63700))


def test_one_board_can_pay_every_seat():
    payout = result("mississippi report --ante 5 --bonus 100 --max-payout 10000 --seats 6")["largest_payout"]
    assert (round(payout["hours"]), payout["table_most"]) == (132, 60_000)
    assert payout["table_average"] == 6 * 10_000 * payout["probability"] * 40 * payout["hours"]


def test_one_dealer_can_pay_every_seat():
    # At a cap of one ante every win is the largest payout.
    rules = mulligan.Rules(cards=3, max_payout=5, dealer_stands_on="any")
    figures, deals = mulligan.analyze(rules, stand_on="any").table_figures(3), 20_000
    dealer, paid = random.Random(1), 0
    for _ in range(deals):
        cards = dealer.sample(range(52), 12)
        against, *seats = (rank_key(cards[at : at + 3]) for at in range(0, 12, 3))
        paid += max(seats) > against
    assert figures.payout_chance.value == pytest.approx(paid / deals, abs=0.012)
    assert figures.most_paid == 3


@pytest.mark.parametrize(
    "line",
    [
        "mississippi simulate --bonus 5 --rounds 1000",
        "mississippi report --bonus 5 --shared 1 --samples 1000",
        "mississippi compare --bonus 0 --bonus 5",
        "mississippi design --target 12% --vary 'two pair=2..3' --bonus 5",
        "mulligan simulate --bonus 5 --stand-on AK954 --rounds 1000",
        "mulligan report --bonus 5 --stand-on AK954",
    ],
)
def test_with_a_side_bet_the_rounds_loss_is_not_called_a_house_edge(line):
    text = output(line)
    assert "oss on all wagers" in text
    assert not re.search(r"ouse edge( \(loss)? (per ante|with)", text)


def test_a_comparison_gives_the_main_games_edge_beside_the_rounds_loss():
    rows = result("mississippi compare --bonus 0 --bonus 5")["rows"]
    assert [(row["main_house_edge"], row["house_edge"]) for row in rows] == [
        (MAIN_EDGE, MAIN_EDGE),
        (MAIN_EDGE, MAIN_EDGE + BONUS_EDGE),
    ]


def test_a_dealt_variance_is_labelled():
    sheet = mulligan.analyze(mulligan.Rules(cards=3)).par_sheet(seats=2)
    assert isinstance(sheet.table_variance, Estimate)
    assert sheet.swing().error > 0
    assert re.search(r"dealt estimate\) +[\d.]+ ± ", str(sheet))


def test_the_caps_cost_at_each_ante():
    rows = result("mississippi report --cap-costs 100,5 --seats 2 --strategy points")["cap_costs"]
    edge = F(61023, 1082900)
    assert [(row["ante"], row["house_edge"], row["cost"], row["dollars"]) for row in rows] == [
        (5, MAIN_EDGE, 0, 0),
        (100, edge, edge - MAIN_EDGE, 100 * (edge - MAIN_EDGE)),
    ]
    assert rows[1]["dollars_per_hour"] == 80 * rows[1]["dollars"]
    assert len(result("mississippi report --cap-costs")["cap_costs"]) == 8


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--seats 0", "seats"),
        ("--seats 2.5", "seats"),
        ("--hands-per-hour 0", "hands an hour"),
        ("--cap-costs 5,1,000", "ambiguous"),
        ("--cap-costs 1,500", "one sum or several"),
        ("--cap-costs five", "must be a number"),
        ("--cap-costs --max-payout none", "needs a cap"),
        ("--seats 2 --shared 2 --samples 1000", "exact report"),
    ],
)
def test_bad_options_are_refused(options, cause):
    assert cause in refusal(f"mississippi report {options}")
