"""Random games, solved by the engine and by a card-by-card oracle, on decks cut down by dead cards."""

import random
from collections import Counter
from fractions import Fraction
from itertools import combinations

import pytest
from stud_games import others, random_game, seeds, small_deck, some_exposed

from pokercalc import parse_cards, stud
from pokercalc.games.game import action_name

from oracles import stud as oracle


def endings(analysis):
    chances = Counter()
    for outcome in analysis.outcomes:
        sides = [side.net for side in outcome.sides]
        chances[(outcome.net - sum(sides), *sides), outcome.wager] += Fraction(outcome.count, analysis.deals)
    return +chances


@pytest.mark.parametrize("seed", seeds(40, 400))
def test_advice_at_every_street(seed):
    draw = random.Random(seed)
    drawn = random_game(draw)
    rules = drawn.rules
    naive = drawn.oracle(some_exposed(draw, rules.game))
    deck = small_deck(draw, naive.dealt + (2 if naive.dealt - naive.hole < 4 else 1), drawn.wild_cards)
    deal, bets = tuple(draw.sample(deck, naive.dealt)), ()
    exposed = {place: deal[place - 1] for place in naive.exposed}
    while naive.decides(bets):
        advice = stud.advise(
            deal[: naive.seen(len(bets))], bets, dead=others(deck, rules), exposed=exposed, rules=rules
        )
        assert advice.actions == naive.advice(deck, deal, bets), drawn.text
        bets += (draw.choice(naive.streets[len(bets)]["bets"]),)


@pytest.mark.parametrize("seed", seeds(14, 150))
def test_every_wager_of_the_whole_game(seed):
    draw = random.Random(1000 + seed)
    drawn = random_game(draw)
    rules = drawn.rules
    naive = drawn.oracle(some_exposed(draw, rules.game))
    deck = small_deck(draw, 7, drawn.wild_cards, 4 if naive.dealt == 5 else 2)
    found = stud.analyze(rules, exposed=naive.exposed, dead=others(deck, rules))
    assert endings(found) == naive.whole(deck), drawn.text


@pytest.mark.parametrize("seed", seeds(3, 30))
def test_shared_cards(seed):
    draw = random.Random(2000 + seed)
    drawn = random_game(draw, sizes=[5], wilds=False, sides=False)
    rules, seen = drawn.rules, 1 + seed % 2
    naive, deck = drawn.oracle(some_exposed(draw, rules.game)), small_deck(draw, 7)
    found = stud.analyze(rules, shared=seen, exposed=naive.exposed, dead=others(deck, rules))
    assert endings(found) == naive.whole(deck, seen), drawn.text


@pytest.mark.parametrize(
    ("game", "kept"),
    [
        ("mississippi", "2s 3s 7s 8s 9s Ts Js Qs Ks As 2h 3h Qh Kh"),
        ("let-it-ride", "Ac Ad Ah As Kc Kd Kh Ks Qc Qd Qh Qs 5c 5d 5h 5s"),
    ],
)
def test_grouping_shared_cards_equals_naming_each_set(game, kept):
    deck, rules = parse_cards(kept), stud.Rules(game, ante=200, max_payout=50_000)
    sets = list(combinations(deck, 2))
    expected = sum((endings(stud.analyze(rules, dead=[*others(deck, rules), *seen])) for seen in sets), Counter())
    found = endings(stud.analyze(rules, shared=2, dead=others(deck, rules)))
    assert {ending: chance * len(sets) for ending, chance in found.items()} == expected


@pytest.mark.parametrize("seed", seeds(20, 150))
def test_a_round_settles_as_the_rules_say(seed):
    draw = random.Random(4000 + seed)
    drawn = random_game(draw)
    rules, naive = drawn.rules, drawn.oracle()
    deck = small_deck(draw, 8, drawn.wild_cards, 4 if naive.dealt == 5 else 1)
    for _ in range(20):
        deal = tuple(draw.sample(deck, naive.dealt))
        played = stud.Round(deal, rules)
        while not played.over:
            street = naive.streets[len(played.bets)]
            assert set(played.moves) - {"fold"} == set(map(action_name, street["bets"]))
            assert played.cards == deal[: naive.seen(len(played.bets))]
            played.play(draw.choice(played.moves))
        main, *sides = naive.wagers(deal, sum(played.bets), "fold" in played.played)
        paid = [line.net / rules.ante for line in played.view().lines]
        assert played.net == sum(paid) == main + sum(sides), drawn.text
        assert paid[len(paid) - len(sides) :] == sides


@pytest.mark.parametrize(
    ("hole", "jokers", "wild"),
    [(2, 0, "none"), (2, 2, "none"), (2, 1, "2"), (3, 0, "none"), pytest.param(3, 1, "2", marks=pytest.mark.slow)],
)
def test_a_side_bet_alone_counts_every_hand(hole, jokers, wild):
    pays = {2: '{ AA = 30, "AJs+" = 20, "KTo+" = 2, "any other pair" = 5 }', 3: "{ flush = 9, straight = 4, pair = 1 }"}
    text = stud.built_in_text("big-raise" if hole == 3 else "mississippi").partition("[side.")[0]
    text = text.replace("hole =", f"jokers = {jokers}\n" + ("" if wild == "none" else f'wild = "{wild}"\n') + "hole =")
    text += '"five of a kind" = 50\n' if jokers else ""
    text += f'[side.own]\ncards = "hole"\npays = {pays[hole]}\n'
    naive = oracle.Game(text, sides={"own": 1})
    hands = list(combinations(range(52 + jokers), hole))
    total = sum(naive.pay(naive.sides[0][0]["pays"], hand) for hand in hands)
    bet = stud.analyze_side("own", text)
    assert (bet.deals, bet.ev) == (len(hands), total / len(hands))
