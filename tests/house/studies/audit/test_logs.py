import datetime
import re

import pytest
from openpyxl import Workbook
from openpyxl.styles import Font

from pokercalc import InputError, mississippi

from helpers import output

TRIPS = "As Kd 7h 7c 7d"
"""Bet 1 1 3, it wins 18 antes."""
ROUND = (TRIPS, "1 1 3", 10)
HEADER = ("cards", "bets", "ante")


def refused(log, **options):
    with pytest.raises(InputError) as caught:
        mississippi.audit(log, **options)
    return str(caught.value)


@pytest.mark.parametrize(
    "notes",
    [
        ("", '"lucky seat', "", ""),
        ("tired", '"', '"', ""),
        ('"', "", "", '"'),
        ('"lucky', "", 'a stack of 6"', ""),
        ('"lucky', '"quoted, too"', "", '"last'),
        ('"late, tired,\nand ""loud"""', "", "", ""),
    ],
)
@pytest.mark.parametrize("layout", ["{cards},{bets},{ante},{notes}", "{notes};{cards};{bets};{ante}"])
def test_a_quote_in_the_notes_loses_no_round(notes, layout):
    rows = [layout.format(cards=TRIPS, bets="1 1 3", ante=10, notes=note) for note in notes]
    audit = mississippi.audit("\n".join([re.sub("[{}]", "", layout), *rows]))
    assert (audit.rounds, audit.result) == (4, 720)


def test_a_quote_that_is_never_closed_in_a_long_log():
    log = f'cards,bets,remarks\n{TRIPS},1 1 3,"lucky\n' + f"{TRIPS},1 1 3,\n" * 9999
    assert mississippi.audit(log).rounds == 10_000


def test_a_ditto_mark_is_no_stake_and_no_player():
    assert "lines 3-4: the ante" in refused(f"cards,bets,ante\n{TRIPS},1 1 3,5\n" + f'{TRIPS},1 1 3,"\n' * 2)
    log = f'player,cards,bets\nA,{TRIPS},1 1 3\n",{TRIPS},1 1 3\n'
    assert "line 3: the player is missing" in refused(log, player="A")


def test_without_an_ante_column_the_rules_give_the_ante():
    log = f"cards,bets\n{TRIPS},1; 1; 3\n{TRIPS},1; 1; 3\n"
    assert mississippi.audit(log, mississippi.Rules(ante=25)).result == 900


@pytest.mark.parametrize(
    ("cell", "ante"), [("7,5", 7.5), ("7,50 €", 7.5), ("1.000,50", 1000.5), ("1\xa0000", 1000), ("$1,000", 1000)]
)
def test_a_stake_with_a_decimal_comma_or_thousands(cell, ante):
    assert mississippi.audit(f"cards;bets;ante\n{TRIPS};1 1 3;{cell}\n").antes == ante


def test_a_comma_that_splits_a_stake_is_refused():
    assert "line 2: a comma parts its cells: if 7,5" in refused(f"cards,bets,ante,bonus\n{TRIPS},1 1 3,7,5,\n")
    assert "if $1,000 is one stake" in refused(f"cards,bets,ante,notes\n{TRIPS},1 1 3,$1,000\n")


def test_a_comma_is_not_read_in_two_ways_in_one_log():
    log = f"cards;bets;ante\n{TRIPS};1 1 3;7,50\n{TRIPS};1 1 3;1,250\n"
    assert "line 3: the comma of 1,250 is unclear" in refused(log)


def test_logs_that_were_joined_repeat_the_header():
    assert mississippi.audit(f"cards,bets\n{TRIPS},1 1 3\n" * 3).rounds == 3


def test_all_bad_rows_are_named_together():
    rows = ["As As,fold,5", f"{TRIPS},1 4 3,5", "As Kd 7h,1 1 3,5", f"{TRIPS},1 1 3,x", f"{TRIPS},1 4 3,10"]
    message = refused("\n".join(["cards,bets,ante", *rows, f"{TRIPS},1 1 3,5"]))
    assert re.fullmatch(
        "the log has 5 bad rows: line 2: .*As.*; lines 3, 6: .*'4'.*; line 4: it has 3 cards.*; line 5: the ante.*",
        message,
    )


def test_the_message_on_many_bad_rows_is_bounded():
    message = refused("cards,bets,ante\n" + "".join(f"{TRIPS},1 1 3,x{at}\n\n" for at in range(5000)))
    assert message.startswith("the log has 5,000 bad rows: line 2: ")
    assert message.endswith(" and 4,960 more")
    assert len(message) < 2000


@pytest.fixture
def sheet():
    sheet = Workbook().active
    for row in [(*HEADER, "bonus", "result"), *[ROUND] * 6]:
        sheet.append(row)
    return sheet


@pytest.fixture
def saved(tmp_path, sheet):
    def save():
        sheet.parent.save(tmp_path / "log.xlsx")
        return tmp_path / "log.xlsx"

    return save


def test_the_heading_names_the_rounds_that_are_left_out(sheet, saved):
    for number in 2, 4, 5:
        sheet.row_dimensions[number].hidden = True
    for cell in sheet[7]:
        cell.font = Font(strike=True)
    assert mississippi.audit(saved()).result == 360
    heading = " ".join(output(f"mississippi audit '{saved()}'").split())
    assert "Left out of the audit: 3 hidden rows (2, 4-5); struck-out row 7." in heading


def test_doubtful_cells_are_refused_only_in_columns_that_are_read(sheet, saved):
    sheet["E2"], sheet["E3"], sheet["E9"] = "=C2*18", "#N/A", "=C9*18"
    assert mississippi.audit(saved()).result == 1080
    sheet["D2"], sheet["D3"], sheet["B4"], sheet["C5"] = "=C2/2", "=C3/2", datetime.date(2003, 1, 1), 7.5
    sheet["C5"].number_format = "0"
    sheet["D6"], sheet["D6"].number_format = 5, ";;;"
    sheet["A7"].font = Font(strike=True)
    causes = "cells D2:D3: a formula.*cell B4: a date.*cell C5: .*rounds.*cell D6: .*hides.*cell A7: struck-out"
    assert re.search(f"has 6 bad rows: {causes}", refused(saved()))


def test_a_stake_is_read_as_it_shows_and_may_be_merged_down(sheet, saved):
    sheet["C2"], sheet["C2"].number_format = 7.5, "#,##0.00\\ [$€-407]"
    sheet.merge_cells("C2:C4")
    assert mississippi.audit(saved()).antes == 3 * 7.5 + 30
    sheet.merge_cells("A6:A7")
    assert "cell A7: a part of a merged cell" in refused(saved())


def test_the_log_may_be_on_any_one_sheet(sheet, saved):
    sheet.parent.create_sheet("Cover", 0)["A1"] = "Table 12"
    sheet.parent.create_sheet("Blank form").append(HEADER)
    audit = mississippi.audit(saved())
    assert (audit.result, audit.left_out[0]) == (1080, "sheet 'Cover', which has no log")
    other = sheet.parent.copy_worksheet(sheet)
    assert "logs on 2 sheets ('Sheet', 'Sheet Copy')" in refused(saved())
    other.sheet_state = "hidden"
    assert "hidden sheet 'Sheet Copy'" in mississippi.audit(saved()).left_out
