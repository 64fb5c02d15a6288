"""A report for the terminal."""

import textwrap

from pokercalc.report.model import Part, Report, Summary
from pokercalc.report.writers.columns import padded

_WIDTH = 100


def _wrapped(sentences: str) -> str:
    if len(sentences) <= _WIDTH and sentences.isprintable():
        return sentences
    return textwrap.fill(sentences, _WIDTH, break_on_hyphens=False)


def _body(part: Part) -> str:
    if isinstance(part, Summary):
        facts = part.shown()
        rows = padded(facts, ["left", "left"], headed=False)[1] if facts else []
    else:
        headings, cells = part.shown()
        if not cells:
            return "None."
        widths, rows = padded([headings, *cells], part.alignments())
        rule = tuple("-" * width for width in widths)
        rows.insert(1, rule)
        if part.total:
            rows.insert(-1, rule)
    return "\n".join("  ".join(row).rstrip() for row in rows)


def write(report: Report) -> str:
    heading = [report.title, "=" * min(len(report.title), _WIDTH), *map(_wrapped, report.assumptions)]
    blocks = [heading, *([part.title, _body(part), _wrapped(part.note)] for part in report.shown_parts())]
    return "\n\n".join("\n".join(filter(None, lines)) for lines in blocks) + "\n"
