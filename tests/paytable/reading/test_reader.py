import io
import random
import zipfile
from fractions import Fraction

import openpyxl
import pytest
from paytable.sample_tables import BONUS, LINES, MISSISSIPPI, ROWS, USUAL, read

from pokercalc import PayTableError
from pokercalc.mississippi import Rules, analyze, analyze_bonus

from helpers import output, refusal, result

BARE = [f"{hand},{pay}" for hand, pay in ROWS]
PLUS_ONE = [f"{hand},{pay + 1}" for hand, pay in ROWS]
BARE_BONUS = ["3 Card Bonus", "Straight Flush 40", "Trips 30", "Straight 6", "Flush 3", "Any Pair 1"]
LETTERED = ["Hand\tPaytable A\tPaytable B", *(f"{hand}\t{pay}\t{pay + (hand == 'Straight')}" for hand, pay in ROWS)]
STANDARD_EV, STRAIGHT_5_EV = Fraction(-53223, 1082900), Fraction(-671, 17850)


def with_line(at, line):
    return [*LINES[:at], line, *LINES[at + 1 :]]


@pytest.fixture
def saved(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def save(lines, name="mine.txt"):
        (tmp_path / name).write_text("\n".join(lines), "utf-8")
        return name

    return save


@pytest.mark.parametrize("gap", ["\t", ",", ";", " | ", "   ", " ", ": ", " – ", " = ", "......", " pays ", ",,", "\n"])
@pytest.mark.parametrize("odds", ["{} to 1", "{}-to-1", "{}:1", "{}-1", "{}", "{}/1", "{} TO 1"])
def test_separators_and_odds(gap, odds):
    assert read(f"{hand}{gap}{odds.format(pay) if pay else 'push'}" for hand, pay in ROWS).main == USUAL


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252", "mac_roman"])
@pytest.mark.parametrize("line_end", ["\n", "\r\n", "\r"])
def test_encodings_line_ends_case_and_order(tmp_path, encoding, line_end):
    lines = ["Royal River Casino", "", "Hand\tPays", *random.Random(1).sample(LINES, len(LINES)), "", "Max\xa0win 50k"]
    (tmp_path / "table").write_bytes(line_end.join(lines).upper().encode(encoding))
    sheet = MISSISSIPPI.load(tmp_path / "table")
    assert (sheet.main, sheet.max_payout) == (USUAL, 50_000)


@pytest.mark.parametrize(
    "lines",
    [
        ["| Hand | Pays |", "|---|---|", *(f"| {hand} | {pay + 1} for 1 |" for hand, pay in ROWS)],
        ["Hand,Pays (for 1)", *PLUS_ONE],
        ['Hand,"Pays for', '1"', *PLUS_ONE],
        ["Hand,Return (for 1)", *PLUS_ONE],
        ["Hand\tFor 1", *PLUS_ONE],
        ["Hand,Payout incl. stake", *PLUS_ONE],
        ["All wins are for 1", *PLUS_ONE],
        [*PLUS_ONE, "All pays are for 1."],
        [*BARE, "Pays do not include the stake"],
        [",Hand,Example,Pays,Chance", *(f'{at},{hand},"A,K",{pay},0.1' for at, (hand, pay) in enumerate(ROWS))],
        ["Hand,Pays,Notes", *(f"{row},unchanged" for row in BARE)],
        ["Pays,Hand", *(f"{pay},{hand}" for hand, pay in ROWS)],
        [f"{at}. {line}" for at, line in enumerate(LINES, 1)],
        [f"● {line}" for line in LINES],
        [*LINES, "High card\tLose", "Gambling problem? Call 1-800-555-0100"],
        [*LINES, "All others\tLoss (-stake)"],
        with_line(8, "Jacks, Queens, Kings or Aces\tEven money (1 to 1)"),
        with_line(9, "Pair of 6s - Pair of 10s\tPush (bet returned)"),
        with_line(9, "PAIR 6-10 0"),
        with_line(9, "6-10,Push"),
        with_line(9, "6-10 no action"),
        with_line(9, "Push on 6s thru 10s"),
        with_line(9, "Pair of sixes through tens is a push"),
        with_line(0, "Royal Flush¹ 500 to 1²"),
        ["Pays", "Hand", *(f"{pay} to 1\n{hand}" for hand, pay in ROWS)],
    ],
)
def test_layouts(lines):
    assert read(lines).main == USUAL


@pytest.mark.parametrize(
    "line",
    [
        "Maximum Payout: $50,000",
        'Max payout,"$50,000.00"',
        "Maximum payout: €50,000",
        "Maximum payout ₱50,000",
        "$50,000 maximum aggregate payout per hand",
        "Aggregate limit $50,000 on all wagers",
        "Maximum payout\n$50,000",
        "Payouts may not exceed $50,000",
        "Maximum payout $50,000¹",
        "Wins limited to $50,000",
        "Maximum payout $50,000. Please play responsibly.",
        "Max win: 50,000",
        "Casino will pay no more than $50,000 per hand",
    ],
)
@pytest.mark.parametrize("rows", [LINES, BARE])
def test_maximum_payout(rows, line):
    assert read([*rows, line]).max_payout == 50_000


@pytest.mark.parametrize(
    ("lines", "cause"),
    [
        (with_line(4, ""), "the main table on lines 1 to 10 has no row for flush"),
        ([*with_line(4, ""), "All other hands lose", *BARE_BONUS], "no row for flush"),
        (with_line(9, "Pair of 6s to 9s push"), "no row for pair of tens"),
        (LINES[:9], 'Add the line "Pair of sixes to tens push", or the line "All other hands lose"'),
        ([*LINES, "Straight 5"], "line 11: straight is given twice, first on line 6"),
        (with_line(9, "6s or better push"), "line 10: pair of sixes to aces overlaps pair of jacks to aces on line 9"),
        (with_line(3, "Ful House 10 to 1"), 'seems to say "Full house 10 to 1"'),
        (with_line(0, "Royal Flush   500   250"), "line 1: the row has more than one pay"),
        (["Royal Flush,500,250", *BARE[1:]], "line 1: the row has more than one pay"),
        (["Hand,Pays", "Royal Flush,2,500", *BARE[1:]], "line 2: the row has more than one pay"),
        (["Hand,Pays,Probability", "Royal Flush,2,500", *BARE[1:]], "put quotes round a pay with a comma"),
        (["Hand,Credits", *BARE], "line 1 'Hand | Credits' (it is unclear"),
        (["Ante", *LINES], "line 1 'Ante'"),
        (["a " * 3000, "5"], "longer than 500"),
        (with_line(0, "Royal Flush 1:500"), "may be written backwards"),
        (with_line(4, "Flush 6 to 0"), "stake of 0"),
        (with_line(9, "Pair of 6s to 10s,"), "line 10 'Pair of 6s to 10s,' (the hand has no pay)"),
        ([*LINES, "All other,0"], "line 11 'All other,0' (0 could be a push or a loss)"),
        (["Pays for 1", "Pays to 1", "Royal 500", *LINES[1:]], "unclear"),
        ([*LINES, "Max payout 5000", "Max payout 6000"], "line 11 gives another"),
        ([*LINES, "3 Card Bonus", "Max payout $500", *BONUS], "line 12: this may limit the bonus alone"),
        ([*LINES, "x" * 501], "longer than 500"),
        (["Hand,Pays", ""], "no pay-table rows"),
    ],
)
def test_faults_are_named_with_file_and_line(saved, lines, cause):
    message = refusal(f"mississippi report --table {saved(lines)}")
    assert "mine.txt" in message
    assert cause in message


def test_all_unread_lines_are_refused_together_with_the_value_that_sets_them_aside(saved):
    file = saved(["No smoking on this floor", *LINES, "Deuces are wild", "Dealer burns a card", "Page 1"])
    assert refusal(f"mississippi report --table {file}").endswith("add --ignore-lines 1,12-13\n")
    assert refusal(f"mississippi report --table {file} --ignore-lines 1").endswith("add --ignore-lines 1,12-13\n")
    assert result(f"mississippi report --table {file} --ignore-lines 1,12-13")["ev"] == STANDARD_EV
    heading = " ".join(output(f"mississippi advise AsKs --table {file} --ignore-lines 1,12-13").split())
    assert 'Skipped in mine.txt: line 1 "No smoking on this floor", line 12 "Deuces are wild"' in heading
    assert 'line 14 "Page 1"' in heading
    assert "pair of sixes to tens pushes; anything else loses" in heading


def test_each_file_has_its_own_lines_to_ignore(saved):
    files = f"--table {saved([*LINES, 'No smoking'])} --bonus 5 --bonus-table {saved(['No pets', *BONUS], 'side.txt')}"
    assert refusal(f"mississippi report {files} --ignore-lines 11").endswith("--ignore-lines bonus=1\n")
    assert "side.txt: line 1" in output(f"mississippi report {files} --ignore-lines 11 --ignore-lines bonus=1")


def test_a_column_is_chosen_by_its_name(saved):
    report = f"mississippi report --table {saved(LETTERED)}"
    assert "2 main tables: A, B. Choose one with --column NAME" in refusal(report)
    assert "no 'C'" in refusal(f"{report} --column C")
    assert result(f"{report} --column a")["ev"] == STANDARD_EV
    assert result(f'{report} --column "Paytable B"')["ev"] == STRAIGHT_5_EV


@pytest.mark.parametrize(
    ("options", "cause"),
    [
        ("--column B", "chooses nothing"),
        ("--table mine.txt --column B", "chooses nothing"),
        ("--table mine.txt --column pocket=B", "the wagers are main, bonus"),
        ("--ignore-lines 3", "not a file of yours"),
        ("--table mine.txt --ignore-lines 99", "has no line 99"),
        ("--table mine.txt --ignore-lines 3-1", "written like 1,12-14"),
        ("--table straight-5", "both a built-in table and a file"),
    ],
)
def test_no_option_of_the_reader_is_ignored(saved, options, cause):
    saved(LINES)
    saved(LINES, "straight-5")
    assert cause in refusal(f"mississippi report {options}")


def test_a_file_named_like_a_built_in_table(saved):
    saved(with_line(5, "Straight 5"), "standard")
    assert result("mississippi report --table ./standard")["ev"] == STRAIGHT_5_EV
    assert result("mississippi report")["ev"] == STANDARD_EV


def test_inspect_gives_each_line_its_verdict_and_never_opens_a_path(saved):
    reading = MISSISSIPPI.inspect("\n".join(["Riverbend Casino", "Hand Pays", *LINES, "Max win $500", "Aces wild"]))
    assert [line.kind for line in reading.lines] == ["skipped", "header", *["row"] * 10, "cap", "refused"]
    assert (reading.sheet, reading.ignore_lines, reading.lines[2].meaning) == (None, "14", "Royal flush: 500 to 1")
    assert MISSISSIPPI.inspect("\n".join(LETTERED).encode()).columns == ("A", "B")
    assert MISSISSIPPI.inspect(saved(LINES)).sheet is None


def workbook(*sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets:
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
    return book


def inspected(book):
    data = io.BytesIO()
    book.save(data)
    return MISSISSIPPI.inspect(data.getvalue())


def test_a_workbook_with_a_sheet_for_each_wager():
    bonus = [line.rsplit(" ", 1) for line in BARE_BONUS[1:]]
    sheet = inspected(workbook(("Sheet1", [("Hand", "Pays"), *ROWS]), ("3 Card Bonus", bonus))).sheet
    assert (sheet.main, sheet.sides["bonus"].pays) == (USUAL, "40/30/6/3/1")


def test_a_workbook_is_read_as_it_shows():
    book = workbook(("Pays", [(hand, pay + 1) for hand, pay in ROWS]))
    for cell in book["Pays"]["B"]:
        cell.number_format = '0" for 1"'
    assert inspected(book).sheet.main == USUAL
    book["Pays"]["B3"].comment = openpyxl.comments.Comment("Pays differ on Fridays", "")
    assert inspected(book).ignore_lines == "12"


def zipped(data):
    archive = io.BytesIO()
    with zipfile.ZipFile(archive, "w", zipfile.ZIP_DEFLATED) as file:
        file.writestr("xl/workbook.xml", data)
    return archive.getvalue()


@pytest.mark.parametrize(
    ("make", "cause"),
    [
        (lambda: b"a\n" * 40_000, "64 KiB"),
        (lambda: b"a\n" * 3_000, "2,000 lines"),
        (lambda: b"a" * (4 * 2**20 + 1), "4,096 KiB"),
        (lambda: bytes(range(256)), "not text"),
        (lambda: b"%PDF-1.7", "PDF"),
        (lambda: b"PK\3\4" + bytes(range(256)), "not an .xlsx"),
        (lambda: zipped(b"<broken"), "not an .xlsx"),
        (lambda: zipped(bytes(9 * 2**20)), "unpacks to more than 8 MiB"),
        (lambda: b"<table>" + b"<tr><td>a<td colspan=50>b" * 2100, "100,000 cells"),
    ],
)
def test_files_that_are_no_table(tmp_path, make, cause):
    (tmp_path / "file").write_bytes(make())
    with pytest.raises(PayTableError, match=cause):
        MISSISSIPPI.load(tmp_path / "file")
    with pytest.raises(PayTableError, match="cannot read"):
        MISSISSIPPI.load(tmp_path)


def test_a_workbook_has_a_limit_on_its_cells():
    book = workbook(("Pays", ROWS))
    book["Pays"]["A200000"] = "end"
    assert "100,000 cells" in inspected(book).error


@pytest.mark.parametrize(
    "note",
    [
        "Payouts are for one hand only.",
        "Bets are capped at $100",
        "Ante capped at $500",
        "Table limits $5 - $500",
        "Aces are high or low in a straight",
        "Played with a standard 52-card deck",
        "No wild cards",
        "Hand\tWin",
        "Must be 21",
        "Page 3",
        "U.S. Patent 7,000,921",
        "Four Queens Hotel & Casino",
        "Ties push",
        "All payouts are to 1",
        "Exported 2026-03-01 10:32",
        "Please play responsibly",
    ],
)
@pytest.mark.parametrize("at", [0, 10, 11, 16])
def test_a_note_changes_nothing_wherever_it_stands(note, at):
    lines = [*BARE, *BARE_BONUS]
    assert read([*lines[:at], note, *lines[at:]]) == read(lines)


def test_for_one_holds_for_its_own_table():
    sheet = read([*BARE, "3 Card Bonus (pays for 1)", *BARE_BONUS[1:]])
    assert (sheet.main, sheet.sides["bonus"].pays) == (USUAL, "39/29/5/2")
    assert read(["All pays are for 1", *PLUS_ONE, *BARE_BONUS]) == sheet
    assert read([*BARE_BONUS, "Main game", *BARE, "Bonus pays for 1"]) == sheet
    with pytest.raises(PayTableError, match="line 1: it is unclear"):
        read(["Hand,Pays for 1", *PLUS_ONE, *BARE_BONUS])


def test_a_main_table_is_not_priced_as_a_bonus(saved):
    assert "no bonus section" in refusal(f"mulligan bonus --table {saved(['Main game', *LINES[:8]])}")


@pytest.mark.parametrize("line", ["Losing hand,lose", "Losing hand,push", "Dealer redraws on queen high or less"])
def test_mulligan_takes_rows_of_wins_only(saved, line):
    assert "line 5" in refusal(f"mulligan report --table {saved([*BARE[:4], line])}")


def test_a_better_hand_that_pays_less_is_pointed_out():
    assert "four of a kind pays less than full house" in output("mississippi report --pays 500/100/4/10/6/4/3/2/1")


def test_a_single_pair_with_a_bare_pay():
    rows = read(with_line(8, "Pair of Aces 2\nJacks to Kings 1")).main.rows
    assert [(row.hand, row.pay) for row in rows[8:10]] == [("Pair of aces", 2), ("Pair of jacks to kings", 1)]


def test_a_whole_rack_card():
    bonus = [BARE_BONUS[0], "Mini-Royal (A-K-Q)\t50 to 1", *BARE_BONUS[1:]]
    text = "\n".join(["Pay Table", "5 Card Poker Hand", *with_line(5, "Straight 5"), *bonus])
    assert analyze(Rules(text)).ev == STRAIGHT_5_EV
    assert analyze_bonus(text).ev == Fraction(-392, 5525)


@pytest.mark.parametrize("lines", [BARE_BONUS, BARE_BONUS[1:], [*LINES, *BARE_BONUS]])
def test_a_missing_mini_royal_pays_as_a_straight_flush(lines):
    assert analyze_bonus("\n".join(lines)).ev == Fraction(-402, 5525)


def test_new_jersey_calls_the_mini_royal_royal_3():
    assert read(["Royal 3 100 to 1", *BONUS], side="bonus").sides["bonus"].pays == "100/40/30/6/4/1"


def test_what_the_whole_table_may_win_is_not_one_player_s_cap():
    table = output("mississippi paytables standard").replace("Maximum payout: $50,000", "$50,000 table aggregate")
    with pytest.raises(PayTableError, match="table aggregate"):
        Rules(table)


@pytest.mark.parametrize(
    ("heading", "is_read"),
    [
        ("Progressive ($1 wager)", True),
        ("Progressive - $1.00 bet", True),
        ("Progressive pays for a $1 wager", True),
        ("Progressive ($10 wager)", False),
        ("Progressive, per $1 wagered", False),
    ],
)
def test_a_progressive_s_heading_may_give_the_usual_stake(heading, is_read):
    table = output("mississippi paytables standard").replace("Progressive", heading)
    if is_read:
        assert Rules(table).sheet.sides == Rules().sheet.sides
    else:
        with pytest.raises(PayTableError, match="cannot read"):
            Rules(table)
