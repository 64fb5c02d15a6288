"""A report for the terminal."""

import textwrap

from pokercalc.report.model import Part, Report, Summary
from pokercalc.report.writers.columns import padded

_WIDTH = 100


def _wrapped(sentences: str) -> str:
    if len(sentences) <= _WIDTH and sentences.isprintable():
        return sentences
    return textwrap.fill(sentences, _WIDTH, break_on_hyphens=False)


def _ruled(cells: list[str], side: str, has_total: bool) -> list[str]:
    width, cells = padded(cells, side)
    cells.insert(1, "-" * width)
    if has_total:
        cells.insert(-1, "-" * width)
    return cells


def _body(part: Part) -> str:
    if isinstance(part, Summary):
        columns = [padded(cells, "left", headed=False)[1] for cells in zip(*part.shown(), strict=True)]
    elif part.rows or part.total:
        shown = zip(part.shown_columns(), part.alignments(), strict=True)
        columns = [_ruled(cells, side, bool(part.total)) for cells, side in shown]
    else:
        return "None."
    return "\n".join("  ".join(row).rstrip() for row in zip(*columns, strict=True))


def write(report: Report) -> str:
    heading = [report.title, "=" * min(len(report.title), _WIDTH), *map(_wrapped, report.assumptions)]
    blocks = [heading, *([part.title, _body(part), _wrapped(part.note)] for part in report.shown_parts())]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in blocks) + "\n"
