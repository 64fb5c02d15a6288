"""The pot model, and reading hole cards by it."""

import random
import runpy
from array import array
from collections import Counter
from fractions import Fraction
from pathlib import Path

import pytest

from pokercalc import InputError, parse_cards, prephia
from pokercalc.cards import RANKS
from pokercalc.prephia import Low, Side
from pokercalc.prephia.declaration import advise_side
from pokercalc.prephia.kernels._hands import class_of
from pokercalc.prephia.kernels.pot import model
from pokercalc.prephia.kernels.pot._habits import Habits
from pokercalc.prephia.kernels.ranking import ranking
from pokercalc.prephia.opponents import read_sight
from pokercalc.prephia.rules import Draw, Trail

from helpers import output, refusal, result
from oracles.prephia_reading import Drawer

SCRIPT = Path(__file__).parents[2] / "scripts" / "fit_prephia.py"
DOUBTS = [30.0, 50.0, 80.0, 130.0]


def cards_of(ranks):
    return tuple(4 * rank + at for at, rank in enumerate(ranks))


@pytest.fixture(scope="module")
def players():
    """The kernel and the oracle, playing for scores that are random but blind to suits."""
    generator = random.Random(1)
    scores = array("q", [score for _ in range(2380) for score in [generator.randrange(1000)] * 2])
    pool = [generator.choice([2, 3, 4]) for _ in RANKS]
    return Habits(scores, pool, DOUBTS), Drawer(lambda hole, up: scores[class_of(hole, cards_of(up))], pool, DOUBTS)


def read_by(habits, up, draws):
    weights = [1.0] * 13
    for at, (card, draw) in enumerate(zip(up, draws, strict=True)):
        weights = habits.advance(weights, up[:at], card, *draw)
    return weights


def test_a_known_history_is_read_by_bayes_rule(players):
    (habits, oracle), generator = players, random.Random(2)
    for _ in range(25):
        ranks = generator.sample([*range(13)] * 2, 4)
        moves = generator.choices(["keep", "show-new", "show-hole"], k=4)
        rejected = [None if move == "keep" else generator.choice([None, *range(13)]) for move in moves]
        draws = [Draw(move, None if rank is None else 4 * rank + 3) for move, rank in zip(moves, rejected, strict=True)]
        expected = oracle.likelihoods(ranks, list(zip(moves, rejected, strict=True)))
        assert read_by(habits, cards_of(ranks), draws) == pytest.approx(expected)


def test_cards_alone_are_read_over_every_order_and_way_of_drawing(players, monkeypatch):
    habits, oracle = players
    monkeypatch.setattr(
        model, "hole_likelihoods", lambda trail, low: model.through_last(trail, low, habits) if trail.up else [1] * 13
    )
    ranks = [3, 11, 3]
    found = model.through_last(Trail(cards_of(ranks), None, (4, 4, 4)), Low.ACE_TO_FIVE, habits)
    assert found == pytest.approx(oracle.likelihoods(ranks))


def test_worths_by_hole_are_those_that_decide(players):
    habits, _ = players
    up = cards_of([2, 5, 9, 11])
    scores = habits.worths_by_hole(up)
    assert habits.gain_of_showing(0, up[:3], up[3]) == scores[0] - habits.worths_by_hole((*up[:3], 0))[11]
    with pytest.raises(ValueError, match="out of range"):
        habits.worths_by_hole((52,))


def test_a_forecast_follows_every_card(players):
    habits, oracle = players
    up, expected = (2, 9), Counter()
    for hole, start in (2, 0.25), (7, 0.75):
        for (down, shown), chance in oracle.finals(hole, up).items():
            expected[class_of(down, cards_of(shown)) // 2] += start * chance
    found = habits.forecast((8, 36), [{2: 0.25, 7: 0.75}.get(rank, 0) for rank in range(13)], oracle.pool)
    assert [found[2 * at] + found[2 * at + 1] for at in range(2380)] == pytest.approx(
        [expected[at] for at in range(2380)]
    )


@pytest.mark.parametrize("low", Low)
@pytest.mark.parametrize("size", range(2, 6))
def test_best_replies_settle_and_share_out_the_whole_pot(size, low):
    settled, scores = model.settle(size, low), model.pot_scores([Trail((), None, ())] * (size - 1), low, [])
    assert settled.unrest < 0.005
    assert sum(settled.finals) == pytest.approx(1)
    mean = sum(chance * score for chance, score in zip(settled.finals, scores, strict=True)) / model.POT_STEPS
    assert mean == pytest.approx(1 / size, abs=0.03)


def test_a_hand_that_is_better_both_ways_never_scores_less():
    generator, low = random.Random(4), Low.ACE_TO_FIVE
    scores = prephia.advise("7h", "Ks 7d", offer="2c", opponents=["As 2d 4h", "9s 9d"]).goal.scores
    highs, lows = (ranking(side, low).strengths for side in Side)
    pairs = [generator.sample(range(len(scores)), 2) for _ in range(5000)]
    assert all(scores[a] >= scores[b] for a, b in pairs if highs[a] >= highs[b] and lows[a] >= lows[b])


def test_a_nine_is_rejected_from_a_draw_to_the_best_low():
    advice = result("prephia advise --hole Kh --up As2d3c --offer 9h")
    assert advice["best"] == "reject"
    assert advice["actions"] == pytest.approx({"keep": 0.08, "reject": 0.23}, abs=0.06)


def test_a_low_draw_is_worth_less_against_lows_than_against_pairs():
    def worth(*opponents):
        return prephia.advise("Kh", "2s 5d 7c", offer="8h", opponents=opponents).actions["keep"]

    assert worth("As 3d 4c 6h", "Ah 2d 3h") + Fraction(1, 5) < worth("Qs Qd 9c 9h", "Js Jd Tc")


def test_opponents_cards_and_rejections_are_dead():
    ask = "prephia advise --hole Kh --up 2s5d --offer 9c --goal low:7"
    assert (
        result(f"{ask} --opponent AhAd --history keep,new:3c")["actions"] == result(f"{ask} --dead AhAd3c")["actions"]
    )


def test_players_counts_in_those_who_show_nothing():
    text = " ".join(output("prephia advise --hole 7h --offer 2c --opponent As --players 5").split())
    assert "against 4 opponents" in text
    assert "against 1 opponent " in str(prephia.advise("7h", offer="2c", opponents="As").goal.description)


def chances(**clues):
    found = prephia.showdown("7h", "Ks 7d Kc 2c", ["As 2d 4h 6c", "9s 9d Jh Qh"], **clues)
    return dict(zip(RANKS, found.hole_chances[1], strict=True)), found


def test_a_pair_and_high_cards_suggest_a_matching_hole_card():
    read, found = chances()
    assert read["9"] + read["J"] + read["Q"] > 3 * Fraction(8, 39), "8 of the 39 unseen cards match"
    assert sum(read.values()) == 1
    assert min(read.values()) > 0
    assert found.share.high < chances(weights=["*=1", "*=1"])[1].share.high - Fraction(1, 10)


def test_a_rejected_card_was_less_likely_wild():
    kept, rejected = (chances(history=["?", f"keep,keep,keep,new:{card}"])[0] for card in ("3c", "Jc"))
    assert 0 < rejected["J"] < kept["J"] / 2


def test_the_output_shows_the_reading():
    table = "prephia showdown --hole Qc --up 2h3d6s8c --opponent Ah4d7c9s"
    rows = result(f"{table} --history 'Keep, ?, show-new: Kd, hole' --dead Kd --players 4")["hole_chances"]
    assert sum(row["opponent_1"] for row in rows) == 1
    assert [row["unseen"] for row in rows if row["hole"] == "K"] == [3]
    assert "hole_chances" not in result(f"{table} --weights *=1")


def test_the_opponent_reads_you_too():
    def value(history):
        return prephia.showdown("Qc", "2h 3d 6s 8c", "Ah 4d 7c 9s", my_history=history).equilibrium.value

    assert value("keep,keep,keep,keep") != value("keep,keep,keep,hole")


def test_without_histories_a_strong_declaration_is_priced_for_an_opponent_who_saw_the_moves():
    script, generator, excesses = runpy.run_path(str(SCRIPT)), random.Random(7), []
    while len(excesses) < 20:
        _, turns = script["self_play"](prephia.Rules(players=2), generator)
        for view, _ in turns[-2:]:
            table = view.hole, view.up, [view.opponents[0].up]
            sight = read_sight({"the hole": view.hole}, *table[1:], view.dead)
            if advise_side(view.hole, sight.contenders(view.rules.low), sight.unseen, sight.dead).ev > 0.7:
                advice = prephia.showdown(*table, dead=view.dead)
                excesses.append(advice.ev - prephia.advice_for(view).actions[advice.best])
    assert abs(float(sum(excesses))) / len(excesses) < 0.04


def test_moves_are_guessed_only_where_they_are_not_given():
    def ask(mine):
        return prephia.showdown("Qc", "2h 3d 6s 8c", "Ah 4d 7c 9s", history="keep,new,keep,hole", my_history=mine)

    known, partly = ask("keep,keep,keep,keep"), ask("keep,keep,?,?")
    assert (known.moves_guessed, partly.moves_guessed) == (False, True)
    assert known.mixes[1:] == (known.equilibrium.theirs,)
    assert partly.actions == ask("keep,keep,?,?").actions
    assert partly.mix[partly.best] == 1


@pytest.mark.parametrize(
    ("more", "cause"),
    [
        ("--history keep,keep", "found 2 for 4"),
        ("--history keep,keep,keep,swap", "cannot read 'swap'"),
        ("--history keep,keep,keep,keep:Kd", "cannot read 'keep:Kd'"),
        ("--history keep,keep,keep,new:Qc", "Qc is in both"),
        ("--history keep,keep,keep,new:", "one card"),
        ("--history keep,keep,keep,new:Kd --my-history keep,keep,keep,new:Kd", "Kd is in both"),
        ("--history ? --history ?", "each opponent"),
        ("--history ? --weights *=1", "not both"),
        ("--players 3 --weights *=1", "not both"),
        ("--players 1", "from 2 to 5"),
    ],
)
def test_bad_clues_are_refused(more, cause):
    assert cause in refusal(f"prephia showdown --hole Qc --up 2h3d6s8c --opponent Ah4d7c9s {more}")


def test_the_library_refuses_bad_opponents():
    for arguments, cause in [
        ({"opponents": ["As Ad Ah Ac Ks"]}, "4 cards"),
        ({"opponents": ["As", "Ks"], "players": 2}, "from 3 to 5"),
        ({"opponents": ["As"], "history": [4]}, "must be text"),
        ({"opponents": ["As"], "dead": set(range(10, 52)) - {*parse_cards("As 7h")}}, "too many dead"),
    ]:
        with pytest.raises(InputError, match=cause):
            prephia.advise("7h", offer="2c", **arguments)


@pytest.mark.slow
def test_the_shipped_fit_predicts_fresh_self_play():
    script = runpy.run_path(str(SCRIPT))
    bands = script["calibration"](*(script["sample"](players, 500, 99) for players in range(2, 6)))
    full = {key: band for key, band in bands.items() if band[0] >= 100}
    assert len(full) >= 5
    assert [key for key, (_, predicted, paid, error) in full.items() if abs(predicted - paid) > 0.03 + 2 * error] == []


@pytest.mark.slow
def test_the_script_rebuilds_the_shipped_fit():
    """Another platform may round otherwise and so deal another sample, hence the tolerance."""

    def scores():
        return model.pot_scores([Trail((), None, ())] * 2, Low.ACE_TO_FIVE, [])

    shipped, before, finals = model.fits()[3], scores(), model.settle(3, Low.ACE_TO_FIVE).finals
    try:
        rebuilt = runpy.run_path(str(SCRIPT))["fit"](3)
        moved = sum(chance * abs(old - new) for chance, old, new in zip(finals, before, scores(), strict=True))
    finally:
        model.use_fit(3, shipped)
    assert moved < 0.015 * model.POT_STEPS
    assert rebuilt.doubts == pytest.approx(shipped.doubts, rel=0.3)
