"""Seven cards: small decks dealt out in full through the same kernels, and the whole deck against dealt rounds."""

import itertools
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from math import comb, prod

import pytest

from pokercalc import mulligan, parse_cards, strength
from pokercalc.cards import card_bits
from pokercalc.mulligan.counts.decks import hands_by_strength
from pokercalc.mulligan.strategies.search import mulligan_gain
from pokercalc.mulligan.thresholds import hand_name

from helpers import drilled, output, result
from mulligan_tables import BONUS_PAYS, PAYS, assert_fits, cards_of, others, table_text
from oracles import mulligan as oracle

GAME = "--cards 7 --pays 50/20/5/2/1 --dealer-stands-on pair"
RULES = mulligan.Rules(cards=7, pays="50/20/5/2/1", dealer_stands_on="pair")
# Long suits make every term with several flushes count, and the repeated ranks make ties and full houses.
SHORT_DECK = cards_of("AKQJT98532", "hs") + cards_of("AKQJ9", "d") + cards_of("AK9", "c")


def slow(*values):
    return pytest.param(*values, marks=pytest.mark.slow)


@pytest.mark.parametrize(
    ("first", "deck", "threshold"),
    [
        (
            "9c9d8d7c4c3d2c",
            cards_of("AKQJT5432", "h") + cards_of("AKQJT95", "s") + cards_of("AKJ", "d") + cards_of("A5", "c"),
            "JsJd4h3c2c",
        ),
        slow("AsKsQs9s4s4h4d", cards_of("AKQJT98", "cdh"), "AsKsQs8s7s"),
        slow("AcQd9c7d5c3d2c", cards_of("AKQJT98765432", "s") + cards_of("AQ975432", "h"), "2s2d5h4c3c"),
        slow("KcKd7c7d2c2d5c", cards_of("A8654")[:11] + cards_of("K72J9", "hs"), "3s3d2h2c4c"),
    ],
)
def test_advice_matches_every_deal_of_a_small_deck(first, deck, threshold):
    first, deck = parse_cards(first), tuple(deck)
    counts = oracle.seven_card_endings(first, deck, parse_cards(threshold))
    rules = mulligan.Rules(table_text(5), cards=7, dealer_stands_on=threshold)
    staked = {"bonus_pays": BONUS_PAYS[5], "bonus": Fraction(2, 5), "cap": Fraction(13, 2)}
    for version, terms in (rules, {}), (rules.replace(ante=10, bonus=4, max_payout=65), staked):
        advice = mulligan.advise(first, dead=others(first + deck), rules=version)
        assert advice.actions == {action: oracle.ev(action, counts, pays=PAYS[5], **terms) for action in counts}


@pytest.mark.slow
def test_four_hands_count_as_their_first_hands_do_one_by_one():
    dead, value = others(SHORT_DECK), strength("2h2sTh9d8s")
    rules = RULES.replace(dealer_stands_on="pair of kings")
    low_cards = [card for card in SHORT_DECK if card < parse_cards("Jc")[0]]
    hands = [hand for hand in itertools.combinations(low_cards, 7) if strength(hand) == value]
    assert len(hands) == hands_by_strength(7, card_bits(dead))[value] > 0
    evs = mulligan.advise_many(hands, dead=dead, rules=rules).evs
    gain = mulligan_gain(rules, card_bits(dead), value) * comb(len(SHORT_DECK), 7)
    assert float(gain) == pytest.approx((evs["mulligan"] - evs["stand"]).sum(), rel=1e-13)


def test_advice_agrees_with_dealt_rounds():
    actions = result(f"mulligan advise 9s9hAs7s4sJd2c {GAME}")["actions"]
    assert actions == pytest.approx({"stand": -0.335931, "mulligan": -0.209920}, abs=0.00046)


def test_the_bonus_is_paid_on_the_best_five_of_seven():
    hands = [4324, 37260, 224848, 3473184, 4047644, 6180020, 6461620, 31433400]
    assert [one.count for one in mulligan.analyze_bonus(cards=7).outcomes] == [*hands, comb(52, 7) - sum(hands)]


def test_the_game_is_fair_when_neither_side_redraws():
    fair = result(
        "mulligan simulate --cards 7 --pays 1/1/1/1/1 --stand-on any --dealer-stands-on any --rounds 1e6 --seed 2"
    )
    assert fair["exact_ev"] == 0
    assert abs(fair["ev"]["value"]) < 4 * fair["ev"]["error"]


def test_a_drill_has_close_hands_of_seven_cards():
    questions = list(itertools.islice(drilled(RULES, 1), 3))
    assert all(len(advice.cards) == 7 and max(map(advice.cost, advice.actions)) < 0.15 for advice in questions)


@pytest.mark.slow
def test_the_return_table_adds_up_and_agrees_with_dealt_rounds():
    calls = []
    with ProcessPoolExecutor(2) as executor:
        game = mulligan.analyze(
            RULES, stand_on="pair of eights", executor=executor, progress=lambda *at: calls.append(at)
        )
    assert game.deals == prod(comb(52 - 7 * hand, 7) for hand in range(4))
    assert all(outcome.count > 0 for outcome in game.outcomes)
    assert float(game.ev) == pytest.approx(0.127756, abs=0.00022)
    assert game.strategy_cost > 0
    assert calls[-1][0] == calls[-1][1] > 100
    dealt = mulligan.simulate(RULES, rounds=10**8, seed=4, stand_on="pair of eights")
    assert dealt.exact_ev == game.ev
    assert_fits(dealt.results, game.distribution)


@pytest.mark.slow
def test_the_best_threshold_beats_every_other_on_a_short_deck():
    dead = others(cards_of("AKQJT32"))
    rules = mulligan.Rules(cards=7, pays="9/5/3/2/1", dealer_stands_on="two pair")
    game = mulligan.analyze(rules, dead=dead)
    dealt = [value for value, hands in enumerate(game.strategy.hands) if hands]
    gains = [0, *itertools.accumulate(mulligan_gain(rules, card_bits(dead), value) for value in dealt)]
    assert game.strategy.threshold == dealt[gains.index(max(gains))]
    assert game.ev - mulligan.analyze(rules, stand_on="any", dead=dead).ev == max(gains)
    assert (
        f"Best threshold, and not play by suits or spare cards: Stand on {hand_name(game.strategy.threshold, 5)}"
        in str(game.report().assumptions)
    )
    assert_fits(mulligan.simulate(rules, rounds=10**7, seed=1, dead=dead).results, game.distribution)


@pytest.mark.slow
def test_a_session_is_dealt_and_coached():
    text = output(f"mulligan play {GAME} --seed 3", "\ns\n\nm\n")
    assert "threshold next to the best" in text
    assert " of 2" in text.rpartition("Your session")[2]
