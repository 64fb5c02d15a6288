"""A report as JSON. An exact number carries its fraction, and an estimate its standard error."""

import json
from collections.abc import Sequence
from dataclasses import is_dataclass
from fractions import Fraction
from functools import partial
from typing import Any, TypeAlias

from pokercalc.core.styles import Style, long_count
from pokercalc.report.model import Report, Summary, Table, each_once

Node: TypeAlias = "str | dict[str, Node]"
"""A value that is already JSON, or an object that may yet gain keys."""


def _fields(value: object) -> dict[str, Any]:
    if isinstance(value, Fraction):
        return {"exact": str(value), "value": value.numerator / value.denominator}
    if is_dataclass(value):
        return vars(value)
    raise TypeError(f"a report cannot hold a {type(value).__name__}")


_encode = json.JSONEncoder(default=_fields).encode


def _value(value: Any, style: Style = str) -> str:
    if type(value) is Fraction:
        # As `_fields` has it, several times as fast.
        return f'{{"exact": "{value}", "value": {value.numerator / value.denominator}}}'
    return _encode(str(value) if style is long_count and value is not None else value)


def _records(table: Table) -> Node:
    keys, values = [column.key for column in table.columns], table.by_column()
    styles = [column.style for column in table.columns]
    columns = [each_once(partial(_value, style=style), cells) for style, cells in zip(styles, values, strict=True)]
    if table.keyed:
        rows = zip(values[0], *columns[1:], strict=True)
        return {name: dict(zip(keys[1:], cells, strict=True)) for name, *cells in rows}
    record = "{" + ", ".join(f"{_encode(key).replace('%', '%%')}: %s" for key in keys) + "}"
    return f"[{', '.join(record % row for row in zip(*columns, strict=True))}]"


def _put(node: dict[str, Node], path: Sequence[str], value: Node) -> None:
    """Set a nested key, keeping what is already under it."""
    for key in reversed(path[1:]):
        value = {key: value}
    inner = node.get(path[0])
    if isinstance(inner, dict) and isinstance(value, dict):
        for key, child in value.items():
            _put(inner, [key], child)
    else:
        node[path[0]] = value


def _members(node: dict[str, Node]) -> list[str]:
    return [
        f"{_encode(key)}: " + (value if isinstance(value, str) else f"{{{', '.join(_members(value))}}}")
        for key, value in node.items()
    ]


def write(report: Report) -> str:
    document: dict[str, Node] = {"title": _value(report.title), "assumptions": _value(list(report.assumptions))}
    for part in report.parts:
        if isinstance(part, Summary):
            for fact in part.facts:
                _put(document, fact.key.split("."), _value(fact.value, fact.style))
        else:
            _put(document, part.key.split("."), _records(part))
    document |= {key: _value(value) for key, value in report.data.items()}
    # One key a line: as readable as full indentation, and a long table stays small.
    return "{\n  " + ",\n  ".join(_members(document)) + "\n}\n"
