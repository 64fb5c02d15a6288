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

_WRITTEN = re.compile(r"[-+]?(\d+/0*[1-9]\d*|([1-9]\d{0,2}(,\d{3})+|\d+)(\.\d*)?(e[-+]?\d\d?)?|\.\d+)", re.IGNORECASE)


def exact_number(value: Number, name: str) -> Fraction:
    """Read 25, "$1,000", "3/2" or 2.5. A float means the decimal that it prints as."""
    if isinstance(value, numbers.Rational) and not isinstance(value, bool):
        # int() keeps NumPy's wrapping integers out of the Fraction.
        number = Fraction(int(value.numerator), int(value.denominator))
    else:
        text = str(value).strip().strip("$€£ ")
        if len(text) > 60 or not _WRITTEN.fullmatch(text):
            raise InputError(f"{name} must be a number such as 25 or 2.50, not {str(value)[:60]!r}")
        number = Fraction(text.replace(",", ""))
    if abs(number) > LARGEST or number.denominator > LARGEST:
        raise InputError(f"{name} is too large or too fine: a number and its denominator may each be up to 10^15")
    return number


def amount(value: Number, name: str, *, zero: bool = False) -> Fraction:
    """Read a sum of money, which is positive unless `zero` allows that too."""
    if isinstance(value, str) and re.fullmatch(r"\W*[1-9]\d{0,2}\.\d00\W*", value):
        raise InputError(f"{name} {value} is ambiguous: write it with no mark for the thousands, or with two decimals")
    number = exact_number(value, name)
    if number < 0 or (number == 0 and not zero):
        raise InputError(f"{name} must be {'0 or more' if zero else 'more than 0'}, not {value}")
    return number


def common_unit(values: Collection[Fraction]) -> Fraction:
    """The largest number of which all the values are whole multiples, or 0 if they are all 0."""
    return Fraction(math.gcd(*(one.numerator for one in values)), math.lcm(*(one.denominator for one in values)))


def yes_or_no(value: object, name: str) -> bool:
    if value not in (True, False):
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
