"""From the rows that a file gives to a whole pay table, with no hand missing or given twice."""

from dataclasses import dataclass, field
from fractions import Fraction

from pokercalc.cards import ACE
from pokercalc.errors import PayTableError
from pokercalc.hands import Category, category_strengths, pair_strengths
from pokercalc.paytable.lines import Entry
from pokercalc.paytable.names import ANYTHING_ELSE, HandName
from pokercalc.paytable.odds import LOSE
from pokercalc.paytable.table import PayRow, PayTable, TableSpec


@dataclass
class Section:
    bonus: bool
    entries: list[tuple[int, Entry]] = field(default_factory=list)
    """Each with its line's number."""


def _hands_by_line(section: Section, bet: TableSpec, name: str) -> dict[HandName, tuple[int, Fraction]]:
    """Index a section's rows, refusing a hand that is foreign, repeated or overlapping."""
    given: dict[HandName, tuple[int, Fraction]] = {}
    for number, entry in section.entries:
        hand = entry.hand
        if bet.size == 3 and hand.category is Category.ROYAL_FLUSH:
            hand = HandName(Category.MINI_ROYAL)
        where = f"{name}, line {number}: {str(hand).lower()}"
        if hand.category and hand.category not in category_strengths(bet.size):
            raise PayTableError(f"{where} is not a hand of {bet.size} cards")
        is_lowest = hand.category in (None, Category.HIGH_CARD) or (
            hand.category is Category.PAIR and not hand.low_rank
        )
        if is_lowest and entry.bare and entry.pay == 0:
            raise PayTableError(f'{where} pays 0, which could be a push or a loss: write "push" or "lose"')
        for other, (line, _) in given.items():
            if other == hand:
                hint = "" if section.bonus else '; if a bonus table starts in between, put "Bonus" on a line above it'
                raise PayTableError(f"{where} is given twice, first on line {line}{hint}")
            if (
                other.category is hand.category
                and other.low_rank <= hand.high_rank
                and hand.low_rank <= other.high_rank
            ):
                raise PayTableError(f"{where} overlaps {str(other).lower()} on line {line}")
        given[hand] = number, entry.pay
    return given


def _strengths(hand: HandName, size: int) -> range:
    if hand.category is Category.PAIR:
        return pair_strengths(hand.low_rank, hand.high_rank, size)
    return category_strengths(size)[hand.category] if hand.category else range(0)


def _missing(given: list[HandName], bet: TableSpec) -> HandName | None:
    """The best hand that has no row although it needs one, or a worse hand has one."""
    scale = category_strengths(bet.size)
    floor = min(scale[bet.lowest_required][-1], *(_strengths(hand, bet.size).start for hand in given))
    for category, strengths in scale.items():
        bands = [hand for hand in given if hand.category is category]
        if not bands and strengths[-1] >= floor:
            return HandName(category)
        if category is Category.PAIR:
            covered = {rank for hand in bands for rank in range(hand.low_rank, hand.high_rank + 1)}
            for rank in range(ACE, -1, -1):
                if rank not in covered and pair_strengths(rank, rank, bet.size).start > floor:
                    return HandName(category, rank, rank)
    return None


def assemble(section: Section, bet: TableSpec, name: str) -> PayTable:
    given = _hands_by_line(section, bet, name)
    otherwise = given.pop(HandName(None), (0, bet.otherwise))[1]
    if given.get(HandName(Category.HIGH_CARD), (0, None))[1] == otherwise == LOSE:
        # People write "high card loses" for everything below the last row, low pairs included.
        del given[HandName(Category.HIGH_CARD)]
    if bet.size == 3 and (straight_flush := given.get(HandName(Category.STRAIGHT_FLUSH))):
        given.setdefault(HandName(Category.MINI_ROYAL), straight_flush)
    hands = sorted(given, key=lambda hand: -_strengths(hand, bet.size).start)
    if missing := _missing(hands, bet) if hands else HandName(bet.lowest_required):
        if missing.category is Category.MINI_ROYAL:
            missing = HandName(Category.STRAIGHT_FLUSH)
        first, last = section.entries[0][0], section.entries[-1][0]
        raise PayTableError(
            f"{name}, lines {first} to {last}: the {'bonus' if section.bonus else 'main'} table has no row for "
            f'{str(missing).lower()}; add one, with "lose" as its pay if it does not win'
        )
    rows = [PayRow(str(hand), _strengths(hand, bet.size), given[hand][1]) for hand in hands]
    if rest := range(1, rows[-1].strengths.start):
        rows.append(PayRow(ANYTHING_ELSE, rest, otherwise))
    return PayTable(bet.size, tuple(rows))


def fits(section: Section, bet: TableSpec) -> bool:
    try:
        assemble(section, bet, "")
    except PayTableError:
        return False
    return True
