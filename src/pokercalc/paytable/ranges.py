"""The pays that a designer lets each row of a table take."""

import re
from collections.abc import Iterable, Iterator, Mapping
from fractions import Fraction
from itertools import islice
from typing import TypeAlias

from pokercalc.core.exact import Number, amount
from pokercalc.errors import PayTableError
from pokercalc.paytable.lines import tidy
from pokercalc.paytable.names import read_hand_name
from pokercalc.paytable.odds import parse_odds
from pokercalc.paytable.table import PayTable

MOST_PAYS = 100_000

Ranges: TypeAlias = Mapping[str, str | Iterable[Number]]
"""By hand: its pays as a sequence, or as text such as "4..8", "250..1000/50" (with a step) or "4,5,3:2"."""


def _read_item(hand: str, item: Number) -> Iterator[Fraction]:
    span = isinstance(item, str) and re.fullmatch(r"\s*([\d.]*?\d)\s*(?:\.\.|-)\s*(\d[\d.]*)\s*(?:/(.*))?", item)
    if not span:
        return iter([parse_odds(item)])
    low, high, step = parse_odds(span[1]), parse_odds(span[2]), amount(span[3] or 1, f"the step for {hand}")
    if high < low:
        raise PayTableError(f"the range {item} for {hand} must be written from low to high")
    return (low + at * step for at in range((high - low) // step + 1))


def _read_range(hand: str, pays: str | Iterable[Number]) -> list[Fraction]:
    if isinstance(pays, str) and re.search(r",0\d", pays):
        raise PayTableError(f"commas part the pays for {hand}: write a thousand as 1000")
    items = pays.split(",") if isinstance(pays, str) else pays if isinstance(pays, Iterable) else [pays]
    found = list(islice((pay for item in items for pay in _read_item(hand, item)), MOST_PAYS + 1))
    if not 1 <= len(found) <= MOST_PAYS:
        raise PayTableError(f"the range for {hand} must hold 1 to {MOST_PAYS:,} pays")
    return sorted(set(found))


def pays_by_row(table: PayTable, ranges: Ranges) -> list[list[Fraction]]:
    """Each row's possible pays, lowest first. A row that is not named keeps its own."""
    if not isinstance(ranges, Mapping) or not ranges:
        raise PayTableError("give a range of pays for at least one hand, such as flush=5..8")
    hands = [row.hand for row in table.rows]
    varied: dict[str, list[Fraction]] = {}
    for name, pays in ranges.items():
        hand = str(read_hand_name(tidy(str(name))))
        if hand not in hands:
            raise PayTableError(f"the table has no row {name!r}; its rows are {', '.join(hands).lower()}")
        if hand in varied:
            raise PayTableError(f"{hand.lower()} is given two ranges")
        varied[hand] = _read_range(hand.lower(), pays)
    return [varied.get(row.hand, [row.pay]) for row in table.rows]
