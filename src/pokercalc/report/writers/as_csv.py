"""A report as CSV: a lone table as it is, or else each part under its title, padded to one width."""

import csv
import io
from fractions import Fraction
from typing import Any

from pokercalc.core.distribution import Estimate
from pokercalc.report.model import Part, Report, Summary, Table

_FORMULA_STARTS = ("=", "+", "-", "@", "\t", "\r")


def _cell(value: Any) -> Any:
    if isinstance(value, str):
        # A spreadsheet would run such text as a formula.
        return "'" + value if value.lstrip(" ").startswith(_FORMULA_STARTS) else value
    if type(value) is Fraction:
        numerator, denominator = value.as_integer_ratio()
        return numerator if denominator == 1 else numerator / denominator
    if isinstance(value, (list, tuple)):
        return _cell(" ".join(map(str, value)))
    return value


def _fields(key: str, value: Any) -> list[tuple[str, Any]]:
    if isinstance(value, Estimate):
        return [(key, value.value), (f"{key}_error", value.error)]
    return [(key, value)]


def _rows(part: Part) -> list[list[Any]]:
    if isinstance(part, Summary):
        return [[key, _cell(value)] for fact in part.facts for key, value in _fields(fact.key, fact.value)]
    keys = [column.key for column in part.columns]
    if not part.rows or not any(isinstance(value, Estimate) for value in part.rows[0]):
        return [keys, *([_cell(value) for value in row] for row in part.rows)]
    records = [dict(pair for cell in zip(keys, row, strict=True) for pair in _fields(*cell)) for row in part.rows]
    return [list(records[0]), *([_cell(record.get(key)) for key in records[0]] for record in records)]


def write(report: Report) -> str:
    if len(report.parts) == 1 and isinstance(report.parts[0], Table):
        rows = _rows(report.parts[0])
    else:
        rows = [[_cell(line)] for line in (report.title, *report.assumptions)]
        for part in report.parts:
            rows += [[], *([[_cell(part.title)]] if part.title else []), *_rows(part)]
        width = max(map(len, rows))
        rows = [row + [None] * (width - len(row)) for row in rows]
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(rows)
    return text.getvalue()
