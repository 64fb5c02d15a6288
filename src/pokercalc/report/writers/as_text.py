"""A report for the terminal."""

import textwrap

from tabulate import SEPARATING_LINE, tabulate

from pokercalc.report.model import Part, Report, Summary

_WIDTH = 100


def _body(part: Part) -> str:
    if isinstance(part, Summary):
        return tabulate(part.shown(), tablefmt="plain", disable_numparse=True)
    headings, cells = part.shown()
    if not cells:
        return "None."
    rows = [*cells[:-1], SEPARATING_LINE, cells[-1]] if part.total else cells
    return tabulate(rows, headings, tablefmt="simple", colalign=part.alignments(), disable_numparse=True)


def write(report: Report) -> str:
    heading = [report.title, "=" * min(len(report.title), _WIDTH)]
    heading += [textwrap.fill(sentence, _WIDTH, break_on_hyphens=False) for sentence in report.assumptions]
    blocks = ["\n".join(heading), *(f"{part.title}\n{_body(part)}".lstrip("\n") for part in report.parts)]
    return "\n\n".join(blocks) + "\n"
