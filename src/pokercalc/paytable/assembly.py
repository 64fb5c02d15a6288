"""From the rows that a user gives to a whole pay table, with no hand missing or given twice."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pokercalc.cards import SUIT_WORDS
from pokercalc.errors import PayTableError
from pokercalc.hands import Category, band_strengths, category_strengths, top_strength
from pokercalc.paytable.holdings import Holding, read_holding
from pokercalc.paytable.names import ANYTHING_ELSE, FIVE_OF_A_KIND, FOUR_WILDS, ROYALS, HandName, read_hand_name
from pokercalc.paytable.odds import LOSE, Pay, Prize
from pokercalc.paytable.table import PayRow, PayTable, TableSpec

Hand: TypeAlias = HandName | Holding
REST = HandName()


class GivenRow(NamedTuple):
    """A row as the user gave it."""

    hand: Hand
    pay: Pay
    place: str
    """For messages, such as "line 7"."""
    envy: Fraction = Fraction(0)


class RowError(PayTableError):
    """A fault of one row."""

    def __init__(self, where: str, place: str, fault: str) -> None:
        super().__init__(where, place, fault)
        self.where, self.place, self.fault = where, place, fault

    def __str__(self) -> str:
        return f"{self.where}, {self.place}: {self.fault}"


def read_hand(text: str, spec: TableSpec) -> Hand | None:
    """The hand that the text names in a table of this kind."""
    hand = read_hand_name(text)
    if hand and hand.at_most:
        order = list(category_strengths(max(spec.size, 3)))
        return HandName(under=order[order.index(hand.at_most) - 1]) if hand.at_most in order[1:] else None
    if spec.size == 2 and hand != REST:
        return read_holding(text) or hand
    if hand and spec.size == 3 and hand.category is Category.ROYAL_FLUSH:
        return replace(hand, category=Category.MINI_ROYAL)
    if hand and hand == HandName(Category.FOUR_OF_A_KIND, spec.wild_rank or 0, spec.wild_rank or 0):
        return hand if spec.wild_rank is None else HandName(special=FOUR_WILDS)
    return hand


def _strengths(hand: HandName, size: int) -> range:
    if hand.category is None:
        return range(0)
    if hand.is_band:
        return band_strengths(hand.category, hand.low_rank, hand.high_rank, size)
    return category_strengths(size)[hand.category]


def _fault(entry: GivenRow, spec: TableSpec) -> str | None:
    """Why a row has no place in a table of this kind."""
    hand = entry.hand
    if not spec.prizes and (isinstance(entry.pay, Prize) or entry.envy):
        return "is given a sum of money or a share of a meter, and this wager pays only odds"
    if isinstance(hand, Holding):
        return None
    if spec.wins_only and entry.pay == LOSE:
        return "cannot lose here: this table prices wins against the dealer, so leave out rows for losing hands"
    if hand.is_rest:
        return None
    if hand.suits and not spec.prizes:
        return "is a row by suit, which this wager cannot have"
    if hand.special and (not spec.has_wilds or (hand.special == FOUR_WILDS and spec.wild_rank is None)):
        return f"takes {'a wild rank' if spec.has_wilds else 'wild cards'}, and this game has none"
    foreign = hand.special in (FIVE_OF_A_KIND, FOUR_WILDS) and spec.size < 5
    if spec.size == 2 or foreign or (hand.category and hand.category not in category_strengths(spec.size)):
        return f"is not a hand of {spec.size} cards"
    if hand.category and not _strengths(hand, spec.size):
        return f"is not a hand of {spec.size} cards"
    return None


def overlap(one: Hand, other: Hand) -> bool:
    """Whether two rows claim the same hand, and neither is plainly meant to take what the other leaves."""
    if isinstance(one, Holding) or isinstance(other, Holding):
        return isinstance(one, Holding) and isinstance(other, Holding) and one.strengths == other.strengths
    if one == other:
        return True
    if one.category is not other.category or one.category is None or one.other or other.other:
        return False
    if one.suits or other.suits:
        return bool(one.suits and other.suits and one.suits & other.suits)
    return one.low_rank <= other.high_rank and other.low_rank <= one.high_rank


def _check(entries: Sequence[GivenRow], spec: TableSpec, where: str) -> None:
    for at, entry in enumerate(entries):
        fault = _fault(entry, spec)
        for earlier in entries[:at]:
            if not fault and overlap(earlier.hand, entry.hand):
                twice = f"is given twice, first on {earlier.place}"
                fault = twice if earlier.hand == entry.hand else f"overlaps {_spoken(earlier.hand)} on {earlier.place}"
        if fault:
            raise RowError(where, entry.place, f"{_spoken(entry.hand)} {fault}")


def _spoken(hand: Hand) -> str:
    return str(hand) if isinstance(hand, Holding) else str(hand).lower()


def bands_left(hand: HandName, taken: Sequence[Hand]) -> Iterator[HandName]:
    """The parts of a band that other rows leave."""
    bands = [one for one in taken if isinstance(one, HandName) and one.category is hand.category and not one.suits]
    start = hand.low_rank
    for rank in range(hand.low_rank, hand.high_rank + 2):
        if rank > hand.high_rank or any(band.low_rank <= rank <= band.high_rank for band in bands):
            if start < rank:
                yield replace(hand, low_rank=start, high_rank=rank - 1, other=False)
            start = rank + 1


def _two_card_rows(entries: Sequence[GivenRow], where: str) -> list[PayRow]:
    """A hand that two rows name goes to the narrower one, or else to the earlier."""
    holdings = [(entry, entry.hand.strengths) for entry in entries if isinstance(entry.hand, Holding)]
    rows: list[PayRow] = []
    for entry, named in holdings:
        own = named.difference(*(other for _, other in holdings if other < named))
        for row in rows:
            if (
                own & set(row.strengths)
                and isinstance(entry.pay, Fraction)
                and isinstance(row.pay, Fraction)
                and entry.pay > row.pay
            ):
                raise RowError(where, entry.place, f"{entry.hand} overlaps {row.hand}, which pays less")
            own = own.difference(row.strengths)
        if not own:
            raise RowError(where, entry.place, f"other rows already take every hand of {entry.hand}")
        rows.append(PayRow(str(entry.hand), own, entry.pay, envy=entry.envy))
    return rows


def _by_hand(entries: Sequence[GivenRow], spec: TableSpec) -> dict[HandName, GivenRow]:
    """The rows with "any other pair" spelt out, and one row for the last suits of a hand that is paid by suit."""
    given: dict[HandName, GivenRow] = {}
    for entry in entries:
        hand = entry.hand
        if isinstance(hand, HandName) and not hand.is_rest:
            others = [one.hand for one in entries if one is not entry]
            parts = bands_left(hand, others) if hand.other and not hand.suits else [hand]
            given |= {part: entry for part in parts if part.special or _strengths(part, spec.size)}
    for category in {hand.category for hand in given if hand.suits}:
        by_suit = [hand for hand in given if hand.category is category]
        if all(hand.suits for hand in by_suit) and sum(len(hand.suits or ()) for hand in by_suit) == len(SUIT_WORDS):
            given[HandName(category)] = given.pop(by_suit[-1])
    return given


def _missing(given: Sequence[HandName], spec: TableSpec) -> HandName | None:
    """The best hand that has no row although it needs one, or a worse hand has one."""
    if spec.lowest_required is None:
        return None
    scale = category_strengths(spec.size)
    natural = [hand for hand in given if hand.category and not hand.suits]
    whole = set(natural)
    floor = min([scale[spec.lowest_required][-1], *(_strengths(hand, spec.size).start for hand in natural)])
    for category in scale:
        if category is not Category.MINI_ROYAL and HandName(category) not in whole:
            for part in reversed(list(bands_left(HandName(category), natural))):
                if (strengths := _strengths(part, spec.size)) and strengths[-1] >= floor:
                    return part
    five = HandName(special=FIVE_OF_A_KIND)
    return five if spec.has_wilds and spec.size == 5 and five not in given else None


def _ranked_rows(given: dict[HandName, GivenRow], size: int) -> list[PayRow]:
    def place(hand: HandName) -> tuple[float, bool]:
        # Hands of wild cards come just under the natural royal.
        strength = top_strength(size) - 0.5 if hand.special else _strengths(hand, size).start
        return -strength, not hand.suits

    has_royal = any(hand.category in ROYALS and not hand.suits for hand in given)
    rows = []
    for hand in sorted(given, key=place):
        strengths = _strengths(hand, size)
        if hand.category is Category.STRAIGHT_FLUSH and not has_royal:
            strengths = range(strengths.start, top_strength(size) + 1)
        rows.append(PayRow(str(hand), strengths, given[hand].pay, hand.suits, hand.special, given[hand].envy))
    return rows


def _uncovered(rows: Sequence[PayRow], size: int) -> range | frozenset[int]:
    if size == 2:
        return frozenset(range(1, top_strength(2) + 1)).difference(*(row.strengths for row in rows))
    stop = top_strength(size) + 1
    for row in rows:
        if not row.suits and row.strengths and row.span.stop == stop:
            stop = row.span.start
    return range(1, stop)


def assemble(entries: Sequence[GivenRow], spec: TableSpec, where: str, title: str = "table") -> PayTable:
    _check(entries, spec, where)
    rest = next((entry for entry in entries if entry.hand == REST), GivenRow(REST, spec.otherwise, ""))
    if spec.size == 2:
        rows = _two_card_rows(entries, where)
    else:
        given = _by_hand(entries, spec)
        high_card = given.get(HandName(Category.HIGH_CARD))
        if high_card and high_card.pay == rest.pay == LOSE:
            # People write "high card loses" for everything below the last row, low pairs included.
            del given[HandName(Category.HIGH_CARD)]
        for hand, entry in given.items():
            if hand.and_below and entry.pay != rest.pay:
                raise RowError(where, entry.place, "give the low pairs and anything else a row each")
        if missing := _missing(list(given), spec):
            advice = "add one" if spec.wins_only else 'add one, with "lose" as its pay if it does not win'
            raise PayTableError(f"{where}: the {title} has no row for {_spoken(missing)}; {advice}")
        rows = _ranked_rows(given, spec.size)
    if isinstance(rest.hand, HandName) and rest.hand.under and rows and rows[-1].hand != rest.hand.under.capitalize():
        raise RowError(where, rest.place, f"the lowest row above it must be {rest.hand.under}")
    if not rows:
        raise PayTableError(f"{where}: the {title} has no row for any hand")
    if left := _uncovered(rows, spec.size):
        rows.append(PayRow(ANYTHING_ELSE, left, rest.pay, envy=rest.envy))
    return PayTable(spec.size, tuple(rows))
