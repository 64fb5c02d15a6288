"""From the text of a pay table to a checked PaySheet."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from fractions import Fraction

from pokercalc.errors import PayTableError
from pokercalc.paytable import assembly
from pokercalc.paytable.columns import hand_and_pay_only
from pokercalc.paytable.lines import Entry, entry_of, read_entry, read_lone_name, tidy
from pokercalc.paytable.odds import LOSE, NUMBER, looks_like_odds
from pokercalc.paytable.remarks import MaxPayout, Remark, mentions_cap, read_remark
from pokercalc.paytable.table import PaySheet, PayTable, TableSpec

LONGEST_LINE = 500


@dataclass
class Section:
    bonus: bool
    entries: list[tuple[int, Entry]] = field(default_factory=list)


def assemble(section: Section, spec: TableSpec, name: str) -> PayTable:
    entries = [assembly.Entry(one.hand, one.pay, f"line {number}") for number, one in section.entries]
    return assembly.assemble(entries, spec, name)


def fits(section: Section, spec: TableSpec) -> bool:
    try:
        assemble(section, spec, "")
    except PayTableError:
        return False
    return True


@dataclass
class _Block(Section):
    """The lines from one heading to the next."""

    headed: bool = False
    remarks: list[tuple[int, Remark]] = field(default_factory=list)
    """Those that say how to read bare numbers."""


def _next_statement(
    line: str, rest: list[tuple[int, str]], among_rows: bool, three_cards_are_bonus: bool
) -> Entry | MaxPayout | Remark:
    """A table copied from a web page often has one cell a line, so this may take the next line too."""
    following = rest[0][1] if rest else ""
    if hand := read_lone_name(line):
        if not looks_like_odds(following):
            raise PayTableError(f"{str(hand).lower()} has no pay")
        return entry_of(hand, rest.pop(0)[1])
    if looks_like_odds(line):
        if hand := read_lone_name(following):
            rest.pop(0)
            return entry_of(hand, line)
        if among_rows:
            raise PayTableError(f"the pay {line!r} has no hand")
    if mentions_cap(line) and re.fullmatch(rf"[$€£]? ?{NUMBER}", following):
        line += f" {rest.pop(0)[1]}"
    return read_entry(line) or read_remark(line, among_rows, three_cards_are_bonus)


def _statements(text: str, name: str, three_cards_are_bonus: bool) -> Iterator[tuple[int, Entry | MaxPayout | Remark]]:
    raw = text.splitlines()
    for number, line in enumerate(raw, 1):
        if len(tidy(line)) > LONGEST_LINE:
            raise PayTableError(f"{name}, line {number}: the line is longer than {LONGEST_LINE} characters")
    lines = [(number, line) for number, line in enumerate(map(tidy, hand_and_pay_only(raw)), 1) if line]
    among_rows = False
    while lines:
        number, line = lines.pop(0)
        try:
            statement = _next_statement(line, lines, among_rows, three_cards_are_bonus)
        except PayTableError as error:
            raise PayTableError(f"{name}, line {number}: {error}") from None
        among_rows = among_rows or isinstance(statement, Entry)
        yield number, statement


def _section(blocks: list[_Block], bonus: bool, name: str) -> Section:
    """All the rows of one table, with its bare numbers read as the file says."""
    entries = [entry for block in blocks if block.bonus == bonus for entry in block.entries]
    said = [(block, number, remark) for block in blocks for number, remark in block.remarks]
    own = {remark.for_one: number for block, number, remark in said if block.bonus == bonus or remark.everywhere}
    # A heading speaks for its own table alone. A header or a note may have been meant for both.
    maybe = [number for _, number, remark in said if remark.for_one and remark.bonus is None]
    if any(entry.bare for _, entry in entries) and (len(own) > 1 or (maybe and not own)):
        raise PayTableError(
            f"{name}, line {max(own.values(), default=0) or maybe[0]}: it is unclear whether the bare numbers of the "
            f'{"bonus" if bonus else "main"} table are "to 1" or "for 1"; write the odds out in each row'
        )
    if True in own:
        entries = [
            (at, replace(one, pay=max(one.pay - 1, LOSE), bare=False) if one.bare else one) for at, one in entries
        ]
    return Section(bonus, entries)


def read_sheet(text: str, name: str, main: TableSpec, bonus: TableSpec, for_bonus: bool = False) -> PaySheet:
    """Read a pay table. With `for_bonus`, a file of one table under no heading may be the bonus table."""
    blocks = [_Block(bonus=False)]
    caps: dict[Fraction | None, int] = {}
    for number, statement in _statements(text, name, three_cards_are_bonus=bonus.size == 3 != main.size):
        if isinstance(statement, Entry):
            blocks[-1].entries.append((number, statement))
        elif isinstance(statement, MaxPayout):
            if caps and statement.amount not in caps:
                raise PayTableError(f"{name}, line {number}: line {min(caps.values())} gives another maximum payout")
            caps.setdefault(statement.amount, number)
        else:
            if statement.bonus is not None:
                blocks.append(_Block(statement.bonus, headed=True))
            if statement.for_one is not None:
                blocks[-1].remarks.append((number, statement))
    filled = [block for block in blocks if block.entries]
    if not filled:
        raise PayTableError(f'{name} has no pay-table rows; a row is a hand and its pay, such as "Flush 6 to 1"')
    first = filled[0]
    if len(filled) == 1 and for_bonus and not (first.headed and fits(first, main)) and fits(first, bonus):
        first.bonus = True
    elif first.bonus and all(block.bonus for block in filled) and not fits(first, bonus):
        # A title such as "Stud with 3 Card Bonus" is no heading of the table under it.
        first.bonus = not fits(first, main)
    sections = [(_section(blocks, False, name), main), (_section(blocks, True, name), bonus)]
    tables = [assemble(section, bet, name) if section.entries else None for section, bet in sections]
    return PaySheet(name, tables[0], {"bonus": tables[1]} if tables[1] else {}, next(iter(caps), None))
