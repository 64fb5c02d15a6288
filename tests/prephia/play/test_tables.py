"""Computer players, the simulator and play in the terminal."""

import random
import re
import statistics
from collections import Counter
from concurrent.futures import ProcessPoolExecutor, ThreadPoolExecutor
from fractions import Fraction
from itertools import islice
from unittest import mock

import pytest

from pokercalc import IllegalMoveError, InputError, prephia
from pokercalc.cards import card_name
from pokercalc.prephia import Phase, Round, Rules, Strategy
from pokercalc.prephia.play.simulation import SITTING, play_out

from helpers import output, refusal, result


def history_of(player):
    return ",".join(move if card is None else f"{move}:{card_name(card)}" for move, card in player.draws)


@pytest.mark.parametrize("players", [2, 5])
def test_the_solver_takes_the_advice_for_all_that_it_has_seen(players):
    generator, first_costs = random.Random(players), []
    for seed in range(3):
        game = Round(Rules(players=players), seed=seed, betting=False)
        while not game.over:
            view, move = game.view(), Strategy.SOLVER.choose(game.view(), generator)
            if game.phase is Phase.OFFER:
                ups, histories = [one.up for one in view.opponents], map(history_of, view.opponents)
                advice = prephia.advise(
                    view.hole, view.up, offer=view.card, dead=view.dead, opponents=ups, history=histories
                )
                assert advice.actions == prephia.advice_for(view).actions
                assert move == advice.best or not view.up
                first_costs += [] if view.up else [advice.cost(move)]
            game.play(move)
    assert statistics.mean(first_costs) < 0.005


def last_round(players, seed):
    game = Round(Rules(players=players), seed=seed)
    while game.phase is not Phase.BETTING or len(game.view().up) < 4:
        game.play(Strategy.KEEP_ALL.choose(game.view(), None))
    return game


def test_two_in_the_last_round_bet_and_are_judged_by_the_endgame():
    game = last_round(2, seed=3)
    game.play("bet")
    view = game.view()
    advice, hint = prephia.advice_for(view), prephia.hint_for(view)
    assert (set(advice.actions), advice.actions["fold"]) == ({"fold", "call", "raise"}, 0)
    moves = Counter(Strategy.SOLVER.choose(view, random.Random(seed)) for seed in range(200))
    assert {move: moves[move] / 200 for move in hint.mix} == pytest.approx(hint.mix, abs=0.12)


def test_a_bet_among_three_is_not_judged():
    with pytest.raises(IllegalMoveError, match="endgame"):
        prephia.advice_for(last_round(3, seed=1).view())


def test_a_drill_asks_close_questions():
    questions = list(islice(prephia.close_decisions(random.Random(1), Rules(players=3)), 4))
    assert all(0 < max(map(advice.cost, advice.actions)) <= 0.03 for advice in questions)
    assert len({(advice.hole, advice.card) for advice in questions}) == 4


def test_a_strategy_acts_only_in_turn():
    with pytest.raises(IllegalMoveError, match="turn"):
        Strategy.SOLVER.choose(Round(seed=1).view(1), random.Random(1))


def test_keep_all_tables_end_with_the_exact_distribution():
    generator, scores = random.Random(3), []
    for seed in range(600):
        game = Round(seed=seed)
        play_out(game, [Strategy.KEEP_ALL] * 4, generator, prephia.Memory())
        scores.append(prephia.evaluate(game.holes[seed % 4], game.seats[seed % 4].up).high.category == "pair")
    exact = prephia.analyze(keep_all=True).highs["pair"]
    assert abs(statistics.mean(scores) - exact) < 4 * statistics.stdev(scores) / 600**0.5


def test_a_seed_gives_one_result_on_any_number_of_threads():
    def run(threads, seed):
        with ThreadPoolExecutor(threads) as pool:
            return prephia.simulate(Rules(players=2), rounds=2 * SITTING + 5, seed=seed, executor=pool).matchups

    assert run(1, 5) == run(3, 5) != run(3, 6)


def test_equal_players_break_even():
    (row,) = result("prephia simulate --strategy rule-of-thumb --against rule-of-thumb --rounds 600 --seed 1")["rows"]
    assert row["exact_ev"] == 0
    assert abs(row["ev"]["value"]) < 4 * row["ev"]["error"]


def test_without_betting_the_result_is_the_share_of_the_antes():
    run = prephia.simulate(
        Rules(ante=6), strategy="rule-of-thumb", against="keep-all", betting=False, rounds=300, seed=2
    )
    (matchup,) = run.matchups
    assert run.ev.value == pytest.approx(4 * matchup.share.value - 1, abs=1e-5)
    assert run.ev.error == pytest.approx(4 * matchup.share.error, abs=1e-5)
    assert run.ev.value > 3 * run.ev.error


@pytest.mark.slow
def test_the_solver_beats_both_in_processes():
    with ProcessPoolExecutor(2) as pool:
        run = prephia.simulate(rounds=400, seed=4, executor=pool)
    assert [matchup.ev.value > 4 * matchup.ev.error for matchup in run.matchups] == [True, True]


def test_bad_input_is_refused():
    assert "from 2 to" in refusal("prephia simulate --rounds 1")
    assert "--no-betting" in refusal("prephia simulate --no-betting --bet 5")
    assert "$165" in refusal("prephia play --bankroll 100")
    assert "from 2 to 5" in refusal("prephia play --players 1")
    with pytest.raises(InputError, match="unknown strategy"):
        prephia.simulate(against="bluffer")
    with pytest.raises(InputError, match="name a strategy"):
        prephia.simulate(against=[])
    with pytest.raises(InputError, match="betting must be True or False"):
        prephia.simulate(betting="no")


def dollars(text, label):
    return [
        Fraction(figure.replace("$", "").replace(",", "")) for figure in re.findall(rf"{label} +([-+]?\$[\d.,]+)", text)
    ]


def play_by(keys, arguments, rounds):
    """Answer each menu with the first of these keys on it, and return all that was said."""
    deals = iter([""] * rounds)

    def reply(prompt):
        return next(deals, "q") if "deal" in prompt else next(key for key in keys if f"[{key}]" in prompt)

    with mock.patch("builtins.input", reply):
        return output(f"prephia play {arguments}")


def test_a_session_adds_up_and_repeats_with_its_seed():
    text = play_by(["k", "c", "hi"], "--players 3 --seed 1", 4)
    assert text == play_by(["k", "c", "hi"], "--players 3 --seed 1", 4)
    (net,), (luck,), (mistakes,) = (dollars(text, label) for label in ("Result", "[Ll]uck[^$\n]*?", "Mistakes"))
    assert net == sum(dollars(text, "This round:")) == dollars(text, "Bankroll")[-1] - 1000
    assert mistakes < 0
    assert abs(luck + mistakes - net) <= Fraction(1, 100)
    assert f"{text.count('Coach: Right')} of {text.count('Coach:')}" in text
    assert "Showdown" in text


def test_folding_to_every_bet_is_not_called_luck():
    text = play_by(["k", "f", "c", "hi"], "--players 3 --seed 1", 6)
    assert "You fold" in text
    assert "decisions not judged" in text


def test_the_bankroll_cannot_be_overdrawn():
    text = play_by(["r", "o", "b", "c", "lo"], "--players 2 --seed 3 --bankroll 170", 50)
    assert "no longer covers $165" in text
    assert min(dollars(text, "Bankroll")) >= 0


def test_hints_mistyped_keys_and_the_end_of_input():
    text = output("prephia play --players 2 --seed 1", "r\n\nx\nh\nkeep\nh\n")
    assert "Your hole card is wild" in text
    assert "'x' is not one of the keys" in text
    assert re.search(r"Hint: (keep|reject)\. .*\nHint: a computer player would", re.sub(r"(?m)^(?!Hint).*\n", "", text))
    assert "void" in text
    assert dollars(text, "Bankroll")[-1] == 1000
