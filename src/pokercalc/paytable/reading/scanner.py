"""Say what each line is, and gather the rows under their headings."""

import re
from collections.abc import Collection, Sequence
from fractions import Fraction

from pokercalc.core.exact import exact_money
from pokercalc.errors import InputError, PayTableError
from pokercalc.paytable.assembly import read_hand
from pokercalc.paytable.odds import format_odds
from pokercalc.paytable.reading.context import Context, Line
from pokercalc.paytable.reading.grammar import terms
from pokercalc.paytable.reading.grammar.harmless import could_be_a_name, is_harmless
from pokercalc.paytable.reading.grammar.headers import HAND, PAY, FileColumn, read_header
from pokercalc.paytable.reading.grammar.headings import SIDE_MARKS, TableHeading, other_game, read_heading
from pokercalc.paytable.reading.grammar.rows import Row, is_total, read_row, why_not_a_row
from pokercalc.paytable.reading.grammar.typography import plain_words, tidy, without_bullet
from pokercalc.paytable.reading.grammar.values import is_pay
from pokercalc.paytable.reading.layout import joined, one_row_a_line
from pokercalc.paytable.table import MAIN, TableSpec
from pokercalc.paytable.verdicts import IGNORED, REFUSED, SKIPPED, LineRead
from pokercalc.paytable.words import word_set

LONGEST_LINE = 500
_OUR_OWN = r"lines skipped: [\d,| -]+|rules and assumptions|computed by pokercalc \S+"
_VERBS = word_set("is are wins loses stays remains requires must may if when only not")
_SAYS_NOTHING = "says nothing about the game"
_CAP_ADVICE = 'a cap on all of a round\'s winnings is written "Maximum payout: $50,000", and no other is supported'


class Block:
    """The rows from one heading to the next."""

    def __init__(self, heading: TableHeading, panel: int) -> None:
        self.heading = heading
        self.panel = panel
        self.rows: list[tuple[int, Row]] = []
        self.bases: list[tuple[int, bool]] = []
        """By line, what its heading, header or notes say of whether pays include the stake."""
        self.cap_line: int | None = None
        self.unknown_since: int | None = None
        """The line of a refused heading, which may have begun a table of some other bet."""


class Scanner:
    def __init__(self, context: Context, side: str | None) -> None:
        self.context = context
        self.side = side
        self.blocks = [Block(TableHeading(), 0)]
        self.caps: dict[Fraction | None, int] = {}
        self.shared_bases: list[tuple[int, bool]] = []
        """Those that speak of all pays."""
        self.loose_bases: list[tuple[int, bool]] = []
        """Those of headers and notes, which may have been meant for other tables too."""
        self.verdicts: list[LineRead] = []
        self._fields: list[FileColumn] = []
        self._inherited = False
        """Whether the header stands above the last heading."""

    @property
    def _spec(self) -> TableSpec:
        heading = self.blocks[-1].heading
        wager = self.side if self.side and (heading.wager is None or heading.is_title) else heading.wager
        return self.context.specs[wager or MAIN]

    def scan(self, lines: Sequence[Line], ignored: Collection[int]) -> None:
        set_aside = [LineRead(line.number, line.text, IGNORED, "") for line in lines if line.number in ignored]
        lines = one_row_a_line([line for line in lines if line.number not in ignored], self._spec)
        at = 0
        while at < len(lines):
            if lines[at].panel != self.blocks[-1].panel:
                self.blocks.append(Block(TableHeading(), lines[at].panel))
                self._fields = []
            parts = joined(lines, at, self._spec)
            line = parts[0] if len(parts) == 1 else Line(parts[0].number, [part.text for part in parts], False)
            try:
                is_a_name = at == 0 and self._is_name_over_title(lines[:2])
                kind, meaning = (SKIPPED, _SAYS_NOTHING) if is_a_name else self._read(line)
            except InputError as error:
                kind, meaning = REFUSED, str(error)
            self.verdicts += [LineRead(part.number, part.text, kind, meaning) for part in parts]
            at += len(parts)
        self._check_last_header()
        self.verdicts += set_aside

    def _check_last_header(self) -> None:
        """Figures can be the names of columns only if there are rows under them."""
        for at, verdict in reversed(list(enumerate(self.verdicts))):
            if verdict.kind == "row":
                return
            if verdict.kind == "header" and any(cell.isdigit() for cell in verdict.text.split(" | ")):
                self.verdicts[at] = verdict._replace(kind=REFUSED, meaning="the pay has no hand")

    def _is_name_over_title(self, lines: Sequence[Line]) -> bool:
        """Just above the game's own title, an unknown name is not that of another game."""
        if len(lines) < 2 or not could_be_a_name(lines[0].text) or is_harmless(lines[0].text):
            return False
        if other_game(tidy(lines[0].text), self.context) or read_heading(lines[0].text, self.context):
            return False
        title = read_heading(lines[1].text, self.context)
        return bool(title and title.names_game)

    def _read(self, line: Line) -> tuple[str, str]:
        if len(line.text) > LONGEST_LINE and len(tidy(line.text)) > LONGEST_LINE:
            raise PayTableError(f"it is longer than {LONGEST_LINE} characters")
        text = without_bullet(tidy(line.text))
        if row := self._row(line):
            if line.text.startswith(("#", "//")):
                raise PayTableError("it is marked as a comment; take off the mark if the row counts")
            return "row", self._add_row(line.number, row)
        if is_total(line, self._fields) or terms.is_statistic(text):
            return SKIPPED, "a figure that follows from the table"
        if fields := read_header(line, self.context):
            return "header", self._add_header(line.number, fields)
        if (for_one := terms.read_basis(text)) is not None:
            self._add_basis(line.number, for_one, everywhere="all" in plain_words(text))
            return "basis", "bare numbers include the stake" if for_one else "bare numbers are to 1"
        if cap := terms.read_cap(text) or self._cap_with_a_note(line):
            return "cap", self._add_cap(line.number, cap.dollars)
        if heading := read_heading(line.text, self.context):
            return "heading", self._add_heading(line.number, heading)
        if terms.is_bet_limit(text):
            return "limit", "a limit on bets, which changes no odds"
        if terms.is_rule_in_force(text, self.context.specs[MAIN]):
            return SKIPPED, "a rule that is in force"
        if text.startswith(("lines s", "rules a", "computed")) and re.fullmatch(_OUR_OWN, text):
            return "heading", "a note of pokercalc's own"
        if not other_game(text, self.context) and self._says_nothing(line):
            return SKIPPED, _SAYS_NOTHING
        raise PayTableError(self._fault(line.number, text))

    def _says_nothing(self, line: Line) -> bool:
        text = line.text
        if "trademark" in text.lower():
            text = re.sub(re.escape(self.context.games[0]), "", text, flags=re.IGNORECASE)
        return is_harmless(text)

    def _row(self, line: Line) -> Row | None:
        rows = self.blocks[-1].rows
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

    def _add_row(self, number: int, row: Row) -> str:
        block = self.blocks[-1]
        if block.unknown_since:
            raise PayTableError(f"under line {block.unknown_since}")
        block.rows.append((number, row))
        return f"{read_hand(row.name, self._spec)}: {', '.join(format_odds(value.pay) for _, value in row.values)}"

    def _add_header(self, number: int, fields: list[FileColumn]) -> str:
        over_hands = next(field.heading for field in fields if field.role == HAND)
        pays = [field.heading for field in fields if field.role == PAY]
        if over_hands != TableHeading():
            self._add_heading(number, over_hands)
        elif self.blocks[-1].rows:
            self._start(self.blocks[-1].heading._replace(for_one=None))
        if len(pays) == 1 and pays[0].wager:
            self._add_heading(number, pays[0])
        elif len(pays) == 1 and pays[0].for_one is not None:
            self._add_basis(number, pays[0].for_one, everywhere=False)
        self._fields, self._inherited = fields, False
        return ", ".join(field.title for field in fields if field.title)

    def _start(self, heading: TableHeading) -> None:
        above = self.blocks[-1]
        self.blocks.append(Block(heading, above.panel))
        if not above.rows:
            self.blocks[-1].bases = above.bases if heading.wager in (above.heading.wager, MAIN) else []
        if heading.wager == above.heading.wager and not heading.label:
            self.blocks[-1].unknown_since = above.unknown_since

    def _add_heading(self, number: int, heading: TableHeading) -> str:
        above = self.blocks[-1]
        if heading.wager is None or (heading.is_title and not above.rows and above.heading.wager):
            is_envy = heading.is_envy or (above.heading.is_envy and not above.rows)
            label = heading.label or (None if heading.is_envy else above.heading.label)
            heading = above.heading._replace(label=label, for_one=heading.for_one, is_envy=is_envy)
        elif not above.rows and not heading.label:
            heading = heading._replace(label=above.heading.label)
        if heading.label and above.heading.label and heading.label != above.heading.label and not above.rows:
            # The headings of several columns, one a line.
            labels = [field.title for field in self._fields if field.role == PAY] or [above.heading.label]
            self._fields = [
                FileColumn(HAND),
                *(FileColumn(PAY, one, TableHeading(label=one)) for one in (*labels, heading.label)),
            ]
            self._inherited = False
        elif heading[:2] != above.heading[:2] or heading.is_envy:
            self._inherited = True
            if any(field.heading.wager or field.heading.for_one is not None for field in self._fields):
                self._fields = []
        self._start(heading)
        if heading.for_one is not None:
            self.blocks[-1].bases = [*self.blocks[-1].bases, (number, heading.for_one)]
        wager = "envy" if heading.is_envy else heading.wager
        return "a title" if wager is None or heading.is_title else f"the {wager} table"

    def _add_basis(self, number: int, for_one: bool, everywhere: bool) -> None:
        if everywhere:
            self.shared_bases.append((number, for_one))
        else:
            self.blocks[-1].bases = [*self.blocks[-1].bases, (number, for_one)]
            self.loose_bases.append((number, for_one))

    def _add_cap(self, number: int, dollars: Fraction | None) -> str:
        if self.caps and dollars not in self.caps:
            raise PayTableError(f"line {min(self.caps.values())} gives another maximum payout")
        self.caps.setdefault(dollars, number)
        self.blocks[-1].cap_line = number
        return f"winnings capped at {exact_money(dollars)} a round" if dollars else "no maximum payout"

    def _fault(self, number: int, text: str) -> str:
        """Why a line is refused, if more can be said than that it was not understood."""
        import unicodedata

        words = set(plain_words(text))
        for letter in text:
            if letter.isalpha() and "\u036f" < letter < "\u0530" and any(map(str.isascii, filter(str.isalpha, text))):
                return f"its {letter!r} is a {unicodedata.name(letter, 'foreign letter').lower()}"
        if "wild" in words and len(words) < 8 and not any(map(str.isdigit, words)):
            return f"it does not agree with the wild cards of {self.context.games[0]}"
        if game := other_game(text, self.context):
            return f"it names {game}, and the game in force is {self.context.games[0]}"
        if words & {"max", "maximum", "cap", "capped", "limit", "aggregate"}:
            return _CAP_ADVICE
        if wager := next((wager for wager in self.context.own_tables if wager in words), None):
            return f"the {wager} has pays of its own, given with --{wager}-pays or in a game file: leave them out here"
        if {"hand", "ante"} <= words and len(words) < 6 and not self.context.specs[MAIN].wins_only:
            return "a file has one table for the ante and the bets; the ante's own pays go in a game file"
        if "progressive" in words and text.startswith("$"):
            return "a side bet's stake is an option: give it there, and take it out of the heading"
        if "mulligan" in words and "card" in words and len(words) < 6:
            return f"the game in force is {self.context.games[0]}; --cards chooses another"
        if "dealer" in words and self.context.specs[MAIN].wins_only:
            return "the dealer's threshold is an option, not a part of the pay table"
        if words & SIDE_MARKS and len(words) <= 6 and not words & _VERBS and not text[-1].isdigit():
            self._start(self.blocks[-1].heading)
            self.blocks[-1].unknown_since = number
            return f"it names no bet of this game, whose side bets are: {', '.join(self.context.sides) or 'none'}"
        return why_not_a_row(text, self._spec) or ""
