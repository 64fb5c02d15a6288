"""The text formats, on reports made by hand."""

import csv
import io
import json
import random
from fractions import Fraction as F

import pytest

from pokercalc.core import styles
from pokercalc.core.distribution import Estimate
from pokercalc.report import Column, Fact, LazyRows, Report, Summary, Table, render

from helpers import output


def lone(columns, rows, **others):
    return Report("Title", [], [Table("rows", "", columns, rows, **others)])


def test_any_text_comes_back_from_csv_and_json():
    draw = random.Random(1)
    rows = [["a" + "".join(draw.choices(',"\n\r %s\\é桌', k=5)), at] for at in range(300)]
    report = lone([Column("100%, or so", "Text"), Column("at", "At")], rows)
    read = list(csv.reader(io.StringIO(render(report, "csv"), newline="")))
    assert read == [["100%, or so", "at"], *([text, str(at)] for text, at in rows)]
    assert json.loads(render(report, "json"))["rows"] == [{"100%, or so": text, "at": at} for text, at in rows]


def test_equal_values_of_different_types_stay_apart():
    report = lone([Column("value", "Value")], [[1], [1.0], [True], [F(1)], [None]])
    assert '[{"value": 1}, {"value": 1.0}, {"value": true}, {"value": {"exact": "1"' in render(report, "json")


def test_an_estimate_in_any_row_brings_its_error():
    report = lone([Column("ev", "EV", styles.decimal(2))], [[F(1, 2)], [Estimate(0.25, 0.125)]])
    assert render(report, "csv") == "ev,ev_error\n0.5,\n0.25,0.125\n"


def test_json_nests_tables_and_facts_under_one_key():
    parts = [
        Table("bets.a.rows", "", [Column("hand", "Hand")], [["Pair"]]),
        Table("bets", "", [Column("name", "Name"), Column("stake", "Stake")], [["a", 1], ["b", 2]], keyed=True),
        Summary("", [Fact("bets.b.edge", "Edge", 0.5)]),
    ]
    bets = json.loads(render(Report("Title", [], parts), "json"))["bets"]
    assert bets == {"a": {"rows": [{"hand": "Pair"}], "stake": 1}, "b": {"stake": 2, "edge": 0.5}}


@pytest.mark.parametrize("line", ["mulligan report --bonus 5", "mulligan report --cards 3", "mississippi report"])
def test_json_has_no_integer_that_javascript_would_round(line):
    def whole(digits):
        assert abs(int(digits)) <= 2**53
        return int(digits)

    report = json.loads(output(f"{line} --format json"), parse_int=whole)
    assert all(row["combinations"].isdigit() for row in report["rows"])


def test_people_do_not_wait_for_a_table_of_data():
    report = lone([Column("hand", "Hand")], LazyRows(lambda: pytest.fail("the rows were made")), role="data")
    assert "Hand" not in render(report) + render(report, "markdown") + render(report, "html")


def test_wide_letters_keep_the_columns_straight():
    report = lone([Column("name", "Name"), Column("n", "N", styles.count)], [["桌子桌子", 1], ["e\u0301", 22]])
    assert render(report).splitlines()[3:] == ["Name        N", "--------  ---", "桌子桌子    1", "e\u0301          22"]


def test_text_that_looks_like_a_number_is_left_as_it_is():
    report = lone(
        [Column("name", "Name"), Column("n", "N", styles.decimal(2))], [["1e3", 1], ["007", 2]], total=["", 3]
    )
    assert render(report).splitlines()[3:] == [
        "Name       N",
        "------  ----",
        "1e3     1.00",
        "007     2.00",
        "------  ----",
        "        3.00",
    ]
    assert render(report, "markdown").splitlines()[2:5] == [
        "| Name   |    N |",
        "|:-------|-----:|",
        "| 1e3    | 1.00 |",
    ]
