"""A line that names the columns below it."""

import re
from collections.abc import Sequence
from typing import NamedTuple

from pokercalc.paytable.reading.context import Context, Line
from pokercalc.paytable.reading.grammar.harmless import USUAL_WORDS, could_be_a_name, is_code, is_harmless
from pokercalc.paytable.reading.grammar.headings import PAY_HEADINGS, TableHeading, is_label, read_heading
from pokercalc.paytable.reading.grammar.terms import take_basis
from pokercalc.paytable.reading.grammar.typography import plain_words, tidy, without_bullet
from pokercalc.paytable.words import phrases, word_set

HAND, PAY, ENVY, FIGURE = "hand", "pay", "envy", "figure"
EXAMPLE, NOTE, OTHER, BLANK = "example", "note", "other", "blank"
RETURN = "return"
"""An analyst's figure, unless it turns out to be a second set of pays."""


class FileColumn(NamedTuple):
    """One column. An OTHER column holds pays or notes, as its cells turn out."""

    role: str
    title: str = ""
    heading: TableHeading = TableHeading()


_OF_HANDS = word_set("hand hands outcome result combination holding event category")
_BESIDE_HANDS = word_set("winning poker final player players your name type rank ranking 5 card")
FIGURE_TITLES = frozenset(
    phrases(
        "no, number, id, index, row, rank, order, probability, probabilities, prob, chance, frequency, freq, "
        "combinations, combos, ways, count, 1 in, contribution, ev, hit rate, hit frequency, permutations, "
        "true odds, odds against, occurrences, expected value, percent, %, probability %, return %, chance %"
    )
)
_ROLES = dict.fromkeys(FIGURE_TITLES, FIGURE) | {"return": RETURN}
_ROLES |= dict.fromkeys(("example", "examples", "sample", "description", "definition", "cards"), EXAMPLE)
_ROLES |= dict.fromkeys(("note", "notes", "comment", "comments", "remarks"), NOTE)
_ROLES |= dict.fromkeys(("amount", "multiplier", "ratio", "value", "payment", "credits", "coins", "points"), PAY)
_IDLE = (USUAL_WORDS | _OF_HANDS | _BESIDE_HANDS) - word_set("5 card poker a for to in as back most top least")
_IDLE |= word_set("ranks rate rates qualifying")
_MOST_WORDS = 24
_RUN_TOGETHER = (
    r"(?:winning |poker )?hands?|event|outcome|result|(?:pay ?table|table|option|version) ?\w\w?\b"
    r"|pays? (?:to|for) 1|payouts?(?: odds)?"
    r"|pays?|odds|envy(?: bonus)?|probability|combinations|return|frequency|notes?|\b[a-h]\b"
)


def _field(cell: str, context: Context, among_several: bool) -> FileColumn | None:
    title, words = " ".join(cell.replace("*", "").split()), plain_words(tidy(cell))
    if not words:
        return FileColumn(FIGURE if "#" in cell else BLANK)
    basis, rest = take_basis(words)
    if " ".join(words) in _ROLES:
        return FileColumn(_ROLES[" ".join(words)], title)
    if basis is not None and " ".join(rest) in ("", "return", "returns", "amount"):
        return FileColumn(PAY, title, TableHeading(basis=basis))
    if _OF_HANDS.intersection(words) and (_OF_HANDS | _BESIDE_HANDS).issuperset(words):
        return FileColumn(HAND, title)
    if len(words) == 1 and is_label(words[0]):
        return FileColumn(PAY, title, TableHeading(label=words[0].upper()))
    if is_code(title):
        return FileColumn(PAY, title, TableHeading(label=title))
    if heading := read_heading(cell, context):
        is_of_hands = words[-1] in _OF_HANDS and PAY_HEADINGS.isdisjoint(words)
        return FileColumn(ENVY if heading.is_envy else HAND if is_of_hands else PAY, title, heading)
    if is_harmless(cell):
        return FileColumn(OTHER, title)
    # "Proposed pays" beside "Current pays".
    is_version = words[0] in ("current", "proposed", "old", "new") and PAY_HEADINGS.issuperset(words[1:])
    return FileColumn(PAY, title) if is_version or (among_several and could_be_a_name(title)) else None


def names_the_hands(text: str) -> bool:
    """Whether the text begins as a header does."""
    return not _OF_HANDS.isdisjoint(plain_words(text)[:3])


def read_lead(text: str, context: Context) -> TableHeading | None:
    """Read a line that names a pay table among the words of titles and headers: "Player's original hand pays"."""
    words = plain_words(without_bullet(tidy(text)))
    if words[-1:] in (["for"], ["to"]) or not any(word.startswith(("pay", "follow")) for word in words):
        return None
    # A plural, as in "bonuses", names the same bet.
    kept = [re.sub(r"(?<=bonus)es|(?<=jackpot)s", "", word) for word in words if word not in _IDLE]
    return read_heading(" ".join(kept), context) if kept else None


def _parted_by_spaces(words: list[str], context: Context) -> list[str]:
    """The longest title of a column each time, if the words are all titles and the first is that of the hands."""
    if not words[1:] or len(words) > _MOST_WORDS:
        return []
    if all(map(is_code, words)):
        return words
    titles: list[str] = []
    while words and (titles or names_the_hands(" ".join(words)) or words[0].lower() == "rank"):
        for end in range(len(words), 0, -1):
            title = " ".join(words[:end])
            field = _field(title, context, False) if end == 1 or _stay_together(words[:end]) else None
            if (
                field
                and field.role not in (OTHER, BLANK)
                and (field.role == HAND or title.lower() == "rank") != bool(titles)
            ):
                titles, words = [*titles, title], words[end:]
                break
        else:
            return []
    return titles if titles[1:] else []


def _stay_together(words: list[str]) -> bool:
    return not any(is_code(word) or word.lower() in ("envy", "note", "notes") for word in words[1:])


def _split(line: Line, context: Context) -> Sequence[str]:
    """The cells, which a paste may have run together."""
    if sum(bool(cell.strip()) for cell in line.cells) > 1:
        return line.cells
    return _run_together(tidy(line.text)) or (
        [] if read_heading(line.text, context) else _parted_by_spaces(line.text.split(), context)
    )


def _run_together(text: str) -> list[str]:
    if not text.startswith(
        ("hand", "winning hand", "poker hand", "event", "outcome", "result", "paytable", "pay table")
    ):
        return []
    if text.removesuffix("s") in ("pay table", "paytable", "hand"):
        return []
    parts = re.findall(_RUN_TOGETHER, text)
    is_whole = "".join(parts).replace(" ", "") == "".join(plain_words(text))
    return [part.title() for part in parts] if is_whole and len(parts) > 1 else []


def read_header(line: Line, context: Context) -> list[FileColumn] | None:
    cells = _split(line, context)
    among_several = sum(bool(cell.strip()) for cell in cells) > 2
    read = [_field(cell, context, among_several) for cell in cells]
    fields = [field for field in read if field]
    roles = [field.role for field in fields]
    if len(fields) < len(read) or not {HAND, PAY} & set(roles) or roles.count(HAND) > 1:
        return None
    if HAND not in roles:
        first = next(at for at, role in enumerate(roles) if role != BLANK)
        if all(field.heading.label for field in fields if field.role != BLANK) or (first and roles.count(PAY) > 1):
            # The column of hands has no heading.
            return [*fields[: max(first - 1, 0)], FileColumn(HAND), *fields[first:]]
        if PAY not in roles[first + 1 :]:
            return None
        # The table's own heading stands over the hands, as in "3 Card Bonus | Pays".
        fields[first] = fields[first]._replace(role=HAND)
    if not {PAY, OTHER, ENVY} & set(roles):
        # A lone "Return" holds the pays, though it does not say whether they include the stake.
        fields = [field._replace(role=PAY) if field.role == RETURN else field for field in fields]
    return fields
