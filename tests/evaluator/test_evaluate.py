"""`evaluate`, and the `eval` and `bench` commands."""

import pickle
import random
from itertools import combinations, combinations_with_replacement

import pytest

from pokercalc import CardError, evaluate, parse_cards
from pokercalc.evaluator import bench

from helpers import command, output, refusal, result
from oracles.ranking import rank_key


@pytest.mark.parametrize(
    ("cards", "category", "best", "description"),
    [
        ("KhAd2c3s4h", "high card", "Ad Kh 4h 3s 2c", "ace high, with king, four, three and two"),
        ("3h 8s 8c 4d 10c", "pair", "8s 8c Tc 4d 3h", "pair of eights, with ten, four and three"),
        ("6c6d2c2dKhKs3c", "two pair", "Ks Kh 6d 6c 3c", "two pair, kings and sixes, with three kicker"),
        ("7c7d7hAs2c", "three of a kind", "7h 7d 7c As 2c", "three of a kind, sevens, with ace and two"),
        ("As2c3d4h5sKd", "straight", "5s 4h 3d 2c As", "straight, five high"),
        ("As2c3d4h5s6d", "straight", "6d 5s 4h 3d 2c", "straight, six high"),
        ("8d, 9s, 10s, js, QS, 2s, 4s", "flush", "Qs Js Ts 9s 4s", "flush, queen high, with jack, ten, nine and four"),
        ("5c5d5hKsKd", "full house", "5h 5d 5c Ks Kd", "full house, fives full of kings"),
        ("9c9d9h9s2c2dJh", "four of a kind", "9s 9h 9d 9c Jh", "four of a kind, nines, with jack kicker"),
        ("Ad 2d 3d 4d 5d", "straight flush", "5d 4d 3d 2d Ad", "straight flush, five high"),
        ("A♠ K♠ Q♠ J♠ 10♠", "royal flush", "As Ks Qs Js Ts", "royal flush"),
        ("QhAhKh", "mini-royal", "Ah Kh Qh", "mini-royal"),
        ("As2d3c", "straight", "3c 2d As", "straight, three high"),
        ("KsAs2s", "flush", "As Ks 2s", "flush, ace high, with king and two"),
        ("6s6d6c", "three of a kind", "6s 6d 6c", "three of a kind, sixes"),
    ],
)
def test_a_hand_in_the_library_and_the_command(cards, category, best, description):
    hand = evaluate(cards)
    assert (hand.category, hand.best, str(hand)) == (category, tuple(best.split()), description)
    shown = result(f"eval {cards}")
    assert (shown["category"], shown["best"], shown["strength"]) == (category, best.split(), hand.strength)
    assert description in output(f"eval '{cards}'")


def test_descriptions_tell_all_strengths_apart():
    plain = [
        [4 * rank + place % 4 for place, rank in enumerate(ranks)]
        for ranks in combinations_with_replacement(range(13), 5)
        if ranks[0] != ranks[4]
    ]
    hands = [evaluate(cards) for cards in [*plain, *combinations(range(0, 52, 4), 5)]]
    assert len({hand.description for hand in hands}) == len(set(hands)) == 7462


def test_the_best_five_and_comparisons_follow_the_oracle():
    generator = random.Random(3)
    for _ in range(1000):
        # A short deck makes ties and strong hands common.
        deals = [generator.sample([*range(20), *range(48, 52)], generator.choice([5, 6, 7])) for _ in range(2)]
        one, other = map(evaluate, deals)
        key, other_key = (max(map(rank_key, combinations(deal, 5))) for deal in deals)
        assert set(one.best) <= set(one.cards)
        assert rank_key(parse_cards(one.best)) == key
        assert (one < other, one == other, one >= other) == (key < other_key, key == other_key, key >= other_key)


def test_the_two_scales_do_not_mix():
    three, five = evaluate("5c3d2c"), evaluate("7c5d4h3s2c")
    assert three.strength == five.strength == 1
    assert three != five
    with pytest.raises(CardError, match="three-card"):
        max(three, five)


def test_a_hand_survives_pickling():
    assert pickle.loads(pickle.dumps(evaluate("AsKd7h"))).best == ("As", "Kd", "7h")


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("eval 'Qc Qc Qc Qc Qc'", "Qc"),
        ("eval AsKd", "not 2"),
        ("eval As Kd 1h", "1h"),
        ("eval", "CARDS"),
        ("bench --hands 0", "hands"),
        ("bench --hands 1e12", "hands"),
        ("bench --path sse", "portable"),
    ],
)
def test_refusals(line, cause):
    assert cause in refusal(line)


def test_bench_reports_each_kind_of_work():
    shown = result("bench --hands 1000 --path portable")
    assert shown["path"] == "portable"
    hands = {(row["work"], row["cards"]): row["hands"] for row in shown["rows"] if row["hands_per_second"] > 0}
    assert hands["one call, text", 5] == hands["random array", 6] == 1000
    assert hands["all hands in order", 7] == 133_784_560


@pytest.mark.parametrize(("rows", "work"), [(100, "random array"), (2_598_960, "all hands in order")])
def test_bench_notices_one_wrong_result(monkeypatch, rows, work):
    evaluate_many = bench.evaluate_many

    def faulty(hands, out=None, **options):
        strengths = evaluate_many(hands, out, **options)
        if out is not None and len(out) == rows:
            out[-1] = 0
        return strengths

    monkeypatch.setattr(bench, "evaluate_many", faulty)
    status, out, err = command("bench --hands 100")
    assert (status, out) == (1, "")
    assert work in err
