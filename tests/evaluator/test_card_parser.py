import array
import random
import re
from enum import IntEnum, StrEnum

import numpy as np
import pytest

from pokercalc import CardError, parse_cards
from pokercalc.cards import card_name, card_names, parse_groups

NAMES = [rank + suit for rank in "23456789TJQKA" for suit in "cdhs"]
SYMBOLS = {"c": "♣♧", "d": "♦♢", "h": "♥♡", "s": "♠♤"}


def test_every_card_has_its_code_and_name():
    assert parse_cards("".join(NAMES)) == parse_cards(list(range(52))) == tuple(range(52))
    assert card_names(range(52)) == " ".join(NAMES)


@pytest.mark.parametrize(
    "cards",
    [
        "AsKdTh",
        "as kd 10h",
        " AS,KD,\tTH\n",
        "AsKd10h ",
        "A♠ K♦ 10♥",
        "A♠\ufe0f\u00a0K♢T♡",
        ["As", "Kd", "10h"],
        ("As Kd", 34),
        [51, 45, 34],
        bytes([51, 45, 34]),
        array.array("h", [51, 45, 34]),
        np.array([51, 45, 34], np.uint8),
        np.array(["As", "Kd", "Th"]),
        [np.int64(51), IntEnum("Code", {"KING": 45}).KING, StrEnum("Name", {"TEN": "Th"}).TEN],
    ],
)
def test_spellings(cards):
    assert parse_cards(cards) == (51, 45, 34)


def test_one_card_no_cards_and_iterators():
    assert parse_cards(51) == parse_cards(np.uint8(51)) == parse_cards(np.array(51)) == parse_cards(iter([51])) == (51,)
    assert parse_cards("") == parse_cards(" , ") == parse_cards([]) == ()


def test_random_spellings():
    pick = random.Random(1).choice
    for seed in range(2000):
        codes = random.Random(seed).sample(range(52), seed % 9)
        text = ""
        for rank, suit in (NAMES[code] for code in codes):
            text += pick([rank, rank.lower(), rank.replace("T", "10")])
            text += pick([suit, suit, suit.upper(), pick(SYMBOLS[suit])]) + pick(["", "", " ", ", "])
        assert parse_cards(text) == tuple(codes)


def test_random_text_is_read_as_a_regular_expression_reads_it():
    generator = random.Random(2)
    card = "(?:10|[2-9TJQKA])[CDHS]"
    for _ in range(20_000):
        text = "".join(generator.choices(["As", "2c", "td", "10", "1", "K", "h", " ", ",", "x", "\0", "Ł"], k=4))
        names = [name.replace("10", "T").capitalize() for name in re.findall(card, text.upper())]
        if re.fullmatch(f"(?:{card}|[ ,])*", text.upper()) and len(set(names)) == len(names):
            assert parse_cards(text) == tuple(map(NAMES.index, names))
        else:
            with pytest.raises(CardError):
                parse_cards(text)


@pytest.mark.parametrize(
    ("cards", "message"),
    [
        ("AsKdAs", "As is given twice"),
        ("Th 10♥", "Th is given twice"),
        ([0, 1, 0], "2c is given twice"),
        ([*range(52), 7], "3s is given twice"),
        ("".join(NAMES) + "2c", "2c is given twice"),
        ("AsK", "'K' is not a card"),
        ("As 1h", "'1h' is not a card"),
        ("A s", "'A' is not a card"),
        ("As10", "'10' is not a card"),
        ("Ax", "'Ax' is not a card"),
        ("Aţ", "'Aţ' is not a card"),
        ([52], "52 is not a card code"),
        ([-1], "-1 is not a card code"),
        ([256], "256 is not a card code"),
        ([2**64], f"{2**64} is not a card code"),
        ([1.0], "1.0 is neither"),
        ([True], "True is neither"),
        (np.array([True]), "True is neither"),
        (None, "None is neither"),
        (list, "is neither"),
        ([[1, 2]], r"\[1, 2\] is neither"),
        (np.zeros((1, 5), int), "is neither"),
    ],
)
def test_bad_cards_are_named(cards, message):
    with pytest.raises(CardError, match=message):
        parse_cards(cards)


@pytest.mark.parametrize("code", [54, -1, 2**32, 2.7, None, pytest.param(10**5000, id="huge")])
def test_a_bad_code_has_no_name(code):
    with pytest.raises(CardError, match="card code"):
        card_name(code)


def test_groups_share_one_deck():
    assert parse_groups({"the hand": "As", "the dead cards": [0, 1]}) == [(51,), (0, 1)]
    with pytest.raises(CardError, match="As is in both the hand and the dead cards"):
        parse_groups({"the hand": "As", "the dead cards": "Kd As"})
