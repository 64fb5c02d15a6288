import random
from collections import Counter
from fractions import Fraction
from itertools import permutations, product
from math import prod

import numpy as np
import pytest

from pokercalc import InputError, parse_cards, prephia
from pokercalc.cards import RANKS
from pokercalc.prephia.kernels.showdown.programme import Programme

from helpers import output, refusal, result
from oracles import prephia_hands
from oracles.prephia_play import expected_share, pot_share

SIDES = ("high", "low")


def deal_table(generator, opponents, unseen):
    """Few ranks make for ties and close contests."""
    size = 5 + 4 * opponents + unseen
    hole, *cards = live = generator.sample(range(min(52, 4 * (size // 4 + 2))), size)
    up, *ups = [cards[4 * at : 4 * at + 4] for at in range(1 + opponents)]
    return hole, up, ups, cards[4 + 4 * opponents :], sorted(set(range(52)) - set(live))


@pytest.mark.parametrize(("opponents", "unseen"), [(1, 43), (2, 16), (3, 9), (4, 7)])
@pytest.mark.parametrize("low", prephia_hands.LOWS)
def test_shares_and_declarations_match_dealing_every_hole_card(opponents, unseen, low):
    generator = random.Random(f"{opponents} {low}")
    for weighted in False, True:
        hole, up, ups, rest, dead = deal_table(generator, opponents, unseen)
        weights = [[generator.choice([0, 1, 2, 7]) if weighted else 1 for _ in RANKS] for _ in ups]
        given = {"weights": [dict(zip(RANKS, row, strict=True)) for row in weights], "rules": prephia.Rules(low=low)}
        found = prephia.showdown(hole, up, ups, dead=dead, others="better-side", **given)
        all_low = prephia.showdown(hole, up, ups, dead=dead, others="low", **given)
        for side in SIDES:
            for worth, declares in [
                (found.share[side], lambda *_, side=side: side),
                (all_low.actions[side], lambda *_: "low"),
                (found.actions[side], lambda at, card, highs=found.mixes[1:]: SIDES[not highs[at][card // 4]]),
            ]:
                assert worth == expected_share((hole, up), side, ups, rest, declares, weights, low)


def test_the_model_declares_the_side_with_the_larger_product_of_chances():
    generator = random.Random(8)
    for _ in range(4):
        hole, up, ups, rest, dead = deal_table(generator, 2, 14)
        found = prephia.showdown(hole, up, ups, dead=dead, weights=["*=1"] * 2)
        for card in rest:
            unseen = [other for other in (hole, *rest) if other != card]
            chances = {
                side: [
                    expected_share((card, ups[0]), side, [rival], unseen, lambda *_, s=side: s)
                    for rival in (up, ups[1])
                ]
                for side in SIDES
            }
            better = max(SIDES, key=lambda side, chances=chances: (prod(chances[side]), sum(chances[side])))
            assert found.mixes[1][card // 4] == (better == "high")


def check_equilibrium(generator, weights):
    """No player, with any hole card, gains by declaring otherwise. Returns whether anyone mixes."""
    hole, up, (theirs,), rest, dead = deal_table(generator, 1, generator.choice([10, 20]))
    found = prephia.showdown(hole, up, [theirs], dead=dead, weights=dict(zip(RANKS, weights, strict=True)))
    mine, yours = found.equilibrium.mine, found.equilibrium.theirs
    unseen = [hole, *rest]
    my_worth = {card: dict.fromkeys(SIDES, 0) for card in unseen}
    your_worth = {card: dict.fromkeys(SIDES, 0) for card in unseen}
    for me, you in permutations(unseen, 2):
        for my_side, i_do in zip(SIDES, (mine[me // 4], 1 - mine[me // 4]), strict=True):
            for your_side, you_do in zip(SIDES, (yours[you // 4], 1 - yours[you // 4]), strict=True):
                share = pot_share([(me, up), (you, theirs)], [my_side, your_side])
                my_worth[me][my_side] += weights[you // 4] * you_do * share
                your_worth[you][your_side] += weights[you // 4] * i_do * (1 - share)
    for worths, strategy in (my_worth, mine), (your_worth, yours):
        for card, worth in worths.items():
            high = strategy[card // 4]
            assert high * worth["high"] + (1 - high) * worth["low"] == max(worth.values())
    deals = sum(weights[you // 4] for _, you in permutations(unseen, 2))
    assert found.equilibrium.value == Fraction(sum(max(worth.values()) for worth in my_worth.values())) / deals
    assert found.equilibrium.exploitability == 0 <= found.equilibrium.model_exploitability
    assert found.actions == {side: my_worth[hole][side] / sum(weights[card // 4] for card in rest) for side in SIDES}
    return any(0 < chance < 1 for chance in mine + yours)


@pytest.mark.parametrize("most_weight", [1, 9, 10**6])
def test_the_equilibrium_is_exact(most_weight):
    generator = random.Random(most_weight)
    mixes = [check_equilibrium(generator, [generator.randint(1, most_weight) for _ in RANKS]) for _ in range(12)]
    assert set(mixes) == {False, True}


def dealt_worths(found, unseen):
    """Over every deal and every way to declare: what each player wins on each side, with each hole card."""
    worths, deals = Counter(), 0
    for holes in permutations(unseen, len(found.players)):
        weight = prod(player.weights[hole // 4] for player, hole in zip(found.players, holes, strict=True))
        hands = [(hole, player.up) for hole, player in zip(holes, found.players, strict=True)]
        highs = [mix[hole // 4] for mix, hole in zip(found.mixes, holes, strict=True)]
        deals += weight
        for at, sides in product(range(len(holes)), product(SIDES, repeat=len(holes))):
            chances = [high if side == "high" else 1 - high for high, side in zip(highs, sides, strict=True)]
            if others := prod(chances[:at] + chances[at + 1 :]):
                share = pot_share(hands[at:] + hands[:at], sides[at:] + sides[:at])
                worths[at, holes[at], sides[at]] += weight * others * share
    return worths, deals


def test_three_players_mixes_are_priced_exactly():
    generator, mixed = random.Random(3), False
    for _ in range(6):
        hole, up, ups, rest, dead = deal_table(generator, 2, 6)
        found, unseen = prephia.showdown(hole, up, ups, dead=dead), [hole, *rest]
        worths, deals = dealt_worths(found, unseen)
        best = sum(max(worths[at, card, side] for side in SIDES) for at in range(3) for card in unseen)
        assert found.exploitability == best / deals - 1
        own = found.players[0].weights[hole // 4] * found.prospects.deals
        assert found.actions == {side: worths[0, hole, side] / own for side in SIDES}
        mixed |= any(0 < high < 1 for mix in found.mixes for high in mix)
    assert mixed


def test_the_search_comes_near_an_equilibrium_at_full_tables():
    generator, gains = random.Random(4), []
    for opponents in [2, 3, 4] * 4:
        hole, up, ups, _, dead = deal_table(generator, opponents, 47 - 4 * opponents)
        gains.append(prephia.showdown(hole, up, ups, dead=dead).exploitability)
    assert sum(gains) / len(gains) < 0.005


def test_up_cards_that_win_both_ways_take_three_quarters():
    found = prephia.showdown("7h", "As 2s 3s 4s", "Kc Qd 9h 8c", weights="*=1")
    assert (found.share, found.ev) == ({"high": 1, "low": 1}, Fraction(3, 4))


@pytest.mark.parametrize(
    ("hole", "up", "ups", "high", "low"),
    [
        ("7h", "Ks7dKc2c", ["As2d4h6c", "9s9dJhQh"], Fraction(37, 39), 0),
        ("Qc", "2h3d6s8c", ["Ah4d7c9s"], 0, Fraction(40, 43)),
    ],
)
def test_known_shares(hole, up, ups, high, low):
    opponents = " ".join(f"--opponent {cards} --weights *=1" for cards in ups)
    shares = result(f"prephia showdown --hole {hole} --up {up} {opponents}")["share"]
    unseen, hand = set(range(52)) - set(parse_cards([hole, up, *ups])), (*parse_cards(hole), parse_cards(up))
    dealt = {
        side: expected_share(hand, side, list(map(parse_cards, ups)), unseen, lambda *_, s=side: s) for side in SIDES
    }
    assert shares == dealt == {"high": high, "low": low}


TABLE = "prephia showdown --hole Qc --up 2h3d6s8c --opponent Ah4d7c9s"


def test_weights_as_typed():
    assert result(f"{TABLE} --weights '9 = 5, *=1'")["share"]["low"] == Fraction(40, 55)
    assert result(f"{TABLE} --weights 9,10")["share"]["low"] == Fraction(4, 7)
    assert "weighted T=1, 9=1" in output(f"{TABLE} --weights 9,10")


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--opponent KsKdKhKc --opponent JsJdJhJc --opponent TsTdThTc --opponent 5s5d5h5c", "2 to 5 players"),
        ("--opponent KsKdKh", "opponent 2 must be 4 cards"),
        ("--opponent KsKdKhAh", "Ah is in both"),
        ("--opponent KsKdKhKc --weights A=1", "each opponent"),
        ("--weights Z=1", "not a rank"),
        ("--weights A=1,a=2", "twice"),
        ("--weights A=0", "all 0"),
        ("--weights A --dead AcAdAs", "no way"),
    ],
)
def test_bad_input_is_refused(more, cause):
    assert cause in refusal(f"{TABLE} {more}")


def test_the_library_refuses_bad_input():
    for arguments, cause in [
        ({"opponents": []}, "not 0"),
        ({"opponents": 3}, "must be a list"),
        ({"opponents": [range(5, 9)], "weights": [3]}, "must be text"),
        ({"opponents": [range(5, 9)], "dead": range(9, 52)}, "too many dead"),
        ({"opponents": [range(5, 9)], "others": "wisely"}, "unknown model"),
    ]:
        with pytest.raises(InputError, match=cause):
            prephia.showdown(0, range(1, 5), **arguments)


def test_shares_are_attributes_as_well_as_items():
    share = prephia.showdown("Qc", "2h3d6s8c", "Ah4d7c9s", weights="*=1").share
    assert (share.high, share.low) == (share["high"], share["low"]) == (0, Fraction(40, 43))


def test_a_programme_without_a_solution_is_not_passed_off_as_solved():
    one = np.ones(1)
    with pytest.raises(InputError, match="Infeasible"):
        Programme(np.ones((1, 1)), [0], [1]).solve(one, 2 * one, 3 * one)
