"""A report as JSON. An exact number carries its fraction, and an estimate its standard error."""

import json
from fractions import Fraction
from typing import Any

from pokercalc.core.distribution import Estimate
from pokercalc.report.model import Report, Summary


def _number(value: object) -> dict[str, Any]:
    if isinstance(value, Fraction):
        return {"exact": str(value), "value": float(value)}
    if isinstance(value, Estimate):
        return {"value": value.value, "error": value.error}
    raise TypeError(f"a report cannot hold a {type(value).__name__}")


def write(report: Report) -> str:
    document: dict[str, Any] = {"title": report.title, "assumptions": list(report.assumptions)}
    for part in report.parts:
        if isinstance(part, Summary):
            for fact in part.facts:
                *parents, key = fact.key.split(".")
                node = document
                for parent in parents:
                    node = node.setdefault(parent, {})
                node[key] = fact.value
        else:
            keys = [column.key for column in part.columns]
            document[part.key] = [dict(zip(keys, row, strict=True)) for row in part.rows]
    document.update(report.data)
    # One key a line: as readable as full indentation, which would turn off json's C encoder.
    lines = (f"  {json.dumps(key)}: {json.dumps(value, default=_number)}" for key, value in document.items())
    return "{\n" + ",\n".join(lines) + "\n}\n"
