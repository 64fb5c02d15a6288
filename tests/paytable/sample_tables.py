"""Rows and games that the reader's tests share."""

from pokercalc import stud
from pokercalc.mulligan.rules import VARIANTS

ROWS = [
    ("Royal Flush", 500),
    ("Straight Flush", 100),
    ("Four-of-a-Kind", 40),
    ("Full House", 10),
    ("Flush", 6),
    ("Straight", 4),
    ("3 of a kind", 3),
    ("Two Pairs", 2),
    ("Jacks or Better", 1),
    ("Pair of 6’s thru 10’s", 0),
]
LINES = [f"{hand} {pay} to 1" if pay else f"{hand} Push" for hand, pay in ROWS]
RIDE = [f"{hand} {pay} to 1" for (hand, _), pay in zip(ROWS, (1000, 200, 50, 11, 8, 5, 3, 2), strict=False)]
RIDE += ["Tens or Better 1 to 1"]
BONUS = ["Straight Flush 40 to 1", "Trips 30 to 1", "Straight 6 to 1", "Flush 4 to 1", "Any Pair 1 to 1"]

FOUR_SIDES = """format = 1
extends = "mississippi"
[side.pocket]
cards = "hole"
pays = { AA = 25, "AJs+" = 20, "AJo+" = 10, "any other pair" = 5 }
[side.low]
cards = "all"
pays = { "7-high" = 100, "8-high" = 50, "9-high" = 15, "10-high" = 5, "jack-high" = 1 }
"""


def catalog_of(game):
    if game.startswith("mulligan"):
        return VARIANTS[int(game[-1] if game[-1].isdigit() else 5)].catalog
    return stud.load_game(FOUR_SIDES if game == "four-sides" else game).catalog


MISSISSIPPI = catalog_of("mississippi")
USUAL = MISSISSIPPI.load("standard").main


def read(lines, **options):
    return MISSISSIPPI.load("\n".join(lines) + "\n", **options)
