"""What a line speaks of, when it cannot be read as a whole: hands, pays, a limit on winnings or the basis of the odds.

These are clues, never a reading. They decide what may be proposed to the user, and what may not be ignored.
"""

import re
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pokercalc.errors import InputError
from pokercalc.paytable.assembly import REST, Hand, read_hand
from pokercalc.paytable.names import HAND_WORDS
from pokercalc.paytable.odds import PAY_WORDS, Prize
from pokercalc.paytable.reading.grammar import terms
from pokercalc.paytable.reading.grammar.harmless import OF_THE_GAME, USUAL_WORDS, without_references
from pokercalc.paytable.reading.grammar.headings import SIDE_MARKS
from pokercalc.paytable.reading.grammar.typography import plain_words, take_phrase, tidy, without_bullet
from pokercalc.paytable.reading.grammar.values import STATED, TO, Value, sound_values
from pokercalc.paytable.table import TableSpec
from pokercalc.paytable.words import NUMBERS, RANK_OF, word_set, words_of

LARGE_SUM = 1000

_LONGEST_NAME = 12
_LETTERS_A_KNOWN_WORD = 24
_FIGURE = r"\d+(?:[.,]\d+)*"
_ODDS = (
    rf"(?<![\d.,/])(?:\$?{_FIGURE} ?(?:-?(?:to|for)-?|[:/-]) ?(?:\$?1|one)|[3579] ?(?:to|:) ?[25])(?![\d']|s\b|[.,]\d)"
    rf"|{_FIGURE} ?%(?: of)?(?: the)?(?: \w+)?? (?:progressive )?(?:jackpot|meter)"
)
# These name no hand and no pay.
_IDIOMS = r"pairs? plus|win or lose"
_PRIZE = rf"\$ ?{_FIGURE}"
# These are everyday words as well.
_PAY_WORDS = "|".join(sorted(PAY_WORDS.keys() - {"even", "lost"}, key=len, reverse=True))
_NOT_ALONE = word_set("st str fl set sets job boat rf sf fh other others else remaining otherwise nothing triple trip")
_NUMBER = rf"\d|\b({'|'.join(NUMBERS)}|(dozen|hundred|thousand|million)s?|(?<=a )grand)\b"
SHARE = r"%|\b(per ?cent|hal[fv]\w*|quarters?|(third|fifth|tenth)s?(?! street| card|,| and)|twice|(doub|trip)le[ds]?)\b"
CHANCE = r"\b0\.\d{3,}|\b\d+\.\d+ ?%|\b(1 in|\d+ out of) \d[\d,.]*"
_COUNTS = (
    r"(?<!pays )(?<![$\d,.])\b(\d|52|two|three|four|five|six|seven)[ -]((?!times|x |to |for )[a-z]+ ){0,3}?"
    r"(card|deck|player|seat|bet|wager|hand|table)|\b\d+(st|nd|rd|th)\b|\btable \d\b|\bdouble down"
    r"|^\d\.\d\.? (?=[a-z]+ [a-z]+ [a-z])"
)
_LARGE_WORDS = word_set("hundred thousand million")
_CEILINGS = terms.CEILINGS | word_set("aggregate exceed exceeds exceeding tops")
_AT_MOST = r"up to|more than|\bat most|\bthe most (we|you|that|the|a|an|any\w*)\b"
_STAKES = word_set("stake stakes bet bets wager wagers wagered")
_OF_FIGURES = word_set("figures amounts numbers odds payouts payoffs gross net total returned multiply credits coins")
_OF_FIGURES |= {"moneyline"}
_OF_STATISTICS = word_set("edge advantage rtp expected probability chance frequency")
PAYING = terms.PAYOUTS | word_set("paid earns back")


class Span(NamedTuple):
    start: int
    end: int


class Limit(NamedTuple):
    sums: tuple[Fraction, ...]
    """The different sums that it may be."""
    has_ceiling: bool
    """Whether a word such as "maximum" makes it a limit. If not, it is only a large sum."""


class Topics(NamedTuple):
    text: str
    """The line, tidied."""
    hands: Sequence[tuple[Hand, Span]]
    pays: Sequence[tuple[Value, Span]]
    limit: Limit | None
    is_basis: bool

    @property
    def rest(self) -> str:
        """The text with its hands and pays blanked out."""
        return _blanked(self.text, [span for _, span in (*self.hands, *self.pays)])

    @property
    def basis(self) -> tuple[str | None, list[str]]:
        """What it seems to say that bare numbers stand for, and its other words."""
        basis, rest = terms.take_basis(words := plain_words(self.rest))
        excludes = take_phrase(words, ["not", "include"])
        return (TO, excludes) if not basis and excludes is not None else (basis, rest)

    @property
    def may_be_basis(self) -> bool:
        """Whether it speaks of the figures in a way that might say what bare numbers stand for."""
        words = set(words_of(self.rest))
        return not self.hands and bool(
            words & _OF_FIGURES or (words & _STAKES and words & {*PAYING, "per", "original"})
        )

    @property
    def has_ceiling(self) -> bool:
        """Whether it has a word such as "maximum", with or without a sum. A "top" hand is no ceiling."""
        return _has_ceiling(re.sub(r"\b(highest|top)\b", "", self.rest))

    @property
    def has_amount(self) -> bool:
        """Whether its other words have a number that is neither a count, a statistic nor the size of a bet."""
        rest = re.sub(r"\$1(\.00)?(?![,.]?\d)|\bone\b", "", without_counts(self.rest))
        words = set(words_of(rest))
        rest = re.sub(rf"{CHANCE}|\d+ ?%" if words & _OF_STATISTICS else r"\b(1|one) in \d[\d,.]*", "", rest)
        known = [word for word in words & (USUAL_WORDS | OF_THE_GAME) if len(word) > 2]
        is_foreign = sum(map(len, words)) >= _LETTERS_A_KNOWN_WORD * (len(known) + 1)
        if is_foreign or (words & PAYING and self.has_ceiling):
            # Its sum may be in words that are not known: "fünfzigtausend", "a cool mil".
            return True
        is_of_bets = words & {*_STAKES, "ante", "raise", "chips"} and not (self.hands or words & PAYING)
        return bool(re.search(SHARE, rest)) or bool(re.search(_NUMBER, rest) and not is_of_bets)

    @property
    def is_row(self) -> bool:
        """Whether it has a hand with a figure, or odds, or is a hand alone."""
        if not self.hands:
            has_odds = any(value.form != STATED or isinstance(value.pay, Prize) for value, _ in self.pays)
            return has_odds or any(span.end == len(self.text) for _, span in self.pays)
        rest = without_counts(self.rest)
        has_figure = re.search(r"\d|\b(to|for) one\b|\| (pays?|wins?|gets?)\b", rest)
        return bool(self.pays or has_figure) or not any(map(str.isalpha, rest))


def without_counts(text: str) -> str:
    """Drop the numbers that are no amounts: dates, ordinals, numbers of sections, and counts of cards or bets."""
    return re.sub(_COUNTS, " ", without_references(text))


def _blanked(text: str, spans: Sequence[Span]) -> str:
    for start, end in spans:
        text = f"{text[:start]}{'|' * (end - start)}{text[end:]}"
    return text


def _pays_in(pattern: str, text: str) -> list[tuple[Value, Span]]:
    matches = ((sound_values(match[0]), Span(*match.span())) for match in re.finditer(pattern, text))
    return [(values[0], span) for values, span in matches if len(values) == 1]


def _hands_in(text: str, spec: TableSpec) -> Iterator[tuple[Hand, Span]]:
    """The longest name each time, from left to right. None runs over the end of a cell or a sentence."""
    for part in re.finditer(r"(?:[^|;.!?]|\.(?=\S)|\.(?= flush))+", text):
        words = [
            Span(part.start() + word.start(), part.start() + word.end()) for word in re.finditer(r"[\w'+]+", part[0])
        ]
        is_known = [spec.size == 2 or HAND_WORDS.issuperset(words_of(text[slice(*word)])) for word in words]
        at = 0
        while at < len(words):
            most = [*is_known[at : at + _LONGEST_NAME], False].index(False)
            for count in range(most, 0, -1):
                span = Span(words[at].start, words[at + count - 1].end)
                if hand := read_hand(text[slice(*span)], spec):
                    span = span._replace(end=span.end + (text[slice(*span)].count("(") > text[slice(*span)].count(")")))
                    yield hand, span
                    at += count - 1
                    break
            at += 1


def _is_plainly_a_hand(name: str, hand: Hand, has_pay: bool) -> bool:
    """Words such as "set", "other" and "aces" are hands only beside a pay."""
    words = [word for word in words_of(name) if word not in ("a", "an", "the", "any", "all", "every")] or ["a"]
    is_loose = hand == REST or (len(words) == 1 and (words[0] in _NOT_ALONE or words[0] in RANK_OF))
    is_count = not any(word.endswith("s") or word not in (*RANK_OF, "to", "or", "and") for word in words)
    return has_pay or not (is_loose or is_count)


def _has_ceiling(text: str) -> bool:
    return not _CEILINGS.isdisjoint(words_of(text)) or bool(re.search(_AT_MOST, text))


def _limit_in(rest: str, has_hand: bool) -> Limit | None:
    rest = without_counts(rest)
    words, sums = set(words_of(rest)), []
    for _, currency, figure, multiple in re.findall(terms.SUM, rest):
        try:
            sums.append((terms.sum_of(figure, multiple), bool(currency or multiple)))
        except InputError:
            # "50.000" is a large sum, though it is unclear which.
            words.add("thousand")
    is_large = bool(words & _LARGE_WORDS) or any(dollars >= LARGE_SUM for dollars, _ in sums)
    has_ceiling = _has_ceiling(rest)
    of_winnings = has_hand or bool(words & {*terms.PAYOUTS, *SIDE_MARKS, "aggregate"})
    is_money = any(marked for _, marked in sums) or bool(words & {*terms.CURRENCIES, *PAYING}) or len(rest.split()) <= 2
    # "Maximum payout 500x" has a number, though no sum, and so has "We pay ten grand at most".
    is_titled = words & terms.PAYOUTS and re.search(_NUMBER, re.sub(r"\bone\b", "", rest))
    is_sum = of_winnings and any(marked or dollars > 10 for dollars, marked in sums)
    if has_ceiling and not (is_large or is_titled or is_sum):
        return None
    if not has_ceiling and (has_hand or not is_large or not is_money):
        return None
    largest = [dollars for dollars, _ in sums if dollars >= LARGE_SUM or not is_large]
    return Limit(tuple(dict.fromkeys(largest)), has_ceiling)


def _is_basis(rest: str) -> bool:
    words = plain_words(re.sub(rf"for (1|one) ({'|'.join(terms.SCOPED)})\b", "", rest))
    of_stake = not _STAKES.isdisjoint(words)
    return bool(
        terms.take_basis(words)[0] or (of_stake and re.search(r"[ie][nx]clu|(not|n't|never) (be )?(re|paid b)", rest))
    )


@lru_cache(maxsize=64)
def topics_of(line: str, spec: TableSpec) -> Topics:
    text = re.sub(r"^pair \| (?=\d+-\d+ \| [a-z])", "pair ", without_bullet(tidy(line)))
    odds = _pays_in(_ODDS, text)
    rest = _blanked(text, [*(span for _, span in odds), *(Span(*one.span()) for one in re.finditer(_IDIOMS, text))])
    named = list(_hands_in(rest, spec))
    rest = _blanked(rest, [span for _, span in named])
    pays = odds + _pays_in(rf"\b(?:{_PAY_WORDS})\b", rest)
    has_pay = bool(pays) or (len(named) == 1 and named[0][1].start == 0 and re.search(r"\d\W*$", rest) is not None)
    hands = [(hand, span) for hand, span in named if _is_plainly_a_hand(text[slice(*span)], hand, has_pay)]
    rest = _blanked(text, [span for _, span in (*pays, *hands)])
    limit = _limit_in(rest, bool(hands))
    pays += _pays_in(_PRIZE, rest) if hands and not limit else []
    return Topics(text, hands, sorted(pays, key=lambda pay: pay[1]), limit, _is_basis(rest))


def speaks_of_a_row(line: str, spec: TableSpec) -> bool:
    topics = topics_of(line, spec)
    return topics.is_row and not topics.limit
