"""The best readings of a line that was refused, each as text that reads in its place.

A reading leaves words out, so the user must accept it. None is proposed where those words plainly narrow the line.
"""

import re
from collections.abc import Sequence
from dataclasses import replace
from itertools import product

from pokercalc.cards import SUIT_WORDS
from pokercalc.core.exact import exact_money
from pokercalc.hands import Category
from pokercalc.paytable.assembly import Hand, read_hand
from pokercalc.paytable.names import ROYALS, HandName, nearest_name
from pokercalc.paytable.reading.advice.bearing import ANY_PAIR, DENIAL, Bearing
from pokercalc.paytable.reading.grammar import terms
from pokercalc.paytable.reading.grammar.harmless import USUAL_WORDS
from pokercalc.paytable.reading.grammar.headers import EXAMPLE, read_header
from pokercalc.paytable.reading.grammar.headings import SIDE_MARKS, read_heading
from pokercalc.paytable.reading.grammar.rows import bare_pay, is_row, splits_of, typed_row
from pokercalc.paytable.reading.grammar.topics import CHANCE, LARGE_SUM, PAYING, SHARE, Span, topics_of, without_counts
from pokercalc.paytable.reading.grammar.typography import tidy
from pokercalc.paytable.reading.grammar.values import BARE, DOLLARS, FOR, TO, Value, sound_values, written
from pokercalc.paytable.reading.layout import statements_in
from pokercalc.paytable.reading.scanner import NOTE
from pokercalc.paytable.words import RANK_OF, word_set, words_of

_QUALIFIERS = word_set("only except excluding excludes unless otherwise not no never false off but instead was were")
_QUALIFIERS |= word_set("now daily weekly monthly")
_PARTS = word_set("ante blind raise raises street main base")
_OF_A_ROW = _QUALIFIERS | _PARTS | {*SUIT_WORDS, *(suit[:-1] for suit in SUIT_WORDS)}
_OF_A_ROW |= word_set("better higher lower less red black wild wilds joker natural double doubled half plus times etc")
_MADE_OF = {
    Category.FULL_HOUSE: (Category.THREE_OF_A_KIND, Category.PAIR),
    Category.TWO_PAIR: (Category.PAIR,),
    Category.STRAIGHT_FLUSH: (Category.STRAIGHT, Category.FLUSH),
    **dict.fromkeys(ROYALS, (Category.STRAIGHT_FLUSH, Category.STRAIGHT, Category.FLUSH, *ROYALS)),
}
_LEAVES_OUT_A_SIDE = r"(exclud\w+|except|not (include|including|apply to))( the| any)? (progressive|bonus|side|jackpot)"
_AMERICAN = r"american|money ?line"
_NEARLY_ALIKE = 0.85


def _one_hand(line: Bearing) -> tuple[Hand, str, Span] | None:
    """The hand that the line is about, with a name for it. Others may only describe it, or give a pair its ranks."""
    (hand, span), *others = line.topics.hands
    name = line.topics.text[slice(*span)]
    for other, _ in others:
        if not (isinstance(hand, HandName) and isinstance(other, HandName) and hand.category):
            return None
        is_a_part = not other.is_band and other.category in (hand.category, *_MADE_OF.get(hand.category, ()))
        if hand == ANY_PAIR and other.category is Category.PAIR and other.low_rank < other.high_rank:
            hand = replace(other, other=hand.other)
        elif other != hand and not is_a_part:
            return None
    is_relative = isinstance(hand, HandName) and (hand.other or hand.under or hand.and_below)
    return hand, name.capitalize() if is_relative else str(hand), span


def _is_narrowed(line: Bearing, hand: Hand, span: Span, rest: str) -> bool:
    """Whether the other words of the line may make it a row for only some such hands, or some of the bets."""
    if re.search(rf"\d (or|and) \||\| on$|{DENIAL}", rest) or line.topics.has_ceiling:
        return True
    before = re.findall(r"[\w']+|\S", rest[: span.start])[-1:]
    words = set(words_of(without_counts(re.sub(CHANCE, "", rest))))
    has_examples = line.block.header and any(field.role == EXAMPLE for field in line.block.header[1])
    if before and before[0].isalpha() and not line.topics.text[span.start :].startswith(("a ", "an ", "any ")):
        return before[0] not in ("with", "for", "on", "of", "have", "get", "hit", "make") or bool(words & _OF_A_ROW)
    is_of_ranks = not isinstance(hand, HandName) or hand.category in (Category.PAIR, Category.HIGH_CARD)
    if not is_of_ranks and (has_examples or re.search(r"\be\.?g\b|example|such as", rest)):
        words -= {*SUIT_WORDS, *RANK_OF}
    counts = {"a", "two", "three", "four", "five", *(() if is_of_ranks else "2345")}
    ranks = set() if isinstance(hand, HandName) and hand.category in ROYALS else (words & RANK_OF.keys()) - counts
    figures = {word for word in words if any(map(str.isdigit, word))} - RANK_OF.keys()
    return bool(words & _OF_A_ROW or ranks or figures)


def _pays(line: Bearing, span: Span) -> tuple[list[Value], str]:
    """The pays of the line, and its other text. A bare number counts only straight after the hand."""
    pays, rest = [value for value, _ in line.topics.pays], line.topics.rest
    if line.columns == 1:
        pays = list({value.pay: value for value in pays}.values())
    bare = re.match(r"[^\w$(]*?(?:pays? )?(\d+(?:[.,]\d+)*)(?= *[|(]| - |$)", rest[span.end :])
    if pays or not bare or re.search(r"\bfor\b|stake|clud|\byes\b", rest):
        return pays, rest
    return [*sound_values(bare[1])], rest[: span.end] + rest[span.end + bare.end() :]


def _misspelt(line: Bearing) -> list[str]:
    for left, right in splits_of(line.topics.text):
        if (values := sound_values(bare_pay(right))) and (name := nearest_name(left, _NEARLY_ALIKE)):
            is_new = read_hand(name, line.spec) not in line.rows and len(words_of(left)) == len(name.split())
            # "Top pair" is no slip for two pair.
            is_new &= USUAL_WORDS.isdisjoint(set(words_of(left)) - set(name.split()))
            if is_new and len(values) == line.columns and not any(value.doubt for value in values):
                return [_row_text(name.capitalize(), values)]
    return []


def _row_text(name: str, pays: Sequence[Value]) -> str:
    return typed_row(name, list(map(written, pays)))


def _as_several(line: Bearing) -> list[str]:
    """A line of several rows, each statement with a reading of its own."""
    texts, context = [], line.scanner.context
    for text in statements_in(line.topics.text, line.spec):
        part = Bearing(line.line._replace(cells=[text]), line.around, is_a_part=True)
        if is_row(text, line.spec) or read_heading(text, context) or read_header(part.line, context):
            texts.append(re.sub(r"\$([\d,.]*\d)", r"\1 dollars", text).capitalize())
        elif not part.is_note or (part.words & _OF_A_ROW and not text.endswith(":")):
            if text == line.topics.text or len(readings := readings_of(part)) != 1:
                return []
            texts += readings
    texts = [text for text in texts if text != NOTE]
    hands = [hand for text in texts if is_row(tidy(text), line.spec) for hand, _ in topics_of(text, line.spec).hands]
    if len(hands) == len(texts) == 2 and (hands[0] == hands[1]):
        # Two tables stand side by side, and only the user knows which is wanted.
        return texts
    return ["; ".join(texts)] if hands[1:] and not line.rows.keys() & hands else []


def _as_a_heading(line: Bearing) -> list[str]:
    """A line with no pay, above the rows of its table. Words in brackets may follow the name of a bet."""
    context, places, topics = line.scanner.context, line.scanner.places, line.topics
    is_above = line.block.rows and places[line.line.number] < places[line.block.rows[0][0]]
    # A band could narrow the row for any pair.
    if not is_above or topics.pays or topics.is_basis or (topics.hands and ANY_PAIR in line.rows and line.lacking_hand):
        return []
    heading = read_heading(line.line.text.partition("(")[0], context)
    if heading and heading.wager in context.sides and not heading.label:
        return [context.heading_of(heading.wager)]
    may_count = topics.has_amount or line.is_split or line.lacking_hand or line.lacks_a_usual_row
    return [] if may_count or re.search(_AMERICAN, topics.text) else [NOTE]


def _as_a_row(line: Bearing) -> list[str]:
    if line.is_split:
        # Cells may be those of tables side by side.
        return [] if line.line.in_grid and line.line.cells[3:] else _as_several(line)
    if line.topics.limit:
        return []
    if line.quotes_a_pay and not line.topics.hands:
        return [NOTE]
    # With no pay of its own, the line may give one in other terms: "Straights pay the same as flushes".
    changes_a_row = line.words & _OF_A_ROW if line.topics.pays else line.words & {*PAYING, "now"}
    if line.repeats_rows and not line.topics.has_ceiling and not (changes_a_row and len(line.words) <= 12):
        return [NOTE]
    if misspelt := _misspelt(line):
        return misspelt
    if not line.topics.hands or not (found := _one_hand(line)):
        return _as_several(line)
    hand, name, span = found
    pays, rest = _pays(line, span)
    if len(pays) != line.columns or hand in line.rows or _is_narrowed(line, hand, span, rest):
        return _as_several(line)
    is_one_of_several = hand == ANY_PAIR and (line.pays_of(hand) or line.spec.size > 3)
    has_other_basis = line.topics.is_basis and pays[0].form != line.topics.basis[0]
    if is_one_of_several or has_other_basis or any(value.doubt for value in pays):
        return []
    text = _row_text(name, pays)
    is_withdrawn = line.line.text.startswith(("#", "//")) or line.line.text.count("~") > 1
    return [] if not is_row(tidy(text), line.spec) else [text, NOTE] if is_withdrawn else [text]


def _as_a_cap(line: Bearing) -> list[str]:
    limit, text = line.topics.limit, line.topics.text
    assert limit
    if not line.lacks_cap:
        return [NOTE]
    scopes = re.findall(r"\b(?:per|each|every|any) (?:one |single )?([a-z]+)", text)
    is_partial = line.topics.hands or line.words & (SIDE_MARKS | _PARTS | _QUALIFIERS - {"not", "no"})
    if not line.scanner.request.staked and re.search(_LEAVES_OUT_A_SIDE, text):
        is_partial = line.topics.hands
    is_multiple = re.search(rf"\d ?(x|times|bets|antes|units|credits|coins)(?![a-z])|{SHARE}", text)
    if len(limit.sums) != 1 or is_partial or is_multiple or not {*terms.SCOPED, "table", "patron"} >= set(scopes):
        return []
    cap = f"Maximum payout {exact_money(limit.sums[0]).removeprefix('$')} dollars"
    read = terms.read_cap(text)
    if limit.sums[0] < LARGE_SUM and not read:
        # Its other words may give the unit, as in "25 grand".
        return []
    is_firm = limit.has_ceiling and not (read and read.doubt) and not re.search(r"\bup to\b|\btop\b|!", text)
    return [NOTE] * (not is_firm) if line.scanner.caps else [cap] if is_firm else [cap, NOTE]


def _each_basis(line: Bearing, opening: str) -> list[str]:
    """Figures that are for a stated stake, or in money where there are no prizes, have none of these bases."""
    text = line.topics.text
    is_of_a_stake = line.topics.has_amount or re.search(r"[2-9]|\d\d|\b(two|three|four|five|ten)\b", text)
    if re.search(_AMERICAN, text):
        return []
    if is_of_a_stake or line.columns > 1 or (re.search(r"\$(?! ?1\b)", text) and not line.spec.prizes):
        return []
    return [f"{opening} {terms.spoken_basis(one)}" for one in (TO, FOR, *[DOLLARS] * line.spec.prizes)]


def _as_a_basis(line: Bearing) -> list[str]:
    if line.heads_bare_numbers:
        return _each_basis(line, "Hand | Pays")
    if not line.lacks_basis:
        is_said_already = line.topics.is_basis and not re.search(SHARE, line.topics.text)
        return _each_basis(line, "Pays are") if line.may_lack_basis else [NOTE] * is_said_already
    basis, rest = line.topics.basis
    is_of_all = not {"all", "every"}.isdisjoint(rest) and not line.words & SIDE_MARKS
    values = line.around.values if is_of_all else [value for _, row in line.block.rows for _, value in row.values]
    if (
        not basis
        or line.is_elsewhere
        or (_QUALIFIERS | _PARTS).intersection(rest)
        or BARE not in {one.form for one in values}
    ):
        return []
    return [f"{'All pays' if is_of_all else 'Pays'} are {terms.spoken_basis(basis)}"]


def readings_of(line: Bearing) -> tuple[str, ...]:
    """For a line that is more than a note. With one reading, a user need only accept it."""
    if line.topics.limit and not line.is_split and (line.topics.limit.has_ceiling or not line.is_row):
        if line.heads_bare_numbers:
            return ()
        bases = _as_a_basis(line) if line.lacks_basis else [NOTE]
        both = (". ".join(part for part in pair if part != NOTE) for pair in product(bases, _as_a_cap(line)))
        return tuple(text or NOTE for text in both)
    if line.is_row or line.lacking_hand:
        return tuple(_as_a_row(line) or _as_a_heading(line))
    return tuple(_as_a_basis(line) or _as_a_heading(line))
