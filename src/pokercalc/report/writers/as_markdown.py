"""A report as Markdown."""

import re
from collections.abc import Sequence

from pokercalc.report.model import Part, Report, Summary, each_once
from pokercalc.report.writers.columns import padded

# The dollar sign is here because two of them on a line start mathematics on GitHub and in notebooks.
_MARKUP = re.compile(r"[\\`*_\[\]<>|&#~$]")


def _escaped(text: str) -> str:
    return _MARKUP.sub(r"\\\g<0>", " ".join(text.split()))


def _ruled(cells: Sequence[str], side: str) -> list[str]:
    """A column with its rule, each cell with a space on both sides."""
    width, cells = padded(each_once(_escaped, cells), side)
    heading, *rest = each_once(" {} ".format, cells)
    dashes = "-" * (width + 1)
    return [heading, f":{dashes}" if side == "left" else f"{dashes}:", *rest]


def _body(part: Part) -> str:
    columns: Sequence[Sequence[str]]
    if isinstance(part, Summary):
        columns, sides = list(zip(["Figure", "Value"], *part.shown(), strict=True)), ["left", "left"]
    else:
        columns, sides = part.shown_columns(), part.alignments()
    if len(columns[0]) == 1:
        return "None."
    return "\n".join(f"|{'|'.join(row)}|" for row in zip(*map(_ruled, columns, sides), strict=True))


def write(report: Report) -> str:
    blocks = [f"# {_escaped(report.title)}", "\n".join(f"- {_escaped(line)}" for line in report.assumptions)]
    for part in report.shown_parts():
        blocks += [part.title and f"## {_escaped(part.title)}", _body(part), _escaped(part.note)]
    return "\n\n".join(filter(None, blocks)) + "\n"
