"""A report as CSV: a lone table as it is, or else each part under its title, padded to one width."""

import re
from collections.abc import Iterable, Sequence
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Any

from pokercalc.core.distribution import Estimate
from pokercalc.core.styles import Style
from pokercalc.report.model import Part, Report, Summary, each_once

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")
_NEEDS_QUOTES = re.compile('[,"\r\n]')


def _cell(value: Any, style: Style = str) -> str:
    """Quoted here, once for each value: the csv module would look through every cell of a long table again."""
    if type(value) is Fraction:
        numerator, denominator = value.as_integer_ratio()
        return str(numerator if denominator == 1 else numerator / denominator)
    if isinstance(value, str):
        # A spreadsheet would run such text as a formula.
        text = "'" + value if value.lstrip(" ").startswith(_FORMULA_STARTS) else value
        return '"' + text.replace('"', '""') + '"' if _NEEDS_QUOTES.search(text) else text
    if isinstance(value, (list, tuple)):
        return _cell(" ".join(map(str, value)))
    if is_dataclass(value):
        return _cell(style(value))
    return "" if value is None else str(value)


def _fields(key: str, style: Style, values: Sequence[Any]) -> list[list[str]]:
    """A key above its values. Estimates take a second such field, for their errors."""
    if Estimate not in set(map(type, values)):
        return [[_cell(key), *each_once(lambda value: _cell(value, style), values)]]
    pairs = [(one.value, one.error) if isinstance(one, Estimate) else (one, None) for one in values]
    middles, errors = zip(*pairs, strict=True)
    return _fields(key, style, middles) + _fields(f"{key}_error", style, errors)


def _rows(part: Part) -> Iterable[Sequence[str]]:
    if isinstance(part, Summary):
        return [field for fact in part.facts for field in _fields(fact.key, fact.style, [fact.value])]
    columns = zip(part.columns, part.by_column(), strict=True)
    fields = [field for column, values in columns for field in _fields(column.key, column.style, values)]
    return zip(*fields, strict=True)


def _lines(rows: Iterable[Sequence[str]]) -> str:
    return "\n".join(map(",".join, rows)) + "\n"


def write(report: Report) -> str:
    if report.plain_csv and len(report.parts) == 1 and not isinstance(report.parts[0], Summary):
        return _lines(_rows(report.parts[0]))
    rows: list[Sequence[str]] = [[_cell(line)] for line in (report.title, *report.assumptions)]
    for part in report.parts:
        rows += [[], *([[_cell(part.title)]] if part.title else []), *_rows(part)]
    width = max(map(len, rows))
    return _lines([*row, *[""] * (width - len(row))] for row in rows)
