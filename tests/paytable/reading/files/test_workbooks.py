import datetime
import io
import re
import zipfile
from fractions import Fraction

import openpyxl
import pytest
import xlsxwriter
from openpyxl.cell.rich_text import CellRichText, TextBlock
from openpyxl.cell.text import InlineFont
from openpyxl.comments import Comment
from openpyxl.styles import Font
from paytable.sample_tables import MISSISSIPPI, ROWS, USUAL

from pokercalc import PayTableError
from pokercalc.paytable.reading.files.cells import lines_of

EURO_COMMA = '_-* #,##0\\ _€_-;\\-* #,##0\\ _€_-;_-* "-"\\ _€_-;_-@_-'
ACCOUNTING = '_("$"* #,##0.00_);_("$"* \\(#,##0.00\\);_("$"* "-"??_);_(@_)'
TABLE = [("Hand", "Pays"), *ROWS]
"""The flush is in row 6, and the push in row 11."""


def sheet_of(rows=TABLE):
    sheet = openpyxl.Workbook().active
    for row in rows:
        sheet.append(row)
    return sheet


def saved(sheet):
    data = io.BytesIO()
    sheet.parent.save(data)
    return data.getvalue()


def written(add, rows=TABLE, top=0):
    """As XlsxWriter saves it, after `add(sheet, book)`."""
    data = io.BytesIO()
    with xlsxwriter.Workbook(data) as book:
        sheet = book.add_worksheet()
        for at, row in enumerate(rows, top):
            sheet.write_row(at, 0, row)
        add(sheet, book)
    return data.getvalue()


def edited(data, old, new):
    result = io.BytesIO()
    with zipfile.ZipFile(io.BytesIO(data)) as source, zipfile.ZipFile(result, "w") as target:
        for part in source.namelist():
            target.writestr(part, source.read(part).replace(old, new))
    return result.getvalue()


def shown(data):
    return lines_of(data, "t.xlsx")


def refused(data):
    with pytest.raises(PayTableError) as caught:
        shown(data)
    return str(caught.value)


def formatted(value, number_format):
    sheet = sheet_of([("Flush", value)])
    sheet["B1"].number_format = number_format
    return saved(sheet)


@pytest.mark.parametrize(
    ("value", "number_format", "text"),
    [
        (40, EURO_COMMA, "40"),
        (0, EURO_COMMA, "0"),
        (-1, EURO_COMMA, "-1"),
        ("push", EURO_COMMA, "push"),
        (1500, ACCOUNTING, "$1,500"),
        (-1, "#,##0_);(#,##0)", "-1"),
        (-1, "0;[Red]0", "-1"),
        (25000, '"$"#,##0,"K"', "$25K"),
        (1_500_000, '0.0,,"M"', "1.5M"),
        (25000, "#,##0.00\\ [$€-407]", "€25,000"),
        (25000, "[$CHF-807] #,##0", "$25,000"),
        (6, "[$-409][Blue]0", "6"),
        (7, '0" for 1"', "7 for 1"),
        (6, '"pays "0\\:\\1', "pays 6:1"),
        (6, 'General" to 1"', "6 to 1"),
        (6, "*.0", "6"),
        (0, '0" to 1";"lose";"push"', "push"),
        (-1, '0" to 1";"lose";"push"', "lose"),
        (1, '[=1]"even money";General', "even money"),
        (2000, '[>=1000]0,"K";0', "2K"),
        (999, '[>=1000]0,"K";0', "999"),
        (0.1, "0%", "10%"),
        (10, '0"%"', "10%"),
        (1.5, "0.000", "1.5"),
        (1.5, "# ?/?", "1.5"),
        (4 / 3, "# ?/?", "4/3"),
        (500, "0.00E+00", "500"),
        (0.1 + 0.2, "General", "0.3"),
        (6, "@", "6"),
        ("7", '@" for 1"', "7 for 1"),
    ],
)
def test_a_number_format_is_read_as_it_shows(value, number_format, text):
    assert shown(formatted(value, number_format)).lines[0].cells == ["Flush", text]


@pytest.mark.parametrize(
    ("value", "number_format", "cause"),
    [
        (1.5, "0", "rounds"),
        (25500, '"$"#,##0,"K"', "rounds"),
        (0.125, "0%", "rounds"),
        (1.3, "# ?/2", "rounds"),
        (25000, "#,##0,", "cannot be read"),
        (-1, "0;0", "cannot be read"),
        (6, '0"."0', "cannot be read"),
        (6, "[DBNum1]0", "cannot be read"),
        (0, '[>1]0;[=1]"even"', "cannot be read"),
    ],
)
def test_a_format_with_two_readings_is_refused_by_cell(value, number_format, cause):
    assert re.search(f"Sheet B1: a number .*{cause} .*General", refused(formatted(value, number_format)))


def test_formats_give_the_table_and_the_cap_that_they_show():
    sheet = sheet_of([*TABLE, ("Maximum payout", 25000)])
    for cell in sheet["B"]:
        cell.number_format = EURO_COMMA
    sheet["B12"].number_format = '"$"#,##0,"K"'
    read = MISSISSIPPI.inspect(saved(sheet)).sheet
    assert (read.main, read.max_payout) == (USUAL, 25_000)


def test_rounded_statistics_are_no_reason_to_refuse():
    rows = [(hand, pay, 1 / (7 * pay + 3), 7 * pay + 3.4) for hand, pay in ROWS]
    sheet = sheet_of([("Hand", "Pays", "Probability", "1 in"), *rows])
    for chance, one_in in zip(sheet["C"], sheet["D"], strict=True):
        chance.number_format, one_in.number_format = "0.0000", "#,##0"
    assert MISSISSIPPI.inspect(saved(sheet)).sheet.main == USUAL
    sheet["D1"] = "Paytable B"
    assert "Sheet D2:D11: a number that its format rounds" in refused(saved(sheet))


def test_what_is_hidden_is_left_out_and_named():
    sheet = sheet_of([(hand, 1, 2, pay) for hand, pay in [("Flush", 9), ("Straight", 9), *ROWS, ("Trips", 9)]])
    sheet.row_dimensions[1].hidden = True
    sheet.row_dimensions[2].height = 99
    sheet.column_dimensions.group("B", "C", hidden=True)
    sheet["E3"], sheet["E3"].number_format = 250, ";;;"
    sheet["A1"].comment = Comment("Pays double", "")
    for cell in sheet[13]:
        cell.font = Font(strike=True)
    old = sheet.parent.create_sheet("Old")
    old["A1"], old.sheet_state = "Max payout $500", "hidden"
    data = edited(saved(sheet), b'ht="99"', b'ht="0"')
    assert MISSISSIPPI.inspect(data).sheet.main == USUAL
    assert shown(data).left_out == [
        "hidden sheet 'Old'",
        "2 hidden rows (1-2)",
        "struck-out row 13",
        "hidden columns B, C",
        "hidden cell E3",
    ]


def test_a_column_of_no_width_is_hidden():
    data = written(lambda sheet, _: sheet.set_column(1, 1, 20), [("Flush", 5, 6)])
    lines, left_out, _ = shown(edited(data, b'width="20.7109375"', b'width="0"'))
    assert (lines[0].cells, left_out) == (["Flush", "6"], ["hidden column B"])


def test_a_row_that_is_partly_struck_out_is_refused():
    sheet = sheet_of()
    sheet["A2"].font = Font(strike=True)
    sheet["B6"] = CellRichText(TextBlock(InlineFont(strike=True), "5"), " 6")
    assert "Sheet A2, B6: struck-out text" in refused(saved(sheet))


def test_a_raised_footnote_mark_is_no_figure():
    def add(sheet, book):
        sheet.write_rich_string("B2", "500", book.add_format({"font_script": 1}), "2")

    assert MISSISSIPPI.inspect(written(add)).sheet.main == USUAL


def test_every_cell_without_a_value_is_named_in_one_message():
    sheet = sheet_of()
    sheet["B2"], sheet["B3"], sheet["B6"] = "=B3*5", "=100", "#REF!"
    assert re.fullmatch(
        r"t.xlsx: cannot read Sheet B2:B3: a formula with no computed value \(.+\); Sheet B6: an error value \(.+\)",
        refused(saved(sheet)),
    )


def test_a_formula_s_zero_counts_only_if_it_was_computed():
    def add(sheet, _):
        sheet.write_formula("B2", "=B3*5", None, 500)
        sheet.write_formula("B11", "=B10-1")

    assert "cannot read Sheet1 B11: a formula with no computed value" in refused(written(add))
    assert MISSISSIPPI.inspect(edited(written(add), b' fullCalcOnLoad="1"', b"")).sheet.main == USUAL


@pytest.mark.parametrize(
    ("address", "value"),
    [
        ("B6", datetime.time(6, 1)),
        ("B2", datetime.timedelta(hours=500, minutes=1)),
        ("B6", datetime.date(2026, 6, 1)),
        ("A11", datetime.date(2026, 6, 10)),
    ],
)
@pytest.mark.parametrize("header", [("Hand", "Pays"), ()])
def test_a_pay_or_a_band_that_became_a_date_is_refused(address, value, header):
    sheet = sheet_of([header, *ROWS])
    sheet[address] = value
    assert re.search(f"Sheet {address}: a date or a time.*apostrophe", refused(saved(sheet)))


def test_a_date_in_a_title_or_a_column_of_its_own_is_harmless():
    day = datetime.date(2026, 3, 1)
    rows = [("Riverbend Casino", day), ("Hand", "Pays", "Updated"), *((*row, day) for row in ROWS), ("Printed", day)]
    assert MISSISSIPPI.inspect(saved(sheet_of(rows))).sheet.main == USUAL


def test_merged_cells_are_read_as_they_show():
    def add(sheet, _):
        sheet.merge_range("A1:C2", "Riverbend Casino")
        sheet.merge_range("B4:C4", 40)
        sheet.merge_range("C5:C6", 5)
        sheet.write("C4", 999)
        sheet.merge_range("B7:C7", "$25,000")

    rows = [("Hand", "A", "B"), ("Trips",), ("Straight", 6), ("Flush", 4), ("Max payout",)]
    assert [line.text for line in shown(written(add, rows, top=2)).lines] == [
        "Riverbend Casino",
        "Hand | A | B",
        "Trips | 40 | 40",
        "Straight | 6 | 5",
        "Flush | 4 | 5",
        "Max payout | $25,000",
    ]


def test_a_text_box_is_read_like_any_other_lines():
    def add(sheet, _):
        sheet.insert_textbox("D2", "All pays are for 1\nMaximum payout $25,000")

    read = MISSISSIPPI.inspect(written(add, [(hand, pay + 1) for hand, pay in ROWS])).sheet
    assert (read.main, read.max_payout) == (USUAL, 25_000)


def test_a_text_box_may_be_a_heading_or_be_struck_out():
    data = written(lambda sheet, _: sheet.insert_textbox("A1", "3 Card Bonus"), [("Flush", 4)], top=3)
    assert [line.text for line in shown(data).lines] == ["3 Card Bonus", "Flush | 4"]
    lines, left_out, _ = shown(edited(data, b"<a:rPr ", b'<a:rPr strike="sngStrike" '))
    assert ([line.text for line in lines], left_out) == (["Flush | 4"], ["a struck-out line of a text box"])


def test_rows_comments_and_text_boxes_are_numbered_and_placed():
    def add(sheet, book):
        sheet.set_row(0, None, None, {"hidden": True})
        sheet.insert_textbox("D2", "boxed")
        sheet.write_comment("B2", "noted")
        book.add_worksheet("3 Card Bonus").write("A3", "later")

    lines, left_out, _ = shown(written(add, ROWS[:2]))
    assert [(line.number, line.place) for line in lines] == [
        (2, ""),
        (9, "a text box on Sheet1"),
        (7, "the name of sheet '3 Card Bonus'"),
        (6, "3 Card Bonus row 3"),
        (8, "the comment on Sheet1 B2"),
    ]
    assert left_out == ["hidden row 1 on Sheet1"]


def test_a_fraction_is_priced_exactly():
    sheet = sheet_of()
    sheet["B10"], sheet["B10"].number_format = 4 / 3, "# ?/?"
    assert MISSISSIPPI.inspect(saved(sheet)).sheet.main.rows[8].pay == Fraction(4, 3)


def test_a_second_sheet_with_an_unknown_name_is_not_taken_for_more_rows():
    sheet = sheet_of()
    sheet.parent.create_sheet("Rejected ideas").append(["Maximum payout", 25_000])
    message = MISSISSIPPI.inspect(saved(sheet)).error
    assert "hide the sheet" in message
    assert "--ignore-lines" not in message


@pytest.mark.filterwarnings("error")
@pytest.mark.parametrize(
    ("old", "new"),
    [
        (b'<dimension ref="A1:B11"/>', b'<dimension ref="A1:XFD1048576"/>'),
        (b'<dimension ref="A1:B11"/>', b'<dimension ref="A1"/>'),
        (b"</sheetData>", b'</sheetData><mergeCells><mergeCell ref="A20:XFD1048576"/></mergeCells>'),
        (b"</worksheet>", b'<extLst><ext uri="{78C0D931-6437-407d-A8EE-F0AAD7539E65}"/></extLst></worksheet>'),
        (b"</sheets>", b'<sheet name="Module" sheetId="9" r:id=""/></sheets>'),
        (b'<family val="2"/>', b'<family val="34"/>'),
        (b"</fills>", b"<fill/></fills>"),
    ],
)
def test_what_would_hang_warn_or_fail_in_openpyxl_changes_nothing(old, new):
    data = written(lambda *_: None)
    changed = edited(data, old, new)
    assert new in changed
    assert shown(changed) == shown(data)


def test_strict_open_xml_is_refused_and_not_read_as_empty():
    usual, strict = b"schemas.openxmlformats.org/officeDocument/2006", b"purl.oclc.org/ooxml/officeDocument"
    assert "save it as CSV" in refused(edited(written(lambda *_: None), usual, strict))


@pytest.mark.parametrize("margin", ["set_header", "set_footer"])
def test_a_cap_in_a_print_margin_is_proposed(margin):
    text = '&LPage &P of &N&C&"Arial,Bold"&12&KFF0000Maximum payout $25,000&R&D'
    data = written(lambda sheet, _: getattr(sheet, margin)(text))
    assert "line 12 (the print margin of Sheet1)" in MISSISSIPPI.inspect(data).error
    assert MISSISSIPPI.inspect(data, read_lines="12").sheet.max_payout == 25_000


def test_a_name_of_a_sheet_that_might_be_a_variant_s_is_mentioned():
    sheet = sheet_of()
    sheet.title = "Pinochle"
    assert shown(saved(sheet)).left_out == ["the sheet's name 'Pinochle'"]
