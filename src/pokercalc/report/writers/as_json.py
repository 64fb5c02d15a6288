"""A report as JSON. An exact number carries its fraction, and an estimate its standard error."""

import json
from dataclasses import is_dataclass
from fractions import Fraction
from typing import Any

from pokercalc.core.styles import Style, long_count
from pokercalc.report.model import Report, Summary, Table


class _Numbers:
    """Turns a number into JSON's terms. A long table repeats a few objects, so each is turned once."""

    def __init__(self) -> None:
        self._by_id: dict[int, dict[str, Any]] = {}

    def __call__(self, value: object) -> dict[str, Any]:
        found = self._by_id.get(id(value))
        if found is None:
            found = self._by_id[id(value)] = _number(value)
        return found


def _number(value: object) -> dict[str, Any]:
    if isinstance(value, Fraction):
        numerator, denominator = value.as_integer_ratio()
        return {"exact": str(value), "value": numerator / denominator}
    if is_dataclass(value):
        return vars(value)
    raise TypeError(f"a report cannot hold a {type(value).__name__}")


def _typed(value: Any, style: Style) -> Any:
    return str(value) if style is long_count and value is not None else value


def _records(table: Table) -> list[dict[str, Any]] | dict[str, Any]:
    keys = [column.key for column in table.columns]
    records = [dict(zip(keys, row, strict=True)) for row in table.rows]
    for column in table.columns:
        if column.style is long_count:
            for record in records:
                record[column.key] = _typed(record[column.key], column.style)
    return {record.pop(keys[0]): record for record in records} if table.keyed else records


def _put(node: dict[str, Any], path: list[str], value: Any) -> None:
    """Set a nested key, keeping what is already under it."""
    *parents, key = path
    for parent in parents:
        node = node.setdefault(parent, {})
    if isinstance(value, dict) and isinstance(node.get(key), dict):
        for inner_key, inner in value.items():
            _put(node[key], [inner_key], inner)
    else:
        node[key] = value


def write(report: Report) -> str:
    document: dict[str, Any] = {"title": report.title, "assumptions": list(report.assumptions)}
    for part in report.parts:
        if isinstance(part, Summary):
            for fact in part.facts:
                _put(document, fact.key.split("."), _typed(fact.value, fact.style))
        else:
            _put(document, part.key.split("."), _records(part))
    document.update(report.data)
    encode = json.JSONEncoder(default=_Numbers(), check_circular=False).encode
    # One key a line: as readable as full indentation, which would turn off json's C encoder.
    lines = (f"  {encode(key)}: {encode(value)}" for key, value in document.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
