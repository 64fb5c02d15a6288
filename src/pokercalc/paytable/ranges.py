"""The pays that a designer lets each row of a table take."""

import re
from collections.abc import Iterable, Mapping
from fractions import Fraction
from itertools import islice
from typing import TypeAlias

from pokercalc.core.exact import Number, amount, comma_list
from pokercalc.errors import PayTableError
from pokercalc.paytable.building import find_row
from pokercalc.paytable.odds import Pay, Prize, parse_odds
from pokercalc.paytable.table import PayTable

MOST_PAYS = 10_000

Ranges: TypeAlias = Mapping[str, str | Iterable[Number]]
"""By hand: its pays as a sequence, or as text such as "4..8", "250..1000/50" (with a step) or "4,5,3:2"."""


def _read_item(hand: str, item: Number) -> tuple[Fraction, Fraction, int]:
    """The first pay, the step and the number of pays."""
    span = isinstance(item, str) and re.fullmatch(r"\s*([\d.]*?\d)\s*(?:\.\.|-)\s*(\d[\d.]*)\s*(?:/(.*))?", item)
    if not span:
        return parse_odds(item), Fraction(0), 1
    low, high, step = parse_odds(span[1]), parse_odds(span[2]), amount(span[3] or 1, f"the step for {hand}")
    if high < low:
        raise PayTableError(f"the range {item} for {hand} must be written from low to high")
    return low, step, (high - low) // step + 1


def _read_range(hand: str, pays: str | Iterable[Number]) -> list[Fraction]:
    items = comma_list(pays, hand) if isinstance(pays, str) else pays if isinstance(pays, Iterable) else [pays]
    runs = [_read_item(hand, item) for item in islice(items, MOST_PAYS + 1)]
    if not 1 <= sum(count for _, _, count in runs) <= MOST_PAYS:
        raise PayTableError(f"the range for {hand} must hold at least one pay, and the limit is {MOST_PAYS:,}")
    return sorted({low + at * step for low, step, count in runs for at in range(count)})


def pays_by_row(table: PayTable, ranges: Ranges) -> list[list[Pay]]:
    """Each row's possible pays, lowest first. A row that is not named keeps its own."""
    if not isinstance(ranges, Mapping) or not ranges:
        raise PayTableError("give a range of pays for at least one hand, such as flush=5..8")
    varied: dict[int, list[Pay]] = {}
    for name, pays in ranges.items():
        at = find_row(table, str(name))
        if at is None:
            hands = ", ".join(row.hand for row in table.rows)
            raise PayTableError(f"the table has no row {name!r}; its rows are {hands.lower()}")
        hand = table.rows[at].hand.lower()
        if at in varied:
            raise PayTableError(f"{hand} is given two ranges")
        if isinstance(table.rows[at].pay, Prize):
            raise PayTableError(f"{hand} pays {table.rows[at].pay}, and only odds can be varied")
        varied[at] = [*_read_range(hand, pays)]
    return [varied.get(at, [row.pay]) for at, row in enumerate(table.rows)]
