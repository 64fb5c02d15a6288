"""The analyses of any stud game, tried on Mississippi Stud."""

import pickle
import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction
from math import comb

import numpy as np
import pytest

from pokercalc import InputError, mississippi, stud
from pokercalc.mississippi import Rules, advise, analyze
from pokercalc.stud.kernels._tree import TreeTooLargeError
from pokercalc.stud.trees.setting import Setting
from pokercalc.stud.trees.spots import starts

from helpers import output, refusal, result

HUGE = "1000000000000/100/40/10/6/4/3/2/1"


@pytest.mark.parametrize("rules", [Rules(), Rules(ante=500, bonus=100)], ids=["plain", "bonus"])
def test_the_streets_of_the_ev_table_fit_the_report(rules):
    analysis, draw = analyze(rules), random.Random(1)
    for street in 3, 4, 5:
        decisions = mississippi.ev_table(street, rules).rows
        assert {len(one.cards) + 1 for one in decisions} == {street}
        hands = comb(52, 2) * comb(50, street - 3) if rules.bonus else comb(52, street - 1)
        assert sum(one.combinations for one in decisions if one.wager == street - 2) == hands
        folds = sum(one.count for one in analysis.outcomes if one.hand.startswith(f"Fold on {street}"))
        assert sum(one.probability for one in decisions if one.reach and one.best == "fold") == Fraction(
            folds, analysis.deals
        )
        for one in draw.sample(decisions, 150):
            first = min(3, one.wager - street + 3)
            bets = [first, one.wager - 1 - first][: street - 3]
            assert advise(one.cards, bets, rules=rules).actions == one.advice.actions
    assert sum(one.probability * one.advice.ev for one in mississippi.ev_table(3, rules).rows) == analysis.ev


def test_starting_hands_are_solved_one_at_a_time_if_the_game_is_too_large(monkeypatch):
    def too_large(setting):
        raise TreeTooLargeError

    def by_worth(found):
        return sorted(start[1:] for start in found)

    whole = starts(stud.Rules(bonus=5))
    monkeypatch.setattr(Setting, "tree", too_large)
    assert by_worth(starts(stud.Rules(bonus=5))) == by_worth(whole)


def test_suits_are_equal_and_order_does_not_matter():
    draw, rules = random.Random(2), Rules(ante=100, bonus=50)
    for _ in range(200):
        cards, suits = draw.sample(range(52), 9), draw.sample(range(4), 4)
        twin = [card - card % 4 + suits[card % 4] for card in cards]
        one = advise(cards[:4], [3, 1], dead=cards[4:], rules=rules)
        assert advise([twin[1], twin[0], twin[3], twin[2]], [1, 3], dead=twin[4:], rules=rules).actions == one.actions


def test_missing_bets_are_those_of_best_play_and_the_report_says_so():
    assert advise("2c2d 9h Ks").bets == (3, 1)
    assert advise("7c2d 9h").bets == (1,)
    assert "assumed" in output("mississippi advise 7c2d9h")
    assert "assumed" not in output("mississippi advise 7c2d9h --bets 1x")


def test_ties_go_to_the_largest_wager_and_are_listed():
    assert result("mississippi advise JhQd3c2s --bets 1,1")["ties"] == ["1x", "fold"]


def test_an_exposed_card_may_since_have_been_turned():
    assert (
        result("mississippi advise Jh2c9d --exposed 3=9d,5=Js")["actions"]
        == advise("Jh2c9d", exposed={5: "Js"}, bets=[3]).actions
    )


@pytest.mark.parametrize("bonus", [0, 100])
def test_the_largest_untouched_ante_is_the_boundary(bonus):
    largest = analyze(Rules(ante=50, bonus=bonus)).largest_uncapped_ante
    assert analyze(Rules(ante=largest, bonus=bonus)).cap_cost == 0
    assert analyze(Rules(ante=largest + Fraction(1, 100), bonus=bonus)).cap_cost > 0


def test_a_bonus_outside_the_cap_adds_its_mean_but_not_its_variance():
    both, main = analyze(Rules(ante=100, bonus=100, bonus_in_cap=False)), analyze(Rules(ante=100))
    bonus = mississippi.analyze_bonus()
    assert both.ev == main.ev + bonus.ev
    assert both.variance > main.variance + bonus.variance


def test_huge_pays_stay_exact():
    analysis = analyze(Rules(pays=HUGE, max_payout=None))
    assert analysis.ev == sum(one.probability * one.advice.ev for one in mississippi.ev_table(3, analysis.rules).rows)
    assert advise("AsKsQsJs", [3, 3], rules=analysis.rules).ev == Fraction(10 * (10**12 + 8 * 6 + 3 * 4 + 12 - 24), 48)
    assert mississippi.design({"royal": [10**12, 10**12 - 1]}, 0, analysis.rules).tables[1].ev == analysis.ev


def test_numpy_numbers_do_not_wrap():
    pays = np.array([500, 100, 40, 10, 6, 4, 3, 2, 1], np.int16)
    assert analyze(Rules(pays=pays, ante=np.int8(25))).ev == Fraction(-42397, 812175)


def test_results_survive_pickling():
    analysis = analyze(Rules(ante=25, bonus=5))
    assert str(pickle.loads(pickle.dumps(analysis))) == str(analysis)


def test_a_strategy_is_told_its_own_earlier_bets():
    def strategy(cards, bets):
        assert bets == tuple(1 + max(cards[:2]) // 4 % (2 + at) for at in range(len(cards) - 2))
        return 1 + max(cards[:2]) // 4 % len(cards) if len(cards) < 4 else "fold"

    assert analyze(strategy=strategy).fold_rate == 1


@pytest.mark.parametrize(
    "rules",
    [Rules(), Rules("straight-5", ante=500), Rules(ante=100, bonus=100), Rules(pays="250/50/25/9/5/4/3/2/3:2")],
    ids=["standard", "capped", "bonus", "three to two"],
)
def test_a_chart_costs_what_it_says_and_little(rules):
    chart = mississippi.chart(rules)
    assert chart.cost == analyze(rules).ev - analyze(rules, strategy=chart).ev
    assert chart.cost < (Fraction(1, 10_000) if rules == Rules() else Fraction(1, 100))
    assert len(str(chart).splitlines()) < 60


def test_compare_lists_the_decisions_that_change():
    document = result("mississippi compare standard straight-5 --top 1000")
    assert [row["ev"] for row in document["rows"]] == [Fraction(-53223, 1082900), Fraction(-671, 17850)]
    changes = {row["situation"]: (row["A"], row["B"]) for row in document["changes"]}
    assert changes["5th street: 7654, 3 wagered"] == ("1x", "3x")
    assert len(changes) == document["change_count"]
    assert result("mississippi compare --ante 5,10")["changes"] == []


@pytest.mark.slow
def test_an_estimate_covers_the_exact_value_as_its_error_says():
    exact = analyze(shared=2).ev
    estimates = [mississippi.estimate_shared(shared=2, samples=3000, seed=seed).ev for seed in range(30)]
    assert 0.6 < np.std([(one.value - float(exact)) / one.error for one in estimates]) < 1.4
    assert abs(np.mean([one.value for one in estimates]) - exact) < 4 * estimates[0].error / 30**0.5


@pytest.mark.parametrize(
    "options", ["", "--ante 500 --bonus 100", "--strategy points --pays 20/20/20/20/20/20/3/2/1", "--max-payout 5"]
)
def test_simulation_agrees_with_the_exact_value(options):
    document = result(f"mississippi simulate --rounds 4e6 --seed 3 {options}")
    assert document["exact_ev"] == result(f"mississippi report {options}")["ev"]
    assert 0 < abs(document["ev"]["value"] - document["exact_ev"]) < 4 * document["ev"]["error"]


def test_simulation_meets_each_result_as_often_as_it_should():
    rules = Rules(ante=500, bonus=100)
    exact, dealt = analyze(rules).distribution, mississippi.simulate(rules, rounds=10**7, seed=1).results
    assert set(dealt.counts) <= set(exact.counts)
    for net, count in exact.counts.items():
        expected = count / exact.total * dealt.total
        assert abs(dealt.counts.get(net, 0) - expected) < 4.5 * expected**0.5 + 3


def test_a_seed_gives_one_result_on_any_number_of_threads():
    runs = [
        output(f"mississippi simulate --rounds 3000001 --seed {seed} --threads {n}")
        for seed, n in [(7, 1), (7, 5), (8, 1)]
    ]
    assert runs[0] == runs[1] != runs[2]


def test_many_threads_agree_with_one():
    def work(ante):
        rules = Rules(ante=ante, bonus=ante % 2)
        return analyze(rules).ev, advise("AsKs", rules=rules).ev, mississippi.simulate(rules, rounds=999, seed=1).ev

    with ThreadPoolExecutor(8) as pool:
        assert list(pool.map(work, range(95, 111))) == list(map(work, range(95, 111)))


def test_risk_is_in_money_and_matches_one_hand():
    analysis = analyze(Rules(ante=10))
    document = result("mississippi risk --ante 10 --hands 1 --bankroll 40")
    assert document["hourly_loss"] == 400 * analysis.house_edge
    assert document["chance_ahead"]["value"] == pytest.approx(analysis.distribution.chance_of_sign(1))
    ruin = sum(one.count for one in analysis.outcomes if one.net <= -4) / analysis.deals
    assert document["risk_of_ruin"]["value"] == pytest.approx(ruin, abs=1e-6)


ALL_BUT_FOUR = ",".join(rank + suit for rank in "23456789TJQK" for suit in "cdhs")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("advise '7h 7h'", "7h"),
        ("advise 'As Kd' --dead As", "As"),
        ("advise 'As Kx'", "Kx"),
        ("advise As", "not 1"),
        ("advise AsKdQhJcTc", "not 5"),
        ("advise 'As Kd 7h' --bets 4", "not 4"),
        ("advise 'As Kd 7h' --bets 1,1", "one bet"),
        ("advise AsKd --bets 1", "no bets"),
        ("advise AsKd7h --bets 1.5", "1.5"),
        (f"advise AsAd --dead {ALL_BUT_FOUR}", "too few cards"),
        ("advise AsKd --exposed 5", "5=Ah"),
        ("advise AsKd --exposed 6=Ah", "not 6"),
        ("advise AsKd --exposed 5=Kd", "Kd"),
        ("advise AsKd --exposed 4=2c,5=2c", "2c"),
        ("advise AsKd7h --exposed 3=8h", "7h, not 8h"),
        ("advise AsKd --bonus-pays 40/40/30/6/4/1", "--bonus-pays"),
        ("report --ante 0", "ante"),
        ("report --ante nan", "ante"),
        ("report --bonus -5", "bonus"),
        ("report --max-payout 0", "maximum payout"),
        ("report --pays 500/100/40", "pays"),
        ("report --table nowhere", "nowhere"),
        ("report --table bonus-40-6-4", "no main table"),
        ("report --pays 1e14/100/40/10/6/4/3/2/1", "not odds"),
        ("report --pays 100000000000000/100/40/10/6/4/3/2/1 --max-payout none", "too large"),
        ("report --pays 500/100/40/10/6/4/3/2:999999937/1:999999929", "finely"),
        ("report --exposed 3,3", "twice"),
        ("report --shared 11", "not 11"),
        ("report --shared 2 --bonus 5", "bonus"),
        ("report --shared 2 --strategy points", "strategy"),
        ("report --exposed 3 --strategy points", "strategy"),
        ("report --strategy hunch", "hunch"),
        ("report --samples 5000", "shared"),
        ("report --shared 2 --samples 5", "samples"),
        ("report --seed 1", "--samples"),
        ("report --scheduler unused", "--shared"),
        ("report --ante 5 --ante=500", "--ante is given 2 times"),
        ("report --max-payout 50.000", "ambiguous"),
        ("report --bonus 5 --bonus-outside-cap --max-payout none", "without a cap"),
        ("ev --street 6", "street"),
        ("compare", "2 to"),
        ("compare --ante 25,100", "one sum or several"),
        ("design --target 0.04 --vary flush=5..8", "ambiguous"),
        ("design --target 4 --vary flsh=5..8", "flsh"),
        ("design --target 4 --vary flush=8..5", "low to high"),
        ("design --target 4 --vary flush=1..2", "sensible"),
        ("design --target 4 --vary royal=500,1,000", "1000"),
        ("design --target 4 --vary royal=1000..90000 --vary sf=100..900", "limit"),
        ("design --target 4 --vary quads=30 --vary '4 of a kind=40'", "two ranges"),
        ("risk --hands 0", "hands"),
        ("simulate --rounds 1", "rounds"),
        ("simulate --seed -1", "seed"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    assert cause in refusal(f"mississippi {arguments}")


@pytest.mark.parametrize(
    "call",
    [
        lambda: advise("AsKd7h", [1.5]),
        lambda: advise("AsKd7h", "1"),
        lambda: advise([0, 52]),
        lambda: advise("AsKd", exposed="Ah"),
        lambda: analyze("standard"),
        lambda: analyze(strategy=lambda cards, bets: "raise"),
        lambda: analyze(exposed="3"),
        lambda: analyze(exposed={5: "Ah"}),
        lambda: analyze(strategy=lambda cards, bets: 3 * (cards[0] % 4 == 3)),
        lambda: analyze(strategy=lambda cards, bets: 1 + (cards[-1] > cards[-2] > 0 < len(bets))),
        lambda: advise({"As", "Kd", "7h"}),
        lambda: advise("AsKd").cost("4x"),
        lambda: Rules(pays={500, 100, 40, 10, 6, 4, 3, 2, 1}),
        lambda: Rules(bonus_in_cap="false"),
        lambda: Rules(max_payout=None).replace(table="straight-5"),
        lambda: Rules(ante=float("inf")),
        lambda: Rules(pays=5),
        lambda: mississippi.design({"flush": [5]}, 4.5),
        lambda: mississippi.compare(Rules()),
    ],
)
def test_the_library_refuses_bad_input(call):
    with pytest.raises(InputError):
        call()


def test_a_fixed_strategy_is_worth_the_average_of_all_hands():
    counts = {500: 4, 100: 36, 40: 624, 10: 3744, 6: 5108, 4: 10200, 3: 54912, 2: 123552, 1: 337920, -1: 1640460}
    analysis = analyze(strategy=lambda cards, bets: len(cards) - 1)
    assert analysis.ev == Fraction(7 * sum(pay * count for pay, count in counts.items()), 2598960)
    assert analysis.ev + sum(one.cost for one in analysis.mistakes) == analyze().ev


def test_a_sample_without_a_jackpot_is_judged_by_the_exact_deviation():
    dealt = result("stud simulate --game double-down --rounds 200000 --seed 1")
    exact = stud.analyze(stud.Rules("double-down"))
    gap = (dealt["ev"]["value"] - exact.ev) / exact.standard_deviation * 200_000**0.5
    assert dealt["difference_in_true_errors"] == pytest.approx(gap)
    assert abs(gap) < 2 < abs(dealt["difference_in_errors"])


def many_wagers(*streets):
    listed = ", ".join(f"{{ bets = {list(bets)} }}" for bets in streets)
    return stud.Rules(f'format = 1\nextends = "mississippi"\nmax_payout = "none"\nstreet = [{listed}]')


def test_a_chart_needs_only_the_least_and_the_largest_of_many_bets():
    many = stud.chart(many_wagers(range(1, 11), range(10, 101, 10), [1, 3]))
    few = stud.chart(many_wagers([1, 10], [10, 100], [1, 3]))
    assert many.analysis.ev == few.analysis.ev


@pytest.mark.slow
def test_an_ev_table_of_millions_of_rows_is_refused():
    with pytest.raises(InputError, match="too many to list"):
        stud.ev_table(6, many_wagers(range(1, 11), range(10, 101, 10), range(1, 101, 11), range(1, 11)))


@pytest.mark.parametrize(("game", "cause"), [("raise-it-up", "six cards"), ("wild-holdem-foldem", "has wild cards")])
def test_an_exact_count_of_shared_cards_is_refused_by_name(game, cause):
    message = refusal(f"stud report --game {game} --shared 2")
    assert all(words in message for words in ("--shared", cause, "--samples"))
