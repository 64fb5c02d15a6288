"""One model of a report, and its forms as text, Markdown, CSV, JSON and HTML. It knows no game."""

from pokercalc.report.model import Column, Fact, Grid, GridCell, Part, Plot, Report, Series, Summary, Table
from pokercalc.report.render import FORMATS, Reportable, describe, render

__all__ = [
    "FORMATS",
    "Column",
    "Fact",
    "Grid",
    "GridCell",
    "Part",
    "Plot",
    "Report",
    "Reportable",
    "Series",
    "Summary",
    "Table",
    "describe",
    "render",
]
