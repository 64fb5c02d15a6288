"""A refused line may be the heading of a second table. Ignored, it would run two tables into one."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from itertools import groupby, pairwise

from pokercalc.hands import category_strengths
from pokercalc.paytable.assembly import Hand
from pokercalc.paytable.names import HandName
from pokercalc.paytable.reading.advice.bearing import Bearing
from pokercalc.paytable.reading.grammar.headers import PAY
from pokercalc.paytable.reading.grammar.headings import ANOTHER_BET
from pokercalc.paytable.reading.grammar.topics import topics_of
from pokercalc.paytable.reading.pricing import Pricer, WrittenPay
from pokercalc.paytable.reading.scanner import NOTE, Scanner
from pokercalc.paytable.table import MAIN

_FEWEST_ROWS = 3
_MOST_TABLES = 26


@dataclass(eq=False)
class _Section:
    heading: int | None
    """The refused line above its rows."""
    is_named: bool
    """Whether a heading that was read gives its wager."""
    table: tuple[str, str | None]
    """The wager and the version that its rows were taken for."""
    size: int
    hands: list[Hand] = field(default_factory=list)
    cells: list[WrittenPay] = field(default_factory=list)


def _ranks(section: _Section) -> list[int]:
    """From 0 for the best. A hand that has no place in the table is like a new best one."""
    order = list(category_strengths(max(section.size, 3)))
    named = (hand.category for hand in section.hands if isinstance(hand, HandName) and hand.category)
    return [order.index(category) if category in order else 0 for category in named]


def _repeats(above: _Section, section: _Section) -> bool:
    return above.table == section.table and any(hand in above.hands for hand in section.hands)


def _rises(above: _Section, section: _Section) -> bool:
    """Whether rows that ran from the best hand down start again."""
    ranks = _ranks(above)
    is_in_order = len(ranks) >= _FEWEST_ROWS and all(high <= low for high, low in pairwise(ranks))
    return above.table == section.table and is_in_order and any(first < ranks[-1] for first in _ranks(section)[:1])


def _pieces(scanner: Scanner, refused: Mapping[int, Bearing]) -> list[_Section]:
    """The rows, read or refused, parted at each heading and at each line that may be a note."""
    rows = {number: row for block in scanner.blocks for number, row in block.rows}
    pieces: list[_Section] = []
    note, last = None, None
    for verdict in scanner.verdicts:
        line, block = refused.get(verdict.number), scanner.block_at(verdict.number)
        wager = scanner.wager_of(block)
        spec = scanner.context.specs[wager]
        if line and line.is_note:
            note = verdict.number
        elif verdict.number in rows or (line and line.is_row and len(line.topics.hands) == 1 and not line.topics.limit):
            if note or block is not last:
                is_first = last is None or last.named_on != block.named_on
                is_named = is_first and block.heading.wager is not None and not block.heading.is_title
                pieces.append(_Section(None if is_named else note, is_named, (wager, block.heading.label), spec.size))
            note, last = None, block
            pieces[-1].hands += [hand for hand, _ in topics_of(verdict.text, spec).hands[:1]]
            if row := rows.get(verdict.number):
                pays = [WrittenPay(verdict.number, row, *pair, block) for pair in row.values if pair[0].role == PAY]
                pieces[-1].cells += pays[:1]
    return pieces


def _sections(pieces: list[_Section]) -> list[_Section]:
    sections = pieces[:1]
    for piece in pieces[1:]:
        if piece.table != sections[-1].table or _repeats(sections[-1], piece) or _rises(sections[-1], piece):
            sections.append(piece)
        else:
            sections[-1].hands += piece.hands
            sections[-1].cells += piece.cells
    return sections


def _readings(at: int, sections: Sequence[_Section], pricer: Pricer) -> tuple[str, ...]:
    def fits(section: _Section, wager: str) -> bool:
        return bool(section.cells) and pricer.fits(section.cells, wager)

    section, request = sections[at], pricer.scanner.request
    others = [other for other in sections if other is not section and other.table == section.table]
    if not any(_repeats(other, section) for other in others):
        # It may as well go on with the table above.
        return (ANOTHER_BET, NOTE) if at and _rises(sections[at - 1], section) else ()
    elsewhere = {other.table[0] for other in sections if other.table != section.table}
    wanted = [wager for wager in (request.side or MAIN, *request.staked) if wager not in elsewhere]
    wager = next((one for one in wanted if fits(section, one)), None)
    if wager is None:
        # The first table may fail only for a row that is still to be mended.
        is_first = all(other not in sections[:at] for other in others)
        is_replaced = any(fits(other, one) for other in others for one in wanted)
        return () if is_first and not is_replaced else (ANOTHER_BET,)
    rivals = [other for other in others if fits(other, wager)]
    if not rivals:
        return (pricer.context.heading_of(wager),)
    return (*([ANOTHER_BET] if any(rival.is_named for rival in rivals) else []), f"Pay table {at + 1}")


def unknown_headings(scanner: Scanner, refused: Mapping[int, Bearing]) -> dict[int, tuple[str, ...]]:
    """The readings of each refused line that stands over one of two tables which were taken for the same."""
    sections, pricer = _sections(_pieces(scanner, refused))[:_MOST_TABLES], Pricer(scanner, "", one_basis=False)
    found = {one.heading: _readings(at, sections, pricer) for at, one in enumerate(sections) if one.heading}
    return {line: readings for line, readings in found.items() if readings}


def whole_tables(ignored: Mapping[int, Bearing], numbers: Sequence[int]) -> Iterator[int]:
    """The ignored lines that are a table with its heading, most of whose hands have other rows or no place here."""
    for is_ignored, group in groupby(numbers, ignored.__contains__):
        lines = [ignored[number] for number in group] if is_ignored else []
        start = next((at for at, line in enumerate(lines) if not line.is_row), len(lines))
        rows = [line for line in lines[start:] if line.is_row and not line.topics.limit]
        known = [line for line in rows if line.topics.hands and line.topics.hands[0][0] in line.rows]
        if len(known) >= min(_FEWEST_ROWS, max(len(rows), 2)):
            yield from (line.line.number for line in rows)
