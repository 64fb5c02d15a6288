"""From the pays written for one wager to its table."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from pokercalc.errors import PayTableError
from pokercalc.hands import Category, category_strengths
from pokercalc.paytable.assembly import REST, GivenRow, Hand, RowError, assemble, bands_left, read_hand
from pokercalc.paytable.names import HandName, read_hand_name
from pokercalc.paytable.odds import LOSE, PUSH, Pay, Prize
from pokercalc.paytable.reading.grammar.headers import PAY, RETURN, FileColumn
from pokercalc.paytable.reading.grammar.headings import ANY_SIDE
from pokercalc.paytable.reading.grammar.rows import Row, row_text
from pokercalc.paytable.reading.grammar.terms import spoken_basis
from pokercalc.paytable.reading.grammar.typography import tidy
from pokercalc.paytable.reading.grammar.values import BARE, DOLLARS, FOR, STATED, TO, Doubt, Value, dollars, written
from pokercalc.paytable.reading.scanner import NOTE, Block, Scanner
from pokercalc.paytable.table import MAIN, PayTable, TableSpec
from pokercalc.paytable.verdicts import IGNORED, SKIPPED
from pokercalc.paytable.words import word_set, words_of

_NO_BASIS = word_set("return coins credits points multiplier prize prizes award awards $")


@dataclass(frozen=True, eq=False)
class WrittenPay:
    """One pay of one hand."""

    line: int
    row: Row
    column: FileColumn
    value: Value
    block: Block

    @property
    def name(self) -> str:
        return self.row.name


class Unclear(NamedTuple):
    """A line that was read, but has more than one meaning."""

    line: int
    fault: str
    readings: tuple[str, ...]


class UnclearError(PayTableError):
    def __init__(self, lines: Sequence[Unclear]) -> None:
        super().__init__(lines)
        self.lines = lines


def _is_lowest(hand: Hand) -> bool:
    if not isinstance(hand, HandName):
        return False
    return hand.is_rest or (hand.category in (Category.HIGH_CARD, Category.PAIR) and not hand.low_rank)


def _lacks_basis(cell: WrittenPay) -> bool:
    """A column such as "Return" or "Prize" does not say whether its numbers include the stake."""
    return not _NO_BASIS.isdisjoint(words_of(tidy(cell.column.title)))


def _either(cell: WrittenPay, doubt: Doubt) -> Unclear:
    return Unclear(cell.line, doubt.fault, tuple(row_text(cell.row, cell.value, pay) for pay in doubt.pays))


def _of_any_basis(cell: WrittenPay, bases: Sequence[str]) -> Unclear:
    """One new header settles all the rows. Without a header, each needs its own."""
    spoken = list(map(spoken_basis, bases))
    fault = f"it is unclear whether bare numbers are {' or '.join(spoken)}"
    if not cell.block.header or sum(column.role == PAY for column in cell.block.header[1]) != 1:
        return _either(cell, Doubt(fault, tuple(f"{written(cell.value)} {one.removeprefix('in ')}" for one in spoken)))
    (line, columns), title = cell.block.header, "Return" if cell.column.role == RETURN else "Pays"
    headers = ([f"{title} {one}" if column == cell.column else column.title for column in columns] for one in spoken)
    return Unclear(line, fault, tuple(map(" | ".join, headers)))


class Pricer:
    def __init__(self, scanner: Scanner, name: str, one_basis: bool) -> None:
        """With `one_basis`, the file has one wager and no column with a basis of its own, so any note on it applies."""
        self.scanner, self.context, self.name, self.one_basis = scanner, scanner.context, name, one_basis

    def _error(self, line: int, fault: str) -> RowError:
        return RowError(self.name, f"line {line}", fault)

    def _basis(self, wager: str, cells: list[WrittenPay]) -> tuple[int, str] | None:
        """The line that says what this table's bare numbers stand for, and what it says."""
        blocks = dict.fromkeys(cell.block for cell in cells)
        own = [basis for block in blocks for basis in block.bases]
        # A heading with no rows under it may be a footnote, as in "Bonus pays for 1".
        names = {wager, *(block.heading.wager for block in blocks if block.heading.wager == ANY_SIDE)}
        names |= {ANY_SIDE} if wager != MAIN and wager == self.context.usual_side else set()
        footnotes = [
            block for block in self.scanner.blocks if not block.rows and (block.heading.wager or MAIN) in names
        ]
        own += [basis for block in footnotes for basis in block.bases]
        own += [(cell.line, cell.column.heading.basis) for cell in cells if cell.column.heading.basis]
        said = {basis: line for line, basis in (*self.scanner.shared_bases, *own)}
        loose = [(line, basis) for line, basis in self.scanner.loose_bases if basis != TO]
        has_bare = any(cell.value.form == BARE for cell in cells)
        if loose and not said and self.one_basis:
            return loose[0]
        if len(said) > 1 or (loose and not said and has_bare):
            raise self._error(
                max(said.values(), default=0) or loose[0][0],
                'it is unclear whether the pays of every table are "to 1" or "for 1"; write the odds out in each row',
            )
        return next(((line, basis) for basis, line in said.items()), None)

    def _pay(self, cell: WrittenPay, basis: tuple[int, str] | None) -> Pay:
        pay, form = cell.value.pay, cell.value.form
        line, said = basis or (0, TO)
        if {form, said} == {TO, FOR} and (said == FOR or basis in self.scanner.shared_bases):
            raise self._error(line, f'the pays are said to be "{said} 1", but line {cell.line} has "{form}" odds')
        if form != BARE or isinstance(pay, Prize) or said == TO:
            return pay
        return LOSE if pay <= 0 else Prize(pay) if said == DOLLARS else pay - 1

    def _unclear(self, wager: str, cells: list[WrittenPay]) -> Iterator[Unclear]:
        spec, basis = self.context.specs[wager], self._basis(wager, cells)
        usual = self.context.usual_table(wager)
        has_prizes = spec.prizes and (
            any(isinstance(cell.value.pay, Prize) for cell in cells)
            or (usual and all(isinstance(row.pay, Prize) and not row.pay.meter for row in usual.rows if row.wins))
        )
        wins = [cell.value for cell in cells if cell.value.pay not in (LOSE, PUSH) and cell.value.form != STATED]
        # American odds all have a sign, and none is below 100.
        is_american = all(value.is_signed and value.doubt for value in wins)
        has_net_wins = any(value.is_signed and not value.doubt for value in wins)
        for cell in cells:
            value = cell.value
            if value.doubt and is_american and value.is_signed:
                yield _either(cell, value.doubt._replace(pays=value.doubt.pays[:1]))
            elif value.doubt and not (value.is_signed and has_net_wins and value.doubt.fault.startswith("+")):
                yield _either(cell, value.doubt)
            elif value.form == BARE and value.pay == 0:
                if (not basis or basis[1] == TO) and (wager != MAIN or _is_lowest(self._hand(cell, spec))):
                    yield _either(cell, Doubt("0 could be a push or a loss", ("push", "lose")))
            elif value.form == BARE and not basis and (has_prizes or _lacks_basis(cell)):
                yield _of_any_basis(cell, (TO, FOR, DOLLARS) if spec.prizes else (TO, FOR))

    def _restated(self, wager: str, cells: list[WrittenPay]) -> Iterator[Unclear]:
        """The last rows, if they only say again what those above them say."""
        said = [(read_hand(cell.name, self.context.specs[wager]), cell.value.pay) for cell in cells]
        while said and said[-1] in said[:-1]:
            first = cells[said.index(said.pop())]
            yield Unclear(cells[len(said)].line, f"it repeats line {first.line}", (NOTE,))

    def _hand(self, cell: WrittenPay, spec: TableSpec) -> Hand:
        hand = read_hand(cell.name, spec)
        if hand is None:
            raise self._error(cell.line, f"{cell.name!r} is not a hand of {spec.size} cards")
        words = set(words_of(cell.name))
        of_losers = words & {"losing", "nothing", "non", "nonpaying", "nonwinner"}
        if hand == REST and spec.wins_only and of_losers:
            raise self._error(cell.line, "this table prices wins against the dealer: leave out rows for losing hands")
        if hand == REST and not spec.wins_only and not of_losers and any(word.startswith("win") for word in words):
            raise self._error(cell.line, "it is unclear which other hands win: name them")
        return hand

    def _table(self, wager: str, cells: list[WrittenPay], envies: list[WrittenPay]) -> PayTable:
        spec, basis = self.context.specs[wager], self._basis(wager, cells)
        hands = [self._hand(cell, spec) for cell in cells]
        envy: dict[Hand, Fraction] = {}
        for cell in envies:
            if (hand := self._hand(cell, spec)) not in hands or hand in envy:
                raise self._error(cell.line, f"envy must be given once, for a row of the {wager} table")
            try:
                envy[hand] = dollars(cell.value)
            except PayTableError as error:
                raise self._error(cell.line, str(error)) from None
        entries = [
            GivenRow(hand, self._pay(cell, basis), f"line {cell.line}", envy.get(hand, Fraction(0)))
            for hand, cell in zip(hands, cells, strict=True)
        ]
        is_low_bet = any(isinstance(hand, HandName) and hand.category is Category.HIGH_CARD for hand in hands)
        if spec.lowest_required is None and spec.size > 2 and REST not in hands and not is_low_bet:
            # A gap in a pasted table is more likely a lost line than a hand that loses.
            spec = replace(spec, lowest_required=Category.STRAIGHT_FLUSH)
        title = f"{wager} table on lines {cells[0].line} to {cells[-1].line}"
        return assemble(entries, spec, self.name, title)

    def _check_low_pairs(self, cells: list[WrittenPay], table: PayTable) -> None:
        """Where the game usually pushes some pairs, a table that stops above them may have lost that row."""
        usual = self.context.usual.main
        pushes = [read_hand_name(row.hand) for row in usual.rows if row.pay == PUSH] if usual else []
        hands = [hand for cell in cells if (hand := read_hand_name(cell.name))]
        if REST in hands or any(not row.wins for row in table.rows[:-1]):
            return
        for band in pushes:
            for left in bands_left(band, hands) if band and band.category is Category.PAIR else ():
                raise PayTableError(
                    f"{self.name}: the main table says nothing of a {str(left).lower()}, which usually pushes. "
                    f'Add the line "{left} push", or the line "All other hands lose"'
                )

    def _check_breaks(self, wager: str, cells: list[WrittenPay]) -> None:
        """A skipped line after which the hands start again from the top may be the title of some other table."""
        spec = self.context.specs[wager]
        order = list(category_strengths(max(spec.size, 3)))
        hands = [(cell.line, read_hand(cell.name, spec)) for cell in cells]
        places = [
            (line, order.index(hand.category))
            for line, hand in hands
            if isinstance(hand, HandName) and hand.category in order
        ]
        rises = [(above, below) for (above, high), (below, low) in pairwise(places) if low < high]
        if len(rises) == 1 and len(places) > 3:
            for verdict in self.scanner.verdicts:
                if (
                    verdict.kind in (SKIPPED, IGNORED)
                    and not verdict.read_as
                    and rises[0][0] < verdict.number < rises[0][1]
                ):
                    raise self._error(verdict.number, f"{verdict.text!r} seems to head a table of some other bet")

    def fits(self, cells: list[WrittenPay], wager: str) -> bool:
        try:
            self._table(wager, cells, [])
        except PayTableError:
            return False
        return True

    def checked_table(self, wager: str, cells: list[WrittenPay], envies: list[WrittenPay]) -> PayTable:
        if unclear := [*self._unclear(wager, cells), *self._restated(wager, cells)]:
            raise UnclearError(unclear)
        table = self._table(wager, cells, envies)
        self._check_breaks(wager, cells)
        if wager == MAIN:
            self._check_low_pairs(cells, table)
        return table
