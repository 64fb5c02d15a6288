"""A result that prints as its report."""

import os
from collections.abc import Sequence
from typing import NamedTuple

from pokercalc.errors import InputError
from pokercalc.report.model import Grid, Plot, Report as Report
from pokercalc.report.render import format_of, render, render_bytes

Figure = Grid | Plot


class Heading(NamedTuple):
    game: str
    assumptions: Sequence[str]
    variants: Sequence[str] = ()
    """The game's own options in a few words each, to tell versions apart."""


class Reportable:
    """A result that prints as its report, and shows as tables in a notebook."""

    def report(self) -> Report:
        """Each result imports the function that words it here, so that one that is never shown costs no import."""
        raise TypeError(f"there is no report for a {type(self).__name__}")

    def render(self, format: str = "text") -> str:
        """Return the report as text, markdown, csv, json or html."""
        return render(self.report(), format)

    def save(self, path: str | os.PathLike[str], format: str | None = None) -> None:
        """Write the report, replacing any old file in one step. The ending gives the format: .xlsx, .pdf, .html..."""
        from pokercalc.core.files import replace_file

        if not isinstance(path, str | os.PathLike):
            raise InputError(f"the path must be text or a Path, not {path!r}")
        form = format_of(path, format)
        replace_file(path, render_bytes(self.report(), form))

    def __str__(self) -> str:
        return self.render()

    def _repr_html_(self) -> str:
        from pokercalc.report.writers.as_html import write_fragment

        return write_fragment(self.report())
