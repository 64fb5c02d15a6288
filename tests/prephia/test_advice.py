import random
from concurrent.futures import ThreadPoolExecutor
from fractions import Fraction

import pytest

from pokercalc import InputError, parse_cards, prephia
from pokercalc.prephia.goals import read_goal
from pokercalc.prephia.kernels._hands import class_of

from helpers import output, refusal, result
from oracles import prephia_hands as hands
from oracles.prephia_play import Player

POT = read_goal(None, prephia.Rules())


def weighted(hole, up):
    return max(
        3 * hands.at_least("flush")(hole, up), hands.at_least("straight")(hole, up), 2 * hands.low_of(8)(hole, up)
    )


def for_the_pot(hole, up):
    """Thousands of different scores. They are checked apart, in test_reading."""
    return Fraction(POT.scores[class_of(hole // 4, list(up))], 10**6)


GOALS = {
    "high:flush": hands.at_least("flush"),
    "high:straight-flush": hands.at_least("straight flush"),
    "low:7": hands.low_of(7),
    "high:flush=3,high:straight=1,low:8=2": weighted,
    None: for_the_pot,
}
# Decks that are rich in flushes, in twin suits, and in trips.
STOCKS = [range(52), range(0, 52, 2), [*range(0, 20), *range(48, 52)], range(16), range(0, 32, 2)]


def check_advice(generator, goal, shown, size):
    stock = generator.choice([stock for stock in STOCKS if len(stock) >= size])
    hole, card, *rest = live = generator.sample(stock, size)
    up, deck, dead = frozenset(rest[:shown]), frozenset(rest[shown:]), set(range(52)) - set(live)
    player = Player(GOALS[goal])
    assert prephia.advise(hole, up, offer=card, dead=dead, goal=goal).actions == player.offer(hole, up, card, deck)
    assert prephia.advise(hole, up, drawn=card, dead=dead, goal=goal).actions == player.drawn(hole, up, card, deck)


@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("shown", "size", "times"), [(3, 52, 20), (3, 6, 10), (2, 14, 6), (1, 11, 2), (0, 9, 1)])
def test_advice_matches_playing_out_every_card(goal, shown, size, times):
    generator = random.Random(f"{goal} {shown} {size}")
    for _ in range(times):
        check_advice(generator, goal, shown, size)


@pytest.mark.slow
@pytest.mark.parametrize("goal", GOALS)
@pytest.mark.parametrize(("shown", "size"), [(2, 30), (1, 16), (0, 12)])
def test_advice_matches_on_larger_decks(goal, shown, size):
    check_advice(random.Random(f"{goal} {shown}"), goal, shown, size)


KNOWN = [
    ("high:full-house", hands.at_least("full house"), "7h", "Ks7d", "2c", "", 0.3085106382979, 0.3963922294172),
    ("low:7", hands.low_of(7), "Kh", "2s5d", "9c", "AhAd3c", 0, 0.2767441860465),
    ("high:flush", hands.at_least("flush"), "4c", "9h2hJh", "Qd", "Ah", 0, 0.2391304347826),
]


@pytest.mark.parametrize(("goal", "_score", "hole", "up", "offer", "dead", "keep", "reject"), KNOWN)
def test_known_values(goal, _score, hole, up, offer, dead, keep, reject):
    answer = result(f"prephia advise --goal {goal} --hole {hole} --up {up} --offer {offer} --dead '{dead}'")
    assert answer["actions"] == pytest.approx({"keep": keep, "reject": reject}, abs=1e-12)
    assert answer["best"] == "reject"


@pytest.mark.slow
@pytest.mark.parametrize(("_goal", "score", "hole", "up", "offer", "dead", "keep", "reject"), KNOWN)
def test_the_oracle_confirms_the_known_values(_goal, score, hole, up, offer, dead, keep, reject):
    deck = frozenset(range(52)) - set(parse_cards([hole, up, offer, dead]))
    worths = Player(score, 1.0).offer(*parse_cards(hole), frozenset(parse_cards(up)), *parse_cards(offer), deck)
    assert worths == pytest.approx({"keep": keep, "reject": reject}, abs=1e-12)


@pytest.mark.parametrize("goal", ["high:flush", None, {"high:flush": 10**8, "low:9": 10**8 - 1, "high:pair": 1}])
def test_a_first_round_worth_is_the_mean_of_the_next_rounds_on_a_full_deck(goal):
    """The two rounds are solved by different tables."""
    generator = random.Random(str(goal))
    hole, card, *rest = generator.sample(range(52), 52)
    dead, unseen = rest[:2], rest[2:]
    later = [prephia.advise(hole, card, offer=offer, dead=dead, goal=goal).ev for offer in unseen]
    assert prephia.advise(hole, offer=card, dead=dead, goal=goal).actions["keep"] == sum(later) / len(later)


def test_renaming_suits_changes_nothing_on_any_thread():
    generator = random.Random(2)
    cards = generator.sample(range(52), 7)

    def worths(suits):
        hole, offer, *dead = [card - card % 4 + suits[card % 4] for card in cards]
        return prephia.advise(hole, offer=offer, dead=dead).actions

    with ThreadPoolExecutor(4) as pool:
        first, *others = pool.map(worths, [generator.sample(range(4), 4) for _ in range(6)])
    assert others == [first] * 5


def test_ties_keep_and_turn_up_the_new_card():
    assert prephia.advise("7h", "7d 7s 7c", offer="2c", goal="high:pair").ties == ("keep", "reject")
    assert prephia.advise("7h", "Ks", drawn="7d", goal="low:7").ties == ("show-new", "show-hole")


def test_the_output_states_the_model():
    assert "against 2 opponents" in " ".join(
        output("prephia advise --hole 7h --up KsKd --offer 2c --players 3").split()
    )
    assert "2.000000" in output("prephia advise --hole 7h --up KsKd7d --offer 2c --goal high:flush=2")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("--hole 7h", "--offer"),
        ("--hole 7h --offer 2c --drawn 3c", "--drawn"),
        ("--hole 7h --offer 7h", "7h is in both"),
        ("--hole 7h --offer 2c --dead 3c --dead 3c", "3c is given twice"),
        ("--hole 7h --offer 2c3c", "one card"),
        ("--hole 7h --up 2d3d4d5d --offer 2c", "at most 3 up-cards"),
        ("--hole 7h --offer 2c --players 6", "from 2 to 5"),
        ("--hole 7h --offer 2c --players 3 --goal low:7", "--players"),
        ("--hole 7h --offer 2c --goal middle:7", "unknown goal"),
        ("--hole 7x --offer 2c", "not a card"),
    ],
)
def test_bad_input_is_refused(arguments, cause):
    assert cause in refusal(f"prephia advise {arguments}")


def test_the_library_refuses_bad_input():
    with pytest.raises(InputError, match="too many dead cards"):
        prephia.advise(0, offer=1, dead=range(8, 52))
    with pytest.raises(InputError, match="give one of"):
        prephia.advise("7h")
    with pytest.raises(InputError, match=r"prephia\.Rules"):
        prephia.advise("7h", offer="2c", rules=4)
    with pytest.raises(InputError, match="kind of low"):
        prephia.Rules(low="razz")
