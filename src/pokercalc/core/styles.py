"""How numbers and lists are printed for people."""

from collections.abc import Callable, Sequence
from fractions import Fraction
from typing import Any, Literal, TypeAlias

from pokercalc.core.distribution import Estimate

Style: TypeAlias = Callable[[Any], str]
Real: TypeAlias = Fraction | int | float


def show(value: Any, style: Style) -> str:
    if value is None:
        return ""
    if isinstance(value, str):
        return value
    if isinstance(value, Estimate):
        # An error too small to show in this style would read as an error of zero.
        hidden = value.error and style(value.error) == style(0)
        return style(value.value) if hidden else f"{style(value.value)} ± {style(value.error).lstrip('+')}"
    return style(value)


def _rounded(value: Real, places: int, plus: str = "") -> str:
    """Round half away from zero, in integers, so that every printed digit is right."""
    numerator, denominator = value.as_integer_ratio()
    scaled = (2 * abs(numerator) * 10**places + denominator) // (2 * denominator)
    whole, part = divmod(scaled, 10**places)
    sign = "-" if numerator < 0 else plus if numerator else ""
    return f"{sign}{whole:,}.{part:0{places}}" if places else f"{sign}{whole:,}"


class Places:
    """A style with a fixed number of decimal places, which a spreadsheet can copy."""

    def __init__(self, places: int, plus: str = "", unit: Literal["", "%", "$"] = "") -> None:
        self.places, self.plus, self.unit = places, plus, unit

    def __call__(self, value: Real) -> str:
        if self.unit == "%":
            return _rounded(100 * value, self.places, self.plus) + "%"
        digits = _rounded(value, self.places, self.plus)
        return f"${digits}".replace("$-", "-$") if self.unit else digits


def decimal(places: int) -> Style:
    return Places(places)


def signed(places: int) -> Style:
    return Places(places, "+")


def percent(places: int = 4) -> Style:
    return Places(places, unit="%")


def dollars(places: int) -> Style:
    return Places(places, unit="$")


def count(value: int) -> str:
    return f"{value:,}"


def long_count(value: int) -> str:
    """A count that can pass 2^53, where most readers of JSON round. JSON has it as text, however small it is."""
    return count(value)


def short(value: Real) -> str:
    """Up to six places, without trailing zeros."""
    return _rounded(value, 6).rstrip("0").rstrip(".")


def money(value: Real, plus: str = "") -> str:
    """Dollars, with cents only where there are any."""
    digits = (_rounded(value, 6).rstrip("0") if -1 < 100 * value < 1 else _rounded(value, 2)).lstrip("-")
    return f"{'-' if value < 0 else plus if value else ''}${digits.removesuffix('.00').rstrip('.')}"


def signed_money(value: Real) -> str:
    return money(value, "+")


cents = dollars(2)


def signed_cents(value: Real) -> str:
    """Dollars and cents, for a column."""
    digits = _rounded(value, 2).lstrip("-")
    return f"{'' if digits == '0.00' else '-' if value < 0 else '+'}${digits}"


def listed(words: Sequence[str], last: str = "and") -> str:
    return f"{', '.join(words[:-1])} {last} {words[-1]}" if len(words) > 1 else "".join(words)
