"""Advice for arrays of hands, and dealt rounds: both walk the whole tree card by card."""

import pickle
import random
from concurrent.futures import Executor, Future

import numpy as np
import pytest
from stud_games import others, random_game, small_deck

from pokercalc import InputError, stud
from pokercalc.stud.family import FAMILY

GAMES = [stud.Rules(name) for name in stud.built_in_games()]
GAMES += [stud.Rules(ante=300, bonus=100), stud.Rules("let-it-ride", sides={"six-card": 5, "bonus": 5})]


def deals(rules, count, size):
    decks = np.tile(np.array(rules.game.deck), (count, 1))
    return np.random.default_rng(size).permuted(decks, axis=1)[:, :size]


def some_bets(draw, game, street):
    while True:
        bets = [draw.choice(earlier.bets) for earlier in game.streets[:street]]
        if game.decides_after(bets):
            return bets


@pytest.mark.parametrize("rules", GAMES, ids=range(len(GAMES)))
def test_each_row_gets_the_advice_of_one_call(rules):
    draw = random.Random(1)
    for street, size in enumerate(rules.game.seen):
        hands = deals(rules, 150, size)
        each = [some_bets(draw, rules.game, street) for _ in hands]
        for given, bets in (None, [None] * 150), (each[0], [each[0]] * 150), (np.array(each, int), each):
            found = stud.advise_many(hands, given, rules=rules)
            expected = [stud.advise(hand.tolist(), own, rules=rules) for hand, own in zip(hands, bets, strict=True)]
            assert found.best.tolist() == [advice.best for advice in expected]
            for action, evs in found.evs.items():
                assert evs.tolist() == [float(advice.actions[action]) for advice in expected]


def test_long_arrays_of_any_layout_agree():
    hands = np.tile(deals(stud.Rules(), 1000, 4), (300, 1))
    expected = np.tile(stud.advise_many(hands[:1000].tolist()).choices, 300)
    for array in hands, np.asfortranarray(hands), hands.astype(np.int8), hands.astype(">u2"):
        assert (stud.advise_many(array).choices == expected).all()
    assert stud.advise_many(hands[:0]).best.shape == stud.advise_many(hands[:0]).evs["fold"].shape == (0,)


@pytest.mark.parametrize(
    ("row", "message"),
    [([1, 2, 1], "2d is there twice"), ([1, 2, 52], "52 is not"), ([1, 2, 259], "259 is not"), ([-253, 2, 1], "-253")],
)
def test_a_bad_row_is_named(row, message):
    hands = np.tile([5, 6, 7], (300_000, 1))
    hands[280_000] = hands[299_999] = row
    with pytest.raises(InputError, match=f"row 280000: {message}"):
        stud.advise_many(hands)


@pytest.mark.parametrize(
    ("cards", "bets", "game", "message"),
    [
        (np.array([1, 2, 3]), None, "mississippi", "two-dimensional"),
        (np.array([[1.0, 2.0]]), None, "mississippi", "whole numbers"),
        ([[1, 2], [3]], None, "mississippi", "row 1: it has 1 cards, and the first has 2"),
        ("AsKd", None, "mississippi", "advise.. takes one hand"),
        ([[1, 2, 3, 4, 5]], None, "mississippi", "2, 3 or 4 cards"),
        ([[1, 2, 3]], [1, 1], "mississippi", "one bet, not 2"),
        ([[1, 2, 3]], 1, "mississippi", "a sequence"),
        ([[1, 2, 3]], np.array(1), "mississippi", "a sequence"),
        ([[1, 2, 3]] * 2, [[1]], "mississippi", "2 rows of 1"),
        ([[1, 2, 3]] * 2, [[1], [4]], "mississippi", "row 1: a bet on 3rd street"),
        ([[1, 2, 3]] * 2, [[1], [0]], "mississippi", "row 1: a bet on 3rd street"),
        ([[1, 2, 3, 4, 5]] * 2, [[0, 0], [3, 2]], "raise-it-up", "row 1: there is no decision"),
    ],
)
def test_bad_input(cards, bets, game, message):
    with pytest.raises(InputError, match=message):
        stud.advise_many(cards, bets, rules=stud.Rules(game))


@pytest.mark.parametrize("rules", GAMES, ids=range(len(GAMES)))
def test_deals_with_one_number_settle_alike(rules):
    cards = deals(rules, 400, rules.game.size + any(side.name == "six-card" for side in rules.sides))
    hindsight, cards, settled = FAMILY.hindsight(rules), cards.astype(np.uint8), {}
    for deal, number, favour in zip(cards.tolist(), hindsight.endings(cards), hindsight.favour(cards), strict=True):
        played = stud.Round(deal, rules)
        while not played.over:
            played.play(next(move for move in played.moves if move != "fold"))
        assert settled.setdefault(number, played.outcome) == played.outcome
        assert favour == np.sign(played.outcome.pay)


@pytest.mark.parametrize("seed", range(20))
def test_dealt_rounds_meet_each_result_as_often_as_they_should(seed):
    draw = random.Random(seed)
    drawn = random_game(draw)
    deck = {card - card % 4 + suit for card in small_deck(draw, 9) for suit in range(4)} | set(drawn.wild_cards)
    seen = {"dead": others(deck, drawn.rules), "exposed": [drawn.rules.game.size][: seed % 2]}
    dealt = stud.simulate(drawn.rules, rounds=200_000, seed=seed, **seen)
    exact = dealt.exact.distribution
    for result, count in exact.counts.items():
        expected = 200_000 * count / exact.total
        assert abs(dealt.results.counts.get(result, 0) - expected) <= 5 * expected**0.5 + 4, drawn.text


class Elsewhere(Executor):
    """Like a pool of processes, it gets its work pickled."""

    def submit(self, work, *arguments):
        future = Future()
        future.set_result(pickle.loads(pickle.dumps(work))(*pickle.loads(pickle.dumps(arguments))))
        return future


@pytest.mark.parametrize("strategy", [None, "chart"])
def test_another_process_deals_the_same_rounds(strategy):
    options = {"rounds": 5000, "seed": 3, "strategy": strategy}
    assert stud.simulate(executor=Elsewhere(), **options).results == stud.simulate(**options).results
