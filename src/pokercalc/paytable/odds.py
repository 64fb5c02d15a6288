"""Odds as people write them. A pay is the net winnings per unit wagered."""

import re
from fractions import Fraction

from pokercalc.core.exact import Number, exact_number
from pokercalc.errors import InputError, PayTableError

PUSH = Fraction(0)
LOSE = Fraction(-1)

_WORDS = {
    **dict.fromkeys(("even money", "even", "evens"), Fraction(1)),
    **dict.fromkeys(("push", "pushes", "tie", "money back", "bet returned", "stake returned"), PUSH),
    **dict.fromkeys(("lose", "loses", "loss", "lost"), LOSE),
}

_GROUPED = r"[1-9]\d{0,2}(?:[,' ]\d{3})+(?:\.\d+)?|[1-9]\d{0,2}(?:\.\d{3})+,\d\d?|[1-9]\d{0,2}(?:\.\d{3}){2,}"
NUMBER = rf"(?:{_GROUPED}|\d+[.,]\d+|\d+|\.\d+)"
_ODDS = re.compile(rf"([-+]?{NUMBER})(?:[ -]*(to|for)[ -]*({NUMBER})| *[-:/] *({NUMBER}))?")


def read_number(text: str, name: str) -> Fraction:
    """Read a match of NUMBER, whichever marks it uses for thousands and decimals."""
    if re.fullmatch(r"[-+]?[1-9]\d{0,2}\.\d{3}", text):
        whole, as_decimal = text.replace(".", ""), text.rstrip("0").rstrip(".")
        raise PayTableError(f"{name} {text!r} is ambiguous: write {whole} or {as_decimal.replace(text, text + '0')}")
    if re.fullmatch(r"[-+]?[1-9]\d*,\d{4,}", text):
        raise PayTableError(
            f"{name} {text!r} is not a number: a comma comes before three digits, or up to two decimals"
        )
    if re.search(r",\d\d?$|^[-+]?0,|\..*\.", text):
        text = text.replace(".", "").replace(",", ".")
    try:
        return exact_number(re.sub("[' ]", "", text), name)
    except InputError as error:
        raise PayTableError(str(error)) from None


def looks_like_odds(text: str) -> bool:
    return text in _WORDS or bool(_ODDS.fullmatch(text))


def parse_odds(odds: Number) -> Fraction:
    """Read "500 to 1", "3:2", "6 for 1", "push", "lose" or a bare number, which is "to 1"."""
    if not isinstance(odds, str):
        pay = exact_number(odds, "the pay")
    elif (text := " ".join(odds.lower().split())) in _WORDS:
        pay = _WORDS[text]
    elif match := _ODDS.fullmatch(text):
        stake = read_number(match[3] or match[4] or "1", "the pay")
        if not stake:
            raise PayTableError(f"the pay {odds!r} has a stake of 0")
        pay = read_number(match[1], "the pay") / stake - (match[2] == "for")
    else:
        raise PayTableError(f"the pay {odds[:60]!r} is not odds: write it like 6 to 1, 7 for 1, 6, push or lose")
    if pay < LOSE:
        raise PayTableError(f"the pay {odds} would lose more than the wager")
    return pay


def format_odds(pay: Fraction) -> str:
    return {PUSH: "push", LOSE: "lose"}.get(pay) or f"{pay.numerator:,} to {pay.denominator:,}"
