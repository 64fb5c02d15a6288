"""From a result to its report, and from a report to any format."""

from functools import singledispatch
from importlib import import_module

from pokercalc.errors import InputError
from pokercalc.report.model import Report

FORMATS = ("text", "markdown", "csv", "json", "html")


@singledispatch
def describe(result: object) -> Report:
    """Return the report of a result. Each game registers its own result types."""
    raise TypeError(f"there is no report for a {type(result).__name__}")


def render(report: Report, format: str = "text") -> str:
    if format not in FORMATS:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    # Each format's libraries load only when it is asked for.
    text: str = import_module(f"pokercalc.report.as_{format}").write(report)
    return text


class Reportable:
    """A result that prints as its report, and shows as tables in a notebook."""

    def report(self) -> Report:
        return describe(self)

    def render(self, format: str = "text") -> str:
        """Return the report as text, markdown, csv, json or html."""
        return render(self.report(), format)

    def __str__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        from pokercalc.report.as_html import write_fragment

        return write_fragment(self.report())
