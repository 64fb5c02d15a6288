"""Exact analysis of casino poker games.

The evaluator is here; each game is a subpackage: `mississippi`, `mulligan` and `prephia`.
"""

from pokercalc._cards import parse_cards
from pokercalc._eval import strength
from pokercalc.errors import CardError, IllegalMoveError, InputError, PayTableError
from pokercalc.hands import Category

__all__ = [
    "CardError",
    "Category",
    "IllegalMoveError",
    "InputError",
    "PayTableError",
    "parse_cards",
    "strength",
]
