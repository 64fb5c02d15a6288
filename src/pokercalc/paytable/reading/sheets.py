"""From the blocks of a file to one table for each wager."""

from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import pairwise
from typing import NamedTuple

from pokercalc.errors import PayTableError
from pokercalc.hands import Category, category_strengths
from pokercalc.paytable.assembly import REST, Entry, Hand, RowError, assemble, bands_left, read_hand
from pokercalc.paytable.names import HandName, read_hand_name
from pokercalc.paytable.odds import LOSE, PUSH, Pay, Prize
from pokercalc.paytable.reading.headers import ENVY
from pokercalc.paytable.reading.scanner import Block, Scanner
from pokercalc.paytable.reading.values import BARE, FOR, TO, Value, dollars
from pokercalc.paytable.table import MAIN, PayTable, TableSpec
from pokercalc.paytable.verdicts import IGNORED, SKIPPED
from pokercalc.paytable.words import words_of


class ChoiceError(PayTableError):
    """The file has several tables for one wager, and none of them was chosen."""

    def __init__(self, message: str, labels: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.labels = tuple(labels)


class _Cell(NamedTuple):
    """One pay of one hand."""

    line: int
    name: str
    value: Value
    block: Block
    for_one: bool | None
    """What its own column's heading says."""
    is_return: bool
    """Its column is headed "Return", which may or may not include the stake."""


_Versions = dict[str, list[_Cell]]
"""A wager's tables by label; "" is that of a table with none."""


def _is_lowest(hand: Hand) -> bool:
    if not isinstance(hand, HandName):
        return False
    return hand.is_rest or (hand.category in (Category.HIGH_CARD, Category.PAIR) and not hand.low_rank)


class Sheets:
    def __init__(self, scanner: Scanner, name: str) -> None:
        self.scanner, self.context, self.name = scanner, scanner.context, name
        self.blocks = [block for block in scanner.blocks if block.rows]
        self.versions: dict[str, _Versions] = {}
        self.envies: _Versions = {}
        self.labels: tuple[str, ...] = ()
        self.chosen: list[str] = []

    def _error(self, line: int, fault: str) -> RowError:
        return RowError(self.name, f"line {line}", fault)

    def _check_widths(self, block: Block) -> None:
        """Without a header, a second figure is a second table only if every row has one."""
        rows = [(line, [one for field, one in row.values if not one.is_envy], row) for line, row in block.rows]
        if any(field.title.isdigit() and not field.heading.label for *_, row in rows for field, _ in row.values):
            usual = Counter(len(values) for _, values, _ in rows).most_common(1)[0][0]
            for line, values, _ in rows:
                if len(values) != usual:
                    fault = "more than one pay" if usual == 1 else f"{len(values)} of the {usual} pays of the others"
                    raise self._error(line, f"the row has {fault}")

    def _gather(self) -> None:
        for block in self.blocks:
            self._check_widths(block)
            wager = block.heading.wager or MAIN
            labels = {field.heading.label for _, row in block.rows for field, _ in row.values}
            found: dict[tuple[str, str], list[_Cell]] = {}
            for line, row in block.rows:
                for field, value in row.values:
                    is_return = field.title.lower() == "return"
                    cell = _Cell(line, row.name, value, block, field.heading.for_one, is_return)
                    if value.is_envy or field.role == ENVY or block.heading.is_envy:
                        self.envies.setdefault(field.heading.label or "", []).append(cell)
                    else:
                        label = field.heading.label or field.title or "unnamed"
                        found.setdefault((field.heading.wager or wager, label), []).append(cell)
            for (owner, label), cells in found.items():
                # A lone column's title, such as "Pays", is no label.
                is_label = label in labels or sum(other == owner for other, _ in found) > 1
                self._add(owner, label if is_label else block.heading.label or "", cells)

    def _add(self, wager: str, label: str, cells: list[_Cell]) -> None:
        versions = self.versions.setdefault(wager, {})
        earlier = versions.get(label, [])
        repeats = {read_hand_name(cell.name) for cell in earlier} & {read_hand_name(cell.name) for cell in cells}
        if not label and repeats and earlier[-1].block.panel != cells[0].block.panel:
            label = str(len(versions) + 1)
        versions.setdefault(label, []).extend(cells)

    def _fits(self, cells: list[_Cell], wager: str) -> bool:
        try:
            self._table(wager, cells, [])
        except PayTableError:
            return False
        return True

    def _place_unheaded(self) -> None:
        """A file's one table may be a side bet's with no heading, or the main one under a title that names a bonus."""
        specs, side = self.context.specs, self.scanner.side
        if len(self.versions) == 1 and MAIN in self.versions:
            cells = next(iter(self.versions[MAIN].values()))
            heading = cells[0].block.heading
            fits_main = self._fits(cells, MAIN)
            if side and heading.wager == MAIN and not heading.is_title and fits_main:
                return
            has_prizes = any(isinstance(cell.value.pay, Prize) for cell in cells)
            unlike = [one for one in self.context.sides if specs[one].size != specs[MAIN].size or has_prizes]
            guesses = [one for one in unlike if not fits_main and heading.wager is None and self._fits(cells, one)]
            if side and not (fits_main and not self._fits(cells, side)):
                self.versions = {side: self.versions[MAIN]}
            elif not side and len(guesses) == 1 and not any(cell.value.pay == PUSH for cell in cells):
                self.versions = {guesses[0]: self.versions[MAIN]}

    def _retitle(self) -> None:
        """A line such as "Mississippi Stud 3 Card Bonus" may be the title of the whole card."""
        first = self.blocks[0]
        wager = first.heading.wager
        if wager and wager != MAIN and first.heading.names_game:
            hands = [read_hand_name(row.name) for _, row in first.rows]
            size = self.context.specs[wager].size
            if size == 3 and any(hand and hand.category is Category.FULL_HOUSE for hand in hands):
                first.heading = first.heading._replace(wager=MAIN)

    def _choose(self, wager: str, versions: _Versions, wanted: str | None) -> tuple[str, list[_Cell]]:
        labels = [label or "1" for label in versions]
        spellings = {
            str(place): label for place, label in enumerate(versions, 1) if not any(map(str.isdigit, versions))
        }
        for shown, label in zip(labels, versions, strict=True):
            spellings |= {f"{word}{shown}".lower(): label for word in ("", "paytable ", "pay table ", "table ")}
        choice = spellings.get(" ".join(wanted.lower().split())) if wanted else None
        if len(versions) == 1:
            self.chosen += [wager] if choice else []
            return next(iter(versions.items()))
        if choice is None:
            option = f"--column {labels[0]}" if not wanted or wager == MAIN else f"--column {wager}={labels[0]}"
            raise ChoiceError(
                f"{self.name} has {len(labels)} {wager} tables: {', '.join(labels)}"
                + (f", and no {wanted!r}" if wanted else "")
                + f". Choose one, as with {option}",
                labels,
            )
        self.chosen.append(wager)
        self.labels = self.labels or tuple(labels)
        return choice, versions[choice]

    def _basis(self, wager: str, cells: list[_Cell]) -> tuple[int, bool] | None:
        """The line that says whether this table's pays include the stake, and what it says."""
        own = [basis for block in dict.fromkeys(cell.block for cell in cells) for basis in block.bases]
        # A heading with no rows under it may be a footnote, as in "Bonus pays for 1".
        footnotes = [
            block for block in self.scanner.blocks if not block.rows and (block.heading.wager or MAIN) == wager
        ]
        own += [basis for block in footnotes for basis in block.bases]
        own += [(cell.line, cell.for_one) for cell in cells if cell.for_one is not None]
        said = {for_one: line for line, for_one in (*self.scanner.shared_bases, *own)}
        loose = [line for line, for_one in self.scanner.loose_bases if for_one]
        has_bare = any(cell.value.form == BARE for cell in cells)
        is_only_table = len(self.versions) == 1 and not any(cell.for_one is not None for cell in self._cells())
        if loose and not said and is_only_table:
            return loose[0], True
        if len(said) > 1 or (loose and not said and has_bare):
            raise self._error(
                max(said.values(), default=0) or loose[0],
                'it is unclear whether the pays of every table are "to 1" or "for 1"; write the odds out in each row',
            )
        return next(((line, for_one) for for_one, line in said.items()), None)

    def _cells(self) -> Iterator[_Cell]:
        return (cell for versions in self.versions.values() for cells in versions.values() for cell in cells)

    def _pay(self, cell: _Cell, hand: Hand, basis: tuple[int, bool] | None, has_prizes: bool) -> Pay:
        pay, form = cell.value.pay, cell.value.form
        if basis and form == (TO if basis[1] else FOR) and (basis[1] or basis in self.scanner.shared_bases):
            word = FOR if basis[1] else TO
            raise self._error(basis[0], f'the pays are said to be "{word} 1", but line {cell.line} has "{form}" odds')
        if form != BARE or isinstance(pay, Prize):
            return pay
        if basis and basis[1]:
            return max(pay - 1, LOSE)
        if pay == 0 and _is_lowest(hand):
            fault = 'pays 0, which could be a push or a loss: write "push" or "lose"'
            raise self._error(cell.line, f"{str(hand).lower()} {fault}")
        if not basis and (has_prizes or cell.is_return):
            raise self._error(cell.line, f'it is unclear whether {pay} is "to 1", "for 1" or dollars; write it out')
        return pay

    def _hand(self, cell: _Cell, spec: TableSpec) -> Hand:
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

    def _table(self, wager: str, cells: list[_Cell], envies: list[_Cell]) -> PayTable:
        spec, basis = self.context.specs[wager], self._basis(wager, cells)
        has_prizes = spec.prizes and any(isinstance(cell.value.pay, Prize) for cell in cells)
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
            Entry(hand, self._pay(cell, hand, basis, has_prizes), f"line {cell.line}", envy.get(hand, Fraction(0)))
            for hand, cell in zip(hands, cells, strict=True)
        ]
        is_low_bet = any(isinstance(hand, HandName) and hand.category is Category.HIGH_CARD for hand in hands)
        if spec.lowest_required is None and spec.size > 2 and REST not in hands and not is_low_bet:
            # A gap in a pasted table is more likely a lost line than a hand that loses.
            spec = replace(spec, lowest_required=Category.STRAIGHT_FLUSH)
        title = f"{wager} table on lines {cells[0].line} to {cells[-1].line}"
        return assemble(entries, spec, self.name, title)

    def _check_low_pairs(self, cells: list[_Cell], table: PayTable) -> None:
        """Where the game usually pushes some pairs, a table that stops above them may have lost that row."""
        usual = self.context.usual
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

    def _check_breaks(self, wager: str, cells: list[_Cell]) -> None:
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
                if verdict.kind in (SKIPPED, IGNORED) and rises[0][0] < verdict.number < rises[0][1]:
                    raise self._error(verdict.number, f"{verdict.text!r} seems to head a table of some other bet")

    def _check_cap(self) -> None:
        """A cap in the midst of a side bet's table may be meant for that bet alone."""
        last_row = self.blocks[-1].rows[-1][0]
        for block in self.blocks if MAIN in self.versions else ():
            if block.cap_line and block.cap_line < last_row and block.heading.wager not in (None, MAIN):
                advice = "if it caps the whole round, move it to the top or the end"
                raise self._error(block.cap_line, f"this may limit the {block.heading.wager} alone; {advice}")

    def _envy_owner(self, envy: _Cell) -> str:
        """Envy in a column goes with its row. A table of envy goes with the one bet that has prizes."""
        owners = {
            wager
            for wager, versions in self.versions.items()
            for cells in versions.values()
            for cell in cells
            if (isinstance(cell.value.pay, Prize) if envy.block.heading.is_envy else cell.block is envy.block)
        }
        if envy.block.heading.wager in owners or len(owners) == 1:
            return owners.pop() if len(owners) == 1 else str(envy.block.heading.wager)
        raise self._error(envy.line, "it is unclear which side bet this envy belongs to")

    def tables(self, columns: Mapping[str, str]) -> dict[str, PayTable]:
        if not self.blocks:
            raise PayTableError(f'{self.name} has no pay-table rows; a row is a hand and its pay, as in "Flush 6 to 1"')
        self._retitle()
        self._gather()
        self._place_unheaded()
        self._check_cap()
        owners = {cell: self._envy_owner(cell) for cells in self.envies.values() for cell in cells}
        tables = {}
        for wager in filter(self.versions.__contains__, self.context.specs):
            try:
                label, cells = self._choose(wager, self.versions[wager], columns.get(wager))
            except ChoiceError:
                # Another wager's table is not needed, and need not be chosen.
                if self.scanner.side not in (None, wager):
                    continue
                raise
            own = {key: [cell for cell in envies if owners[cell] == wager] for key, envies in self.envies.items()}
            if any(envies and key not in ("", *self.versions[wager]) for key, envies in own.items()):
                raise PayTableError(f"{self.name}: the envy columns are not named as the {wager} tables are")
            tables[wager] = self._table(wager, cells, own.get("", []) + (own.get(label, []) if label else []))
            self._check_breaks(wager, cells)
            if wager == MAIN:
                self._check_low_pairs(cells, tables[wager])
        return tables
