"""From the text of a pay table to a checked PaySheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache

from pokercalc.cards import ACE
from pokercalc.errors import PayTableError
from pokercalc.hands import Category, category_strengths, pair_strengths
from pokercalc.paytable.columns import hand_and_pay_only
from pokercalc.paytable.lines import (
    Basis,
    Entry,
    Heading,
    MaxPayout,
    entry_of,
    mentions_cap,
    read_basis,
    read_line,
    tidy,
)
from pokercalc.paytable.names import ANYTHING_ELSE, HandName
from pokercalc.paytable.odds import LOSE, NUMBER, looks_like_odds
from pokercalc.paytable.table import Bet, PayRow, PaySheet, PayTable

LONGEST_LINE = 500


@dataclass
class _Section:
    bonus: bool
    entries: list[tuple[int, Entry]] = field(default_factory=list)


def _lines(text: str, name: str) -> list[tuple[int, str]]:
    raw = text.splitlines()
    for number, line in enumerate(raw, 1):
        if len(tidy(line)) > LONGEST_LINE:
            raise PayTableError(f"{name}, line {number}: the line is longer than {LONGEST_LINE} characters")
    return [(number, line) for number, line in enumerate(map(tidy, hand_and_pay_only(raw)), 1) if line]


def _bare_pays_include_stake(lines: list[tuple[int, str]], name: str) -> bool:
    bases = {basis: number for number, line in lines if (basis := read_basis(line))}
    if len(bases) > 1:
        raise PayTableError(
            f'{name}, line {max(bases.values())}: the file says both "to 1" and "for 1"; write the odds out in each row'
        )
    return Basis(for_one=True) in bases


def _statements(text: str, name: str, three_cards_are_bonus: bool) -> Iterator[tuple[int, Entry | MaxPayout | Heading]]:
    lines = _lines(text, name)
    all_lines = lines.copy()
    for_one = cache(lambda: _bare_pays_include_stake(all_lines, name))
    among_rows = False
    while lines:
        number, line = lines.pop(0)
        if lines and mentions_cap(line) and re.fullmatch(rf"[$€£]? ?{NUMBER}", lines[0][1]):
            line += f" {lines.pop(0)[1]}"
        try:
            statement = read_line(line, among_rows, three_cards_are_bonus)
            if isinstance(statement, HandName):
                # A table copied from a web page often has one cell a line.
                if not lines or not looks_like_odds(lines[0][1]):
                    raise PayTableError(f"{str(statement).lower()} has no pay")
                statement = entry_of(statement, lines.pop(0)[1])
        except PayTableError as error:
            raise PayTableError(f"{name}, line {number}: {error}") from None
        if isinstance(statement, Entry) and statement.bare and for_one():
            statement = Entry(statement.hand, max(statement.pay - 1, LOSE))
        among_rows = among_rows or isinstance(statement, Entry)
        if statement:
            yield number, statement


def _hands_by_line(section: _Section, bet: Bet, name: str) -> dict[HandName, tuple[int, Fraction]]:
    """Index a section's rows, refusing a hand that is foreign, repeated or overlapping."""
    given: dict[HandName, tuple[int, Fraction]] = {}
    for number, entry in section.entries:
        hand = entry.hand
        if bet.size == 3 and hand.category is Category.ROYAL_FLUSH:
            hand = HandName(Category.MINI_ROYAL)
        where = f"{name}, line {number}: {str(hand).lower()}"
        if hand.category and hand.category not in category_strengths(bet.size):
            raise PayTableError(f"{where} is not a hand of {bet.size} cards")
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


def _missing(given: list[HandName], bet: Bet) -> HandName | None:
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


def _build(section: _Section, bet: Bet, name: str) -> PayTable:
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


def _fits(section: _Section, bet: Bet) -> bool:
    try:
        _build(section, bet, "")
    except PayTableError:
        return False
    return True


def read_sheet(text: str, name: str, main: Bet, bonus: Bet, for_bonus: bool = False) -> PaySheet:
    """Read a pay table. With `for_bonus`, a file of one table under no heading may be the bonus table."""
    sections = [_Section(bonus=False)]
    caps: dict[Fraction | None, int] = {}
    for number, statement in _statements(text, name, three_cards_are_bonus=bonus.size == 3 != main.size):
        if isinstance(statement, Entry):
            sections[-1].entries.append((number, statement))
        elif isinstance(statement, MaxPayout):
            if caps and statement.amount not in caps:
                raise PayTableError(f"{name}, line {number}: line {min(caps.values())} gives another maximum payout")
            caps.setdefault(statement.amount, number)
        else:
            sections.append(_Section(statement.bonus))
    sections = [section for section in sections if section.entries]
    if not sections:
        raise PayTableError(f'{name} has no pay-table rows; a row is a hand and its pay, such as "Flush 6 to 1"')
    first = sections[0]
    if len(sections) == 1 and for_bonus and _fits(first, bonus):
        first.bonus = True
    elif first.bonus and all(section.bonus for section in sections) and not _fits(first, bonus):
        # A title such as "Stud with 3 Card Bonus" is no heading of the table under it.
        first.bonus = not _fits(first, main)
    tables = []
    for is_bonus, bet in (False, main), (True, bonus):
        entries = [entry for section in sections if section.bonus == is_bonus for entry in section.entries]
        tables.append(_build(_Section(is_bonus, entries), bet, name) if entries else None)
    return PaySheet(name, tables[0], tables[1], next(iter(caps), None))
