"""Where results go: the --format and -o options."""

import functools
import os
import sys
from collections.abc import Callable
from typing import Any

import click

from pokercalc.errors import InputError
from pokercalc.report import FORMATS, Report, render
from pokercalc.report.result import Reportable

_FORMAT_OF_SUFFIX = {".md": "markdown", ".csv": "csv", ".json": "json", ".html": "html", ".htm": "html"}
_BINARY_ENDINGS = (".pdf", ".xls", ".xlsx", ".ods", ".doc", ".docx", ".png", ".svg", ".parquet")


def format_for(path: str | None) -> str:
    return _FORMAT_OF_SUFFIX.get(os.path.splitext(path or "")[1].lower(), "text")


def write_file(path: str, text: str) -> None:
    """Replace a file in one step, so that a failed or interrupted write leaves the old one."""
    import shutil

    # A device or a pipe has no old contents to keep, and must not be replaced.
    in_place = os.path.exists(path) and not os.path.isfile(path)
    target = os.path.realpath(path)
    draft = path if in_place else os.path.join(os.path.dirname(target), f".pokercalc-{os.urandom(6).hex()}")
    try:
        with open(draft, "w" if in_place else "x", encoding="utf-8", newline="") as file:
            file.write(text)
        if not in_place:
            if os.path.exists(target):
                shutil.copymode(target, draft)
            os.replace(draft, target)
    except OSError as error:
        raise InputError(f"cannot write {path}: {error.strerror}") from None
    finally:
        if not in_place and os.path.exists(draft):
            os.remove(draft)


def emit(text: str, path: str | None) -> None:
    if path not in (None, "-", "/dev/stdout"):
        write_file(str(path), text)
        return
    try:
        sys.stdout.write(text)
        sys.stdout.flush()
    except OSError as error:
        # Python flushes once more as it exits, and would complain again.
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        if not isinstance(error, BrokenPipeError):
            raise InputError(f"cannot write the output: {error.strerror}") from None


def _check_folder(_context: click.Context, _parameter: click.Parameter, path: str | None) -> str | None:
    """Refuse before a long run, not after it."""
    if path is not None and not (path and os.path.isdir(os.path.dirname(path) or ".")):
        raise InputError(f"cannot write {path!r}: its folder does not exist")
    return path


def _keep_inputs(output: str | None) -> None:
    """A slip of the shell's completion must not replace a pay table with its report."""
    if output and os.path.isfile(output):
        for value in (click.get_current_context().params | {"output": None}).values():
            for text in value if isinstance(value, tuple) else [value]:
                if isinstance(text, str) and os.path.isfile(text) and os.path.samefile(text, output):
                    raise InputError(f"-o would overwrite {text}, which this command reads")


output_option = click.option(
    "-o",
    "--output",
    type=click.Path(dir_okay=False, writable=True, readable=False, allow_dash=True),
    callback=_check_folder,
    help="Write to this file.",
)


def prints_result(compute: Callable[..., Report | Reportable]) -> Callable[..., None]:
    """Give a command --format and -o, and print the report or result that it returns."""

    @click.option("--format", "form", type=click.Choice(FORMATS), help="Default: text, or by the ending of -o.")
    @output_option
    @functools.wraps(compute)
    def command(*, form: str | None, output: str | None, **arguments: Any) -> None:
        _keep_inputs(output)
        if not form and (output or "").lower().endswith(_BINARY_ENDINGS):
            raise InputError(
                f"cannot write {output}: the endings that give a format are .txt, {', '.join(_FORMAT_OF_SUFFIX)}"
            )
        result = compute(**arguments)
        emit(render(result if isinstance(result, Report) else result.report(), form or format_for(output)), output)

    return command
