"""Odds as people write them. A pay is the net winnings per unit wagered."""

import re
from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias, cast

from pokercalc.core.exact import Number, exact_money, exact_number, exact_text, plain_integer
from pokercalc.errors import InputError, PayTableError

PUSH = Fraction(0)
LOSE = Fraction(-1)
METER = "meter"
"""The name of a meter that is given no other."""


@dataclass(frozen=True)
class Prize:
    """A whole return in money, so the stake does not come back: a fixed sum, or a share of a meter."""

    dollars: Fraction = Fraction(0)
    share: Fraction = Fraction(0)
    meter: str | None = None

    def worth(self, meters: Mapping[str, Fraction]) -> Fraction:
        if self.meter is None:
            return self.dollars
        if self.meter not in meters:
            raise InputError(f"a pay of {self} needs the meter's amount")
        return self.dollars + self.share * meters[self.meter]

    def __str__(self) -> str:
        if self.meter is None:
            return exact_money(self.dollars)
        meter = METER if self.meter == METER else f"{self.meter} {METER}"
        return f"{exact_text(100 * self.share)}% of {meter}"


Pay: TypeAlias = Fraction | Prize

_PUSHES = (
    "push,pushes,pushed,tie,ties,money back,bet returned,bets returned,stake returned,wager returned,wagers returned,"
    "bets are returned,bet is returned,stake back,return of stake,no action,stand-off,stand off,standoff,"
    "break even,returns your bet"
)
PAY_WORDS = {
    **dict.fromkeys(("even money", "even-money", "even", "evens", "one to one"), Fraction(1)),
    **dict.fromkeys(_PUSHES.split(","), PUSH),
    **dict.fromkeys(("lose", "loses", "loss", "lost", "bet lost", "bet loses", "stake lost"), LOSE),
}

_GROUPED = r"[1-9]\d{0,2}(?:[,' ]\d{3})+(?:\.\d+)?|[1-9]\d{0,2}(?:\.\d{3})+,\d\d?|[1-9]\d{0,2}(?:\.\d{3}){2,}"
_NUMBER = rf"(?:{_GROUPED}|\d+[.,]\d+|\d+|\.\d+)"
_ODDS = r"([-+]?[\d.,' ]*\d)(?:[ -]*(to|for)[ -]*([\d.,' ]*\d)| *[-:/] *([\d.,' ]*\d))?"


def read_number(text: str, name: str) -> Fraction:
    """Read a figure in a table, whichever marks it uses for thousands and decimals."""
    if plain_integer(text) is None and not re.fullmatch(f"[-+]?{_NUMBER}", text[:200]):
        raise PayTableError(f"{name} {text[:60]!r} is not a number")
    whole, comma, part = text.rpartition(",")
    if comma and part.isdigit() and len(part) > 3 and whole.lstrip("+-") != "0":
        raise PayTableError(f"{name} {text!r} is not a number: a comma comes before three digits, or two decimals")
    has_decimal_comma = bool(comma) and part.isdigit() and (len(part) < 3 or whole.lstrip("+-") == "0")
    if has_decimal_comma or text.count(".") > 1:
        text = text.replace(".", "").replace(",", ".")
    try:
        return exact_number(text.replace("'", "").replace(" ", ""), name)
    except InputError as error:
        raise PayTableError(str(error)) from None


def _split_odds(text: str) -> tuple[str, str, str] | None:
    """The winnings, "to" or "for", and the stake."""
    match text.split():
        case [figure, "to" | "for" as word, stake] if plain_integer(figure) is not None and stake.isdigit():
            return figure, word, stake
    found = re.fullmatch(_ODDS, text) if len(text) < 200 else None
    return (found[1], found[2] or "to", found[3] or found[4] or "1") if found else None


def parse_odds(odds: Number) -> Fraction:
    """Read "500 to 1", "3:2", "6 for 1", "push", "lose" or a bare number, which is "to 1"."""
    if not isinstance(odds, str):
        pay = exact_number(odds, "the pay")
    elif (text := " ".join(odds.lower().split())) in PAY_WORDS:
        pay = PAY_WORDS[text]
    elif (whole := plain_integer(text.removesuffix(" to 1"))) is not None:
        pay = exact_number(whole, "the pay")
    elif parts := _split_odds(text):
        pay, stake = read_number(parts[0], "the pay"), read_number(parts[2], "the pay")
        if not stake:
            raise PayTableError(f"the pay {odds!r} has a stake of 0")
        pay = pay / stake - 1 if parts[1] == "for" else pay / stake
    else:
        raise PayTableError(f"the pay {odds[:60]!r} is not odds: write it like 6 to 1, 7 for 1, 6, push or lose")
    if pay < LOSE:
        raise PayTableError(f"the pay {odds} would lose more than the wager")
    return pay


def _read_share(text: str) -> Prize:
    figure, _, rest = text.partition("%")
    try:
        share = exact_number(figure, "the share", small=True) / 100
    except InputError as error:
        raise PayTableError(str(error)) from None
    if not 0 < share <= 1:
        raise PayTableError(f"the share {text!r} must be more than 0% and at most 100%")
    meter = f"{rest} ".removeprefix(" of ").strip().removeprefix("the ")
    return Prize(share=share, meter=meter.removesuffix(f" {METER}") or METER)


def parse_pay(pay: object) -> Pay:
    """Read odds, a fixed sum such as "$1,500", or a share such as "10% of major meter"."""
    if isinstance(pay, Prize):
        return pay
    text = " ".join(pay.lower().split()) if isinstance(pay, str) else ""
    if "%" in text:
        return _read_share(text)
    if text.startswith("$"):
        if (dollars := read_number(text[1:].strip(), "the sum")) < 0:
            raise PayTableError(f"the prize {text[:60]!r} is negative: write lose for a hand that wins nothing")
        return Prize(dollars=dollars)
    return parse_odds(cast(Number, pay))


def format_odds(pay: Pay) -> str:
    if isinstance(pay, Prize):
        return str(pay)
    return {PUSH: "push", LOSE: "lose"}.get(pay) or f"{pay.numerator:,} to {pay.denominator:,}"
