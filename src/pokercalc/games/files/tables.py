"""The pay tables of a game file, with what they inherit."""

import re
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import replace

from pokercalc.cards import ACE
from pokercalc.games.files.keys import PLAIN_KEYS, Keys
from pokercalc.hands import Category, category_strengths
from pokercalc.paytable import FIVE_OF_A_KIND, FOUR_WILDS, PayRow, PayTable, TableSpec, build_table, merge_rows
from pokercalc.paytable.assembly import read_hand
from pokercalc.paytable.building import named_hand
from pokercalc.paytable.names import ROYALS, HandName

_OR_BETTER = re.compile(r"(.+?)\s*(?:\+|\b(?:or|and) (?:better|higher|above|up))\s*", re.IGNORECASE)


def read_table(keys: Keys, old: PayTable | None, spec: TableSpec, *, main: bool = False) -> PayTable:
    """Read `pays` and any `envy`. An inherited table is checked again, since the deck may have changed."""
    inherited = [row for row in old.rows if _can_make(row, spec)] if old else []
    rows, where = read_rows(keys, {row.hand: row.pay for row in inherited}, spec, main=main), keys.where("pays")
    hands = [named_hand(hand, spec, where) for hand in rows]
    kept = {row.hand: row.envy for row in inherited if row.envy and named_hand(row.hand, spec, where) in hands}
    return build_table(rows, spec, where, _merged(kept, _values(keys, "envy"), spec, keys.where("envy")))


def read_rows(keys: Keys, old: Mapping[str, object], spec: TableSpec, *, main: bool = False) -> dict[str, object]:
    """The inherited rows, with those of `pays` in their places.

    In the `main` table "jacks or better" means only pairs, as on a rack card, so that a forgotten row is noticed.
    """
    own = _spelt_out(_values(keys, "pays"), spec)
    rows = _merged(old, own, spec, keys.where("pays"))
    for name in () if main else own:
        if _is_pair_or_better(name, spec):
            rows |= dict.fromkeys(_unpriced_above(Category.PAIR, rows, spec), own[name])
    return rows


def has_royal(rows: Iterable[str], spec: TableSpec) -> bool:
    return any(_hand(name, spec) == HandName(Category.ROYAL_FLUSH) for name in rows)


def _can_make(row: PayRow, spec: TableSpec) -> bool:
    return spec.wild_rank is not None if row.special == FOUR_WILDS else spec.has_wilds or not row.special


def _values(keys: Keys, key: str) -> Mapping[str, object]:
    rows = keys.table(key)
    for hand, pay in rows.values.items():
        if hand in PLAIN_KEYS:
            raise rows.misplaced(hand)
        if isinstance(pay, bool | dict | list):
            raise rows.wrong(hand, 'a pay such as 6, "3 to 2" or "push"')
    return rows.values


def _merged(old: Mapping[str, object], own: Mapping[str, object], spec: TableSpec, where: str) -> dict[str, object]:
    return merge_rows(old, own, spec, where) if old else dict(own)


def _hand(name: str, spec: TableSpec) -> HandName | None:
    hand = read_hand(name[:200], spec)
    return hand if isinstance(hand, HandName) and spec.size > 2 else None


def _is_pair_or_better(name: str, spec: TableSpec) -> bool:
    hand = _hand(name, spec) if _OR_BETTER.fullmatch(name[:200]) else None
    return hand is not None and hand.category is Category.PAIR and hand.high_rank == ACE


def _spelt_out(rows: Mapping[str, object], spec: TableSpec) -> dict[str, object]:
    """A row such as "flush or better" becomes one for each hand that it takes."""
    lowest = {}
    for name in rows:
        if (match := _OR_BETTER.fullmatch(name[:200])) and not _hand(name, spec) and match[1] not in rows:
            hand = _hand(match[1], spec)
            if hand and hand.category in category_strengths(spec.size) and hand == HandName(hand.category):
                lowest[name] = match[1], hand.category
    plain = {lowest[name][0] if name in lowest else name: pay for name, pay in rows.items()}
    above = {hand: rows[name] for name, (_, low) in lowest.items() for hand in _unpriced_above(low, plain, spec)}
    return plain | above


def _unpriced_above(lowest: Category | None, rows: Mapping[str, object], spec: TableSpec) -> Iterator[str]:
    """The hands between a category and the next that has a row."""
    priced = {replace(hand, low_rank=0, high_rank=ACE) for name in rows if (hand := _hand(name, spec))}
    rising = [HandName(category) for category in reversed(list(category_strengths(spec.size)))]
    if spec.has_wilds and spec.size == 5:
        rising.insert(-1, HandName(special=FIVE_OF_A_KIND))
    for hand in rising[rising.index(HandName(lowest)) + 1 :]:
        if hand in priced:
            return
        # A three-card straight flush takes in the mini-royal.
        if spec.size == 5 or hand.category not in ROYALS:
            yield str(hand)
