"""Say what each line is, and gather the rows under their headings."""

import re
from collections.abc import Sequence
from fractions import Fraction

from pokercalc.core.exact import exact_money
from pokercalc.errors import InputError, PayTableError
from pokercalc.paytable.assembly import read_hand
from pokercalc.paytable.odds import format_odds
from pokercalc.paytable.reading.context import Context, Line
from pokercalc.paytable.reading.grammar import terms
from pokercalc.paytable.reading.grammar.faults import why_refused
from pokercalc.paytable.reading.grammar.harmless import could_be_a_name, is_harmless
from pokercalc.paytable.reading.grammar.headers import ENVY, HAND, PAY, RETURN, FileColumn, read_header, read_lead
from pokercalc.paytable.reading.grammar.headings import (
    ANOTHER_BET,
    ANY_SIDE,
    TableHeading,
    other_game,
    read_heading,
    read_title,
)
from pokercalc.paytable.reading.grammar.rows import Row, is_row, is_total, read_row
from pokercalc.paytable.reading.grammar.topics import speaks_of_a_row
from pokercalc.paytable.reading.grammar.typography import plain_words, tidy, without_bullet
from pokercalc.paytable.reading.grammar.values import is_pay
from pokercalc.paytable.reading.layout import joined, one_row_a_line
from pokercalc.paytable.request import Request
from pokercalc.paytable.table import MAIN, TableSpec
from pokercalc.paytable.verdicts import IGNORED, REFUSED, SKIPPED, LineRead

LONGEST_LINE = 500
NOTE = "note"
"""What a user writes for a line that says nothing which counts."""
_LONGEST_LONE_NAME = 3
_OUR_OWN = (
    r"lines skipped: [\d,| -]+|not shown in the file, and left out: .*|rules and assumptions|computed by pokercalc \S+"
)
_ANTE_ONLY = r"(.+?)[ |:,-]+(?:pays )?(?:(?:1 to 1|1:1|even money) )?\(?(?:(?:on )?the )?ante only\)?"
_SAYS_NOTHING = "says nothing about the game"


class Block:
    """The rows from one heading to the next."""

    def __init__(self, heading: TableHeading, panel: int, start: int) -> None:
        self.heading = heading
        self.panel = panel
        self.start = start
        self.named_on = start
        """The line that names its wager."""
        self.header: tuple[int, Sequence[FileColumn]] | None = None
        """The line and the columns of the header that its rows were read by."""
        self.rows: list[tuple[int, Row]] = []
        self.bases: list[tuple[int, str]] = []
        """By line, what its heading, header or notes say that bare numbers stand for."""
        self.cap_line: int | None = None


class Scanner:
    def __init__(self, context: Context, request: Request, lines: Sequence[Line]) -> None:
        """Every rewrite of the request has its text."""
        self.context, self.request, self.lines = context, request, lines
        self.places = {0: -1} | {line.number: at for at, line in enumerate(lines)}
        """By number, as they are read. A sheet's name or a text box is numbered after the rows that it heads."""
        self.blocks = [Block(TableHeading(), 0, 0)]
        self.caps: dict[Fraction | None, int] = {}
        self.shared_bases: list[tuple[int, str]] = []
        """Those that speak of all pays."""
        self.loose_bases: list[tuple[int, str]] = []
        """Those of headers and notes, which may have been meant for other tables too."""
        self.venues: dict[int, str] = {}
        """By line, a name that was taken for the casino's. No rule tells Aria from Pinochle, so reports say so."""
        self.verdicts: list[LineRead] = []
        self._fields: list[FileColumn] = []
        self._header_line = 0
        self._inherited = False
        """Whether the header stands above the last heading."""
        self._in_title = True
        """Whether the casino's name may still come."""
        self._scan()

    @property
    def tables(self) -> list[Block]:
        """The blocks that have rows."""
        return [block for block in self.blocks if block.rows]

    def wager_of(self, block: Block) -> str:
        """The wager that the block is likeliest to be for, until its rows are known."""
        wager, side = block.heading.wager, self.request.side
        if wager == ANY_SIDE:
            return side or self.context.usual_side
        if wager in (None, ANOTHER_BET) or block.heading.is_title:
            return side or MAIN
        return wager

    def block_at(self, number: int) -> Block:
        above = (block for block in reversed(self.blocks) if self.places[block.start] <= self.places[number])
        return max(above, key=lambda block: self.places[block.start])

    def table_from(self, block: Block) -> Block | None:
        """The first block with rows, from this one on."""
        return next((one for one in self.blocks[self.blocks.index(block) :] if one.rows), None)

    @property
    def _spec(self) -> TableSpec:
        return self.context.specs[self.wager_of(self.blocks[-1])]

    def _rewritten(self, line: Line) -> list[Line]:
        """Semicolons part the statements of a line that holds several."""
        text = str(self.request.rewrites[line.number])
        texts = [text] if is_row(tidy(text), self._spec) else text.split("; ")
        return [line._replace(cells=text.split("|"), in_grid=True, is_fringe=False) for text in texts]

    def _scan(self) -> None:
        ignored, rewrites = self.request.ignored, self.request.rewrites
        # A row takes the place of a whole statement, which the layout may make of several lines.
        new_rows = {number for number, text in rewrites.items() if is_row(tidy(str(text)), self._spec)}
        kept = [line for line in self.lines if line.number not in ignored]
        others = rewrites.keys() - new_rows
        kept = [one for line in kept for one in (self._rewritten(line) if line.number in others else [line])]
        lines, at = one_row_a_line(kept, self._spec), 0
        while at < len(lines):
            line = lines[at]
            if line.panel != self.blocks[-1].panel:
                self.blocks.append(Block(TableHeading(), line.panel, line.number))
                self._fields = []
            parts = joined(lines, at, self._spec)
            if parts[1:]:
                parts = parts[:1] if any(part.number in new_rows for part in parts[1:]) else parts
                line = line._replace(cells=[part.text for part in parts], in_grid=False)
            at += len(parts)
            try:
                kind, meaning = self._read(
                    self._rewritten(line)[0] if line.number in new_rows else line, lines[at : at + 1]
                )
            except InputError as error:
                kind, meaning, parts = REFUSED, str(error), [line]
            self.verdicts += [LineRead(part.number, part.text, kind, meaning, part.place) for part in parts]
        self._check_last_header()
        self.verdicts += [
            LineRead(line.number, line.text, IGNORED, "", line.place) for line in self.lines if line.number in ignored
        ]
        as_written = {line.number: line.text for line in self.lines if line.number in rewrites}
        for at, verdict in enumerate(self.verdicts):
            if verdict.number in as_written:
                self.verdicts[at] = verdict._replace(
                    text=as_written[verdict.number], read_as=str(rewrites[verdict.number])
                )
        self.verdicts.sort(key=lambda verdict: self.places[verdict.number])

    def _check_last_header(self) -> None:
        """Figures can be the names of columns only if there are rows under them."""
        for at, verdict in reversed(list(enumerate(self.verdicts))):
            if verdict.kind == "row":
                return
            if verdict.kind == "header" and any(cell.isdigit() for cell in verdict.text.split(" | ")):
                self.verdicts[at] = verdict._replace(kind=REFUSED, meaning="the pay has no hand")

    def _read(self, line: Line, below: Sequence[Line]) -> tuple[str, str]:
        is_foreign = self.blocks[-1].heading.wager == ANOTHER_BET
        try:
            return self._read_known(line, below)
        except PayTableError:
            if is_foreign and speaks_of_a_row(line.text, self._spec):
                return SKIPPED, "a row of another bet"
            raise

    def _read_known(self, line: Line, below: Sequence[Line]) -> tuple[str, str]:
        if len(line.text) > LONGEST_LINE and len(tidy(line.text)) > LONGEST_LINE:
            raise PayTableError(f"it is longer than {LONGEST_LINE} characters")
        if line.is_fringe:
            raise PayTableError("it is not in the body of the file")
        text = without_bullet(tidy(line.text))
        if row := self._row(line):
            if line.text.startswith(("#", "//")):
                raise PayTableError("it is marked as a comment")
            self._in_title = False
            return self._add_row(line.number, row)
        if is_total(line, self._fields) or terms.is_statistic(text):
            return SKIPPED, "a figure that follows from the table"
        if fields := read_header(line, self.context):
            self._in_title = False
            return "header", self._add_header(line.number, fields)
        if basis := terms.read_basis(text):
            self._add_basis(line.number, basis, everywhere="all" in plain_words(text))
            return "basis", f"bare numbers are {terms.spoken_basis(basis)}"
        if cap := terms.read_cap(text) or self._cap_with_a_note(line):
            return "cap", self._add_cap(line.number, cap)
        if heading := read_heading(line.text, self.context):
            return "heading", self._add_heading(line.number, heading)
        if terms.is_bet_limit(text):
            return "limit", "a limit on bets, which changes no odds"
        if terms.is_rule_in_force(text, self.context.specs[MAIN]):
            return SKIPPED, "a rule that is in force"
        if text.startswith(("lines s", "not shown", "rules a", "computed")) and re.fullmatch(_OUR_OWN, text):
            return "heading", "a note of pokercalc's own"
        if not other_game(text, self.context) and self._says_nothing(line):
            return SKIPPED, _SAYS_NOTHING
        if self._in_title and not other_game(text, self.context) and (verdict := self._title(line, below)):
            self._in_title = False
            return verdict
        # Under rows, it might head a second version of their table.
        if (lead := read_lead(line.text, self.context)) and not self.blocks[-1].rows:
            return "heading", self._add_heading(line.number, lead)
        raise PayTableError(why_refused(text, self._spec, self.context))

    def _title(self, line: Line, below: Sequence[Line]) -> tuple[str, str] | None:
        """Above the tables, one name that has no word of the game is taken for the casino's."""
        if named := read_title(line.text, self.context):
            heading, self.venues[line.number] = named
            return "heading", self._add_heading(line.number, heading)
        name, title = line.text.strip("#* "), below and read_heading(below[0].text, self.context)
        is_a_name = could_be_a_name(name) if title and title.names_game else could_be_a_name(name, _LONGEST_LONE_NAME)
        if not is_a_name or "|" in name:
            return None
        self.venues[line.number] = name
        return SKIPPED, "taken for the casino's name"

    def _says_nothing(self, line: Line) -> bool:
        text = line.text
        if "trademark" in text.lower():
            text = re.sub(re.escape(self.context.games[0]), "", text, flags=re.IGNORECASE)
        return is_harmless(text)

    def _row(self, line: Line) -> Row | None:
        rows = self.blocks[-1].rows
        if self.context.ante_only and (ante := re.fullmatch(_ANTE_ONLY, without_bullet(tidy(line.text)))):
            # The game's own table for the ante pays this hand.
            hands = [read_hand(hand, self._spec) for hand in self.context.ante_only]
            line = line._replace(cells=[f"{ante[1]} push"]) if read_hand(ante[1], self._spec) in hands else line
        if line.number in self.request.rewrites:
            # The user gives only the hand and its pays.
            pays = [field for field in self._fields if field.role in (PAY, ENVY)]
            return read_row(line, [FileColumn(HAND), *pays] if pays else [], self._spec, len(line.cells) - 1 or 1)
        expected = len(rows[-1][1].values) if rows else 1
        is_numbered = len(line.cells) > 2 and line.cells[0].strip() == str(len(rows) + 1)
        if is_numbered and not self._fields and is_pay(tidy(line.cells[2])):
            line = line._replace(cells=line.cells[1:])
        try:
            return read_row(line, self._fields, self._spec, expected)
        except PayTableError:
            if rows or not self._inherited:
                raise
        # A header may or may not go on serving the table under a new heading.
        row = read_row(line, [], self._spec, expected)
        self._fields = []
        return row

    def _cap_with_a_note(self, line: Line) -> terms.Cap | None:
        cells = [cell for cell in line.cells if cell.strip()]
        cap = terms.read_cap(tidy(" ".join(cells[:2]))) if len(cells) > 2 else None
        return cap if cap and all(map(is_harmless, cells[2:])) else None

    def _add_row(self, number: int, row: Row) -> tuple[str, str]:
        block = self.blocks[-1]
        if block.heading.wager == ANOTHER_BET:
            return SKIPPED, "a row of another bet"
        block.rows.append((number, row))
        block.header = (self._header_line, self._fields) if self._fields and self._header_line else None
        pays = (format_odds(value.pay) for field, value in row.values if field.role != RETURN)
        return "row", f"{read_hand(row.name, self._spec)}: {', '.join(pays)}"

    def _add_header(self, number: int, fields: list[FileColumn]) -> str:
        over_hands = next(field.heading for field in fields if field.role == HAND)
        pays = [field.heading for field in fields if field.role == PAY]
        if over_hands != TableHeading():
            self._add_heading(number, over_hands)
        elif self.blocks[-1].rows:
            self._start(self.blocks[-1].heading._replace(basis=None), number)
        if len(pays) == 1 and pays[0].wager:
            self._add_heading(number, pays[0])
        elif len(pays) == 1 and pays[0].basis is not None:
            self._add_basis(number, pays[0].basis, everywhere=False)
        self._fields, self._header_line, self._inherited = fields, number, False
        return ", ".join(field.title for field in fields if field.title)

    def _start(self, heading: TableHeading, number: int) -> None:
        above = self.blocks[-1]
        self.blocks.append(Block(heading, above.panel, number))
        if not above.rows:
            self.blocks[-1].bases = above.bases if heading.wager in (above.heading.wager, MAIN) else []
        if heading.wager == above.heading.wager:
            self.blocks[-1].named_on = above.named_on

    def _add_heading(self, number: int, heading: TableHeading) -> str:
        above, names_wager = self.blocks[-1], heading.wager not in (None, MAIN)
        if heading.wager == ANY_SIDE and not above.rows and above.heading.wager in self.context.sides:
            # "Optional side bet" under "3 Card Bonus".
            heading, names_wager = heading._replace(wager=above.heading.wager), False
        if heading.wager is None or (heading.is_title and not above.rows and above.heading.wager):
            is_envy = heading.is_envy or (above.heading.is_envy and not above.rows)
            label = heading.label or (None if heading.is_envy else above.heading.label)
            heading = above.heading._replace(label=label, basis=heading.basis, is_envy=is_envy)
        elif not above.rows and not heading.label:
            heading = heading._replace(label=above.heading.label)
        if heading.label and above.heading.label and heading.label != above.heading.label and not above.rows:
            # The headings of several columns, one a line.
            labels = [field.title for field in self._fields if field.role == PAY] or [above.heading.label]
            self._fields = [
                FileColumn(HAND),
                *(FileColumn(PAY, one, TableHeading(label=one)) for one in (*labels, heading.label)),
            ]
            self._header_line, self._inherited = 0, False
        elif heading[:2] != above.heading[:2] or heading.is_envy:
            self._inherited = True
            if any(field.heading.wager or field.heading.basis is not None for field in self._fields):
                self._fields = []
        self._start(heading, number)
        if names_wager:
            self.blocks[-1].named_on = number
        if heading.basis is not None:
            self.blocks[-1].bases = [*self.blocks[-1].bases, (number, heading.basis)]
        wager = "envy" if heading.is_envy else heading.wager
        if wager is None or heading.is_title:
            return "a title"
        return {ANY_SIDE: "a side bet's table", ANOTHER_BET: "a table to leave out"}.get(wager, f"the {wager} table")

    def _add_basis(self, number: int, basis: str, everywhere: bool) -> None:
        if everywhere:
            self.shared_bases.append((number, basis))
        else:
            self.blocks[-1].bases = [*self.blocks[-1].bases, (number, basis)]
            self.loose_bases.append((number, basis))

    def _add_cap(self, number: int, cap: terms.Cap) -> str:
        dollars = cap.dollars
        if cap.doubt:
            raise PayTableError(cap.doubt)
        if self.caps and dollars not in self.caps:
            raise PayTableError(f"line {min(self.caps.values())} gives another maximum payout")
        self.caps.setdefault(dollars, number)
        self.blocks[-1].cap_line = number
        return f"winnings capped at {exact_money(dollars)} a round" if dollars else "no maximum payout"
