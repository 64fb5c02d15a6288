"""Known values, and what the commands print."""

import csv
import io
from concurrent.futures import ProcessPoolExecutor
from fractions import Fraction
from math import comb, prod

import pytest

from pokercalc import InputError, mulligan, strength
from pokercalc.mulligan.strengths import all_strengths
from pokercalc.mulligan.thresholds import hand_name, parse_threshold

from helpers import output, refusal, result

BEST_EV = Fraction(-1901611361754336029671, 61594285144818500834760)
PUBLISHED_STRATEGY_EV = Fraction(-1906913699254951250573, 61594285144818500834760)


def test_the_best_play():
    report = result("mulligan report")
    assert report["ev"] == BEST_EV == sum(row["return"] for row in report["rows"])
    assert sum(int(row["combinations"]) for row in report["rows"]) == prod(comb(52 - 5 * hand, 5) for hand in range(4))
    assert report["strategy"] == (
        "Stand on AK764 or better. Take a mulligan on AK762 or worse. With AK763 the suits decide."
    )
    assert [(row["hands"], row["combinations"]) for row in report["exceptions"]] == [
        ("AK763 with suits split 4-1", 60),
        ("AK763 with suits split 3-2", 120),
        ("As Kh 7s 6s 3d", 24),
        ("As Kh 7d 6d 3d", 24),
    ]


def test_the_published_strategy_and_its_cost():
    report = result("mulligan report --stand-on AK954")
    assert report["ev"] == PUBLISHED_STRATEGY_EV
    assert report["variance"] == Fraction(
        9837224107119010869692478011869349310269465471, 3793855962501209048350288877227382816824257600
    )
    assert report["average_wager"] == 1 + report["mulligan_rate"] == Fraction(3701, 2548)
    assert report["strategy_cost"] == BEST_EV - PUBLISHED_STRATEGY_EV
    assert report["exceptions"] == []


def test_three_cards_agree_with_a_billion_dealt_rounds():
    report = result("mulligan report --cards 3 --stand-on KT2")
    assert float(report["ev"]) == pytest.approx(-0.035673, abs=0.00022)
    assert {row["net"] for row in report["rows"] if row["hand"].endswith("with straight")} == {Fraction(3, 2), 3}
    assert result("mulligan report --cards 3 --stand-on KT2 --pays 6/4/3:2/1")["ev"] == report["ev"]


@pytest.mark.parametrize(
    ("hand", "best", "stand", "redraw"),
    [
        ("AsKd9h5c3c", "stand", "-274484242289/652436410626", "-229289089773994/520870099052457"),
        ("AsKd7h6c3c", "stand", "-22073869355/50187416202", "-125220877497756113/284395074082641522"),
        ("AsKs7s6s3d", "mulligan", "-20526010829/46602600759", "-125120160680386265/284395074082641522"),
        ("2c2d5h7s9c", "stand", "-4993626956/17169379227", "-19436103408868616/47399179013773587"),
        ("7c5d4h3s2c", "mulligan", "-72489891081/72492934514", "-13082365888535443/31599452675849058"),
        ("Ah Kh Qh Jh 10h", "stand", "39831177800/398312827", "-41623993694156261/94798358027547174"),
    ],
)
def test_advice(hand, best, stand, redraw):
    advice = result(f"mulligan advise {hand}")
    assert (advice["best"], advice["actions"]) == (best, {"stand": Fraction(stand), "mulligan": Fraction(redraw)})


def test_the_bonus_alone_and_beside_the_ante():
    edge = Fraction(695, 18564)
    assert result("mulligan bonus")["house_edge"] == edge
    staked = mulligan.analyze(mulligan.Rules(ante=10, bonus=5))
    assert staked.ev == BEST_EV - edge / 2
    assert staked.element_of_risk == staked.house_edge / (staked.average_wager + Fraction(1, 2))


def test_the_bonus_has_its_own_edge_under_the_cap_and_the_strategy():
    capped = result("mulligan report --ante 25 --bonus 25 --max-payout 25000")
    assert float(capped["wagers"]["bonus"]["house_edge"]) == pytest.approx(0.05213624, abs=1e-6)
    # Standing only on a full house or better forfeits the wins below it.
    choosy = mulligan.analyze(mulligan.Rules(bonus=5), stand_on="full house")
    returned = 4 * 10_001 + 36 * 1001 + 624 * 201 + 3744 * 101
    assert choosy.wagers["bonus"].house_edge == 1 - Fraction(returned, comb(52, 5))


def test_a_bonus_stake_can_change_the_decision():
    rules, two_pair = mulligan.Rules(pays="9000/9000/900/300/1"), "3c3d2h2s4c"
    assert mulligan.advise(two_pair, rules=rules).best == "mulligan"
    assert mulligan.advise(two_pair, rules=rules.replace(bonus=5)).best == "stand"


def test_a_files_maximum_payout_is_honoured(tmp_path):
    path = tmp_path / "capped.txt"
    path.write_text(output("mulligan paytables standard") + "\nMaximum payout $1,000\n")
    capped = result(f"mulligan report --table {path} --ante 100")
    assert max(row["net"] for row in capped["rows"]) == 10
    assert capped["cap_cost"] == BEST_EV - capped["ev"] > 0
    assert result(f"mulligan report --table {path} --ante 100 --max-payout none")["ev"] == BEST_EV
    royal = f"mulligan advise AsKsQsJsTs --table {path} --ante 5 --bonus 5"
    assert result(royal)["actions"]["stand"] == 200
    assert result(f"{royal} --bonus-outside-cap")["actions"]["stand"] > 10_099


def test_strategies_with_no_threshold_are_put_in_words():
    assert result("mulligan report --cards 3 --stand-on any")["strategy"] == "Stand on any hand."
    ragged = result("mulligan report --cards 3 --pays 40/30/6/1")
    assert "it depends on the cards" in ragged["strategy"]
    assert ragged["exceptions"]


def test_evs_by_class_and_by_ranks():
    rows = list(csv.DictReader(io.StringIO(output("mulligan ev --cards 3 --format csv"))))
    assert (len(rows), rows[0]["hand"]) == (1755, "As Ks Qs")
    for row in rows[::200]:
        advice = mulligan.advise(row["hand"], rules=mulligan.Rules(cards=3))
        assert (float(row["stand"]), float(row["mulligan"])) == tuple(map(float, advice.actions.values()))
    averaged = result("mulligan ev --cards 3 --by-ranks")["rows"]
    assert [row["hand"] for row in averaged if row["best"] == "by suits"] == ["KT2"]
    always = sum(row["combinations"] * row["stand"] for row in averaged) / comb(52, 3)
    assert always == result("mulligan report --cards 3 --stand-on any")["ev"]


def test_a_comparison_lists_the_hands_whose_play_changes():
    comparison = result("mulligan compare --pays 500/50/25/3/1 --top 1000")
    assert comparison["rows"][0]["ev"] == BEST_EV
    assert {(change["A"], change["B"]) for change in comparison["changes"]} == {("stand", "mulligan")}
    first, second = (row["average_wager"] for row in comparison["rows"])
    assert sum(change["probability"] for change in comparison["changes"]) == second - first
    dealers = result("mulligan compare --cards 3 --dealer-stands-on 'ace high'")
    assert [row["table"] for row in dealers["rows"]] == [
        f"standard, dealer stands on {rank} high or better" for rank in ("king", "ace")
    ]


def test_risk_follows_from_the_return_table():
    game = mulligan.analyze(mulligan.Rules(ante=10))
    one = result("mulligan risk --ante 10 --hands 1 --bankroll 20")
    assert one["expected_result"] == 10 * BEST_EV
    assert one["risk_of_ruin"]["value"] == pytest.approx(game.distribution.counts[-2] / game.deals, abs=1e-6)


def test_the_page_has_its_figures_and_method():
    page = output("mulligan report --cards 3 --format html")
    assert page.count("<svg") == 2
    assert "Stand or mulligan" in page
    assert "Nothing is simulated" in page


@pytest.mark.parametrize("cards", [3, 5])
def test_a_printed_table_reads_back(cards):
    assert "standard" in output(f"mulligan paytables --cards {cards}")
    text = output(f"mulligan paytables standard --cards {cards}")
    assert mulligan.Rules(text, cards=cards).table == mulligan.Rules(cards=cards).table


def test_work_can_go_to_other_processes_and_reports_progress():
    rules, calls = mulligan.Rules(cards=3, dealer_stands_on="Q74"), []
    with ProcessPoolExecutor(1) as executor:
        analysis = mulligan.analyze(rules, executor=executor, progress=lambda *call: calls.append(call))
        dealt = mulligan.simulate(rules, rounds=1000, seed=1, executor=executor)
    assert analysis == mulligan.analyze(rules)
    assert dealt == mulligan.simulate(rules, rounds=1000, seed=1)
    assert calls[-1][0] == calls[-1][1]


@pytest.mark.parametrize(
    ("text", "cards"),
    [
        ("ak954", "AsKd9h5c4c"),
        ("4-5-9-K-A", "AsKd9h5c4c"),
        ("A K 10 5 4 or better", "AsKdTh5c4c"),
        ("AK954 suited", "AsKs9s5s4s"),
        ("As Ks 9s 5s 4s", "AsKs9s5s4s"),
        ("ace high", "As6d4h3c2c"),
        ("Ace-King high", "AsKd4h3c2c"),
        ("pair", "2s2d5h4c3c"),
        ("pair of fours", "4s4d5h3c2c"),
        ("jacks or better", "JsJd4h3c2c"),
        ("two pair", "3s3d2h2c4c"),
        ("straight", "As2d3h4c5c"),
        ("any", "7s5d4h3c2c"),
        ("K high", "Ks3d2c"),
        ("KT2", "KsTd2c"),
    ],
)
def test_thresholds_as_people_write_them(text, cards):
    assert parse_threshold(text, len(cards) // 2, "it") == strength(cards)


@pytest.mark.parametrize("size", [3, 5])
def test_every_hand_name_reads_back(size):
    assert all(parse_threshold(hand_name(value, size), size, "it") == value for value in all_strengths(size))


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("report --stand-on AK95", "4 ranks, not 5"),
        ("report --stand-on AAAAA", "only four"),
        ("report --stand-on 'AAK54 suited'", "flush"),
        ("report --stand-on AK9X4", "AK9X4"),
        ("report --stand-on ''", "not a hand"),
        ("report --stand-on 'six high'", "no high-card hand"),
        ("report --stand-on AsKd9h5c", "4 cards, not 5"),
        ("report --cards 3 --stand-on AK954", "5 ranks, not 3"),
        ("report --cards 3 --dealer-stands-on 'full house'", "dealer's threshold"),
        ("report --cards 4", "3, 5 or 7"),
        ("report --cards 7", "no standard rules"),
        ("ev --cards 7 --table standard --dealer-stands-on pair", "advise"),
        ("design --cards 7 --table standard --dealer-stands-on pair --target 3% --vary quads=5..9", "compare"),
        ("report --cards 7 --table standard --dealer-stands-on pair --seats 3", "is 2, not 3"),
        ("report --seats 5", "is 4, not 5"),
        ("report --seats 4 --dead AsAhAd", "is 3, not 4"),
        ("risk --dead AsAs", "As"),
        ("report --pays 100/50/10/3", "5 values"),
        ("report --cards 3 --bonus 5", "no bonus"),
        ("bonus --cards 3", "no bonus"),
        ("report --ante 0", "ante"),
        ("advise AsKd9h5c", "5 cards"),
        ("advise AsKd9h5c3c --cards 3", "3 cards"),
        ("advise AsKd9h5cAs", "As"),
        ("advise AsKd9h5c3c --dead 3c", "both"),
        ("advise AsKd9h5c3c --bonus-pays 1/1/1/1/1/1/1/1", "--bonus"),
        ("compare", "2 to 26"),
        ("simulate --cards 7 --stand-on pair --dealer-stands-on pair", "table"),
        ("simulate --cards 7 --stand-on pair --table standard", "dealer"),
        ("play --ante 3", "$5"),
    ],
)
def test_bad_input_is_refused_by_name(line, cause):
    assert cause in refusal(f"mulligan {line}")


@pytest.mark.parametrize(
    "call",
    [
        lambda: mulligan.analyze("standard"),
        lambda: mulligan.analyze(stand_on=1200),
        lambda: mulligan.Rules(cards=5.0),
        lambda: mulligan.Rules(mulligan.Rules().sheet, cards=3),
        lambda: mulligan.advise(range(5), dead=range(5, 38)),
        lambda: mulligan.compare(mulligan.Rules()),
    ],
)
def test_the_library_refuses_bad_arguments(call):
    with pytest.raises(InputError):
        call()
