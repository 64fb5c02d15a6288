"""The visible sheets of an .xlsx workbook as lines of cells, each as the spreadsheet shows it."""

import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from fractions import Fraction
from typing import Any
from xml.etree import ElementTree

from pokercalc.core.exact import exact_text
from pokercalc.errors import PayTableError
from pokercalc.paytable.reading.context import Line
from pokercalc.paytable.reading.grammar.harmless import could_be_a_name, is_harmless

LARGEST_UNPACKED = 8 * 2**20
MOST_CELLS = 100_000


def _number_shown(value: float, layout: str) -> str:
    """A number with the words and signs that its format adds, since 7 may show as "7 for 1" or "$7"."""
    layout = layout.split(";")[0]
    is_percentage = "%" in layout
    number = Fraction(f"{value * 100 if is_percentage else value:.15g}")
    figures = ("-" if number < 0 else "") + exact_text(abs(number))
    if is_percentage:
        figures += "%"
    elif re.search(r"[$€£¥](?!-)", layout):
        figures = f"${figures}"
    added = "".join(quoted or escaped for quoted, escaped in re.findall(r'"([^"]*)"|\\(.)', layout))
    return f"{figures} {added.strip('$€£¥ ')}".strip()


def _shown(cell: Any) -> str:
    if cell.value is None:
        return ""
    is_number = isinstance(cell.value, int | float) and not isinstance(cell.value, bool)
    text = _number_shown(cell.value, cell.number_format or "") if is_number else str(cell.value)
    return f"~{text} (struck out)" if cell.font and cell.font.strike else text


def _sheets(data: bytes, name: str) -> Iterator[tuple[str, list[list[str]]]]:
    import openpyxl

    count = 0
    for sheet in openpyxl.load_workbook(io.BytesIO(data), read_only=True, data_only=True).worksheets:
        if sheet.sheet_state == "visible":
            # The size that a sheet declares may be wrong, or vast.
            sheet.reset_dimensions()  # type: ignore[attr-defined, unused-ignore]
            rows = []
            for row in sheet.iter_rows():
                count += len(row) or 1
                if count > MOST_CELLS:
                    raise PayTableError(f"{name} has more than {MOST_CELLS:,} cells, the limit for a workbook")
                rows.append([_shown(cell) for cell in row])
            yield sheet.title, rows


def _comments(archive: zipfile.ZipFile) -> Iterator[str]:
    for part in archive.namelist():
        if re.fullmatch(r"xl/comments.*\.xml", part):
            for comment in ElementTree.fromstring(archive.read(part)).iterfind(".//{*}comment"):
                yield "".join(comment.itertext())


def _is_only_a_name(title: str) -> bool:
    """A new sheet is numbered in the user's language, as in Tabelle1."""
    return is_harmless(title) or could_be_a_name(re.sub(r"(?<=[a-z])\d$", "", title))


def _lines(data: bytes, name: str) -> list[Line]:
    archive = zipfile.ZipFile(io.BytesIO(data))
    if sum(part.file_size for part in archive.infolist()) > LARGEST_UNPACKED:
        raise PayTableError(f"{name} unpacks to more than {LARGEST_UNPACKED // 2**20} MiB, the limit for a workbook")
    lines, last = [], 0
    for panel, (title, rows) in enumerate(_sheets(data, name)):
        # The first sheet's rows keep their own numbers, so a sheet's name is counted after its rows.
        if any(map(any, rows)):
            lines += [] if _is_only_a_name(title) else [Line(last + len(rows) + 1, [title], panel=panel)]
            lines += [Line(last + number, cells, panel=panel) for number, cells in enumerate(rows, 1)]
            last += len(rows) + 1
    # A comment is tied to a cell, so whatever it says about the game is refused, even if it could be read alone.
    return lines + [Line(last + at, ["Comment:", text]) for at, text in enumerate(_comments(archive), 1)]


def workbook_lines(data: bytes, name: str) -> list[Line]:
    try:
        with warnings.catch_warnings(action="ignore"):
            return _lines(data, name)
    except PayTableError:
        raise
    except Exception:
        # A damaged workbook fails anywhere in the zip, XML and openpyxl layers, each with errors of its own.
        raise PayTableError(f"{name} is not an .xlsx workbook that can be read: save the table as CSV") from None
