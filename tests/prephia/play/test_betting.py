"""How the solver bets, and reads bets, against players who do not bet as it does."""

import re
import runpy
from dataclasses import replace
from pathlib import Path
from random import Random
from types import SimpleNamespace

import pytest

from pokercalc import parse_cards, prephia
from pokercalc.prephia import Phase, Round, Rules, Strategy
from pokercalc.prephia.reports.round import Narrator

tables = SimpleNamespace(**runpy.run_path(str(Path(__file__).parents[3] / "benchmarks" / "prephia_tables.py")))


def stacked(hands, bet=2):
    """A round that deals these hands, each the hole card first, if every card is kept."""
    top = [card for cards in zip(*map(parse_cards, hands), strict=True) for card in cards]
    return Round(Rules(players=len(hands), ante=1, bet=bet), deck=top + sorted(set(range(52)) - set(top)))


@pytest.mark.parametrize("bet", [2, 6, 50])
def test_five_players_answer_a_first_bet_by_their_cards(bet):
    game, moves = stacked(["Ah Ad", "3c As", "Jd 9c", "2d 4h", "Kh Qs"], bet), {}
    while game.phase is Phase.OFFER:
        game.play("keep")
    game.play("check")
    game.play("bet")
    while game.phase is Phase.BETTING and game.to_act not in moves:
        moves[game.to_act] = prephia.hint_for(game.view()).move
        game.play("call")
    assert moves[0] != "fold", "two wild aces"
    assert moves[2] == ("call" if bet == 2 else "fold")


def test_a_straight_flush_is_not_folded_to_players_who_always_raise():
    game = stacked(["Qc 9h 8h 7h 6h", "Jd Js Kd Kc Qs", "Tc As 2d 3c 5s"])
    while not game.over:
        view = game.view()
        if view.card is not None:
            game.play("keep")
        elif view.phase is Phase.BETTING and view.seat:
            game.play(tables.always_raise(view, None))
        else:
            game.play(tables.solver(view, Random(1)) if len(view.up) == 4 else tables.passive(view, None))
    assert game.winnings[0] > 0


def test_a_last_bet_says_less_from_a_player_who_bet_all_along():
    def moved_by_bets(seed, style):
        game = Round(Rules(players=3), seed=seed)
        while game.phase is not Phase.DECLARE:
            view = game.view()
            player = tables.solver if view.card is not None else style if view.seat == 1 else tables.passive
            game.play(player(view, None))
        views = game.view(), replace(game.view(), betting=())
        after, before = (prephia.advice_for(view).hole_chances[0] for view in views)
        return sum(abs(new - old) for new, old in zip(after, before, strict=True))

    styles = tables.always_bet, tables.late_bluffer
    all_along, only_now = (sum(moved_by_bets(seed, style) for seed in range(12)) for style in styles)
    assert only_now > 1.5 * all_along > 0


def test_always_betting_does_not_win_from_four_players_with_large_bets():
    (plays,) = tables.sample(["always-bet"], [4], [6], deals=40, seed=11, alone=True).values()
    mean, error = tables.mean_and_error(plays, lambda play: play.antes)
    assert mean > 2 * error


def test_checks_by_passive_players_are_not_taken_for_weakness():
    (plays,) = tables.sample(["passive"], [4], [2], deals=120, seed=12).values()
    doubtful = [play for play in plays if play.predicted is not None and 0.1 < play.predicted < 0.5]
    excess, _ = tables.mean_and_error(doubtful, lambda play: play.paid - play.predicted)
    assert abs(excess) < 0.04


OTHERS = ["passive", "timid", "always-bet", "bluffer", "late-bluffer", "sound-then-bluffer"]


@pytest.fixture(scope="module")
def cells():
    """All the tables at once, since they share each deck's draws."""
    return tables.sample([*OTHERS, "solver"], range(2, 6), [2], deals=500, seed=13)


@pytest.mark.slow
@pytest.mark.parametrize("table", [*OTHERS, "solver"])
def test_declarations_pay_their_price(cells, table):
    bands = tables.calibration([play for players in range(2, 6) for play in cells[table, players, 2]])
    full = {band: (excess, error) for band, (count, _, excess, error) in bands.items() if count >= 100}
    assert len(full) >= 5
    # Four points, but for a band so thin that a perfect price could miss by more.
    # Timid players' prices are up to 4 points high in the long run, so a sample of theirs may be further off.
    allowed = {
        band: 0.04 + 2 * error if table == "timid" else max(0.04, 2.5 * error) for band, (_, error) in full.items()
    }
    assert {band: excess for band, (excess, _) in full.items() if abs(excess) > allowed[band]} == {}


@pytest.mark.slow
@pytest.mark.parametrize("table", OTHERS)
def test_the_solver_wins_at_every_size_of_table(cells, table):
    for players in range(2, 6):
        mean, _ = tables.mean_and_error(cells[table, players, 2], lambda play: play.antes)
        assert mean > 0


def test_a_clearly_worse_side_is_not_advised_as_part_of_a_mix():
    advice = prephia.showdown("6d", "6s7s8cAc", ["3h6h2c6c", "3c4c5d7d"])
    searched_low = 1 - advice.mixes[0][advice.hole // 4]
    assert searched_low > 0.05 < advice.cost("low")
    assert advice.mix == {"high": 1, "low": 0}
    assert re.search(r"With your hole card, declare +high\n", advice.render())


def test_a_hint_follows_its_own_figures_after_an_unexpected_move():
    game = Round(Rules(players=2), seed=5000496)
    moves = "reject show-new keep check check keep keep check check reject show-new reject show-new check bet call"
    for move in [*moves.split(), "reject", "show-hole", "reject", "show-hole", "bet"]:
        game.play(move)
    hint = prephia.hint_for(game.view())
    assert not prephia.advice_for(game.view()).expected
    assert hint.mix == {"fold": 0, "call": 0, "raise": 1}
    assert {Strategy.SOLVER.choose(game.view(), Random(seed)) for seed in range(20)} == {"raise"}
    assert Narrator(game.rules, 0).hint(game.view(), hint).startswith("raise. ")
