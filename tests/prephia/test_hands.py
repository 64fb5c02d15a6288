import random
from collections import Counter
from itertools import combinations, combinations_with_replacement

import pytest

import pokercalc
from pokercalc import CardError, prephia
from pokercalc.cards import RANKS, card_name
from pokercalc.prephia.kernels._hands import class_of, deal_counts
from pokercalc.prephia.kernels.ranking import ranking

from helpers import output, refusal, result
from oracles import prephia_hands as oracle


def one_hand_of_every_class():
    for wilds in range(4):
        for ranks in combinations_with_replacement(range(13), 4 - wilds):
            hole = 4 * min(set(range(13)) - set(ranks))
            wild_cards = [hole + 1 + at for at in range(wilds)]
            yield hole, [4 * rank + at for at, rank in enumerate(ranks)] + wild_cards
            if len(set(ranks)) == len(ranks) > 1:
                yield hole, [4 * rank + 2 for rank in ranks] + wild_cards


HANDS = list(one_hand_of_every_class())


def test_the_sample_holds_every_class_that_can_be_dealt():
    assert {class_of(hole // 4, up) for hole, up in HANDS} == {at for at, count in enumerate(deal_counts()) if count}


@pytest.mark.parametrize("side", ["high", *oracle.LOWS])
def test_every_class_ranks_as_the_best_substitution_does(side):
    rules = prephia.Rules(low="ace-to-five" if side == "high" else side)
    strengths = {}
    for hole, up in HANDS:
        value = prephia.evaluate(hole, up, rules=rules)
        hand, key = value.high if side == "high" else value.low, oracle.best(hole, up, side)
        assert hand.category == (oracle.high_name(hole, up) if side == "high" else oracle.low_name(hole, up, side))
        assert list(dict.fromkeys(hand.ranks.split("-"))) == [RANKS[rank] for rank in key[1]]
        assert strengths.setdefault(key, hand.strength) == hand.strength
    worst_first = [strengths[key] for key in sorted(strengths, reverse=side != "high")]
    assert worst_first == sorted(set(worst_first))


def test_the_wild_cards_stand_for_the_hand_that_is_claimed():
    for hole, up in HANDS:
        value = prephia.evaluate(hole, up)
        naturals = [card_name(card) for card in up if card // 4 != hole // 4]
        for hand in value.high, value.low:
            assert set(hand.wilds) == set(map(card_name, [hole, *up])) - set(naturals)
            assert sorted(card[0] for card in [*naturals, *hand.wilds.values()]) == sorted(hand.ranks.split("-"))
        if "flush" in value.high.category:
            assert pokercalc.strength([*naturals, *value.high.wilds.values()]) == value.high.strength


def test_any_order_and_suits_find_the_class():
    generator, order = random.Random(5), ranking(prephia.Side.HIGH, prephia.Low.ACE_TO_FIVE)
    for _ in range(3000):
        hole, *up = generator.sample(generator.choice([range(52), range(0, 52, 2), range(24, 48)]), 5)
        assert order.category(class_of(hole // 4, up)) == oracle.high_name(hole, up)


@pytest.mark.slow
def test_deal_counts_match_dealing_every_hand():
    dealt = Counter()
    for up in combinations(range(52), 4):
        for rank in range(13):
            dealt[class_of(rank, up)] += 4 - sum(card // 4 == rank for card in up)
    assert [dealt[at] for at in range(len(deal_counts()))] == deal_counts()


@pytest.mark.parametrize(
    ("hole", "up", "low", "high_hand", "low_hand"),
    [
        ("7h", "7d 7s Kc Kd", "ace-to-five", "five of a kind, K-K-K-K-K", "pair, K-K-3-2-A"),
        ("2c", "Ah 9h 7h 4h", "ace-to-five", "flush, A-K-9-7-4", "9-low, 9-7-4-2-A"),
        ("Kc", "Ah 2h 3d 4h", "ace-to-five", "straight, 5-4-3-2-A", "5-low, 5-4-3-2-A"),
        ("Kc", "Ah 2h 3d 4h", "ace-to-six", "straight, 5-4-3-2-A", "6-low, 6-4-3-2-A"),
        ("Kc", "Ah 2h 3d 4h", "deuce-to-seven", "straight, 5-4-3-2-A", "A-low, A-5-4-3-2"),
        ("Kc", "2h 3h 4h 5h", "deuce-to-seven", "straight flush, 6-5-4-3-2", "7-low, 7-5-4-3-2"),
    ],
)
def test_hands_that_the_rules_single_out(hole, up, low, high_hand, low_hand):
    value = prephia.evaluate(hole, up, rules=prephia.Rules(low=low))
    assert (str(value.high), str(value.low)) == (high_hand, low_hand)


def test_the_hand_command():
    assert "7h as 2s, 7d as 5s" in output("prephia hand --hole 7h --up As7d4s3s")
    assert result("prephia hand --hole 7h --up 7d7s7c2c")["hands"][0]["strength"] == 7463
    assert "4 cards, not 3" in refusal("prephia hand --hole 7h --up As7d4s")
    with pytest.raises(CardError, match="one card, not 2"):
        prephia.evaluate("7h 8h", "As Ks Qs Js")
