"""Tables that are not one row a line: several side by side, all on one line, turned over, or one cell a line."""

import re
from collections.abc import Iterator, Sequence
from itertools import groupby, pairwise, takewhile

from pokercalc.errors import InputError
from pokercalc.paytable.reading.context import Line
from pokercalc.paytable.reading.grammar import terms
from pokercalc.paytable.reading.grammar.harmless import is_harmless
from pokercalc.paytable.reading.grammar.headings import PAY_HEADINGS, SIDE_MARKS
from pokercalc.paytable.reading.grammar.rows import hand_named, is_row
from pokercalc.paytable.reading.grammar.typography import plain_words, tidy, without_bullet
from pokercalc.paytable.reading.grammar.values import is_pay
from pokercalc.paytable.table import TableSpec

_MOST_PANELS = 100
_FEWEST_ROWS = 4
_MOST_SENTENCES = 5
_END_OF_A_ROW = (
    r"(\d to 1|\d for 1|\d:1|push(?:es)?|even money|\$[\d,]*\d|% of (?:the )?(?:jackpot|meter))"
    r"(?:[ |,;.]* (?:and )?|(?<!push)(?=[a-z]{3}))"
)
_OF_LEADS = PAY_HEADINGS | SIDE_MARKS | {"follows"}
_LONGEST_LEAD = 300


def _later_hands(line: Line, spec: TableSpec) -> Iterator[int]:
    """The columns at which a second or third hand and its pay begin."""
    if not line.in_grid or len(line.cells) < 4:
        return
    texts = [tidy(cell) for cell in line.cells]
    starts = [
        at for at, (text, after) in enumerate(pairwise(texts)) if text and is_pay(after) and hand_named(text, spec)
    ]
    yield from starts[1:]


def _unstacked(lines: Sequence[Line], spec: TableSpec) -> list[Line]:
    """Put tables that stand side by side one under another, each as a panel of its own."""
    result = []
    for panel, group in groupby(lines, key=lambda line: line.panel):
        sheet = list(group)
        cuts = sorted({at for line in sheet for at in _later_hands(line, spec)})[: _MOST_PANELS - 1]
        for part, (start, stop) in enumerate(pairwise([0, *cuts, None])):
            cut = [line._replace(cells=line.cells[start:stop], panel=panel * _MOST_PANELS + part) for line in sheet]
            result += [line for line in cut if line.text]
    return result


def statements_in(text: str, spec: TableSpec, has_title: bool = False) -> list[str]:
    """Tidied text cut after each pay, and between a row and any words that lead to its table."""
    statements: list[str] = []
    for part in filter(None, (part.strip(" |") for part in re.sub(_END_OF_A_ROW, r"\1\n", text).split("\n"))):
        starts = (word.start() for word in re.finditer(r"\b\w", part[:_LONGEST_LEAD]))
        start = next((start for start in starts if is_row(part[start:], spec)), 0)
        # Any other words may be a part of the hand's name, as in "top pair".
        is_a_lead = part[:start].endswith(": ") or not _OF_LEADS.isdisjoint(plain_words(part[:start]))
        is_a_lead |= has_title and not statements
        statements += [part[:start].strip(" |"), part[start:]] if is_a_lead else [part]
    return list(filter(None, statements))


def _rows_of(line: Line, spec: TableSpec) -> list[Line]:
    """A sentence, or a paste that has lost its line breaks, may hold whole tables and the words around them."""
    text = without_bullet(tidy(line.text))
    if sum(map(text.count, (" to 1", " for 1", ":1", "$"))) < _FEWEST_ROWS:
        return [line]
    parts = statements_in(text, spec, has_title=True)
    # Tables side by side name the same hand in each first cell.
    rows = {part.partition(" | ")[0] for part in parts if is_row(part, spec)}
    is_a_table = len(rows) >= _FEWEST_ROWS and not any(map(is_pay, parts))
    return [line._replace(cells=[part], in_grid=False) for part in parts] if is_a_table else [line]


def _sentences_of(line: Line) -> list[Line]:
    """A footnote may give the basis of the odds and then the cap."""
    sentences = re.split(r"(?<=[\w)]{2})\. (?=[A-Z$])|(?<= 1)\. (?=[A-Z$])", line.text) if ". " in line.text else []
    if not 1 < len(sentences) <= _MOST_SENTENCES or _is_a_term(tidy(line.text)):
        return [line]
    others = [sentence for sentence in sentences if not _is_a_term(tidy(sentence))]
    is_whole = len(others) < len(sentences) and all(map(is_harmless, others))
    return [line._replace(cells=[sentence], in_grid=False) for sentence in sentences] if is_whole else [line]


def _is_a_term(text: str) -> bool:
    try:
        cap = terms.read_cap(text)
    except InputError:
        return False
    return bool((cap and not cap.doubt) or terms.read_basis(text) or terms.is_bet_limit(text))


def _turned_over(lines: Sequence[Line], spec: TableSpec) -> list[Line]:
    """A spreadsheet may have the hands along one row, and their pays along each of the next."""
    result = []
    for (width, _), group in groupby(lines, key=lambda line: (len(line.cells), line.panel)):
        block = list(group)
        # The first column may hold the headings.
        if (
            width > _FEWEST_ROWS
            and block[1:]
            and all(hand_named(tidy(cell), spec, True) for cell in block[0].cells[1:])
        ):
            columns = zip(*(line.cells for line in block), strict=True)
            block = [block[1]._replace(cells=column) for column in columns]
        result += block
    return result


def _zipped(lines: Sequence[Line], spec: TableSpec) -> list[Line]:
    """A table copied from a PDF may come a column at a time: all the hands, perhaps a heading, and all the pays."""

    def is_hand(line: Line) -> bool:
        return bool(hand_named(tidy(line.text), spec))

    def is_only_pay(line: Line) -> bool:
        return is_pay(tidy(line.text))

    result: list[Line] = []
    for are_pays, group in groupby(lines, key=is_only_pay):
        run = list(group)
        if are_pays and len(run) >= _FEWEST_ROWS and result:
            heading = [] if is_hand(result[-1]) else result[-1:]
            hands = list(takewhile(is_hand, reversed(result[: len(result) - len(heading)])))[::-1]
            if len(hands) == len(run):
                del result[-len(hands) - len(heading) :]
                run = heading + [
                    pay._replace(cells=[hand.text, pay.text]) for hand, pay in zip(hands, run, strict=True)
                ]
        result += run
    return result


def _with_royal_3_parted(lines: Sequence[Line]) -> Sequence[Line]:
    """Where a paste has run the cells together, "Royal 3100 to 1" is a Royal 3 that pays 100."""
    texts = [tidy(line.text) for line in lines]
    if not any("royal 3" in text for text in texts) or not any(
        re.search(r"[a-z]\d+ ?(to|for|:)", text) for text in texts
    ):
        return lines
    parted = (re.split(r"(?<=royal 3)(?=[1-9])", text) for text in texts)
    return [line._replace(cells=cells) if cells[1:] else line for line, cells in zip(lines, parted, strict=True)]


def one_row_a_line(lines: Sequence[Line], spec: TableSpec) -> list[Line]:
    rows = [row for line in _with_royal_3_parted(lines) for row in _rows_of(line, spec)]
    rows = [sentence for row in rows for sentence in _sentences_of(row)]
    return _unstacked(_zipped(_turned_over(rows, spec), spec), spec)


def _is_a_sum(text: str) -> bool:
    return text.strip("$ ").replace(",", "").replace(".", "").isdigit()


def _is_only_a_pay(text: str) -> bool:
    """Whether it is a pay that could not head a table, as "Jackpot" could."""
    return is_pay(text) and not ("jackpot" in text and text[:1].isalpha())


def joined(lines: Sequence[Line], at: int, spec: TableSpec) -> Sequence[Line]:
    """The lines from this one on that make one statement. A table copied from a web page often has one cell a line."""
    if len(lines[at].cells) > 1 and "|" in lines[at].text:
        return lines[at : at + 1]
    texts = (without_bullet(tidy(line.text)) for line in lines[at : at + 12])
    first, second = next(texts), next(texts, "")
    if "|" in second:
        return lines[at : at + 1]
    count = 1
    if is_pay(second):
        if hand_named(first, spec, beside_a_word=second[:1].isalpha()):
            count = 2
            while _is_only_a_pay(next(texts, "")):
                count += 1
        elif _is_a_sum(second) and not any(map(str.isdigit, first)) and ("max" in first or "limit" in first):
            count = 2
    elif _is_only_a_pay(first) and hand_named(second, spec):
        count = 2
    return lines[at : at + count]
