"""Rounds that are really dealt: one at a time, at the terminal, and by the million."""

import itertools
import pickle
import random
import re
import statistics
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from pokercalc import IllegalMoveError, mulligan, parse_cards
from pokercalc.hands import hand_counts
from pokercalc.mulligan.kernels._dealer import count_endings
from pokercalc.mulligan.starts import starts_of
from pokercalc.mulligan.strategies.dealing import setup_of
from pokercalc.mulligan.strategies.strategy import StandRule

from helpers import advice_at, drilled, output
from mulligan_tables import BONUS_PAYS, PAYS, assert_fits, cards_of, table_text
from oracles import mulligan as oracle, ranking


@pytest.mark.parametrize("size", [3, 5])
def test_rounds_settle_as_the_rules_say(size):
    rng, threshold = random.Random(size), cards_of("Q", "cd") + cards_of("432"[: size - 2], "h")
    rules = mulligan.Rules(table_text(size), cards=size, bonus=10, max_payout=60, dealer_stands_on="pair of queens")
    for _ in range(1500):
        deck, action = rng.sample(cards_of("AKQJT9"), 4 * size), rng.choice(mulligan.ACTIONS)
        hands = [tuple(deck[at : at + size]) for at in range(0, len(deck), size)]
        player, dealer = hands.pop(0), hands.pop(0)
        player = hands.pop(0) if action == "mulligan" else player
        dealer = hands.pop(0) if oracle.key(dealer) < oracle.key(threshold) else dealer
        sign = (oracle.key(player) > oracle.key(dealer)) - (oracle.key(player) < oracle.key(dealer))
        net = oracle.net(action, ranking.classify(player)[0], sign, PAYS[size], BONUS_PAYS[size], bonus=2, cap=12)
        dealt = mulligan.Round(deck, rules)
        dealt.play(action)
        assert dealt.net == net


def test_an_illegal_move_changes_nothing():
    dealt = mulligan.Round.deal(random.Random(1))
    for move in lambda: dealt.play("fold"), lambda: dealt.outcome:
        with pytest.raises(IllegalMoveError):
            move()
    assert dealt.view().cards[5:] == (None,) * 15
    dealt.play("stand")
    paid = dealt.outcome
    with pytest.raises(IllegalMoveError):
        dealt.play("mulligan")
    assert dealt.outcome == paid


def test_a_round_can_be_saved_and_played_on():
    dealt = mulligan.Round.deal(random.Random(2), mulligan.Rules(bonus=5))
    saved = pickle.loads(pickle.dumps(dealt))
    for one in dealt, saved:
        one.play("mulligan")
    assert saved.view() == dealt.view() == pickle.loads(pickle.dumps(dealt)).view()


@pytest.mark.parametrize(
    ("size", "stand_on", "dead"), [(5, None, ""), (5, "AK954", "As Ad Kd 2c"), (3, None, "Ks Kh Qs")]
)
def test_dealt_rounds_end_as_often_as_counted(size, stand_on, dead):
    rules = mulligan.Rules(table_text(size) if size == 3 else None, cards=size, bonus=2)
    dealt = mulligan.simulate(rules, rounds=5_000_001, seed=7, stand_on=stand_on, dead=dead)
    exact = mulligan.analyze(rules, stand_on=stand_on, dead=dead)
    assert (dealt.rounds, dealt.exact_ev) == (5_000_001, exact.ev)
    assert_fits(dealt.results, exact.distribution)


def test_the_dealer_follows_exceptions_by_suit():
    rules = mulligan.Rules(cards=3)
    exceptions = tuple(start for value in range(1, 742, 2) for start in starts_of(value, 3)[:2])
    counts = count_endings(setup_of(rules, StandRule(3, (), hand_counts(3), exceptions)), 1, 0, 500_000)
    stood = sum(count for at, count in enumerate(counts) if at % 6 < 3)
    assert stood / 500_000 == pytest.approx(sum(start.hands for start in exceptions) / 22100, abs=0.003)


def test_seats_that_share_the_dealer_swing_as_a_dealt_table_does():
    rules, rng, rounds, seats = mulligan.Rules(cards=3), random.Random(6), 20_000, 7
    game, totals = mulligan.analyze(rules, stand_on="KT2"), []
    pays, least = (
        {"straight flush": 6, "mini-royal": 6, "three of a kind": 4, "straight": 1.5},
        oracle.key(parse_cards("KsTd2c")),
    )
    for _ in range(rounds):
        hands = map(oracle.key, map(tuple, map(sorted, zip(*[iter(rng.sample(range(52), 48))] * 3, strict=True))))
        dealer = dealt if (dealt := next(hands)) >= oracle.key(parse_cards("Ks3d2c")) else next(hands)
        totals.append(0)
        for _ in range(seats):
            action, hand = ("stand", first) if (first := next(hands)) >= least else ("mulligan", next(hands))
            totals[-1] += oracle.net(action, ranking.ORDER[3][hand[0]], (hand > dealer) - (hand < dealer), pays)
    table = game.table_variance(seats)
    assert table.value == pytest.approx(statistics.variance(totals), rel=0.04)
    assert 0 < table.error < table.value / 1000
    assert table.value > 2 * seats * game.variance
    assert game.table_variance(1) == game.variance


def test_a_seed_gives_one_result_on_any_number_of_threads():
    def run(threads, seed):
        with ThreadPoolExecutor(threads) as executor:
            return mulligan.simulate(rounds=2_500_000, seed=seed, stand_on="AK954", executor=executor).results

    assert run(1, 5) == run(3, 5) != run(3, 6)


def test_a_drill_has_close_hands_on_both_sides():
    questions = list(itertools.islice(drilled(mulligan.Rules(), 1), 60))
    assert {advice.best for advice in questions} == set(mulligan.ACTIONS)
    assert all(max(map(advice.cost, advice.actions)) < Fraction(1, 10) for advice in questions)


def test_a_session_adds_up():
    shuffler, rules = random.Random(4), mulligan.Rules(ante=10, bonus=5)
    actions, net, cost = ["stand", "mulligan"] * 6, 0, 0
    for action in actions:
        dealt = mulligan.Round.deal(shuffler, rules)
        cost += advice_at(dealt).cost(action) * 10
        dealt.play(action)
        net += dealt.net * 10
    text = output("mulligan play --seed 4 --ante 10 --bonus 5", "".join(f"\n{action[0]}\n" for action in actions))
    assert re.search(rf"Bankroll +\${int(1000 + net):,}\n", text.rpartition("Your session")[2])
    assert re.search(rf"Mistakes +-\${float(cost):.2f}\n", text)
    assert "takes a new hand" in text
    assert "bonus loses" in text


def test_a_mistyped_key_asks_again_and_leaving_voids_the_round():
    text = output("mulligan play --seed 1", "\nx\n\nh\np\n")
    for words in "'x' is not one of the keys", "Hint: ", "Royal flush", "The dealer stands on ace high", "is void":
        assert words in text
    assert re.search(r"Bankroll +\$1,000\n$", text)


def test_the_bankroll_cannot_be_overdrawn():
    text = output("mulligan play --seed 1 --bankroll 5", "\n")
    assert "does not cover a mulligan" in text
    assert re.search(r"Mistakes +\$0.00", text)


def test_three_cards_have_no_bonus_at_the_table():
    assert "has no bonus" in output("mulligan play --cards 3 --seed 1", "b+\n\ns\n")


def test_the_drill_keeps_score():
    first, second = itertools.islice(drilled(mulligan.Rules(), 9), 2)
    wrong = "m" if second.best == "stand" else "s"
    assert "Best decisions: 1 of 2." in output("mulligan play --drill --seed 9", f"h\n{first.best}\n{wrong}\n")
