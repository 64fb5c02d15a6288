"""The shipped solver against a card-by-card one, on decks cut down by dead cards."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations, permutations

import pytest

from pokercalc import mississippi, parse_cards
from pokercalc.cards import RANKS
from pokercalc.mississippi import shared, symmetry

from oracles import mississippi as oracle

EXPOSURES = [streets for size in range(4) for streets in combinations((3, 4, 5), size)]


def random_game(draw, **more):
    """The same odd rules for the solver and for the oracle."""
    pays = {
        hand: Fraction(draw.randint(1, 2 * pay), draw.choice([1, 2]))
        for hand, pay in oracle.STANDARD.items()
        if pay > 0
    }
    pays |= {hand: draw.choice([-1, 0, 50]) for hand in pays if draw.random() < 0.1}
    pairs = [draw.choice([-1, Fraction(-1, 2), 0, 1, Fraction(3, 2)]) for _ in RANKS]
    pairs = sorted(pairs) if draw.random() < 0.5 else pairs
    lines = [*pays.items(), *((f"pair of {rank}s", pay) for rank, pay in zip(RANKS, pairs, strict=True))]
    text = "\n".join(f"{hand}\t{Fraction(pay).numerator} to {Fraction(pay).denominator}" for hand, pay in lines)
    ante, cap, inside = draw.choice([5, 7, 25]), draw.choice([None, 60, 300, 2000]), draw.random() < 0.7
    bonus = more.pop("bonus", draw.choice([0, 5, 40]))
    rules = mississippi.Rules(text, bonus_table="standard", ante=ante, bonus=bonus, max_payout=cap, bonus_in_cap=inside)
    in_antes = cap and Fraction(cap, ante)
    return rules, oracle.Game(pays | {"high card": -1}, pairs, Fraction(bonus, ante), in_antes, inside, **more)


def small_deck(draw, size):
    """Close ranks and few suits, so that every kind of hand turns up."""
    low, suit = draw.randrange(-1, 9), draw.randrange(4)
    cards = [4 * (rank % 13) + other for rank in range(low, low + 5) for other in range(4)]
    suited = draw.sample([card for card in cards if card % 4 == suit], 4)
    pool = [card for card in {*cards, *range(suit, 52, 12)} if card not in suited]
    return suited + draw.sample(pool, size - 4)


def others(deck):
    return [card for card in range(52) if card not in deck]


def endings(analysis):
    counts = Counter()
    for outcome in analysis.outcomes:
        counts[outcome.net, outcome.wager] += outcome.count
    return counts


@pytest.mark.parametrize("seed", range(64))
def test_advice_at_every_street_with_every_exposure(seed):
    draw = random.Random(seed)
    rules, game = random_game(draw, exposed=EXPOSURES[seed % 8])
    deck = small_deck(draw, 10)
    cards = tuple(draw.sample(deck, 5))
    hole, board = cards[:2], cards[2:]
    exposed = {street: board[street - 3] for street in game.exposed}
    for made in range(3):
        bets = tuple(draw.randint(1, 3) for _ in range(made))
        known = [at for at in range(3) if at < made or at + 3 in exposed]
        boards = [one for one in permutations(set(deck) - set(hole), 3) if all(one[at] == board[at] for at in known)]
        expected = [Fraction(oracle.total(results)) / len(boards) for results in game.actions(hole, boards, bets)]
        advice = mississippi.advise(cards[: 2 + made], bets, dead=others(deck), exposed=exposed, rules=rules)
        assert list(advice.actions.values()) == expected


@pytest.mark.parametrize("seed", range(8))
def test_whole_game_with_every_exposure(seed):
    draw = random.Random(seed)
    rules, game = random_game(draw, exposed=EXPOSURES[seed])
    deck = small_deck(draw, 7)
    assert endings(mississippi.analyze(rules, exposed=game.exposed, dead=others(deck))) == game.whole(deck)


@pytest.mark.parametrize(("seed", "seen", "exposed"), [(0, 1, ()), (1, 2, ()), (2, 2, (5,))])
def test_shared_cards(seed, seen, exposed):
    draw = random.Random(seed)
    rules, game = random_game(draw, bonus=0, exposed=exposed)
    deck = small_deck(draw, 7)
    assert endings(mississippi.analyze(rules, shared=seen, exposed=exposed, dead=others(deck))) == game.whole(
        deck, seen
    )


@pytest.mark.parametrize(
    "kept", ["2s 3s 7s 8s 9s Ts Js Qs Ks As 2h 3h Qh Kh", "Ac Ad Ah As Kc Kd Kh Ks Qc Qd Qh Qs 5c 5d 5h 5s"]
)
def test_grouping_shared_cards_equals_naming_each_set(kept, monkeypatch):
    monkeypatch.setattr(shared, "_SOLVES_IN_A_CHUNK", 20)
    deck, rules = parse_cards(kept), mississippi.Rules(ante=200)
    expected = Counter()
    for seen in combinations(deck, 3):
        expected += endings(mississippi.analyze(rules, dead=[*others(deck), *seen]))
    assert endings(mississippi.analyze(rules, shared=3, dead=others(deck))) == expected


@pytest.mark.parametrize("seed", range(24))
def test_merging_like_starting_hands_changes_nothing(seed, monkeypatch):
    rules, _ = random_game(random.Random(seed), bonus=0)
    seen = {"exposed": EXPOSURES[seed % 8], "shared": seed % 2}
    merged = mississippi.analyze(rules, **seen).outcomes
    monkeypatch.setattr(symmetry, "_merged_holes", lambda rows: symmetry.hole_classes())
    assert merged == mississippi.analyze(rules, **seen).outcomes


@pytest.mark.parametrize("seed", range(10))
def test_a_round_settles_as_the_rules_say(seed):
    draw = random.Random(seed)
    rules, game = random_game(draw)
    for _ in range(200):
        cards = tuple(draw.sample(small_deck(draw, 7), 5))
        bets = [draw.randint(1, 3) for _ in range(draw.randint(0, 3))]
        played = mississippi.Round(cards, rules)
        if bets:
            for bet in bets:
                played.play(f"{bet}x")
        if len(bets) < 3:
            played.play("fold")
        assert played.net == game.net(cards[:2], cards[2:], 1 + sum(bets), len(bets) < 3)


def test_a_fixed_strategy_is_worth_the_average_of_all_hands():
    counts = {500: 4, 100: 36, 40: 624, 10: 3744, 6: 5108, 4: 10200, 3: 54912, 2: 123552, 1: 337920, -1: 1640460}
    analysis = mississippi.analyze(strategy=lambda cards, bets: len(cards) - 1)
    assert analysis.ev == Fraction(7 * sum(pay * count for pay, count in counts.items()), 2598960)
    assert analysis.ev + analysis.strategy_cost == mississippi.analyze().ev
