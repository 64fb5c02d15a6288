"""The single call, against the naive oracle and against phevaluator."""

import random
import subprocess
import sys
from collections import Counter
from itertools import combinations, combinations_with_replacement

import phevaluator
import pytest

import pokercalc
from pokercalc import CardError, InputError, strength
from pokercalc.hands import category_of, hand_counts, pair_strengths

from oracles.ranking import classify, rank_key


@pytest.mark.parametrize(("size", "classes"), [(3, 741), (5, 7462)])
def test_every_hand_against_the_oracle(size, classes):
    # Hands with the same ranks and the same number of suits are alike to the oracle, so it ranks one of each.
    alike, counts = {}, Counter()
    for hand in combinations(range(52), size):
        value = strength(hand)
        kind = tuple([card >> 2 for card in hand]), len({card & 3 for card in hand})
        assert alike.setdefault(kind, (hand, value))[1] == value
        counts[value] += 1
    places = {key: place for place, key in enumerate(sorted({rank_key(hand) for hand, _ in alike.values()}), 1)}
    assert len(places) == classes
    for hand, value in alike.values():
        assert value == places[rank_key(hand)]
        assert category_of(value, size) == classify(hand)[0]
    assert hand_counts(size) == tuple(counts[value] for value in range(classes + 1))


@pytest.mark.parametrize("size", [5, 6, 7])
def test_every_table_entry_against_phevaluator(size):
    generator = random.Random(size)
    hands = [
        [4 * rank + place % 4 for place, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(13), size)
        if all(ranks[place] != ranks[place + 4] for place in range(size - 4))
    ]
    for suit in range(4):
        others = [card for card in range(52) if card % 4 != suit]
        for length in range(5, size + 1):
            for flush in combinations(range(suit, 52, 4), length):
                hands.append([*flush, *generator.sample(others, size - length)])
    for hand in hands:
        generator.shuffle(hand)
        assert strength(hand) == 7463 - phevaluator.evaluate_cards(*hand)


@pytest.mark.parametrize("count", [0, 1, 2, 4, 8, 52])
def test_other_numbers_of_cards_are_refused(count):
    with pytest.raises(CardError, match=f"3, 5, 6 or 7 cards, not {count}"):
        strength(list(range(count)))


def test_pair_bands():
    jacks_or_better = pair_strengths(9, 12)
    assert (jacks_or_better[0], jacks_or_better[-1]) == (strength("JsJd4c3c2c"), strength("AsAdKcQcJc"))
    assert pair_strengths(0, 0, 3) == range(strength("2s2d3c"), strength("2s2dAc") + 1)


@pytest.mark.parametrize(("value", "size"), [(0, 5), (7463, 7), (742, 3), (1, 4)])
def test_only_a_strength_has_a_category(value, size):
    with pytest.raises(InputError):
        category_of(value, size)


def test_only_three_and_five_cards_are_counted():
    with pytest.raises(CardError, match="3 or 5 cards"):
        hand_counts(7)


def test_one_hand_loads_nothing_heavy():
    script = "import sys, pokercalc; str(pokercalc.evaluate('AsKd7h')); print(*sys.modules)"
    loaded = subprocess.run([sys.executable, "-c", script], capture_output=True, text=True, check=True).stdout.split()
    assert "pokercalc.evaluator.hand" in loaded
    assert not {"numpy", "click", "dataclasses", "fractions", "pokercalc.report"} & set(loaded)


def test_lazy_names():
    assert set(pokercalc.__all__) <= set(dir(pokercalc))
    assert pokercalc.Category.PAIR == "pair"
    assert not hasattr(pokercalc, "holdem")
