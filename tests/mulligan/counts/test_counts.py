"""The solver against deals made one by one, and against itself by a second route."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations
from math import comb

import pytest

from pokercalc import mulligan, parse_cards, strength
from pokercalc.cards import card_bits, card_names
from pokercalc.house.returns import Returns
from pokercalc.mulligan.counts.contest import contest_of
from pokercalc.mulligan.counts.decks import Decks, hands_by_strength
from pokercalc.mulligan.counts.values import mulligan_worth, stand_worth, value_starts
from pokercalc.mulligan.starts import renamings, standard_suits, starts_of
from pokercalc.mulligan.strategies.scoring import score
from pokercalc.mulligan.strategies.screen import screen, slack
from pokercalc.mulligan.strategies.strategy import StandRule
from pokercalc.mulligan.strengths import all_strengths, runs_of

from mulligan_tables import BONUS_PAYS, PAYS, cards_of, others, table_text
from oracles import mulligan as oracle


def check_against_oracle(first, deck, threshold):
    size = len(first)
    counts = oracle.endings(first, deck, threshold)
    rules = mulligan.Rules(table_text(size), cards=size, dealer_stands_on=card_names(threshold))
    staked = {"bonus_pays": BONUS_PAYS[size], "bonus": Fraction(2, 5), "cap": Fraction(13, 2)}
    for version, terms in (rules, {}), (rules.replace(ante=10, bonus=4, max_payout=65), staked):
        advice = mulligan.advise(first, dead=others(first + deck), rules=version)
        assert advice.actions == {action: oracle.ev(action, counts, pays=PAYS[size], **terms) for action in counts}


@pytest.mark.parametrize(
    ("pool", "threshold"),
    [
        (cards_of("AKQJT9", "dhs") + cards_of("82", "s"), "AsQdJh9c8c"),
        (cards_of("A23456789T", "hs"), "3s3d6h4c2c"),
        (cards_of("A2345"), "4s4d3h3c2c"),
        (cards_of("AKQJT98765432", "s") + cards_of("A5", "cdh") + cards_of("K", "h"), "KsJs9s7s2s"),
        (cards_of("AK9752", "dhs") + cards_of("AK", "c"), "As6d4h3c2c"),
    ],
)
def test_five_cards_match_every_deal_of_a_small_deck(pool, threshold):
    cards = tuple(random.Random(threshold).sample(pool, 20))
    check_against_oracle(cards[:5], cards[5:], parse_cards(threshold))


@pytest.mark.parametrize("seed", range(25))
def test_three_cards_match_every_deal_of_a_small_deck(seed):
    rng = random.Random(seed)
    pool = cards_of(rng.choice(["AKQ2", "A2346", "AKQJ53", "98642", "AKQJT98765432"]))
    cards = tuple(rng.sample(pool, rng.choice([12, 13, 14])))
    check_against_oracle(cards[:3], cards[3:], tuple(rng.sample(pool, 3)))


def test_the_return_table_matches_every_deal_of_a_small_deck():
    deck, stand_on, dealer = cards_of("AKQ"), "KsKdAh", "AsAdQh"
    rules = mulligan.Rules(table_text(3), cards=3, dealer_stands_on=dealer, bonus=5)
    nets = Counter()
    for first in combinations(deck, 3):
        action = "stand" if oracle.key(first) >= oracle.key(parse_cards(stand_on)) else "mulligan"
        for ending, deals in oracle.endings(first, oracle.without(deck, first), parse_cards(dealer))[action].items():
            nets[oracle.net(action, *ending, PAYS[3], BONUS_PAYS[3], bonus=1)] += deals
    outcomes = mulligan.analyze(rules, stand_on=stand_on, dead=others(deck)).outcomes
    assert Returns(outcomes).distribution.counts == nets


@pytest.mark.parametrize(("size", "ranks"), [(5, "A23456"), (3, "AKQ732")])
def test_a_ragged_strategy_scores_as_its_hands_do_one_by_one(size, ranks):
    rng, missing = random.Random(size), card_bits(others(cards_of(ranks)))
    rules = mulligan.Rules(table_text(3) if size == 3 else None, cards=size, dealer_stands_on="pair of threes", bonus=5)
    present = sorted({strength(hand) for hand in combinations(cards_of(ranks), size)})
    starts = [start for value in present for start in starts_of(value, size)]
    exceptions = tuple(start for start in starts if rng.random() < 0.05)
    strategy = StandRule(size, runs_of(rng.sample(present, 12)), hands_by_strength(size, missing), exceptions, missing)
    values = value_starts(rules, starts, missing)
    total = sum(start.hands * getattr(one, strategy.plays(start)) for start, one in zip(starts, values, strict=True))
    assert Returns(score(rules, strategy)).ev == total / comb(4 * len(ranks), size)


@pytest.mark.parametrize(("size", "classes"), [(3, 1755), (5, 134459)])
def test_the_classes_cover_every_hand_once(size, classes):
    starts = [start for value in all_strengths(size) for start in starts_of(value, size)]
    assert len({start.cards for start in starts}) == len(starts) == classes
    assert sum(start.hands for start in starts) == comb(52, size)
    for start in random.Random(0).sample(starts, 300):
        assert strength(start.name) == start.strength
        assert len(renamings(start.cards)) == start.hands
        assert set(map(standard_suits, renamings(start.cards))) == {start.cards}


@pytest.mark.parametrize("size", [3, 5])
def test_flush_terms_stay_within_their_slack(size):
    rng = random.Random(size)
    hands = [card_bits(rng.sample(range(step - 1, 52, step), size)) for step in (1, 2, 4) for _ in range(30)]
    for dealer in "ace high", "pair of nines", "flush":
        rules = mulligan.Rules(table_text(size), cards=size, dealer_stands_on=dealer)
        events = [stand_worth(rules, value).event for value in rng.sample(all_strengths(size), 4)]
        for event in mulligan_worth(rules).event, contest_of(rules).ties(), *events:
            least, most = slack(event, size)
            exact, plain = (Decks(hands, size, flushes=flushes).count(event) for flushes in (True, False))
            assert all(least <= one - other <= most for one, other in zip(exact, plain, strict=True))


def check_against_every_hand(rules, dead=()):
    analysis, rows = mulligan.analyze(rules, dead=dead), mulligan.ev_table(rules, dead=dead).rows
    hands = comb(52 - len(dead), rules.cards)
    assert sum(row.combinations for row in rows) == hands
    assert [analysis.strategy.action(row.hand) for row in rows] == [row.best for row in rows]
    assert analysis.ev == sum(row.combinations * max(row.stand, row.mulligan) for row in rows) / hands
    assert all(outcome.count > 0 for outcome in analysis.outcomes)


@pytest.mark.parametrize("seed", range(8))
def test_best_play_of_three_cards_is_the_best_of_every_hand(seed):
    rng = random.Random(seed)
    pays = [rng.choice(["push", "1:2", 1, 1, 2, "3:2", 9, 400]) for _ in range(7)]
    stakes = {"bonus": rng.choice([0, 0, 2, 50]), "max_payout": rng.choice([None, None, 4, 30])}
    dealer = card_names(rng.sample(range(52), 3))
    check_against_every_hand(mulligan.Rules(table_text(3), pays=pays, cards=3, dealer_stands_on=dealer, **stakes))


@pytest.mark.parametrize("count", [1, 2, 5, 20, 40])
def test_best_play_with_dead_cards_is_the_best_of_every_hand(count):
    rng = random.Random(count)
    rules, dead = mulligan.Rules(table_text(3), cards=3, bonus=1), rng.sample(range(52), count)
    check_against_every_hand(rules, dead)
    for row in rng.sample(mulligan.ev_table(rules, dead=dead).rows, 20):
        assert mulligan.advise(row.hand, dead=dead, rules=rules).actions == {
            "stand": row.stand,
            "mulligan": row.mulligan,
        }


def test_five_cards_with_dead_cards_play_the_best_of_every_hand():
    check_against_every_hand(
        mulligan.Rules(), others(cards_of("AKQJT72", "hs") + cards_of("AK743", "d") + cards_of("K72", "c"))
    )


@pytest.mark.slow
@pytest.mark.parametrize(
    "terms",
    [{}, {"pays": "100000/1000/10/3/1"}, {"table": table_text(5), "dealer_stands_on": "pair", "max_payout": 40}],
)
def test_best_play_of_five_cards_is_the_best_of_every_hand(terms):
    check_against_every_hand(mulligan.Rules(**terms))


def test_the_screen_leaves_few_hands_in_doubt():
    standing, doubtful = screen(mulligan.Rules())
    assert strength("AsKd7h6c3c") in doubtful
    assert len(doubtful) < 100
    assert min(standing) > strength("AsKd7h6c3c")
