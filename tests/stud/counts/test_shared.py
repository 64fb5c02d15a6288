"""Shared cards in lanes, against one analysis for each set of them."""

import random
from collections import Counter
from itertools import combinations

import pytest
from stud_games import others, random_game

from pokercalc import InputError, parse_cards, stud


def counted(analysis):
    return Counter({(one.hand, one.wager, one.net, one.sides): one.count for one in analysis.outcomes})


def check(rules, deck, shared, exposed=()):
    dead = others(deck, rules)
    each = (stud.analyze(rules, exposed=exposed, dead=[*dead, *seen]) for seen in combinations(deck, shared))
    assert counted(stud.analyze(rules, shared=shared, exposed=exposed, dead=dead)) == sum(map(counted, each), Counter())


@pytest.mark.parametrize("seed", [*range(12), *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(12, 150))])
def test_random_games_with_side_bets(seed):
    draw = random.Random(seed)
    drawn = random_game(draw, sizes=[5], wilds=False)
    while any(side.cards in ("community", "all+1") for side in drawn.rules.game.sides):
        drawn = random_game(draw, sizes=[5], wilds=False)
    # The whole deck has the most ranks and hands to merge.
    deck, shared = (range(52), 1) if seed % 4 == 0 else (draw.sample(range(28, 52), 12), 2)
    places = range(drawn.rules.game.hole + 1, 6)
    check(drawn.rules, deck, shared, draw.sample(places, draw.randint(0, len(places))))


def test_a_dead_card_leaves_some_ranks_alike():
    check(stud.Rules(), others([22], stud.Rules()), 1)


@pytest.mark.parametrize("royal", [500, 10**9 + 7, 10**12 + 39])
def test_pays_of_any_size_stay_exact(royal):
    pays = (
        f"{royal}/{royal - 2}/{royal - 4}/{royal - 6}/{royal - 8}/{royal - 10}/{royal - 12}/{royal - 14}/{royal - 16}"
    )
    rules = stud.Rules(pays=pays, max_payout=None)
    check(rules, parse_cards("As Ks Qs Js Ts 9s 2s Ah Kh Qh Ad Ac 3c 4d 5h 6h 7d 8c 9c 2d 3d 4h"), 1)


def test_samples_serve_a_game_that_cannot_be_counted():
    rules, dead = stud.Rules("wild-holdem-foldem"), range(6, 40)
    with pytest.raises(InputError, match="without wild cards"):
        stud.analyze(rules, shared=1, dead=dead)
    exact = sum(stud.analyze(rules, dead=[*dead, card]).ev for card in others(dead, rules)) / 18
    estimate = stud.estimate_shared(rules, shared=1, dead=dead, samples=50_000, seed=1).ev
    assert 0 < abs(estimate.value - exact) < 4 * estimate.error
