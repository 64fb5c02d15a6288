"""The pays on a line, as they were written."""

import re
from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from math import gcd
from typing import NamedTuple

from pokercalc.core.exact import exact_text
from pokercalc.errors import InputError, PayTableError
from pokercalc.paytable.odds import PAY_WORDS, Pay, Prize, format_odds, parse_odds, parse_pay

BARE, TO, FOR, STATED = "bare", "to", "for", "stated"
DOLLARS = "dollars"
"""With TO and FOR, a basis: what a bare number stands for."""
NO_VALUE = ("-", "--", "n/a", "na", "none")


class Doubt(NamedTuple):
    fault: str
    pays: tuple[str, ...]
    """Each pay that may be meant."""


class Value(NamedTuple):
    pay: Pay
    form: str
    """BARE for a number alone, TO or FOR for odds, or STATED for a word or a prize."""
    is_envy: bool = False
    doubt: Doubt | None = None
    """Set if the pay has another reading. It is refused only if its table is used."""
    is_signed: bool = False


# A space marks thousands only before a nought, as "500 250" is two pays.
_FIGURE = r"(?:\d|\.\d)(?:[.,']?\d| 0\d\d\b)*"
_ODDS = rf"(\$ ?)?({_FIGURE})(?:[ |-]*(to|for)[ |-]*\$?({_FIGURE}|one)| ?([-:/]) ?({_FIGURE}))?"
_SHARE = (
    r"([\d.]+) ?%(?: of)?(?: the)?(?: (?!envy|progressive|jackpot|meter)([a-z][\w-]*(?: [a-z]+(?= meter))?))?"
    r"((?: progressive)?(?: jackpot)?(?: meter)?(?: amount)?)"
)
_ENVY = r"\(?(?:envy(?: bonus)?:? (\$\S+?|\d\S* dollars)|(\$\S+) envy(?: bonus)?)\)?"
_METERS = ("mega", "major", "minor", "mini", "grand")
_WHOLE_METER = rf"(?:the )?(?:progressive )?(?:({'|'.join(_METERS)}) )?(?:progressive )?jackpot(?: meter| amount)?\b"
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


def _doubt_of(written: str, win: str, mark: str, stake: str) -> Doubt | None:
    """Odds are written in their lowest terms, and seldom pay less than the stake."""
    if not (win.isdecimal() and stake.isdecimal()) or len(win + stake) > 18 or int(stake) <= 2 or mark == FOR:
        return None
    if win == "1" and mark != TO:
        return Doubt(f"{written} may be written backwards", (f"{stake} to 1", f"1 to {stake}"))
    rises, is_reduced = int(win) < int(stake), gcd(int(win), int(stake)) == 1
    is_range = (rises and not is_reduced) if mark in (TO, ":") else (rises or not is_reduced)
    return Doubt(f"{written} may be two pays, or a range", (win, stake)) if is_range and int(win) else None


def _signed(sign: str, figure: Fraction) -> Value | None:
    """A bookmaker's +4000 is 40 to 1, and -150 is 2 to 3."""
    if figure < 100:
        return Value(figure, BARE, is_signed=True) if sign == "+" else None
    pays = format_odds(figure / 100 if sign == "+" else 100 / figure), format_odds(figure)
    if sign == "-" and figure == 100:
        pays = "lose", pays[0]
    return Value(figure, BARE, doubt=Doubt(f"{sign}{figure} may be American odds", pays), is_signed=True)


def _first_value(text: str) -> tuple[Value, int] | None:
    """The pay with which the text begins, and its length."""
    if text[:1].isalpha():
        if "jackpot" in text and (whole := re.match(_WHOLE_METER, text)):
            return Value(parse_pay(f"100% of {whole[1] or ''} meter"), STATED), whole.end()
        if not text.startswith(_WORDS):
            return None
        word = next(word for word in _WORDS if text.startswith(word))
        return Value(PAY_WORDS[word], STATED), len(word)
    if text.startswith("-1") and (loss := re.match(r"-1(\.0+)?(?=[ ,;:=|]*$|[ |](?!to|for))", text)):
        return Value(Fraction(-1), STATED), loss.end()
    if text[0] in "+-" and (signed := re.fullmatch(r"([-+])(\d[\d,]*)", text)):
        value = _signed(signed[1], parse_odds(signed[2]))
        return value and (value, len(text))
    # The commonest pays, and figures that begin a name, spare compiling the pattern.
    if text.isdecimal():
        return Value(parse_odds(text), BARE), len(text)
    if text.removesuffix(" to 1").isdecimal():
        return Value(parse_odds(text), TO), len(text)
    if text.lstrip("0123456789").startswith(_AFTER_A_COUNT):
        return None
    if "x" in text and (times := re.match(rf"x ?({_FIGURE})|({_FIGURE}) ?x\b", text)):
        odds = parse_odds(figure := times[1] or times[2])
        doubt = Doubt(f"{times[0]} may or may not include the stake", (f"{figure} to 1", f"{figure} for 1"))
        return Value(odds, TO, doubt=doubt), times.end()
    match = re.match(_ODDS, text)
    if not match:
        return None
    currency, figure, word, after_word, mark, after_mark = match.groups()
    if text[match.end() :].lstrip().startswith("%"):
        return _share(text)
    if stake := after_word or after_mark:
        pay = parse_odds(f"{figure} {word or TO} {stake.replace('one', '1')}")
        return Value(pay, word or TO, doubt=_doubt_of(match[0], figure, word or mark, stake)), match.end()
    unit = re.match(r" ?\$$| dollars\b", text[match.end() :])
    if currency or unit:
        return Value(parse_pay(f"${figure}"), STATED), match.end() + (unit.end() if unit else 0)
    return Value(parse_odds(figure), BARE), match.end()


def _after_gloss(text: str, value: Value) -> str:
    """A pay may be said twice, as in "even money (1 to 1)"."""
    gloss, closed, rest = text.lstrip().removeprefix("(").partition(")")
    if not (closed and text.lstrip().startswith("(")):
        return text
    again = read_values(_SAME_AS.get(gloss, gloss))
    return rest if again and [one.pay for one in again] == [value.pay] else text


def _in_brackets(text: str) -> Sequence[Value] | None:
    """Accountants write a loss in brackets."""
    values = read_values(text)
    if not values or len(values) > 1:
        return values
    pay, form = values[0][:2]
    if (form == BARE and isinstance(pay, Fraction) and 0 < pay <= 1) or text.startswith("$"):
        return [values[0]._replace(doubt=Doubt(f"({text}) may be a loss", ("lose", written(values[0]))))]
    return values


@lru_cache(maxsize=512)
def read_values(text: str) -> Sequence[Value] | None:
    """The pays of which the whole text is made. Raises for one that is ambiguous or impossible."""
    if len(text) > _LONGEST:
        return None
    values: list[Value] = []
    text = text.strip(_GAPS)
    text = text[1:] if text[:1] == "+" and not text[1:].replace(",", "").isdecimal() else text
    if text.startswith("(") and text.endswith(")") and text.count("(") == 1:
        return _in_brackets(text[1:-1])
    while text:
        if "envy" in text and (envy := re.fullmatch(_ENVY, text)):
            prize = parse_pay("$" + (envy[1] or envy[2]).removeprefix("$").removesuffix(" dollars"))
            return [*values, Value(prize, STATED, is_envy=True)] if values else None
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


def sound_values(text: str) -> Sequence[Value]:
    """The pays of which the whole text is made, or none if any has a fault."""
    try:
        return read_values(text) or ()
    except InputError:
        return ()


def is_pay(text: str) -> bool:
    try:
        return read_values(text) is not None
    except PayTableError:
        return True


def written(value: Value) -> str:
    """The pay as text that reads back, with no dollar sign for a shell to swallow."""
    pay = value.pay
    if isinstance(pay, Prize):
        text = str(pay) if pay.meter else f"{exact_text(pay.dollars)} dollars"
    else:
        text = exact_text(pay) if value.form == BARE else f"{exact_text(pay + 1)} for 1" if value.form == FOR else ""
    return f"(envy {text})" if value.is_envy else text or format_odds(pay)


def dollars(value: Value) -> Fraction:
    """A value where only a sum of money can stand."""
    if isinstance(value.pay, Prize) and value.pay.meter is None:
        return value.pay.dollars
    if isinstance(value.pay, Fraction) and value.form == BARE:
        return value.pay
    raise PayTableError("envy is a sum of money, such as $1,000")
