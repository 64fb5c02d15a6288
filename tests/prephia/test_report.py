import random
from collections import Counter
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from math import perm

import pytest

from pokercalc import prephia
from pokercalc.prephia.analysis import play_offer
from pokercalc.prephia.goals import read_goal
from pokercalc.prephia.kernels._hands import class_of

from helpers import result
from oracles import prephia_hands as hands
from oracles.prephia_play import Player, mixture, whole_game_by_ranks
from prephia.test_advice import GOALS
from prephia.test_hands import HANDS

KEEP_ALL = {
    "high:straight": ("41399/270725", hands.at_least("straight")),
    "high:full-house": ("19808/270725", hands.at_least("full house")),
    "high:five-of-a-kind": ("1/595", hands.at_least("five of a kind")),
    "low:7": ("1896/38675", hands.low_of(7)),
}


@pytest.fixture(scope="module")
def either():
    return prephia.analyze(goal="high:flush,low:7")


@pytest.mark.parametrize("goal", KEEP_ALL)
def test_keeping_every_card(goal):
    chance, meets = KEEP_ALL[goal]
    assert result(f"prephia report --keep-all --goal {goal}")["chance"] == Fraction(chance)
    counts = prephia.analyze(keep_all=True).counts
    met = sum(counts[class_of(hole // 4, up)] * meets(hole, up) for hole, up in HANDS)
    assert Fraction(met, 5 * 2_598_960) == Fraction(chance)


def check_final_hands(goal, live):
    offer, *holes = live
    aim = read_goal(goal, prephia.Rules())
    decisions, counts = play_offer(aim, sum(1 << card for card in live), offer)
    player, nothing = Player(GOALS[goal]), frozenset()
    starts = [(hole, nothing, offer, frozenset(holes) - {hole}) for hole in holes]
    assert [decisions[hole].actions for hole in holes] == [player.offer(*start) for start in starts]
    expected = Counter()
    for (hole, up), chance in mixture([player.finals_after_offer(*start) for start in starts]).items():
        expected[hands.best(hole, up, "high"), hands.best(hole, up, "ace-to-five")] += chance * perm(len(holes), 8)
    found = Counter()
    for hole, up in HANDS:
        # With one natural card, a class with and a class without a shared suit are the same hand.
        hand = class_of(hole // 4, up)
        alike = {hand, hand ^ 1} if sum(card // 4 != hole // 4 for card in up) == 1 else {hand}
        found[hands.best(hole, up, "high"), hands.best(hole, up, "ace-to-five")] += sum(counts[at] for at in alike)
    assert +found == expected


def test_final_hands_match_playing_out_every_card():
    check_final_hands(None, [0, 1, 2, 4, 5, 8, 12, 21, 48])


@pytest.mark.slow
@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize("stock", [range(0, 32, 2), range(12)])
def test_final_hands_match_on_larger_decks(goal, stock):
    check_final_hands(goal, random.Random(str(goal)).sample(stock, 11))


def test_counting_forward_agrees_with_solving_backward(either):
    assert either.deals == perm(52, 9)
    assert either.chance == sum(advice.ev for advice in either.openings.values()) / len(either.openings)
    assert sum(either.highs.values()) == sum(either.lows.values()) == 1
    assert either.openings[21, 44].actions == prephia.advise(21, offer=44, goal="high:flush,low:7").actions


def test_the_page_has_the_chart_the_plot_and_the_method(either):
    page = either.render("html")
    assert all(
        words in page for words in ("The first offer", "<svg", "backward induction", "flush or better, or 7-low")
    )
    assert either.render("csv").count("Five of a kind") == 1


def test_best_play_for_a_seven_low():
    report = result("prephia report --goal low:7")
    assert report["chance"] == pytest.approx(0.4955816972203, abs=1e-12)
    assert [row["or_better"] for row in report["low"] if row["hand"] == "7-low"] == [report["chance"]]
    kept = [rank for rank in "AKQJT98765432" if prephia.advise("Kh", offer=f"{rank}c", goal="low:7").best == "keep"]
    assert report["openings"][1] == {"hole": "K", "keep": " ".join(kept), "if_suited": "", "if_unsuited": ""}


@pytest.mark.slow
def test_the_oracle_confirms_best_play_for_a_seven_low():
    assert whole_game_by_ranks(hands.low_of(7)) == pytest.approx(0.4955816972203, abs=1e-12)


@pytest.mark.slow
def test_processes_give_the_same_counts_and_report_progress(either):
    steps = []
    with ProcessPoolExecutor(2) as pool:
        again = prephia.analyze(goal="high:flush,low:7", executor=pool, progress=lambda *step: steps.append(step))
    assert (again.counts, steps[-1]) == (either.counts, (13, 13))
