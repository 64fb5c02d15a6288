"""A report as one self-contained page, or as a fragment for a notebook."""

from functools import cache

from jinja2 import Environment, PackageLoader, StrictUndefined

from pokercalc.report.model import Grid, Report, Summary


@cache
def _templates() -> Environment:
    loader = PackageLoader("pokercalc.report", "templates")
    templates = Environment(
        loader=loader, autoescape=True, undefined=StrictUndefined, trim_blocks=True, lstrip_blocks=True
    )
    templates.tests["summary"] = lambda part: isinstance(part, Summary)
    templates.tests["grid"] = lambda figure: isinstance(figure, Grid)
    return templates


def write(report: Report) -> str:
    from pokercalc.core.version import __version__
    from pokercalc.report.writers.plots import draw

    return _templates().get_template("page.jinja").render(report=report, draw=draw, version=__version__)


def write_fragment(report: Report) -> str:
    return _templates().get_template("fragment.jinja").render(report=report)
