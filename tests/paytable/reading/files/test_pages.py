import pytest
from paytable.sample_tables import MISSISSIPPI, ROWS, USUAL

from pokercalc import PayTableError
from pokercalc.paytable.reading.files.cells import lines_of

TABLE = "".join(f"<tr><td>{hand}<td>{pay or 'push'}" for hand, pay in ROWS)


def texts(page):
    return [line.text for line in lines_of(page, "page").lines]


@pytest.mark.parametrize(
    ("style", "attributes"),
    [
        ("", "hidden"),
        ("", 'style="color: red; DISPLAY : none"'),
        ("", 'style="visibility:hidden"'),
        ("", 'style="visibility: collapse"'),
        ("/* old */ p, .old { display: none }", 'class="row old"'),
        ("#old { display: none } table tr.row { display: table-row }", 'id="old" class="row"'),
        (".old { display: none !important }", 'class="old" style="display: table-row"'),
        ("tr:first-child { display: none } a::before, tr:unknown, $ { display: none }", ""),
        ("@media screen and (min-width: 40em) { [data-phone] { display: none } }", "data-phone"),
        ("@supports (display: grid) { @media (width >= 48rem) { .old { display: none } } }", 'class="old"'),
    ],
)
def test_a_hidden_row_is_left_out_and_named(style, attributes):
    page = f"<html><style>{style}</style><table><tr {attributes}><td><b>Flush<td>100 to 1{TABLE}</table>"
    lines, left_out, _ = lines_of(page, "page")
    assert (lines[0].number, left_out) == (2, ["1 hidden element"])
    assert MISSISSIPPI.inspect(page).sheet.main == USUAL


@pytest.mark.parametrize(
    "style",
    [
        "<style>@media print { .cap { display: none } }</style>",
        "<style media=print>.cap { display: none }</style>",
        "<style>@media (max-width: 600px) { .cap { display: none } }</style>",
        "<style>.cap { display: none } @media (min-width: 768px) { .cap { display: block } }</style>",
        "<style>.cap:hover { display: none } body { display: none }</style>",
        "<noscript><style>.cap { display: none }</style></noscript>",
    ],
)
def test_a_rule_that_does_not_hold_on_a_screen_hides_nothing(style):
    page = f"<html>{style}<table>{TABLE}</table><p class=cap>Maximum payout $25,000"
    assert MISSISSIPPI.inspect(page).sheet.max_payout == 25_000


def test_only_the_open_tab_is_read():
    style = "<style>.tab.open { display: block } .tab { display: none }</style>"
    lines, left_out, _ = lines_of(f"<html>{style}<p class=tab>a<p class='tab open'>b<p class=tab><i>c</i>", "page")
    assert ([line.text for line in lines], left_out) == (["b"], ["2 hidden elements"])


@pytest.mark.parametrize(
    ("table", "cells"),
    [
        ("<tr><td>Flush<td hidden>5<td>6<span hidden>00</span>", ["Flush", "6"]),
        ("<tr><td>Flush<td style='visibility:hidden'>5<td>6", ["Flush", "", "6"]),
        ("<col><col style='visibility:collapse'><tr><td>Flush<td>5<td>6", ["Flush", "6"]),
        ("<tr><td>Straight<td rowspan=2>6<tr hidden><td>Trips<tr><td>Flush", ["Flush", "6"]),
        ("<tr><td>Flush<!-- 5 --><td colspan=2>6<script>7</script>", ["Flush", "6", "6"]),
    ],
)
def test_cells_keep_the_places_that_they_show(table, cells):
    assert lines_of(f"<table>{table}</table>", "page").lines[-1].cells == cells


@pytest.mark.parametrize(
    "row", ["<tr><td><s>Flush</s><td><del>5</del>", "<tr style='text-decoration: line-through red'><td>Flush<td>5"]
)
def test_a_row_that_is_struck_out_is_left_out_and_named(row):
    page = f"<table>{TABLE}{row}</table>"
    assert lines_of(page, "page").left_out == ["struck-out row 11"]
    assert MISSISSIPPI.inspect(page).sheet.main == USUAL


def test_a_row_that_is_partly_struck_out_is_refused():
    with pytest.raises(PayTableError, match=r"line 1 'Flush \| 5 6': a part is struck out"):
        texts("<table><tr><td>Flush<td><s>5</s> 6</table>")


@pytest.mark.parametrize(
    ("written", "text"),
    [
        ("1<sup>1</sup>/<sub>2</sub>", "1.5"),
        ("1 <sup>1</sup>&frasl;<sub>2</sub> to 1", "1.5 to 1"),
        ("1<sup>1</sup>/2", "1.5"),
        ("<sup>3</sup>/<sub>2</sub>", "1.5"),
        ("1<sup>1</sup>/<sub>3</sub>", "4/3"),
        ("500 to 1<sup>2</sup>", "500 to 1"),
        ("$50,000<sup>2</sup>", "$50,000"),
        ("10<sup><a href=#n>[3]</a></sup>", "10"),
        ("Flush<sup>1,2</sup>", "Flush"),
        ('3 to 1<span style="vertical-align: super">1</span>', "3 to 1"),
        ("5<sup>th</sup> street", "5th street"),
        ("10<sup>3</sup> to 1", "10^3 to 1"),
        ("$7<sup>50</sup>", "$7^50"),
    ],
)
def test_raised_figures(written, text):
    assert texts(f"<p>{written}</p>") == [text]


def test_what_could_be_a_power_is_no_pay():
    reading = MISSISSIPPI.inspect(f"<table>{TABLE.replace('500', '10<sup>3</sup>')}</table>")
    assert (reading.sheet, reading.lines[0].kind) == (None, "refused")


@pytest.mark.parametrize("page", ["<div>" * 100_000, "<table><tr><td>" * 5000, "<p><style>" + "@media{" * 5000])
def test_deep_nesting_gets_a_message(page):
    with pytest.raises(PayTableError, match="nested too deeply"):
        texts(page)


@pytest.mark.parametrize(
    "markup",
    [
        "<button>{}</button>",
        "<input type=button value='{}'>",
        "<svg><text>Play</text><text>{}</text></svg>",
        "<nav><ul><li>Welcome bonus up to $1,000<li>{}</ul></nav>",
    ],
)
def test_a_cap_outside_the_text_of_a_page_is_proposed(markup):
    page = f"<html><button>Sign up</button>{markup.format('Maximum payout $25,000')}<table>{TABLE}</table>"
    assert [(line.number, line.readings) for line in MISSISSIPPI.inspect(page).refused] == [
        (11, ("Maximum payout 25,000 dollars",))
    ]
    assert MISSISSIPPI.inspect(page, read_lines="11").sheet.max_payout == 25_000
    assert MISSISSIPPI.inspect(page, ignore_lines=11).sheet is None


@pytest.mark.parametrize("tag", ["nav", "button"])
@pytest.mark.parametrize("text", ["$25,000 aggregate", "Limit $25,000", "Straights pay five"])
def test_what_may_change_the_pays_is_not_lost_outside_the_text(tag, text):
    assert [line.text for line in MISSISSIPPI.inspect(f"<{tag}>{text}</{tag}><table>{TABLE}</table>").refused] == [text]


def test_a_sites_own_links_and_buttons_are_left_out():
    around = "<nav><li>Top 10 casinos<li>Best payouts<li>Max bonus $2,000</nav><button>Maximum payout</button>"
    assert MISSISSIPPI.inspect(f"{around}<table style='font-size:0'>{TABLE}</table>").sheet.main == USUAL


@pytest.mark.parametrize(
    "markup",
    [
        "<select><option>English<option>{}</select>",
        *(f"<p style='{style}'>{{}}" for style in ("opacity: 0.0", "font-size: 0px", "color: transparent")),
    ],
)
def test_a_cap_that_may_not_show_has_two_readings(markup):
    (line,) = MISSISSIPPI.inspect(f"<table>{TABLE}</table>{markup.format('Maximum payout $25,000')}").refused
    assert line.readings == ("Maximum payout 25,000 dollars", "note")


def test_a_transparent_row_is_not_read_but_a_table_that_fades_in_is():
    assert MISSISSIPPI.inspect(f"<div style='opacity:0'><table>{TABLE}</table></div>").sheet.main == USUAL
    page = f"<table><tr style='opacity:0'><td>Flush<td>9 to 1{TABLE}</table>"
    assert [line.place for line in MISSISSIPPI.inspect(page).refused] == ["transparent text"]
    assert MISSISSIPPI.inspect(page, read_lines="12").sheet.main == USUAL


def test_text_that_a_style_adds_is_read():
    style = "<style>p::before { content: '»' } b:before { content: '$' } p::after { content: attr(data-n) '0' }</style>"
    assert texts(f"<html>{style}<p data-n=00>Cap <b>25</b>") == ["Cap $25000"]
