"""Side bets alone and progressives, against the counts of poker hands that every book gives."""

from fractions import Fraction

import pytest

from pokercalc import stud

from helpers import GAME_FILES, output, refusal, result

METERS = GAME_FILES / "three-meters.toml"
HANDS = 2_598_960


def test_three_meters_with_a_row_by_suit():
    bet = stud.analyze_side("jackpot", METERS, stake=5)
    fixed = Fraction(624 * 1500 + 3744 * 250 + 5108 * 200 + 10200 * 150, 5 * HANDS)
    assert bet.fixed_return == fixed
    assert round(100 * fixed, 2) == Fraction("34.04")
    assert [one.probability * HANDS for one in bet.jackpots] == [1, 3, 36]
    assert 1 + bet.ev == fixed + Fraction(400_000 + 3 * 50_000 + 36 * 8000, 5 * HANDS)
    assert bet.gain("major") == Fraction(3 * 10_000, 5 * HANDS)
    assert bet.long_run_return == fixed + Fraction(100_000 + 3 * 10_000 + 36 * 5000, 5 * HANDS) + Fraction("0.205")
    assert bet.break_even_meter is None


@pytest.mark.parametrize("meter", ["mega", "major", "minor"])
def test_at_its_break_even_meter_a_bet_has_no_edge(meter):
    even = stud.analyze_side("jackpot", METERS, stake=5, seats=4).break_even(meter)
    assert stud.analyze_side("jackpot", METERS, stake=5, seats=4, meter={meter: even}).ev == 0


def test_envy_comes_from_each_other_seat():
    alone, six = (result(f"stud side jackpot --game {METERS} --stake 5 {seats}") for seats in ("", "--seats 6"))
    envy = Fraction(5 * (1000 + 3 * 500 + 36 * 100), 5 * HANDS)
    assert six["envy_return"] == six["ev"] - alone["ev"] == six["long_run_return"] - alone["long_run_return"] == envy
    assert six["variance"] == alone["variance"]


def test_only_a_win_of_the_whole_meter_brings_a_new_seed():
    document = result("stud side progressive --game mississippi --meter 50000 --seed 10000 --contribution 20%")
    fixed = Fraction(624 * 300 + 3744 * 50 + 5108 * 40 + 10200 * 30 + 54912 * 9, HANDS)
    assert document["fixed_return"] == fixed
    assert document["gain_per_10000"] == Fraction(4 * 10_000 + 36 * 1000, HANDS)
    assert document["long_run_return"] == fixed + Fraction(4 * 10_000, HANDS) + Fraction(1, 5)
    assert [row["one_in"] for row in document["jackpots"]] == [649_740, Fraction(HANDS, 36)]


def test_a_bet_that_stays_live_has_the_same_edge_in_the_round_as_alone():
    rules = stud.Rules(METERS, sides={"jackpot": 5}, meter={"mega": 900_000})
    assert stud.analyze(rules).wagers["jackpot"].ev == stud.analyze_side("jackpot", rules).ev


def test_a_bet_that_a_fold_loses_keeps_the_player_in():
    lost, stays = (
        stud.Rules(game, sides={"progressive": 5}, meter=10**5)
        for game in (GAME_FILES / "full-table.toml", "mississippi")
    )
    assert stud.advise("5c2d", rules=stays.replace(pays="straight=5")).best == "fold"
    assert stud.advise("5c2c", rules=lost).cost("fold") > stud.advise("5c2c", rules=stays).cost("fold")
    assert stud.analyze(lost).fold_rate < stud.analyze(lost.replace(sides={})).fold_rate
    assert "never folds" in " ".join(str(stud.analyze_side("progressive", lost)).split())


def test_reports_state_what_a_fold_does_to_the_progressive():
    text = " ".join(output("mississippi report --side progressive=1 --meter 100000").split())
    assert "stays live after a fold and is paid outside the cap" in text
    assert "The meter stands at $100,000" in text


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ("side progressive --game mississippi", "--meter"),
        ("report --game mississippi --side progressive=1", "side.progressive.pays"),
        ("report --game mississippi --meter 5000", "--side progressive="),
        ("report --game let-it-ride --meter 5000", "no side bet here"),
        ("compare --game let-it-ride --game big-raise --meter 5000", "no side bet here"),
        ("report --game big-raise --side bonus=5", "none"),
        ("side pocket --game mississippi", "bonus, progressive"),
        ("side bonus --game mississippi --meter 5", "no effect"),
        ("side bonus --game mississippi --seats 6", "no envy"),
        ("side bonus --game mississippi --stake 0", "stake"),
        ("side progressive --game mississippi --meter -1", "meter"),
        ("side progressive --game mississippi --meter 5 --seed 1000", "contribution"),
        ("side progressive --game mississippi --meter 5 --seed 1000 --contribution 20", "20%"),
        (f"side jackpot --game {METERS} --meter 5000", "several meters"),
        (f"side jackpot --game {METERS} --meter grand=5000", "mega, major, minor"),
        (f"side jackpot --game {METERS} --contribution mega=99%", "add up"),
        (f"side jackpot --game {METERS} --seats 13", "seats"),
    ],
)
def test_bad_input_is_named(arguments, cause):
    assert cause in refusal(f"stud {arguments}")


def test_a_rack_card_with_a_progressive(tmp_path):
    rows = ["Royal Flush  100% of meter", "Straight Flush  10% of meter", "Four of a Kind  $300", "Full House  $50"]
    (tmp_path / "card.txt").write_text(
        "\n".join([*rows, "Flush  $40", "Straight  $30", "Three of a Kind  $9"]), "utf-8"
    )
    assert result(f"mississippi side progressive --table {tmp_path / 'card.txt'} --meter 100000")["ev"] == Fraction(
        -9584, 54145
    )


def test_a_tables_win_is_after_envy():
    report = f"stud report --game {METERS} --side jackpot=5"
    alone, six = result(report), result(f"{report} --seats 6")
    paid = Fraction(6 * 5 * (1000 + 3 * 500 + 36 * 100), HANDS)
    assert alone["envy_per_round"] == 0
    assert six["envy_per_round"] == 6 * alone["win_per_round"] - six["win_per_round"] == paid
    assert six["edges_with_envy"]["jackpot"] == stud.analyze_side("jackpot", METERS, stake=5, seats=6).house_edge


def test_a_joker_deck_has_the_published_counts():
    game = 'format = 1\nextends = "mississippi"\njokers = 1\npays."five of a kind" = 200\n[side.all]\ncards = "all"\n'
    rows = [
        "royal",
        '"five of a kind"',
        '"wild royal"',
        "sf",
        "quads",
        "boat",
        "flush",
        "straight",
        "trips",
        '"two pair"',
    ]
    bet = stud.analyze_side("all", game + "".join(f"pays.{row} = {20 - at}\n" for at, row in enumerate(rows)))
    counts = [Fraction(one.count * 2_869_685, bet.deals) for one in bet.outcomes[:10]]
    assert counts == [4, 13, 20, 180, 3120, 6552, 7804, 20532, 137280, 123552]
