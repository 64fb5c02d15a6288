"""The variance of a whole table, and how often the largest payout comes to it."""

import random
from fractions import Fraction
from itertools import combinations, permutations
from unittest import mock

import pytest
from stud_games import others, random_game, small_deck

from pokercalc import InputError, parse_cards, stud
from pokercalc.core.distribution import Estimate
from pokercalc.stud.counts import seats as seating, winners

from oracles import stud as oracle


def naive_tables(naive, deck, seats):
    """Deal every seat its cards, and play each by the oracle's advice. Gives each seat's results in each deal."""
    known, advised = {}, {}

    def results(deal):
        if deal not in known:
            bets, folded = (), False
            while naive.decides(bets) and not folded:
                spot = deal[: naive.seen(len(bets))], tuple(deal[place - 1] for place in naive.exposed), bets
                evs = advised[spot] = advised.get(spot) or naive.advice(deck, deal, bets)
                action = max(reversed(evs), key=evs.get)
                folded = action == "fold"
                bets += () if folded else (0 if action == "check" else int(action[:-1]),)
            main, sides = naive.parts(deal, sum(bets), folded)
            known[deal] = main + sides
        return known[deal]

    def tables(left, count):
        for hand in combinations(left, naive.hole):
            rest = [card for card in left if card not in hand]
            yield from ([hand, *more] for more in (tables(rest, count - 1) if count > 1 else [[]]))

    return [
        [results((*hand, *community)) for hand in hands]
        for community in permutations(deck, naive.dealt - naive.hole)
        for hands in tables([card for card in deck if card not in community], seats)
    ]


def variance_of(tables):
    sums = [sum(map(sum, table)) for table in tables]
    return sum(total**2 for total in sums) / len(sums) - (sum(sums) / len(sums)) ** 2


def largest_payouts(tables):
    """The chance that any seat has the largest payout, and the most seats that have it at once."""
    paid = [[sum(max(result, 0) for result in seat) for seat in table] for table in tables]
    largest = max(map(max, paid))
    seats = [table.count(largest) for table in paid]
    return Fraction(sum(map(bool, seats)), len(seats)), max(seats)


def seated_game(seed):
    """A game that two seats can play with seven or eight cards."""
    draw = random.Random(seed)
    while True:
        drawn = random_game(draw, sizes=[5])
        naive = drawn.oracle([5][: seed % 2])
        if naive.dealt == 5 and naive.hole == 2 + (seed % 3 == 2):
            return drawn, naive, small_deck(draw, 5 + naive.hole, drawn.wild_cards)


@pytest.mark.parametrize("seed", [1, *(pytest.param(seed, marks=pytest.mark.slow) for seed in range(2, 20))])
def test_the_figures_of_two_seats(seed):
    drawn, naive, deck = seated_game(seed)
    found = stud.analyze(drawn.rules, exposed=naive.exposed, dead=others(deck, drawn.rules))
    tables = naive_tables(naive, deck, 2)
    with mock.patch.object(winners, "MOST_HANDS_MATCHED", 20):
        assert found.table_figures(2) == (variance_of(tables), *largest_payouts(tables)), drawn.text


def test_six_seats_of_mississippi_stud():
    assert stud.analyze().table_variance(6) == Fraction(673406867104609727, 950744156407500)


@pytest.mark.parametrize("game", ["mississippi", "big-raise", "double-down", "wild-holdem-foldem", "raise-it-up"])
def test_like_suits_are_merged_without_loss(game, monkeypatch):
    rules = stud.Rules(game, ante=7, max_payout=300)
    deck = parse_cards("2c 2d 2h Tc Td Th Ts Jc Jd Jh Js Ac Ad Ah As 2s")
    found = stud.analyze(rules, dead=others(deck, rules))
    merged = found.table_variance(3)
    monkeypatch.setattr(seating._Table, "_next_cards", lambda _, cards: [(one, 1) for one in deck if one not in cards])
    assert found.table_variance(3) == merged


def test_results_of_many_digits_stay_exact():
    text = stud.built_in_text("big-raise")
    deck = parse_cards("As Ks Qs Js Ts Ah Kh 9s")
    pays = "999999999989/99999999977/40/8/6/4/3/2/1"
    for old, new in zip(["= 500", "= 100"], pays.split("/"), strict=False):
        text = text.replace(old + "\n", f"= {new}\n", 1)
    found = stud.analyze(stud.Rules(text), dead=others(deck, stud.Rules(text)))
    assert found.variance > 2**64
    assert found.table_variance(2) == variance_of(naive_tables(oracle.Game(text), deck, 2))


def test_too_many_boards_are_sampled(monkeypatch):
    found = stud.analyze(dead=range(28))
    exact = found.table_variance(5)
    monkeypatch.setattr(seating, "MOST_COMMUNITIES", 300)
    sampled = found.table_variance(5)
    assert isinstance(sampled, Estimate)
    assert 0 < abs(sampled.value - exact) < 4 * sampled.error


@pytest.mark.slow
def test_three_seats_with_a_payout_that_often_comes(monkeypatch):
    text = stud.built_in_text("mississippi").replace("max_payout = 50000", "max_payout = 100")
    deck = parse_cards("As Ah Ad Ks Kh 9s 9c 4d 3s")
    found = stud.analyze(stud.Rules(text), dead=others(deck, stud.Rules(text)))
    chance, most = largest_payouts(naive_tables(oracle.Game(text), deck, 3))
    monkeypatch.setattr(winners, "MOST_HANDS_MATCHED", 15)
    assert found.table_figures(3)[1:] == (chance, most)
    monkeypatch.setattr(winners, "MOST_HANDS_MATCHED", 0)
    for most_communities in 10**6, 100:
        monkeypatch.setattr(seating, "MOST_COMMUNITIES", most_communities)
        dealt = found.table_figures(3).payout_chance
        assert 0 < abs(dealt.value - chance) < 4 * dealt.error < chance / 4


def test_seats_that_the_deck_cannot_serve():
    with pytest.raises(InputError, match="cards for 2 seats"):
        stud.analyze(dead=range(44)).table_variance(3)
