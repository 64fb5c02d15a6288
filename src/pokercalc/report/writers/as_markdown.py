"""A report as Markdown."""

import re

from tabulate import tabulate

from pokercalc.report.model import Part, Report, Summary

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
    headings, *cells = [[_escaped(cell) for cell in row] for row in (headings, *cells)]
    return tabulate(cells, headings, tablefmt="pipe", colalign=alignments, disable_numparse=True)


def write(report: Report) -> str:
    blocks = [f"# {_escaped(report.title)}", "\n".join(f"- {_escaped(line)}" for line in report.assumptions)]
    for part in report.parts:
        blocks += [part.title and f"## {_escaped(part.title)}", _body(part)]
    return "\n\n".join(filter(None, blocks)) + "\n"
