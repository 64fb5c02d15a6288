"""The pays on a line, as they were written."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pokercalc.errors import PayTableError
from pokercalc.paytable.odds import PAY_WORDS, Pay, Prize, parse_odds, parse_pay

BARE, TO, FOR, STATED = "bare", "to", "for", "stated"
NO_VALUE = ("-", "--", "n/a", "na", "none")


class Value(NamedTuple):
    pay: Pay
    form: str
    """BARE for a number alone, TO or FOR for odds, or STATED for a word or a prize."""
    is_envy: bool = False


# A space marks thousands only before a nought, as "500 250" is two pays.
_FIGURE = r"(?:\d|\.\d)(?:[.,']?\d| 0\d\d\b)*"
_ODDS = rf"(\$ ?)?({_FIGURE})(?:[ |-]*(to|for)[ |-]*\$?({_FIGURE}|one)| ?[-:/] ?({_FIGURE}))?"
_SHARE = (
    r"([\d.]+) ?%(?: of)?(?: the)?(?: (?!envy|progressive|jackpot|meter)([a-z][\w-]*(?: [a-z]+(?= meter))?))?"
    r"((?: progressive)?(?: jackpot)?(?: meter)?(?: amount)?)"
)
_METERS = ("mega", "major", "minor", "mini", "grand")
_WORDS = tuple(sorted(PAY_WORDS, key=len, reverse=True))
_LONGEST = 500
_AFTER_A_COUNT = ("s", "'s", " card", " of ", " pair", "-card")
_GAPS = " |,;:="
_SAME_AS = {"-stake": "lose", "-bet": "lose", "-wager": "lose", "no win or loss": "push", "no win, no loss": "push"}


def _share(text: str) -> tuple[Value, int] | None:
    match = re.match(_SHARE, text)
    if not match or (match[2] and not match[3] and match[2] not in _METERS):
        return None
    return Value(parse_pay(f"{match[1]}% of {match[2] or ''} meter"), STATED), match.end()


def _first_value(text: str) -> tuple[Value, int] | None:
    """The pay with which the text begins, and its length."""
    if text[:1].isalpha():
        if not text.startswith(_WORDS):
            return None
        word = next(word for word in _WORDS if text.startswith(word))
        return Value(PAY_WORDS[word], STATED), len(word)
    if text.rstrip(_GAPS) == "-1" or (text.startswith(("-1 ", "-1|")) and not text[3:].startswith(("to", "for"))):
        return Value(Fraction(-1), STATED), 2
    # The commonest pays, and figures that begin a name, spare compiling the pattern.
    if text.isdecimal():
        return Value(parse_odds(text), BARE), len(text)
    if text.removesuffix(" to 1").isdecimal():
        return Value(parse_odds(text), TO), len(text)
    if text.lstrip("0123456789").startswith(_AFTER_A_COUNT):
        return None
    match = re.match(_ODDS, text)
    if not match:
        return None
    currency, figure, word, after_word, after_mark = match.groups()
    if text[match.end() :].lstrip().startswith("%"):
        return _share(text)
    if figure == "1" and after_mark and after_mark.isdigit() and len(after_mark) < 9 and int(after_mark) > 2:
        raise PayTableError(f"{match[0]} may be written backwards: write {after_mark} to 1, or 1 to {after_mark}")
    if stake := after_word or after_mark:
        return Value(parse_odds(f"{figure} {word or TO} {stake.replace('one', '1')}"), word or TO), match.end()
    if currency or text[match.end() :].strip() == "$":
        return Value(parse_pay(f"${figure}"), STATED), match.end() if currency else len(text)
    return Value(parse_odds(figure), BARE), match.end()


def _after_gloss(text: str, value: Value) -> str:
    """A pay may be said twice, as in "even money (1 to 1)"."""
    gloss, closed, rest = text.lstrip().removeprefix("(").partition(")")
    if not (closed and text.lstrip().startswith("(")):
        return text
    again = read_values(_SAME_AS.get(gloss, gloss))
    return rest if again and [one.pay for one in again] == [value.pay] else text


@lru_cache(maxsize=512)
def read_values(text: str) -> Sequence[Value] | None:
    """The pays of which the whole text is made. Raises for one that is ambiguous or impossible."""
    if len(text) > _LONGEST:
        return None
    values: list[Value] = []
    text = text.strip(_GAPS)
    text = text[1:] if text[:1] == "+" else text
    if text.startswith("(") and text.endswith(")") and text.count("(") == 1:
        text = text[1:-1]
    while text:
        if "envy" in text and (
            envy := re.fullmatch(r"\(?(?:envy(?: bonus)?:? (\$\S+?)|(\$\S+) envy(?: bonus)?)\)?", text)
        ):
            return [*values, Value(parse_pay(envy[1] or envy[2]), STATED, is_envy=True)] if values else None
        first = _first_value(text)
        if not first:
            return None
        value, length = first
        text = _after_gloss(text[length:], value)
        if text and text[0] not in _GAPS:
            return None
        values.append(value)
        text = text.lstrip(_GAPS)
    return values or None


def is_pay(text: str) -> bool:
    try:
        return read_values(text) is not None
    except PayTableError:
        return True


def dollars(value: Value) -> Fraction:
    """A value where only a sum of money can stand."""
    if isinstance(value.pay, Prize) and value.pay.meter is None:
        return value.pay.dollars
    if isinstance(value.pay, Fraction) and value.form == BARE:
        return value.pay
    raise PayTableError("envy is a sum of money, such as $1,000")
