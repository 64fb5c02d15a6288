"""One model of a report, and its forms as text, Markdown, CSV, JSON, HTML, a workbook and a PDF. It knows no game."""

from pokercalc.report.model import Column, Fact, Grid, GridCell, LazyRows, Part, Plot, Report, Series, Summary, Table
from pokercalc.report.render import BINARY_FORMATS, FORMATS, format_of, is_game_file, render, render_bytes
from pokercalc.report.result import Heading
