"""Damaged input is read or refused with an InputError; nothing else may happen."""

import contextlib
import random

import pytest

from pokercalc import InputError, parse_cards, strength
from pokercalc.cards import card_names
from pokercalc.mississippi import CATALOG
from pokercalc.paytable import format_odds, parse_odds
from pokercalc.paytable.ranges import pays_by_row
from pokercalc.paytable.reports.table import sheet_text

PIECES = [
    *"0123456789akqjts ,.;:|-/$%'\"()\t\n\r\0²٣½♠\ufe0f\ud800",
    *("10", "000", "9" * 40, " to ", " for ", "..", "pair", " or better", "bonus", "max payout", "push", "e9", "1.000"),
    "\nHand,Notes,Pays\n",
]
TABLE = sheet_text(CATALOG.load("standard"))


def read_cards(text):
    codes = parse_cards(text)
    assert parse_cards(card_names(codes)) == codes
    assert 1 <= strength(text) == strength(codes) <= 7462


def read_odds(text):
    pay = parse_odds(text)
    assert pay >= -1
    assert parse_odds(format_odds(pay)) == pay


def read_range(text):
    pays = pays_by_row(CATALOG.load("standard").main, {"royal": text})[0]
    assert pays == sorted(pays)


def read_table(text):
    sheet = CATALOG.load(text + "\n")
    again = CATALOG.load(sheet_text(sheet))
    assert (again.main, again.sides) == (sheet.main, sheet.sides)
    for table, top in (sheet.main, 7462), (sheet.sides.get("bonus"), 741):
        if table:
            assert [value for row in reversed(table.rows) for value in row.strengths] == list(range(1, top + 1))


SAMPLES = {
    read_cards: ["As Kd 10h 9♠ 2c", "2c3c4c", "as,kd,qh,jc,9s,8s,7s"],
    read_odds: ["1,000 to 1", "3:2", "6 for 1", "1.5", "push"],
    read_range: ["4..8/0.5", "4,5,3:2", "25-30"],
    read_table: [TABLE, TABLE.replace("  ", ","), "Hand,Notes,Pays\n" + TABLE.replace("   ", ",", 1)],
}


@pytest.mark.parametrize("cases", [1500, pytest.param(60_000, marks=pytest.mark.slow)])
@pytest.mark.parametrize("read", SAMPLES)
def test_damaged_input(read, cases):
    draw, accepted = random.Random(cases), 0
    for _ in range(cases):
        text = draw.choice(SAMPLES[read])
        for _ in range(draw.randint(1, 4)):
            at = draw.randrange(len(text) + 1)
            text = text[:at] + draw.choice(["", *PIECES]) + text[at + draw.choice([0, 0, 1, 2, 9]) :]
        with contextlib.suppress(InputError):
            read(text)
            accepted += 1
    assert 0 < accepted < cases
