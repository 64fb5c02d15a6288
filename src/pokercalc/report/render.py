"""From a report to any format."""

import os

from pokercalc.errors import InputError
from pokercalc.report.model import Report

BINARY_FORMATS = ("xlsx", "pdf")
FORMATS = ("text", "markdown", "csv", "json", "html", *BINARY_FORMATS)

_FORMAT_OF_ENDING = {".txt": "text", ".md": "markdown", ".htm": "html"} | {f".{name}": name for name in FORMATS[2:]}
_OTHER_PROGRAMS = (".xls", ".xlsm", ".ods", ".doc", ".docx", ".png", ".svg", ".parquet")


def is_game_file(path: str | os.PathLike[str]) -> bool:
    return os.path.splitext(path)[1].lower() == ".toml"


def format_of(path: str | os.PathLike[str], named: str | None = None) -> str:
    """The format that is named, or that a file's ending asks for: text, unless another program would expect its own."""
    if is_game_file(path):
        raise InputError(
            f"cannot write a report to {path}: .toml is for a stud game's file, which design and stud games NAME "
            "write; give another ending, such as .txt"
        )
    if named:
        return named
    ending = os.path.splitext(path)[1].lower()
    if ending in _OTHER_PROGRAMS:
        raise InputError(f"cannot write {path}: the endings that give a format are {', '.join(_FORMAT_OF_ENDING)}")
    return _FORMAT_OF_ENDING.get(ending, "text")


def render(report: Report, format: str = "text") -> str:
    # Each format's libraries load only when it is asked for.
    if format == "text":
        from pokercalc.report.writers.as_text import write
    elif format == "markdown":
        from pokercalc.report.writers.as_markdown import write
    elif format == "csv":
        from pokercalc.report.writers.as_csv import write
    elif format == "json":
        from pokercalc.report.writers.as_json import write
    elif format == "html":
        from pokercalc.report.writers.as_html import write
    elif format in BINARY_FORMATS:
        raise InputError(f'{format} is not text: write it to a file, as in save("report.{format}")')
    else:
        raise InputError(f"unknown format {format!r}: choose from {', '.join(FORMATS)}")
    return write(report)


def render_bytes(report: Report, format: str, command: str | None = None) -> bytes:
    """Any format as a file holds it. A workbook and a PDF state the `command` that makes them again."""
    if format == "xlsx":
        from pokercalc.report.writers.as_xlsx import write
    elif format == "pdf":
        from pokercalc.report.writers.as_pdf import write
    else:
        return render(report, format).encode(errors="replace")
    return write(report, command)
