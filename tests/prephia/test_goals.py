from fractions import Fraction

import pytest

from pokercalc import InputError, parse_cards, prephia
from pokercalc.prephia.goals import read_goal
from pokercalc.prephia.kernels._hands import class_of

from oracles import prephia_hands as oracle
from prephia.test_hands import HANDS


def score(goal, hole, up, **rules):
    aim = read_goal(goal, prephia.Rules(**rules))
    return aim.scores[class_of(parse_cards(hole)[0] // 4, parse_cards(up))] * aim.unit


@pytest.mark.parametrize(
    ("goal", "low", "meets"),
    [
        *((f"high:{name.replace(' ', '-')}", "ace-to-five", oracle.at_least(name)) for name in oracle.HIGHS),
        ("HIGH: Trips", "ace-to-five", oracle.at_least("three of a kind")),
        ("high:5-of-a-kind", "ace-to-five", oracle.at_least("five of a kind")),
        ("high:jacks or better", "ace-to-five", lambda *hand: oracle.best(*hand, "high") >= (1, (9,))),
        ("high:flush:A-K-9", "ace-to-five", lambda *hand: oracle.best(*hand, "high") >= (5, (12, 11, 7))),
        ("high:straight:6", "ace-to-five", lambda *hand: oracle.best(*hand, "high") >= (4, (4,))),
        ("low:10", "ace-to-five", oracle.low_of(10)),
        ("low:K", "ace-to-five", oracle.low_of(13)),
        ("low:86", "ace-to-five", lambda *hand: oracle.best(*hand, "ace-to-five") <= (0, (6, 4, 99))),
        ("low:6-4-3-2-A", "ace-to-five", lambda *hand: oracle.best(*hand, "ace-to-five") <= (0, (4, 2, 1, 0, -1))),
        ("low:7", "ace-to-six", oracle.low_of(7, "ace-to-six")),
        ("low:A", "deuce-to-seven", oracle.low_of(14, "deuce-to-seven")),
    ],
)
def test_a_target_is_that_hand_or_better(goal, low, meets):
    scores = read_goal(goal, prephia.Rules(low=low)).scores
    assert [scores[class_of(hole // 4, up)] for hole, up in HANDS] == [meets(hole, up) for hole, up in HANDS]


@pytest.mark.parametrize(
    "goal",
    ["high:flush,low:7", "high:flush or low:7", "high:flush | low:7", "high:flush low:7", ["high:flush", "low:7"]],
)
def test_either_of_two(goal):
    assert [score(goal, "Kc", up) for up in ("2h 9h Jh Qh", "2h 3d 5c 7s", "2h 3d 5c 8s")] == [1, 1, 0]


@pytest.mark.parametrize("goal", ["high:flush=2, low:7 = 0.5", {"high:flush": 2, "low:7": Fraction(1, 2)}])
def test_a_hand_scores_the_largest_weight_that_it_meets(goal):
    ups = ("2h 3h 5h 7h", "2h 3d 5c 7s", "2h 3d 5c 8s")
    assert [score(goal, "Kc", up) for up in ups] == [2, Fraction(1, 2), 0]


@pytest.mark.parametrize(
    ("goal", "cause"),
    [
        ("flush", "unknown goal"),
        ("", "unknown goal"),
        ([], "unknown goal"),
        (7, "unknown goal"),
        ("high:flosh", "the high hands are"),
        ("high:mini-royal", "the high hands are"),
        ("high:pair of 6s to 10s", "the high hands are"),
        ("high:straight:K-Q", "more ranks"),
        ("low:", "highest down"),
        ("low:5-7", "highest down"),
        ("low:77", "different ranks"),
        ("low:1", "different ranks"),
        ("low:4", "the best ace-to-five low is 5-4-3-2-A"),
        ("low:7,low:7", "twice"),
        ("low:7=1,high:flush", "every part"),
        ("low:7=-1", "0 or more"),
        ("low:7=much", "must be a number"),
        ("low:7=0", "all 0"),
        ("low:7=1,high:flush=0.000000001", "too fine"),
        (["low:7"] * 101, "up to 100"),
    ],
)
def test_a_bad_goal_is_refused(goal, cause):
    with pytest.raises(InputError, match=cause):
        read_goal(goal, prephia.Rules())
