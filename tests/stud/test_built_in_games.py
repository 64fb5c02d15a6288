"""What every built-in stud game promises, beyond what all house games do."""

import random
from fractions import Fraction

import pytest

from pokercalc import stud
from pokercalc.stud.reports.starts import starting_hands

from helpers import output, refusal, result

every_game = pytest.mark.parametrize("game", stud.built_in_games())


@every_game
def test_the_first_decisions_add_up_to_the_report(game):
    rules = stud.Rules(game, ante=100, max_payout=20_000)
    first = stud.ev_table(rules.game.hole + 1, rules).rows
    assert sum(one.probability * one.advice.ev for one in first) == stud.analyze(rules).ev
    for one in random.Random(1).sample(first, 10):
        assert stud.advise(one.cards, rules=rules).actions == one.advice.actions


@every_game
def test_the_chart_is_one_page_and_costs_little(game):
    chart = stud.chart(stud.Rules(game))
    assert chart.cost == stud.analyze(chart.rules).ev - chart.analysis.ev < Fraction(1, 2000)
    assert len(str(chart).splitlines()) < 60


@pytest.mark.parametrize(
    "game", ["let-it-ride", "wild-holdem-foldem", pytest.param("raise-it-up", marks=pytest.mark.slow)]
)
def test_seen_cards_reach_every_study(game):
    seen = f"--game {game} --exposed 5 --dead Ah,Ad"
    ev = result(f"stud report {seen}")["ev"]
    chart = result(f"stud chart {seen}")
    assert ev - chart["ev"] == chart["cost"] < Fraction(1, 50)
    assert result(f"stud risk {seen} --hands 1 --ante 1")["expected_result"] == ev
    assert result(f"stud simulate {seen} --rounds 1000")["exact_ev"] == ev
    assert result(f"stud compare {seen} --pays flush=7")["rows"][0]["ev"] == ev


@every_game
def test_design_finds_a_table_by_its_edge(game):
    edge = stud.analyze(stud.Rules(game, pays="royal=1200")).house_edge
    assert stud.design({"royal": "1100..1300/100"}, edge, stud.Rules(game)).tables[0].house_edge == edge


@every_game
def test_the_grid_shows_the_advice_on_a_pair_of_aces(game):
    rules = stud.Rules(game)
    grid = starting_hands(stud.analyze(rules))
    aces = grid.cells[0][0]
    assert aces.name == "AA" + "x" * (rules.game.hole - 2)
    assert aces.action == stud.advise(["As", "Ah", "7d", "4c"][: rules.game.hole], rules=rules).best
    assert len({len(row) for row in grid.cells}) == 1


def test_the_document_keeps_its_grid_with_seen_cards():
    page = output("mississippi report --exposed 5 --dead Ah --format html")
    assert "Starting hands" in page
    assert "exposed cards change the action" in page
    cell = starting_hands(stud.analyze(dead="4h4sKdQd9c")).cells[10][10]
    assert (cell.name, cell.action) == ("44", "fold")


def test_advice_speaks_the_players_words():
    document = result("stud advise --game let-it-ride 5s5d9hJc --bets 'pull back'")
    assert (document["best"], document["in_words"], document["bets"]) == ("check", "pull back", [0])


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("report", "--game"),
        ("report --game let-it-rid", "did you mean let-it-ride"),
        ("games holdem", "built-in games"),
        ("report --game wild-holdem-foldem --shared 2", "shared"),
        ("report --game raise-it-up --shared 2", "shared"),
        ("report --game let-it-ride --strategy points", "for Mississippi Stud"),
        ("report --game let-it-ride --exposed 3", "4 to 5"),
        ("report --game let-it-ride --blind-pays 1/1", "no blind"),
        ("advise --game let-it-ride JkAsKs", "no joker"),
        ("advise --game big-raise AsKsQsJs", "3 cards"),
        ("advise --game raise-it-up AsKsQsJs --bets 3", "no raise is left"),
        ("ev --game big-raise --street 5", "street"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    assert cause in refusal(f"stud {arguments}")
