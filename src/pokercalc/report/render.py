"""From a report to any format."""

from importlib import import_module

from pokercalc.errors import InputError
from pokercalc.report.model import Report

FORMATS = ("text", "markdown", "csv", "json", "html")


def render(report: Report, format: str = "text") -> str:
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    # Each format's libraries load only when it is asked for.
    text: str = import_module(f"pokercalc.report.writers.as_{format}").write(report)
    return text
