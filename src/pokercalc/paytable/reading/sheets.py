"""Sort the rows of a file by wager and by version, and choose one table for each wager."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pokercalc.errors import PayTableError
from pokercalc.hands import Category
from pokercalc.paytable.assembly import RowError
from pokercalc.paytable.names import read_hand_name
from pokercalc.paytable.odds import PUSH, Prize
from pokercalc.paytable.reading.grammar.headers import BLANK, ENVY
from pokercalc.paytable.reading.pricing import Pricer, WrittenPay
from pokercalc.paytable.reading.scanner import Block, Scanner
from pokercalc.paytable.table import MAIN, PayTable

_LIKE_A_RETURN = ("return", "coins", "credits", "points", "multiplier")


class ChoiceError(PayTableError):
    """The file has several tables for one wager, and none of them was chosen."""

    def __init__(self, message: str, labels: Sequence[str] = ()) -> None:
        super().__init__(message)
        self.labels = tuple(labels)


_Versions = dict[str, list[WrittenPay]]
"""A wager's tables by label; "" is that of a table with none."""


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
        """A figure that no heading names is a second table only if every row has one."""
        fields = [field for _, row in block.rows for field, _ in row.values]
        if any(field.role == BLANK or (field.title.isdigit() and not field.heading.label) for field in fields):
            widths = {line: sum(not value.is_envy for _, value in row.values) for line, row in block.rows}
            usual = Counter(widths.values()).most_common(1)[0][0]
            for line, width in widths.items():
                if width != usual:
                    fault = "more than one pay" if usual == 1 else f"{width} pays, and the others have {usual}"
                    raise self._error(line, f"the row has {fault}")

    def _gather(self) -> None:
        for block in self.blocks:
            self._check_widths(block)
            wager = block.heading.wager or MAIN
            labels = {field.heading.label for _, row in block.rows for field, _ in row.values}
            found: dict[tuple[str, str], list[WrittenPay]] = {}
            for line, row in block.rows:
                for field, value in row.values:
                    is_return = field.title.lower() in _LIKE_A_RETURN
                    cell = WrittenPay(line, row.name, value, block, field.heading.for_one, is_return)
                    if value.is_envy or field.role == ENVY or block.heading.is_envy:
                        self.envies.setdefault(field.heading.label or "", []).append(cell)
                    else:
                        label = field.heading.label or field.title or "unnamed"
                        found.setdefault((field.heading.wager or wager, label), []).append(cell)
            for (owner, label), cells in found.items():
                # A lone column's title, such as "Pays", is no label.
                is_label = label in labels or sum(other == owner for other, _ in found) > 1
                self._add(owner, label if is_label else block.heading.label or "", cells)

    def _add(self, wager: str, label: str, cells: list[WrittenPay]) -> None:
        versions = self.versions.setdefault(wager, {})
        earlier = versions.get(label, [])
        repeats = {read_hand_name(cell.name) for cell in earlier} & {read_hand_name(cell.name) for cell in cells}
        if not label and repeats and earlier[-1].block.panel != cells[0].block.panel:
            label = str(len(versions) + 1)
        versions.setdefault(label, []).extend(cells)

    def _place_unheaded(self) -> None:
        """A file's one table may be a side bet's with no heading, or the main one under a title that names a bonus."""
        specs, side, pricer = self.context.specs, self.scanner.side, self._pricer()
        if len(self.versions) == 1 and MAIN in self.versions:
            cells = next(iter(self.versions[MAIN].values()))
            heading = cells[0].block.heading
            if not side and any(cell.value.pay == PUSH for cell in cells):
                return
            fits_main = pricer.fits(cells, MAIN)
            if side and heading.wager == MAIN and not heading.is_title and fits_main:
                return
            is_unheaded = heading.wager is None or heading.is_title
            has_prizes = any(isinstance(cell.value.pay, Prize) for cell in cells)
            unlike = [one for one in self.context.sides if specs[one].size != specs[MAIN].size or has_prizes]
            guesses = [one for one in unlike if not fits_main and is_unheaded and pricer.fits(cells, one)]
            if side and not (fits_main and not pricer.fits(cells, side)):
                self.versions = {side: self.versions[MAIN]}
            elif not side and len(guesses) == 1:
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

    def _choose(self, wager: str, versions: _Versions, wanted: str | None) -> tuple[str, list[WrittenPay]]:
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

    def _pricer(self) -> Pricer:
        cells = (cell for versions in self.versions.values() for cells in versions.values() for cell in cells)
        one_basis = len(self.versions) == 1 and all(cell.for_one is None for cell in cells)
        return Pricer(self.scanner, self.name, one_basis)

    def _check_cap(self) -> None:
        """A cap in the midst of a side bet's table may be meant for that bet alone."""
        last_row = self.blocks[-1].rows[-1][0]
        for block in self.blocks if MAIN in self.versions else ():
            if block.cap_line and block.cap_line < last_row and block.heading.wager not in (None, MAIN):
                advice = "if it caps the whole round, move it to the top or the end"
                raise self._error(block.cap_line, f"this may limit the {block.heading.wager} alone; {advice}")

    def _envy_owner(self, envy: WrittenPay) -> str:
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
            envies = own.get("", []) + (own.get(label, []) if label else [])
            tables[wager] = self._pricer().checked_table(wager, cells, envies)
        return tables
