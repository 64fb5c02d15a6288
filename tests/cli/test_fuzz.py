"""Damaged input is read or refused with an InputError; nothing else may happen."""

import contextlib
import random
from pathlib import Path

import pytest
from paytable.sample_tables import BONUS, LINES, USUAL, catalog_of

from pokercalc import InputError, parse_cards, strength
from pokercalc.cards import card_names, parse_groups
from pokercalc.core.exact import exact_number, exact_text
from pokercalc.hands import top_strength
from pokercalc.paytable import format_odds, parse_pay
from pokercalc.paytable.building import repriced
from pokercalc.paytable.ranges import pays_by_row
from pokercalc.paytable.reports.table import rows_in_words, sheet_text

PIECES = [
    *"0123456789akqjts ,.;:|-/$%'\"()[]=+<>~\t\n\r\0²٣½♠с\ufe0f\ud800",
    *("10", "000", "9" * 40, " to ", " for ", "..", "pair", " or better", "bonus", "max payout", "push", "e9", "1.000"),
    *(
        "envy ",
        "other ",
        "less than ",
        " high",
        "four ",
        "spades",
        "jk",
        "% of meter",
        "Paytable B",
        "<td>",
        "<![",
        "&#",
    ),
    "\nHand,Notes,Pays\n",
    "\nEnvy\n",
]
CATALOG = catalog_of("four-sides")
TABLE = sheet_text(CATALOG.load("standard"))
PUBLISHED = (Path(__file__).parents[1] / "paytable" / "reading" / "published.txt").read_text("utf-8")
PUBLISHED = PUBLISHED.replace("{MAIN}", "\n".join(LINES)).replace("{BONUS}", "\n".join(BONUS))


def read_cards(text):
    codes = parse_cards(text)
    assert parse_cards(card_names(codes)) == codes
    assert 1 <= strength(text) == strength(codes) <= 7462


def read_cards_with_jokers(text):
    (codes,) = parse_groups({"the hand": text}, jokers=2)
    assert parse_cards(card_names(codes), 2) == codes


def read_number(text):
    number = abs(exact_number(text, "it"))
    assert exact_number(exact_text(number), "it") == number


def read_pay(text):
    pay = parse_pay(text)
    assert parse_pay(format_odds(pay)) == pay


def read_range(text):
    pays = pays_by_row(USUAL, {"royal": text})[0]
    assert pays == sorted(pays)


def check_table(table):
    indexes = table.row_indexes()
    assert all(table.rows[indexes[value]].takes(value) for value in range(1, top_strength(table.size) + 1, 7))
    assert rows_in_words(table)


def read_pays(text):
    check_table(repriced(USUAL, text, CATALOG.main, "pays"))


def read_table(text):
    sheet = CATALOG.load(text + "\n", **({"column": "B"} if "Paytable B" in text else {}))
    again = CATALOG.inspect(sheet_text(sheet))
    assert again.error is None
    assert (again.sheet.main, again.sheet.sides, again.sheet.max_payout) == (sheet.main, sheet.sides, sheet.max_payout)
    for table in filter(None, (sheet.main, *sheet.sides.values())):
        check_table(table)


SAMPLES = {
    read_cards: ["As Kd 10h 9♠ 2c", "2c3c4c", "['as', 'kd', 'qh', 'jc', '9s', '8s', '7s']"],
    read_cards_with_jokers: ["As Jk joker", "AKs", "77"],
    read_number: ["1,000", "$2.50", "3/2", "1e6"],
    read_pay: ["1,000 to 1", "3:2", "6 for 1", "1.5", "push", "$1,500", "10% of major meter"],
    read_range: ["4..8/0.5", "4,5,3:2", "25-30"],
    read_pays: ["straight=5,royal=1,000", "tens or better=2;nine-high=lose", USUAL.pays],
    read_table: [TABLE, TABLE.replace("  ", ","), *(case.partition("\n")[2] for case in PUBLISHED.split("\n=== ")[1:])],
}


def damaged(draw, text):
    for _ in range(draw.randint(1, 4)):
        at = draw.randrange(len(text) + 1)
        text = text[:at] + draw.choice(["", *PIECES]) + text[at + draw.choice([0, 0, 1, 2, 9]) :]
    return text


@pytest.mark.parametrize("cases", [400, pytest.param(10_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("read", SAMPLES)
def test_damaged_input(read, cases):
    draw, accepted = random.Random(cases), 0
    for _ in range(cases):
        with contextlib.suppress(InputError):
            read(damaged(draw, draw.choice(SAMPLES[read])))
            accepted += 1
    assert 0 < accepted < cases
