"""One model of a report, and its forms as text, Markdown, CSV, JSON and HTML. It knows no game."""

from pokercalc.report.model import Column, Fact, Grid, GridCell, Part, Plot, Report, Series, Summary, Table
from pokercalc.report.render import FORMATS, render
from pokercalc.report.result import Heading, describe, heading, introduce

__all__ = [
    "FORMATS",
    "Column",
    "Fact",
    "Grid",
    "GridCell",
    "Heading",
    "Part",
    "Plot",
    "Report",
    "Series",
    "Summary",
    "Table",
    "describe",
    "heading",
    "introduce",
    "render",
]
