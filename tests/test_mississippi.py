from fractions import Fraction

import pytest

from pokercalc import InputError, mississippi, stud
from pokercalc.mississippi import analyze

from helpers import output, result


def test_points_strategy_with_ace_low_draws_has_its_published_edge():
    def ace_low_too(cards, bets):
        wheel_draw = sorted(card // 4 for card in cards) in ([0, 2, 12], [1, 2, 12])
        return "3x" if wheel_draw and len({card % 4 for card in cards}) == 1 else mississippi.points(cards, bets)

    analysis = analyze(strategy=ace_low_too)
    assert round(100 * analysis.house_edge, 4) == Fraction("4.9287")
    assert {one.situation for one in analysis.mistakes[:2]} == {
        f"4th street: {hand} suited, 2 wagered" for hand in ("A42", "A43")
    }


def test_the_standard_chart_reads_as_the_points_strategy():
    page = result("mississippi chart")
    assert [(row["hand"], row["play"]) for row in page["street_3"]] == [
        ("Any pair", "3x"),
        ("Suited, no gap", "1x with 1+ points, else fold"),
        ("Anything else", "1x with 2+ points, else fold"),
    ]
    assert page["street_5"][-1]["after_raise"] == "1x with 3+ points, else fold"


@pytest.mark.parametrize(
    "arguments",
    ["report --strategy points --table straight-5 --bonus 5", "advise AsKd7h", "chart --ante 200", "side bonus"],
)
def test_a_command_is_studs_with_the_game_fixed(arguments):
    assert output(f"mississippi {arguments}") == output(f"stud {arguments} --game mississippi")


def test_every_public_name_loads_and_is_studs_where_it_can_be():
    own = {name for name in mississippi.__all__ if getattr(mississippi, name) is not getattr(stud, name, None)}
    assert own == {"Rules", "analyze_bonus", "points"}


def test_the_library_knows_the_points_strategy_by_name():
    rules = mississippi.Rules("straight-5").replace(ante=100)
    ev = analyze(rules, strategy=mississippi.points).ev
    assert isinstance(rules, mississippi.Rules)
    assert mississippi.simulate(rules, rounds=1000, strategy="points").exact_ev == ev
    assert mississippi.risk(rules=rules, hands=1, strategy="points").expected_result == 100 * ev


def test_the_stud_calls_know_it_too():
    assert stud.analyze(strategy="points").house_edge == Fraction(53223, 1082900)
    with pytest.raises(InputError, match="Let It Ride takes optimal or chart"):
        stud.analyze(stud.Rules("let-it-ride"), strategy="points")
