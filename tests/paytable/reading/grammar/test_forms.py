"""Ordinary forms, the wager that a table goes to, and the edge that a file states."""

import re
from fractions import Fraction

import pytest
from paytable.sample_tables import BONUS, LINES, MISSISSIPPI, RIDE, ROWS, USUAL, catalog_of, read

from pokercalc import PayTableError, mulligan, stud
from pokercalc.paytable.reports.table import sheet_text

from helpers import result

LET_IT_RIDE = catalog_of("let-it-ride")
HANDS = [hand for hand, _ in ROWS]
THREE_CARDS = [("Straight Flush", 40), ("Trips", 30), ("Straight", 6), ("Flush", 4), ("Pair", 1)]
DOLLARS = [f"{hand} ${pay:,}" for hand, pay in zip(HANDS, (10_000, 2000, 200, 75, 50, 20), strict=False)]
FIVE_CARDS = [f"{hand} {pay} to 1" for hand, pay in zip(HANDS, (1000, 200, 50, 25, 20, 10, 5), strict=False)]


def text(*lines):
    return "\n".join(lines)


def pays(sheet):
    return {name: table.pays for name, table in ({"main": sheet.main} | dict(sheet.sides)).items() if table}


@pytest.mark.parametrize(
    "lines",
    [
        [line.replace(" to 1", ": 1") for line in RIDE],
        [line.replace(" to 1", " : 1") for line in RIDE],
        [*RIDE[:8], "A pair of 10 or over 1 to 1"],
        ["Hand Payout Description", *RIDE[:4], "Flush 8 to 1 five cards in one suit", *RIDE[5:]],
        ["Hand Description Payout", *RIDE[:3], "Full House three of a kind and a pair 11 to 1", *RIDE[4:]],
        ["Hand Example Pays", *RIDE[:5], "Straight 5-6-7-8-9 5 to 1", *RIDE[6:]],
        ["Combination Payoff", *RIDE[:4], "Flush 1 in 509 8 to 1", *RIDE[5:]],
        [*RIDE[:4], "Five cards of the same suit\tFlush\t8 to 1", *RIDE[5:]],
        [*RIDE[:7], "3 for 1: Two Pair", "2 for 1 tens or better"],
        ["Royal flush pays one thousand to one", *RIDE[1:3], "A full house pays eleven to one.", *RIDE[4:]],
        ["Paytable LIR-01", *RIDE],
        ["Hand,Pays,,", *(re.sub(r" (\d+) to 1", r",\1,to,1", row) for row in RIDE)],
        [*(re.sub(r" (\d+ to 1)", r" | `\1`", row) for row in RIDE), "<!--", "Pair of 9s | 1 to 1", "-->"],
        [*RIDE, "All other hands\t-1.0"],
        [*RIDE, "Pair of 2s-9s / High card\tLose", "The house edge is about 3.5%"],
        ["Here is a typical Let It Ride pay table:", "Rank Payout", *RIDE],
        ["The payouts are as follows:" + "".join(row.replace("3 of a", "Three of a") for row in RIDE), ""],
        ["Hand Payout Odds " + " ".join(RIDE), ""],
    ],
)
def test_an_ordinary_form_is_read_at_once(lines):
    assert pays(LET_IT_RIDE.load(text(*lines))) == {"main": "1000/200/50/11/8/5/3/2/1"}


@pytest.mark.parametrize("header", ["Hand TCB-01 TCB-02", "TCB-01 TCB-02", "Hand\tTCB-01\tTCB-02", ",TCB-01,TCB-02"])
def test_a_header_of_version_codes(header):
    gap = "," if "," in header else " "
    rows = [gap.join([hand, f"{pay} to 1", f"{pay} to 1"]) for hand, pay in THREE_CARDS[:4]]
    table = text(header, *rows, gap.join(["Pair", "1 to 1", "2 to 1"]))
    assert MISSISSIPPI.inspect(table).columns == ("TCB-01", "TCB-02")
    assert pays(MISSISSIPPI.load(table, "bonus", column="tcb-02")) == {"bonus": "40/30/6/4/2"}


def test_a_hand_that_pays_the_ante_only_is_read_where_the_game_says_so():
    wild = catalog_of("wild-holdem-foldem")
    rows = sheet_text(wild.load("standard")).replace("push", "pays ante only")
    assert wild.load(f"Wild Hold 'em Fold 'em\n{rows}").main == wild.load("standard").main
    assert MISSISSIPPI.inspect(text(*LINES[:9], "Pair of 6s to 10s ante only")).sheet is None


def test_columns_for_two_wagers_parted_by_spaces():
    rows = [f"{main} {side.split()[-1]}" for main, side in zip(RIDE, [*DOLLARS, "none", "-", "n/a"], strict=True)]
    sheet = LET_IT_RIDE.load(text("Player Hand Basic Game Payouts Side Bet Payouts", *rows))
    assert pays(sheet) == {"main": "1000/200/50/11/8/5/3/2/1", "five-card": "$10,000/$2,000/$200/$75/$50/$20"}


@pytest.mark.parametrize(("word", "meter"), [("Jackpot", "meter"), ("Mega Jackpot", "mega meter")])
@pytest.mark.parametrize("gap", [" ", "\n"])
def test_a_pay_of_jackpot_is_the_whole_meter(word, meter, gap):
    table = text("Progressive Jackpot", f"Royal Flush{gap}{word}", f"Straight Flush{gap}500 for 1")
    assert pays(MISSISSIPPI.load(table)) == {"progressive": f"100% of {meter}/499"}


@pytest.mark.parametrize(("cards", "is_example"), [("Q-Q-4", True), ("K♠ K♥", True), ("10-A", False), ("JJ-AA", False)])
def test_ranks_beside_a_pair_are_an_example_only_if_they_hold_one_pair(cards, is_example):
    rows = [f"{hand},,{pay}" for hand, pay in THREE_CARDS]
    reading = MISSISSIPPI.inspect(text("Hand,Cards,Pays", *rows[:4], f"Pair,{cards},1"))
    assert (reading.sheet is not None) == is_example


def test_a_footnote_may_give_the_basis_and_the_cap():
    sheet = read([*(f"{hand},{pay + 1}" for hand, pay in ROWS), '"All pays are for 1. Maximum payout $25,000"'])
    assert (sheet.main, sheet.max_payout) == (USUAL, 25_000)


@pytest.mark.parametrize(
    ("lines", "side", "wagers"),
    [
        ([*RIDE, "Bonus", *BONUS], None, ["main", "bonus"]),
        ([*RIDE, "Bonus Payouts", *DOLLARS], None, ["main", "five-card"]),
        ([*RIDE, "$1 Bonus Bet", *DOLLARS, "Side bet", *BONUS], None, ["main", "bonus", "five-card"]),
        ([*RIDE, "Bonus", *FIVE_CARDS], "six-card", ["main", "six-card"]),
        ([*RIDE, "Bonus", *FIVE_CARDS], "five-card", ["main", "five-card"]),
        ([*RIDE, "Bonus", *FIVE_CARDS], None, ["main"]),
        (["Bonus", *DOLLARS], "six-card", ["six-card"]),
        (["Let It Ride Bonus", *FIVE_CARDS], "five-card", ["five-card"]),
        (["Let It Ride Bonus", *RIDE], None, ["main"]),
        (["Bonus", *RIDE], None, ["main"]),
        (["5 Card", *RIDE], None, ["main"]),
        (
            [*RIDE, "Five Card Bonus Wager", *FIVE_CARDS, "Six Card Bonus", *FIVE_CARDS],
            None,
            ["main", "six-card", "five-card"],
        ),
    ],
)
def test_a_heading_such_as_bonus_goes_to_the_bet_that_its_rows_fit(lines, side, wagers):
    assert list(pays(LET_IT_RIDE.load(text(*lines), side))) == wagers


def test_a_stake_names_the_bet_and_a_table_that_is_left_out_is_listed():
    table = text(*RIDE, "Bonus", *FIVE_CARDS)
    assert stud.Rules("let-it-ride", table=table, sides={"six-card": 5}).sides[0].table.pays == "1000/200/50/25/20/10/5"
    assert 'Skipped in pasted table: line 11 "Royal Flush' in str(stud.analyze(stud.Rules("let-it-ride", table=table)))


def test_mulligan_s_bonus_is_never_priced_as_its_main_game():
    with pytest.raises(PayTableError, match="no main table"):
        mulligan.Rules(text("Bonus", *FIVE_CARDS))


def test_let_it_ride_s_dollar_bonus():
    assert result("stud side five-card --game let-it-ride")["ev"] == Fraction(-213, 1547)
    assert not stud.Rules("let-it-ride", sides={"five-card": 1}, max_payout=500).sides[0].in_cap


OWN = 'format = 1\nextends = "let-it-ride"\n[side.{}]\ncards = "all"\npays = {{ "royal flush" = 9 }}\n'


def test_a_stored_game_keeps_its_own_bet_of_that_name_or_any_other():
    own = stud.Rules(OWN.format("five-card")).offered[-1]
    assert (own.name, own.table.pays, own.in_cap) == ("five-card", "9", True)
    six = OWN.format("a") + "".join(OWN.format(name).split("\n", 2)[2] for name in "bcdef")
    assert list(stud.Rules(six).stakes) == ["bonus", "six-card", *"abcdef"]


@pytest.mark.parametrize("more", ["", OWN.format("a").split("\n", 2)[2]])
def test_a_new_game_may_change_the_dollar_bonus(more):
    game = f'format = 1\nextends = "let-it-ride"\n{more}[side.five-card.pays]\nflush = "$60"\n'
    assert stud.Rules(game).sheet.sides["five-card"].pays == "$20,000/$2,000/$100/$75/$60/$25/$9/$6"


def first_sentence(lines, **options):
    return stud.analyze(stud.Rules(table=text(*lines), **options)).report().assumptions[0]


@pytest.mark.parametrize(
    "line", ["House edge 4.91%", "House edge: 4.9%", "House advantage 4,915 %", "RTP 95.09%", "Payback 95.09%"]
)
def test_a_stated_edge_that_differs_is_said_first(line):
    assert "states" not in first_sentence([*LINES, line])
    wrong = first_sentence([*LINES[:9], "All other hands lose", line])
    assert wrong.startswith("pasted table states a house edge of 4.9")
    assert "is 41.3570% here" in wrong


@pytest.mark.parametrize(
    "line",
    [
        "The 3 Card Bonus has a house edge of 7.28%",
        "House edge is less than 7%",
        "Blackjack has a house edge of 0.5%",
        "House edge 4.91%, element of risk 1.37%",
    ],
)
def test_another_figure_is_not_taken_for_the_table_s_edge(line):
    assert "states" not in first_sentence([*LINES, line], ignore_lines=11)


def test_a_mixed_fraction_is_one_pay():
    assert LET_IT_RIDE.load(text(*RIDE[:8], "Tens or better 1 1/2 to 1")).main.rows[8].pay == Fraction(3, 2)


def test_bare_numbers_of_a_bet_that_usually_pays_dollars_are_unclear():
    bare = [row.replace("$", "") for row in DOLLARS]
    assert "or in dollars" in LET_IT_RIDE.inspect(text("Five Card Bonus", *bare), side="five-card").error


def test_a_pair_or_better_is_not_a_pair_of_aces():
    assert "line 5" in MISSISSIPPI.inspect(text(*BONUS[:4], "A pair or better 1 to 1"), side="bonus").error


def test_a_stated_edge_is_of_its_own_table_as_the_file_gives_it():
    lines = [*LINES, "House edge 4.91%", "3 Card Bonus", *BONUS, "House edge 7.28%"]
    assert "states a house edge of 7.28%, but that table's is 2.3167% here" in first_sentence(lines)
    assert "states" not in first_sentence(lines[:11], pays="straight=5")
    assert "element of risk" in first_sentence([*LINES, "House edge 1.37%"])
    assert "4.5%" in first_sentence([*LINES, "With best play the house edge is 4.5%"], ignore_lines=11)
    assert "7.28%" in stud.analyze_side("bonus", table=text(*lines)).report().assumptions[0]
    assert "7.28%" in stud.analyze_side("bonus", table=sheet_text(read(lines))).report().assumptions[0]


@pytest.mark.parametrize(("column", "differs"), [("A", False), ("B", True)])
def test_each_version_has_its_own_stated_edge(column, differs):
    table = text("Hand A B", *(f"{hand} {pay} {pay}" for hand, pay in THREE_CARDS), "House edge 2.32% 7.28%")
    assert ("states" in stud.analyze_side("bonus", table=table, column=column).report().assumptions[0]) == differs


def test_the_total_of_an_analyst_s_returns_is_a_stated_edge():
    table = text("Hand\tPays\tReturn", *(f"{hand}\t{pay}\t0.1" for hand, pay in THREE_CARDS), "Total\t\t-0.072760")
    assert "states a house edge of 7.2760%" in stud.analyze_side("bonus", table=table).report().assumptions[0]


@pytest.mark.parametrize("lead", ["Player's final hand - usual payout rate", "Our typical payouts"])
def test_a_table_may_be_named_among_the_words_of_titles_but_not_under_another(lead):
    assert read([lead, *LINES]).main == USUAL
    assert MISSISSIPPI.inspect("\n".join([*LINES, lead, *RIDE])).refused[0].number == 11


def test_two_tables_and_a_cap_on_one_line():
    sheet = read([f"{', '.join(LINES)}. 3 Card Bonus pays: {', '.join(BONUS)}. Maximum payout $25,000"])
    assert (sheet.main, sheet.sides["bonus"].pays, sheet.max_payout) == (USUAL, "40/30/6/4/1", 25_000)


@pytest.mark.parametrize("row", ["Top pair 1 to 1", "Pair 1 to 1 in spades", "Pair 1 to 1 (tens or better)"])
def test_words_that_narrow_a_row_are_not_lost_on_one_line(row):
    reading = MISSISSIPPI.inspect(", ".join([*BONUS[:4], row]), side="bonus")
    assert reading.refused
    assert not any(line.readings or line.is_note for line in reading.refused)


def test_a_title_may_open_a_table_on_one_line():
    assert read([" ".join(["Mississippi Stud", *LINES])]).main == USUAL
