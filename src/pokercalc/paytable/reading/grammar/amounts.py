"""Amounts in a sentence, in figures or in words. A line can hardly change a pay or set a cap without one."""

import re

from pokercalc.paytable.reading.grammar.harmless import without_references
from pokercalc.paytable.words import _NUMBERS

CHANCE = r"\b0\.\d{3,}|\b\d+\.\d+ ?%|\b(1 in|\d+ out of) \d[\d,.]*"
SHARE = r"%|\b(per ?cent|hal[fv]\w*|quarters?|(third|fifth|tenth)s?(?! street| card|,| and)|twice|(doub|trip)le[ds]?)\b"

_SCALES = {"dozen": 12, "hundred": 100, "thousand": 10**3, "grand": 10**3, "million": 10**6}
_SMALL = "|".join(word for word, number in _NUMBERS.items() if number < 10)
_BELOW_100 = rf"(?:\w+ty[ -](?:{_SMALL})|{'|'.join(_NUMBERS)})\b"
_SCALE = rf"[ -](?:{'|'.join(_SCALES)})\b(?! prize| total)"
_IN_WORDS = rf"(?<![\w.,])(?:{_BELOW_100}|(?:a|\d+)(?={_SCALE}))(?:(?:{_SCALE})+(?:(?: and)? {_BELOW_100})?)*"
_COUNTED = "(card|deck|player|bet|wager|hand|pair|table|board)"
_COUNT = (
    rf"(?<!pays )(?<!wins )(?<![$\d,.])\b(\d|52|{_SMALL})[ -](?!times|x )([a-z]+ ){{0,3}}?{_COUNTED}"
    r"|\b\d+(st|nd|rd|th)\b|\$1(\.00)?(?![\d,.]\d|\d)|\btable \d\b|\bone\b|\bdouble down"
)


def in_figures(text: str) -> str:
    """Write "twenty-five grand" as 25000. A number up to ten may be a rank, so it stays unless it is a pay."""

    def figure(match: re.Match[str]) -> str:
        total = group = 0
        for word in re.findall(r"\w+", match[0].replace(" and ", " ")):
            if word not in _SCALES:
                group += int(word[:18]) if word.isdecimal() else _NUMBERS.get(word, 1)
            elif _SCALES[word] < 1000:
                group *= _SCALES[word]
            else:
                total, group = total + group * _SCALES[word], 0
        is_a_pay = text.startswith((" to one", " for one", " to 1", " for 1", " times"), match.end())
        return str(total + group) if total + group > 10 or is_a_pay else match[0]

    return re.sub(_IN_WORDS, figure, text)


def without_counts(text: str) -> str:
    """Drop the numbers that are no amounts: dates, ordinals, the usual stake of $1, and counts of cards or bets."""
    return re.sub(_COUNT, " ", without_references(text))


def has_number(text: str) -> bool:
    return bool(re.search(rf"\d|\b({'|'.join(_NUMBERS)}|(dozen|hundred|thousand|million)s?)\b|{SHARE}", text))
