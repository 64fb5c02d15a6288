"""Short lines: those that may change the game are refused wherever they stand, and titles and footers are skipped."""

import pytest
from paytable.sample_tables import LINES, MISSISSIPPI, ROWS, USUAL

CELLS = [f"{hand},{pay or 'push'}" for hand, pay in ROWS]


def as_lines(text):
    return [[text, *LINES], ["Mississippi Stud", text, *LINES], [*LINES, text]]


def as_cells(text):
    noted = [*CELLS[:4], f'{CELLS[4]},"{text}"', *CELLS[5:]]
    return [noted, ["Hand,Pays,Notes", *noted], [f'Hand,"{text}"', *CELLS], [f'Hand,Pays,"{text}"', *CELLS]]


@pytest.mark.parametrize(
    "text",
    [
        "Joker",
        "No push",
        "Half pay",
        "Double Tuesdays",
        "Spanish deck",
        "Comodín",
        "Mise incluse",
        "Einsatz inklusive",
        "Paga doble",
        "Casino War",
        "Wild Casino",
        "Double Casino",
        "Taxed",
        "In thousands",
    ],
)
def test_a_short_line_that_may_change_the_game_is_refused(text):
    for lines in as_lines(text) + as_cells(text):
        assert MISSISSIPPI.inspect("\n".join(lines)).sheet is None, lines


@pytest.mark.parametrize(
    "text",
    [
        "Harrah's Atlantic City",
        "MGM Grand Las Vegas",
        "Wild Horse Pass Casino",
        "Rules of Play",
        "Thank you for playing",
        "3 of 12",
        "Washington State Gambling Commission",
        "205 CMR 146.00",
        "WAC 230-15-040",
        "Pit 4",
        "Terms and conditions apply",
        "Mississippi Stud at Riverbend",
        "Prepared by J. Smith",
        "777 Casino Drive, Biloxi, MS 39530",
    ],
)
def test_a_title_or_footer_is_skipped(text):
    for lines in as_lines(text):
        assert MISSISSIPPI.load("\n".join(lines)).main == USUAL


@pytest.mark.parametrize("name", ["Bellagio", "Aria", "Golden Heron", "Harrah's", "THE MIRAGE", "Sequential", "Nil"])
def test_one_name_above_the_tables_is_the_casino_s_and_any_other_is_refused(name):
    titles = [name], ["Mississippi Stud", name], [f"{name} - Mississippi Stud"], [f"Mississippi Stud ({name})"]
    for title in *titles, [f"{name} Pay Table"]:
        assert MISSISSIPPI.load("\n".join([*title, *LINES])).main == USUAL
    for lines in [*LINES, name], ["Riverbend", name, *LINES], [f"{name} Mississippi Stud", *LINES], *as_cells(name):
        assert MISSISSIPPI.inspect("\n".join(lines)).sheet is None, lines


@pytest.mark.parametrize("title", ["{}", "{} - Mississippi Stud", "{} Pay Table"])
@pytest.mark.parametrize("name", ["Aria", "Short Pack"])
def test_a_report_says_which_name_was_taken_for_the_casino_s(title, name):
    (origin,) = MISSISSIPPI.load("\n".join([title.format(name), *LINES])).origins
    assert origin.reread == ((1, f"the casino {name}"),)
