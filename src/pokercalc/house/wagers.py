"""A round's wagers: the main game and any number of named side bets, and how they share the cap."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeVar

from pokercalc.paytable import MAIN, PayTable

__all__ = ["MAIN", "SideBet", "after_cap"]

Sum = TypeVar("Sum", int, Fraction)


@dataclass(frozen=True)
class SideBet:
    name: str
    table: PayTable
    stake: Fraction
    """In money; 0 if the bet is on offer and not made."""
    in_cap: bool


def after_cap(wagers: Iterable[tuple[Sum, bool]], cap: Sum | None) -> list[Sum]:
    """Pay each result in order from what the cap leaves, if it counts toward the cap. A loss is lost in full."""
    paid = []
    for result, in_cap in wagers:
        if cap is not None and in_cap and result > 0:
            result = min(result, cap)
            cap -= result
        paid.append(result)
    return paid
