import random
from fractions import Fraction

import pytest

from pokercalc import PayTableError
from pokercalc.mississippi import CATALOG, Rules, analyze, analyze_bonus
from pokercalc.paytable import parse_odds

from helpers import output, refusal, result

ROWS = [
    ("Royal Flush", 500),
    ("Straight Flush", 100),
    ("Four-of-a-Kind", 40),
    ("Full House", 10),
    ("Flush", 6),
    ("Straight", 5),
    ("3 of a kind", 3),
    ("Two Pairs", 2),
    ("Jacks or Better", 1),
    ("Pair of 6’s thru 10’s", 0),
]
LINES = [f"{hand}\t{pay} to 1" if pay else f"{hand}\tPush" for hand, pay in ROWS]
BONUS = ["3 Card Bonus", "Straight Flush 40", "Trips 30", "Straight 6", "Flush 3", "Any Pair 1"]
EXPECTED = CATALOG.load("straight-5").main


def read(lines):
    return CATALOG.load("\n".join(lines))


def with_line(at, line):
    return [*LINES[:at], line, *LINES[at + 1 :]]


@pytest.mark.parametrize("gap", ["\t", ",", ";", " | ", "   ", " ", ": ", " – ", " = ", "......", " pays ", ",,", "\n"])
@pytest.mark.parametrize("odds", ["{} to 1", "{}-to-1", "{}:1", "{}-1", "{}", "{}/1", "{} TO 1"])
def test_separators_and_odds(gap, odds):
    assert read(f"{hand}{gap}{odds.format(pay) if pay else 'push'}" for hand, pay in ROWS).main == EXPECTED


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "cp1252", "mac_roman"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_line_ends_case_and_order(tmp_path, encoding, line_end):
    lines = ["Royal River Casino", "", "Hand\tPays", *random.Random(1).sample(LINES, len(LINES)), "", "Max win 50k"]
    (tmp_path / "table").write_bytes(line_end.join(lines).upper().encode(encoding))
    sheet = CATALOG.load(tmp_path / "table")
    assert (sheet.main, sheet.max_payout) == (EXPECTED, 50_000)


@pytest.mark.parametrize(
    "lines",
    [
        ["| Hand | Pays |", "|---|---|", *(f"| {hand} | {pay + 1} for 1 |" for hand, pay in ROWS)],
        ["Hand,Pays (for 1)", *(f"{hand},{pay + 1}" for hand, pay in ROWS)],
        [*(f"{hand},{pay + 1}" for hand, pay in ROWS), "All pays are for 1."],
        [",Hand,Example,Pays,Chance", *(f'{at},{hand},"A,K",{pay},0.1' for at, (hand, pay) in enumerate(ROWS))],
        ["Pays,Hand", *(f"{pay},{hand}" for hand, pay in ROWS)],
        [f"{at}. {line}" for at, line in enumerate(LINES, 1)],
        [*LINES, "High card\tLose", "Gambling problem? Call 1-800-555-0100"],
        with_line(8, "Jacks, Queens, Kings or Aces\tEven money (1 to 1)"),
        with_line(9, "Pair of 6s - Pair of 10s\tPush (bet returned)"),
        with_line(9, "PAIR 6-10 0"),
        with_line(9, "6-10,Push"),
        with_line(0, "Royal Flush¹ 500 to 1²"),
        ["Pays", "Hand", *(f"{pay} to 1\n{hand}" for hand, pay in ROWS)],
    ],
)
def test_layouts(lines):
    assert read(lines).main == EXPECTED


@pytest.mark.parametrize(
    "line",
    [
        "Maximum Payout: $50,000",
        'Max payout,"$50,000.00"',
        "$50,000 maximum aggregate payout per hand",
        "Maximum payout\n$50,000",
        "Payouts may not exceed $50,000",
        "Maximum payout $50,000¹",
        "Wins limited to $50,000",
        "Top prize $50,000",
        "Casino will pay no more than $50,000 per hand",
    ],
)
def test_maximum_payout(line):
    assert read([*LINES, line]).max_payout == 50_000


@pytest.mark.parametrize(
    ("odds", "pay"),
    [("1,000 to 1", 1000), ("3 to 2", "3/2"), ("6 for 1", 5), ("6,5", "13/2"), ("Even Money", 1), ("lose", -1)],
)
def test_odds(odds, pay):
    assert parse_odds(odds) == Fraction(pay)


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (with_line(4, ""), "lines 1 to 10: the main table has no row for flush"),
        ([*with_line(4, ""), "All other hands lose", *BONUS], "no row for flush"),
        (with_line(9, "Pair of 6s to 9s push"), "no row for pair of tens"),
        ([*LINES, "Straight 4"], "line 11: straight is given twice, first on line 6"),
        (with_line(9, "6s or better push"), "line 10: pair of sixes to aces overlaps pair of jacks to aces on line 9"),
        (with_line(3, "Ful House 10 to 1"), "line 4: unknown hand 'ful house': did you mean 'full house'?"),
        (with_line(0, "Royal Flush 100% of meter"), "line 1: the pay '100% of meter' is not odds"),
        (with_line(0, "Royal Flush;1.000"), "line 1: the pay '1.000' is ambiguous"),
        (with_line(0, "Royal Flush   500   250"), "more than one pay"),
        (with_line(4, "Flush,6-Jan"), "line 5: the pay '6-jan' is not odds"),
        (with_line(4, "Flush 6 to 0"), "stake of 0"),
        (with_line(9, "Pair of 6s to 10s,"), "line 10: pair of sixes to tens has no pay"),
        (["Hand,Pays,Notes", "Royal,500,max payout 900", *LINES[1:]], "line 2"),
        (["Pays for 1", "Pays to 1", "Royal 500", *LINES[1:]], "unclear"),
        ([*LINES, "Max payout 5000", "Max payout 6000"], "line 12: line 11 gives another"),
        ([*LINES, "x" * 501], "line 11: the line is longer"),
        (["Hand,Pays", ""], "no pay-table rows"),
    ],
)
def test_faults_are_named_with_file_and_line(tmp_path, lines, cause):
    (tmp_path / "mine.txt").write_text("\n".join(lines), "utf-8")
    message = refusal(f"mississippi report --table {tmp_path.as_posix()}/mine.txt")
    assert "mine.txt" in message
    assert cause in message


@pytest.mark.parametrize(("data", "cause"), [(b"a\n" * 40_000, "64 KiB"), (b"PK\3\4" + bytes(range(256)), "not text")])
def test_files_that_are_no_table(tmp_path, data, cause):
    (tmp_path / "file").write_bytes(data)
    with pytest.raises(PayTableError, match=cause):
        CATALOG.load(tmp_path / "file")
    with pytest.raises(PayTableError, match="cannot read"):
        CATALOG.load(tmp_path)


BARE = [f"{hand},{pay}" for hand, pay in ROWS]
PLUS_ONE = [f"{hand},{pay + 1}" for hand, pay in ROWS]


@pytest.mark.parametrize(
    "note",
    [
        "Payouts are for one hand only.",
        "Bets are capped at $100",
        "Maximum bet $500, pays as shown",
        "Ante capped at $500",
        "Table limits $5 - $500",
        "Maximum of 6 players, house pays all",
        "Aces are high or low in a straight",
        "Win with a pair of jacks or better",
        "Bet 1 to 3 times the ante",
        "Bet wins even if you fold",
        "Requires an ante wager",
        "Hand\tWin",
        "Must be 21",
        "U.S. Patent 7,000,921",
        "Four Queens",
        "Ties push",
        "All payouts are to 1",
        "Exported 2026-03-01 10:32",
    ],
)
@pytest.mark.parametrize("at", [0, 10, 11, 17])
def test_a_note_changes_nothing_wherever_it_stands(note, at):
    lines = [*BARE, *BONUS]
    assert read([*lines[:at], note, *lines[at:]]) == read(lines)


@pytest.mark.parametrize(
    "line",
    [
        "Push on 6s thru 10s",
        "Player pushes with 6s to 10s",
        "Bet is returned on sixes through tens",
        "6-10\tStand-off",
        "Win 19 to 20",
        "Ace high wins push",
        "Dealer wins ties",
        "Dealer qualifies with king high",
        "Maximum bonus payout: $2,500",
        "Maximum payout on royal flush $25,000",
        "Max payout per wager $10,000",
        "Maximum payout $50,000 (bonus excluded)",
        "Maximum payout 500 × ante",
        "Maximum payout 1000 bets",
        "Maximum payout: fifty thousand dollars",
        "Maximum payout -500",
        "Max $50,000 per hand",
        "House limit $25,000 per hand",
        "Table limit: $25,000 per round",
        "Max bet $100, pays even money",
        "Hand,Pays on $5 bet",
        "All other,0",
        "Pair of 2s to 5s,0",
        "4 to 1",
    ],
)
def test_a_line_that_could_change_a_pay_is_never_skipped(line):
    with pytest.raises(PayTableError, match="line 10: "):
        read([*LINES[:9], line])


@pytest.mark.parametrize(
    "header", ["Hand,Return (for 1)", "Hand\tFor 1", "All wins are for 1", "Hand,Payout incl. stake"]
)
def test_bare_numbers_that_include_the_stake(header):
    assert read([header, *PLUS_ONE]).main == EXPECTED


def test_for_one_holds_for_its_own_table():
    sheet = read([*BARE, "3 Card Bonus (pays for 1)", *BONUS[1:]])
    assert (sheet.main, sheet.sides["bonus"].pays) == (EXPECTED, "39/39/29/5/2")
    assert read(["All pays are for 1", *PLUS_ONE, *BONUS]) == sheet
    with pytest.raises(PayTableError, match=r"line 1: it is unclear .* bonus table"):
        read(["Hand,Pays for 1", *PLUS_ONE, *BONUS])


@pytest.mark.parametrize("header", ["Hand,Pays,To", "Hand,Main game,Bonus Pays", "Hand,Pays,Bonus"])
def test_a_second_column_of_figures_is_refused(header):
    with pytest.raises(PayTableError, match="line 2"):
        read([header, *(f"{row},2" for row in BARE)])


def test_the_bonus_may_come_first():
    assert read(["3-Card Bonus (pair or better)", *BONUS[1:], "Mississippi Stud", *LINES]) == read([*LINES, *BONUS])


def test_a_main_table_is_not_priced_as_a_bonus(tmp_path):
    (tmp_path / "main.txt").write_text("\n".join(["Main game", *LINES[:8]]))
    assert "no bonus section" in refusal(f"mulligan bonus --table {tmp_path.as_posix()}/main.txt")


def test_a_better_hand_that_pays_less_is_pointed_out():
    assert "four of a kind pays less than full house" in output("mississippi report --pays 500/100/4/10/6/4/3/2/1")


def test_a_single_pair_with_a_bare_pay():
    rows = read(with_line(8, "Pair of Aces 2\nJacks to Kings 1")).main.rows
    assert [(row.hand, row.pay) for row in rows[8:10]] == [("Pair of aces", 2), ("Pair of jacks to kings", 1)]


def test_a_whole_rack_card():
    text = "\n".join(["Pay Table", "5 Card Poker Hand", *LINES, BONUS[0], "Mini-Royal (A-K-Q)\t50 to 1", *BONUS[1:]])
    assert analyze(Rules(text)).ev == Fraction(-671, 17850)
    assert analyze_bonus(text).ev == Fraction(-392, 5525)


@pytest.mark.parametrize("lines", [BONUS, BONUS[1:], [*LINES, *BONUS]])
def test_a_missing_mini_royal_pays_as_a_straight_flush(lines):
    assert analyze_bonus("\n".join(lines)).ev == Fraction(-402, 5525)


@pytest.mark.parametrize("game", ["mississippi", "mulligan"])
@pytest.mark.parametrize("ending", ["txt", "md", "csv"])
def test_every_built_in_table_prints_in_a_form_that_reads_back(tmp_path, game, ending):
    path = f"{tmp_path.as_posix()}/copy.{ending}"
    for row in result(f"{game} paytables")["rows"]:
        output(f"{game} paytables {row['name']} -o {path}")
        assert output(f"{game} paytables {path}") == output(f"{game} paytables {row['name']}")
