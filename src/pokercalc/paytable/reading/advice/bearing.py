"""How a line that was not read bears on the tables that were: what they would lack without it."""

import re
from functools import cached_property

from pokercalc.errors import InputError
from pokercalc.hands import Category
from pokercalc.paytable.assembly import REST, Hand, bands_left, read_hand
from pokercalc.paytable.building import hands_repriced
from pokercalc.paytable.names import HandName
from pokercalc.paytable.odds import LOSE, Pay
from pokercalc.paytable.reading.context import Line
from pokercalc.paytable.reading.grammar.harmless import without_references
from pokercalc.paytable.reading.grammar.headers import PAY, names_the_hands
from pokercalc.paytable.reading.grammar.headings import SIDE_MARKS
from pokercalc.paytable.reading.grammar.topics import PAYING, topics_of
from pokercalc.paytable.reading.grammar.typography import plain_words
from pokercalc.paytable.reading.grammar.values import BARE, TO, sound_values
from pokercalc.paytable.reading.scanner import Block, Scanner
from pokercalc.paytable.table import MAIN
from pokercalc.paytable.verdicts import LineRead

ANY_PAIR = HandName(Category.PAIR)
_OF_HEADINGS = SIDE_MARKS | {"table", "paytable"}
DENIAL = r"\b(not|no|nor|neither|never|cannot|without)\b|n't"
_LONGEST_ROW = 8
"""In words. A longer line is a sentence."""


class Surroundings:
    """What was read of a file, arranged for questions about its other lines."""

    def __init__(self, scanner: Scanner) -> None:
        self.scanner = scanner
        self.lines = {line.number: line for line in scanner.lines}
        self.kinds = {verdict.number: verdict.kind for verdict in scanner.verdicts}
        self.parts: dict[int, list[LineRead]] = {}
        """A line that holds several rows has a verdict for each."""
        for verdict in scanner.verdicts:
            self.parts.setdefault(verdict.number, []).append(verdict)
        self.above = dict(zip(list(self.lines)[1:], self.lines, strict=False))
        self.below = {upper: lower for lower, upper in self.above.items()}
        self.tables = scanner.tables
        self.values = [value for block in self.tables for _, row in block.rows for _, value in row.values]

    def block_of(self, number: int) -> Block:
        """Text above a table's heading or header is taken to speak of that table."""
        own = self.scanner.block_at(number)
        return own if own.heading.wager not in (None, MAIN) else self.scanner.table_from(own) or own


class Bearing:
    def __init__(self, line: Line, around: Surroundings, is_a_part: bool = False) -> None:
        self.line, self.around, self.scanner = line, around, around.scanner
        self.is_a_part = is_a_part
        self.is_split = not is_a_part and len(around.parts[line.number]) > 1
        """Whether the line was taken for several statements."""
        self.block = around.block_of(line.number)
        self.wager = self.scanner.wager_of(self.block)
        self.spec = self.scanner.context.specs[self.wager]
        self.topics = topics_of(line.text, self.spec)
        self.words = set(plain_words(self.topics.text))

    @cached_property
    def rows(self) -> dict[Hand | None, list[Pay]]:
        """The pays that the other lines give each hand of this line's table."""
        found: dict[Hand | None, list[Pay]] = {}
        for block in self.around.tables:
            if self.scanner.wager_of(block) == self.wager and block.heading.label == self.block.heading.label:
                for row in (row for number, row in block.rows if number != self.line.number or self.is_a_part):
                    pays = [value.pay for field, value in row.values if field.role == PAY]
                    found.setdefault(read_hand(row.name, self.spec), []).extend(pays)
        return found

    @property
    def columns(self) -> int:
        """How many pays a row has here."""
        counts = (
            sum(field.role == PAY and not value.is_envy for field, value in row.values) for _, row in self.block.rows
        )
        named = sum(field.role == PAY for field in self.block.header[1]) if self.block.header else 1
        return max(named, max(counts, default=1))

    @property
    def lacks_a_usual_row(self) -> bool:
        table = self.scanner.context.usual_table(self.wager)
        hands = (read_hand(row.hand, self.spec) for row in table.rows if row.pay != LOSE) if table else ()
        return any(hand and not self._given_pays(hand) for hand in hands)

    @cached_property
    def is_row(self) -> bool:
        """A short line beside a row may be one more, in words that are not known."""
        number, kinds, text = self.line.number, self.around.kinds, without_references(self.topics.text)
        if self.topics.is_row or self.is_split:
            return True
        if len(self.words) > _LONGEST_ROW or self.topics.limit or self.topics.is_basis or self.words & _OF_HEADINGS:
            return False
        if re.search(r"\b(edge|advantage|rtp)\b", text):
            return False
        is_under, is_over = (kinds.get(side.get(number, 0)) == "row" for side in (self.around.above, self.around.below))
        if is_under and (self.topics.hands or re.search(r"\d$", text)):
            return True
        has_a_pay = re.search(r"(?<![$\d])\d|\b(pays|doubles?)\b.|\bmoney\b", text)
        return (is_under or is_over) and bool(has_a_pay) and self.lacks_a_usual_row

    def _given_pays(self, hand: Hand) -> list[Pay] | None:
        """Those of the hand's row, or of the narrower rows that make it up. Empty if they make up only a part."""
        if hand in self.rows:
            return self.rows[hand]
        if hand == REST or not isinstance(hand, HandName) or hand.category is None or hand.suits:
            return [self.spec.otherwise] if hand == REST else None
        inside = [
            row
            for row in self.rows
            if isinstance(row, HandName)
            and row.category is hand.category
            and not row.suits
            and hand.low_rank <= row.low_rank
            and row.high_rank <= hand.high_rank
        ]
        pays = [pay for row in inside for pay in self.rows[row]]
        return None if not inside else pays if hand == ANY_PAIR or not any(bands_left(hand, inside)) else []

    def pays_of(self, hand: Hand) -> list[Pay] | None:
        """None if the table says nothing of the hand. One that has no row loses, as this line may say."""
        if (given := self._given_pays(hand)) is not None:
            return given or None
        said = {LOSE} if re.fullmatch(r"[| ]*-[-| ]*", self.topics.rest) else {one.pay for one, _ in self.topics.pays}
        is_said_to_lose = said == {LOSE} and self.spec.otherwise == LOSE
        return [LOSE] if is_said_to_lose and not re.search(DENIAL, self.topics.rest) else None

    @property
    def repeats_rows(self) -> bool:
        """Whether the table has each hand that the line names, and at each pay that it names."""
        hands, said = [hand for hand, _ in self.topics.hands], {value.pay for value, _ in self.topics.pays}
        if not said and len(self.words) <= _LONGEST_ROW:
            if ANY_PAIR in hands and ANY_PAIR not in self.rows:
                return False
            said = {value.pay for word in self.topics.rest.split() for value in sound_values(word.strip("|()"))}
        if self.topics.has_amount and not said:
            return False
        known = list(map(self.pays_of, hands))
        return bool(known) and None not in known and said <= {pay for pays in known for pay in pays or ()}

    @property
    def lacking_hand(self) -> str | None:
        """A hand that the line may give a pay, and that has none without it."""
        try:
            given = hands_repriced(self.scanner.request.pays.get(self.wager), self.spec)
        except InputError:
            given = []
        for hand, _ in self.topics.hands:
            is_narrowed = hand == ANY_PAIR and hand not in self.rows and self.is_row and not self.repeats_rows
            if hand not in given and (is_narrowed or self.pays_of(hand) is None):
                is_band = not isinstance(hand, HandName) or hand.is_band
                if (self.is_row or is_band or self.words & PAYING) and not (given and hand == ANY_PAIR):
                    return f"row for {str(hand).lower()}"
        return "row" if self.is_row and not (self.topics.hands or given or self.quotes_a_pay) else None

    @property
    def quotes_a_pay(self) -> bool:
        """As "Win up to 500 to 1!" does, of a table that is whole."""
        known = {pay for pays in self.rows.values() for pay in pays}
        is_known = known.issuperset(value.pay for value, _ in self.topics.pays)
        return bool(self.topics.pays) and is_known and "up to" in self.topics.text and not self.lacks_a_usual_row

    @property
    def lacks_cap(self) -> bool:
        limit = self.topics.limit
        is_given = limit and len(limit.sums) == 1 and limit.sums[0] in self.scanner.caps
        is_of_a_side = limit and not limit.has_ceiling and self.words & SIDE_MARKS
        return bool(limit) and not is_given and not is_of_a_side

    @property
    def heads_bare_numbers(self) -> bool:
        """A header that was not understood may say what the bare numbers under it stand for."""
        place = self.scanner.places
        rows = [row for number, row in self.block.rows if place[number] > place[self.line.number]]
        is_next = len(rows) == len(self.block.rows) and not self.block.header and names_the_hands(self.topics.text)
        return is_next and any(value.form == BARE and not value.is_signed for row in rows for _, value in row.values)

    @property
    def may_lack_basis(self) -> bool:
        """Whether it speaks of the figures of a table whose bare numbers have no basis stated."""
        values = [pair for _, row in self.block.rows for pair in row.values]
        is_stated = self.block.bases or self.scanner.shared_bases
        is_bare = any(value.form == BARE and not field.heading.basis for field, value in values)
        return self.topics.may_be_basis and is_bare and not is_stated

    @property
    def is_elsewhere(self) -> bool:
        """Whether it stands by the main table and speaks of a side bet."""
        return self.wager == MAIN and bool(self.words & SIDE_MARKS)

    @property
    def lacks_basis(self) -> bool:
        """Odds that are written out need no basis, unless the line contradicts them."""
        basis, _ = self.topics.basis
        if not self.topics.is_basis:
            return self.heads_bare_numbers
        forms = {value.form for _, row in self.block.rows for _, value in row.values}
        return any(value.form == BARE for value in self.around.values) or (
            basis != TO and TO in forms and not self.is_elsewhere
        )

    @property
    def is_note(self) -> bool:
        """Whether setting the line aside may be advised."""
        topics = self.topics
        is_limit = topics.limit and (topics.limit.has_ceiling or self.lacks_cap)
        is_basis = topics.is_basis or self.heads_bare_numbers or self.may_lack_basis
        is_needed = self.is_row or is_limit or is_basis or self.lacking_hand
        return not (is_needed or topics.has_amount or self.line.names_sheet)

    @property
    def lack(self) -> str | None:
        """What the result would lack if the line were ignored."""
        request = self.scanner.request
        is_needed = request.side in (None, self.wager)
        if is_needed and (hand := self.lacking_hand):
            return f"its {hand}"
        if self.lacks_cap and not request.has_cap:
            return "its limit on winnings"
        return "its basis of the odds" if self.lacks_basis else None
