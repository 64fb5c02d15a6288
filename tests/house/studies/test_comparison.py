import itertools
from fractions import Fraction

import pytest

from pokercalc import InputError, mississippi, mulligan

from helpers import output, refusal, result

STANDARD, STRAIGHT_5 = Fraction(53223, 1082900), Fraction(671, 17850)


def column(line, key):
    return [row[key] for row in result(line)["rows"]]


def test_differences_are_from_the_first_version():
    assert column("mississippi compare standard straight-5", "difference") == [0, STRAIGHT_5 - STANDARD]


def test_the_decisions_that_change_are_those_of_the_advice():
    document = result("mississippi compare standard straight-5 --top 1000")
    assert document["change_count"] == len(document["changes"]) == 19
    first = document["changes"][0]
    assert first["situation"].endswith("75s")
    advised = [mississippi.advise("7s5s", rules=mississippi.Rules(name)).best for name in ("standard", "straight-5")]
    assert [first["A"], first["B"]] == advised == ["fold", "1x"]
    assert result("mississippi compare --ante 5,10")["changes"] == []


def test_several_caps():
    line = "mississippi compare --ante 500 --max-payout none --max-payout 50,000 --max-payout 25000"
    assert column(line, "house_edge") == [STANDARD, Fraction(14993, 129948), Fraction(537137, 3248700)]


def test_several_bonus_tables_show_the_bonus_s_own_edge():
    line = "mississippi compare --bonus 5 --bonus-table bonus-40-6-4 --bonus-table bonus-40-6-3"
    bonuses = [row for row in result(line)["wager_rows"] if row["wager"] == "bonus"]
    assert [row["house_edge"] for row in bonuses] == [Fraction(128, 5525), Fraction(402, 5525)]
    assert bonuses[1]["difference"] == Fraction(274, 5525)
    assert "bonus $5 at 40/40/30/6/3/1" in output(line)


def test_with_and_without_a_side_bet():
    edges = [Fraction(37963, 1082900), Fraction(6141701, 50896300)]
    assert column("stud compare --game let-it-ride --side six-card=0 --side six-card=5", "house_edge") == edges
    assert column("mississippi compare --bonus 5", "ev") == [-STANDARD, Fraction(-29343, 216580)]


def test_several_games():
    document = result("stud compare --game mississippi --game let-it-ride --game big-raise")
    assert [row["house_edge"] for row in document["rows"]] == [
        STANDARD,
        Fraction(37963, 1082900),
        Fraction(20914, 812175),
    ]
    assert document["rows"][1]["game"] == "Let It Ride"
    assert document["change_count"] is None


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("", "2 to 26"),
        ("--ante 25,100", "one sum or several"),
        (f"--ante {','.join(map(str, range(1, 90)))} --max-payout {','.join(map(str, range(1000, 1090)))}", "8,010"),
        ("--bonus-table bonus-40-6-4 --bonus-table bonus-40-6-3", "--bonus DOLLARS"),
    ],
    ids=["nothing", "comma", "thousands", "no stake"],
)
def test_bad_comparisons_are_refused(options, cause):
    assert cause in refusal(f"mississippi compare {options}")


@pytest.mark.parametrize(
    "versions", [mississippi.Rules(), [mississippi.Rules(), mulligan.Rules()], itertools.repeat(mississippi.Rules())]
)
def test_the_library_refuses_bad_versions(versions):
    with pytest.raises(InputError):
        mississippi.compare(versions)


def test_the_columns_of_one_file(tmp_path):
    pays = zip(
        ("Royal", "SF", "Quads", "Full house", "Flush", "Straight", "Trips", "Two pair"),
        (500, 100, 40, 10, 6, 4, 3, 2),
        strict=True,
    )
    rows = [f"{hand},{pay},{pay + (hand == 'Straight')}" for hand, pay in pays]
    (path := tmp_path / "two.csv").write_text(
        "\n".join(["Hand,A,B", *rows, "Jacks or better,1,1", "6s to 10s,push,push"]), "utf-8"
    )
    assert column(f"mississippi compare '{path}' --column A --column B", "house_edge") == [STANDARD, STRAIGHT_5]
    assert column(f"mississippi compare '{path}' --column B", "house_edge") == [STANDARD, STRAIGHT_5]


def test_lines_that_were_set_aside_are_shown(tmp_path):
    (path := tmp_path / "mine.txt").write_text(
        "Deuces are wild\n" + output("mississippi paytables straight-5"), "utf-8"
    )
    assert "Deuces are wild" in " ".join(output(f"mississippi compare standard '{path}' --ignore-lines 1").split())
