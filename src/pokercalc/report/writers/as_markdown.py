"""A report as Markdown."""

import re

from pokercalc.report.model import Part, Report, Summary
from pokercalc.report.writers.columns import padded

# The dollar sign is here because two of them on a line start mathematics on GitHub and in notebooks.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$]")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _body(part: Part) -> str:
    if isinstance(part, Summary):
        headings, cells, alignments = ["Figure", "Value"], part.shown(), ["left", "left"]
    else:
        (headings, cells), alignments = part.shown(), part.alignments()
    if not cells:
        return "None."
    widths, rows = padded([[_escaped(cell) for cell in row] for row in (headings, *cells)], alignments)
    dashes = ["-" * (width + 1) for width in widths]
    rules = [f":{line}" if side == "left" else f"{line}:" for line, side in zip(dashes, alignments, strict=True)]
    first, *rest = (f"| {' | '.join(row)} |" for row in rows)
    return "\n".join([first, f"|{'|'.join(rules)}|", *rest])


def write(report: Report) -> str:
    blocks = [f"# {_escaped(report.title)}", "\n".join(f"- {_escaped(line)}" for line in report.assumptions)]
    for part in report.shown_parts():
        blocks += [part.title and f"## {_escaped(part.title)}", _body(part), _escaped(part.note)]
    return "\n\n".join(filter(None, blocks)) + "\n"
