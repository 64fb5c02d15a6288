"""From text, CSV, Markdown, a workbook or a web page to lines of cells."""

import re

from pokercalc.core.texts import decode
from pokercalc.errors import PayTableError
from pokercalc.paytable.reading.context import Shown
from pokercalc.paytable.reading.files.text import text_lines

LARGEST_TEXT = 64 * 1024
MOST_LINES = 2000

_PAGE_STARTS = ("<!doctype", "<html", "<head", "<body", "<table", "<div", "<meta", "<?xml", "<!--", "<p>", "<ul", "<h")


def _all_lines(data: str | bytes, name: str) -> Shown:
    if isinstance(data, bytes) and data.startswith(b"PK\3\4"):
        from pokercalc.paytable.reading.files.workbook import workbook_lines

        return workbook_lines(data, name)
    if isinstance(data, bytes) and data.startswith((b"%PDF", b"\xd0\xcf\x11\xe0")):
        raise PayTableError(f"{name} is a PDF or an old Office file: copy its table into a text file, or save as .xlsx")
    text = (data if isinstance(data, str) else decode(data, name)).lstrip("\ufeff")
    if text.lstrip()[:10].lower().startswith(_PAGE_STARTS) or "</table>" in text.lower():
        from pokercalc.paytable.reading.files.page import page_lines

        return page_lines(text, name)
    if len(text) > LARGEST_TEXT:
        raise PayTableError(f"{name} is larger than {LARGEST_TEXT // 1024} KiB, the limit for a pay table as text")
    # Markdown does not show its comments.
    shown = re.sub(r"(?s)<!--.*?-->", lambda comment: "\n" * len(re.findall(r"\r\n?|\n", comment[0])), text)
    return Shown(text_lines(shown, name), ["text within <!-- -->"] * (shown != text))


def lines_of(data: str | bytes, name: str) -> Shown:
    """The lines that hold a letter or a figure."""
    shown = _all_lines(data, name)
    lines = [line for line in shown.lines if any(map(str.isalnum, "".join(line.cells)))]
    if max(len(lines), len({line.text for line in shown.fringe})) > MOST_LINES:
        raise PayTableError(f"{name} has more than {MOST_LINES:,} lines, the limit for a pay table")
    return shown._replace(lines=lines, fringe=list({line.text: line for line in shown.fringe}.values()))
