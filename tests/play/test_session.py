"""Slow roll, the review of mistakes, the bankroll's history and the stakes, with no face on them."""

from fractions import Fraction
from random import Random

import pytest

from pokercalc import mississippi, mulligan, stud
from pokercalc.errors import IllegalMoveError
from pokercalc.mulligan.family import FAMILY
from pokercalc.play.house_host import house_drill
from pokercalc.play.reports.ledger import bankroll_plot
from pokercalc.play.reports.table import scene_of
from pokercalc.play.session import Session
from pokercalc.play.stakes import Stakes

from helpers import host_of


def sit(seed=1, bankroll=100_000):
    return Session(host_of(stud.Rules()), bankroll, seed)


def play(session, rounds, choose):
    for _ in range(rounds):
        session.deal()
        while session.in_round:
            session.play(choose(session))
    return session.ledger


def shown_hole(session):
    return list(scene_of(session.host, session).rows[-1][0].cards)


def test_a_slow_roll_turns_one_card_at_a_time_before_any_move():
    session = sit()
    assert session.deal(face_down=2) == []
    hole = session.host.view().cards[:2]
    for shown in ([None, None], [hole[0], None]):
        assert (shown_hole(session), session.moves) == (shown, ())
        for too_early in (session.advice, lambda: session.play("1x")):
            with pytest.raises(IllegalMoveError, match="turn your cards first"):
                too_early()
        session.turn_card()
    assert (shown_hole(session), session.moves) == (list(hole), ("fold", "1x", "2x", "3x"))
    with pytest.raises(IllegalMoveError, match="no card of yours is face down"):
        session.turn_card()


def test_a_forced_fold_waits_for_the_slow_roll():
    session = sit(bankroll=5)
    session.deal(face_down=2)
    assert (session.turn_card(), session.in_round) == ([], True)
    assert [(turn.move, turn.forced) for turn in session.turn_card()] == [("fold", True)]


@pytest.mark.parametrize("seed", range(3))
def test_the_line_of_best_play_is_the_bankroll_of_a_perfect_player_with_the_same_cards(seed):
    whim = Random(seed)
    careless = play(sit(seed), 40, lambda session: whim.choice(session.moves))
    perfect = play(sit(seed), 40, lambda session: session.advice().best)
    assert [one.best_play for one in careless.history] == [one.bankroll for one in perfect.history]
    assert [one.best_play for one in perfect.history] == [one.bankroll for one in perfect.history]
    assert careless.history[-1].bankroll == careless.bankroll != perfect.bankroll
    assert careless.history[-1].expected == 100_000 + 40 * 5 * mississippi.analyze().ev
    assert [line.y[-1] for line in bankroll_plot(careless).series] == list(map(float, careless.history[-1]))


def test_the_review_keeps_each_mistake_with_its_cards():
    ledger = play(sit(), 20, lambda session: "2x")
    assert ledger.mistakes == len(ledger.review) > 20
    for mistake in ledger.review:
        view = mistake.situation
        advice = mississippi.advise([card for card in view.cards if card is not None], view.played)
        assert (mistake.verdict.best, mistake.verdict.cost) == (advice.best, 5 * advice.cost("2x"))
    costs = sorted((mistake.verdict.cost for mistake in ledger.review), reverse=True)
    assert [mistake.verdict.cost for mistake in ledger.costliest(3)] == costs[:3]
    assert sum(costs) == ledger.mistake_cost


def test_the_drill_reviews_its_questions():
    drill = house_drill(FAMILY, mulligan.Rules(cards=3), Random(1))
    asked, worths = drill.view, drill.advice.actions
    drill.answer(min(worths, key=worths.get))
    drill.answer(drill.advice.best)
    assert [(mistake.round, mistake.situation) for mistake in drill.ledger.review] == [(1, asked)]


def test_a_fixed_stake_is_made_or_not():
    stakes = Stakes(Fraction(5), {"progressive": Fraction(0)}, step=25, fixed={"progressive": Fraction(1)})
    made = stakes.move("progressive", 1).move("progressive", 1)
    assert (made.sides, made.move("progressive", -1).sides) == ({"progressive": 1}, {"progressive": 0})
    with pytest.raises(IllegalMoveError, match=r"the progressive is \$1 or nothing, not \$5"):
        stakes.place("progressive", Fraction(5))


@pytest.mark.parametrize(("given", "dealt"), [(0, 1), (5, 5)])
def test_a_progressive_is_dealt_at_one_dollar_unless_the_rules_stake_it(given, dealt):
    stakes = Stakes.of(stud.Rules(sides={"progressive": given}, meter=100_000))
    assert stakes.move("progressive", 1).move("bonus", 1).sides == {"bonus": 5, "progressive": dealt}
