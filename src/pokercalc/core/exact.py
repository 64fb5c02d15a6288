"""Numbers that users give, read exactly and checked."""

import math
import numbers
import operator
import re
from collections.abc import Collection
from decimal import Decimal
from fractions import Fraction
from typing import SupportsIndex, TypeAlias

from pokercalc.errors import InputError

Number: TypeAlias = int | float | str | Decimal | Fraction

LARGEST = 10**15
"""The most that a number, or its denominator, may be."""

_WRITTEN = r"(?ai)[-+]?(\d+/0*[1-9]\d*|([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?(e[-+]?\d\d?)?|\.\d+)"


def _refuse_dotted_thousands(text: str, name: str) -> None:
    whole, _, part = text.lstrip("+-").partition(".")
    if len(part) == 3 and part.isdigit() and 1 <= len(whole) <= 3 and whole[0] != "0":
        as_decimal = text.rstrip("0").rstrip(".") if part.endswith("0") else f"{text}0"
        raise InputError(f"{name} {text!r} is ambiguous: write {text.replace('.', '')} or {as_decimal}")


def plain_integer(text: str) -> int | None:
    """Read 1500 or 1,500. Most numbers are such, and so need no pattern, which takes time to compile."""
    digits = text.replace(",", "")
    if not (digits.isascii() and digits.isdigit() and len(digits) <= 60):
        return None
    return int(digits) if text in (digits, f"{int(digits):,}") else None


def _from_text(text: str, name: str, check_dot: bool) -> Fraction:
    bare = text.strip().strip("$€£ ")
    if (whole := plain_integer(bare)) is not None:
        return Fraction(whole)
    if len(bare) > 60 or not re.fullmatch(_WRITTEN, bare):
        raise InputError(f"{name} must be a number such as 25 or 2.50, not {text[:60]!r}")
    if check_dot:
        _refuse_dotted_thousands(bare, name)
    return Fraction(bare.replace(",", ""))


def exact_number(value: Number, name: str, *, small: bool = False) -> Fraction:
    """Read 25, "$1,000", "3/2" or 2.5. A float means the decimal that it prints as.

    The text "1.250" is 1250 in much of the world, so it is refused, unless a `small` value cannot be thousands.
    """
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        # int() keeps NumPy's wrapping integers out of the Fraction.
        number = Fraction(int(value.numerator), int(value.denominator))
    else:
        number = _from_text(str(value), name, check_dot=isinstance(value, str) and not small)
    if abs(number) > LARGEST or number.denominator > LARGEST:
        raise InputError(f"{name} is too large or too fine: a number and its denominator may each be up to 10^15")
    return number


def amount(value: Number, name: str, *, zero: bool = False) -> Fraction:
    """Read a sum of money, which is positive unless `zero` allows that too."""
    number = exact_number(value, name)
    if number < 0 or (number == 0 and not zero):
        raise InputError(f"{name} must be {'0 or more' if zero else 'more than 0'}, not {value}")
    return number


def read_whole(text: str | int, name: str = "the value") -> int:
    """Read a whole number written as 1000000, 1,000,000, 1_000_000 or 1e6."""
    bare = str(text).strip().replace("_", "")
    if (whole := plain_integer(bare)) is not None:
        # A seed may be larger than any sum.
        return whole
    number = exact_number(bare, name)
    if number.denominator != 1:
        raise InputError(f"{name} must be a whole number, not {text}")
    return int(number)


def comma_list(text: str, name: str) -> list[str]:
    """Nobody lists 1 and 500 as often as they write 1,500, but 250,500 is plainly a list."""
    for before, after in re.findall(r"(?<![\d])(\d{1,3}),(?=(\d{3})(?!\d))", text):
        if after.startswith("0") or len(before) == 1:
            raise InputError(
                f"{before},{after} for {name} is ambiguous, since commas part the values: "
                f'write {before}{after} for one, or "{before}, {int(after)}" for two'
            )
    return text.split(",")


def common_unit(values: Collection[Fraction]) -> Fraction:
    """The largest number of which all the values are whole multiples, or 0 if they are all 0."""
    return Fraction(math.gcd(*(one.numerator for one in values)), math.lcm(*(one.denominator for one in values)))


def yes_or_no(value: object, name: str) -> bool:
    """Take True, False, 1 or 0. Text is refused, since "no" would count as true."""
    if hasattr(value, "__len__") or value not in (True, False):
        raise InputError(f"{name} must be True or False, not {value!r}")
    return bool(value)


def whole_number(value: SupportsIndex, name: str, least: int, most: int) -> int:
    try:
        number = operator.index(value)
    except TypeError:
        number = None
    if number is None or isinstance(value, bool):
        raise InputError(f"{name} must be a whole number, not {value!r}")
    if not least <= number <= most:
        raise InputError(f"{name} must be from {least:,} to {most:,}, not {Decimal(number):,}")
    return number


def exact_text(number: Fraction) -> str:
    """A number that is not negative, as text that reads back as itself."""
    for places in range(16):
        if (scaled := number * 10**places).denominator == 1:
            whole, part = divmod(scaled.numerator, 10**places)
            # Three decimals would look like thousands, so a fourth is added.
            return f"{whole:,}.{part:0{places}}{'0' if places == 3 else ''}" if places else f"{whole:,}"
    return str(number)


def exact_money(dollars: Fraction) -> str:
    text = exact_text(dollars)
    return f"${text}0" if text[-2:-1] == "." else f"${text}"
