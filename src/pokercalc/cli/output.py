"""Where results go: the --format and -o options."""

import functools
import io
import os
import stat
import sys
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import click

from pokercalc.cli.streams import reader_has_left
from pokercalc.core.files import replace_file
from pokercalc.errors import InputError
from pokercalc.report import BINARY_FORMATS, FORMATS, Report, format_of, render, render_bytes
from pokercalc.report.result import Reportable


def emit(content: str | bytes, path: str | None, form: str = "text") -> None:
    """Write to a file, or to standard output. Only plain text and terminals follow the locale; all else is UTF-8."""
    if path is not None and path != "-":
        replace_file(path, content.encode("utf-8", "replace") if isinstance(content, str) else content)
        return
    try:
        if isinstance(content, bytes):
            sys.stdout.buffer.write(content)
        else:
            if form != "text" and isinstance(sys.stdout, io.TextIOWrapper) and not sys.stdout.isatty():
                sys.stdout.reconfigure(encoding="utf-8", errors="replace", newline="")
            sys.stdout.write(content)
        sys.stdout.flush()
    except OSError as error:
        if not reader_has_left(error):
            raise


def _is_terminal(path: str | None) -> bool:
    if path is None or path == "-":
        return sys.stdout.isatty()
    with suppress(OSError):
        if stat.S_ISCHR(os.stat(path).st_mode):
            with open(path, "ab") as device:
                return device.isatty()
    return False


def _command_line() -> str:
    """The command that is running, quoted for this system's shell."""
    from shlex import join
    from subprocess import list2cmdline

    words = ["pokercalc", *click.get_current_context().obj]
    return list2cmdline(words) if os.name == "nt" else join(words)


def _check_folder(_context: click.Context, _parameter: click.Parameter, path: str | None) -> str | None:
    """Refuse before a long run, not after it."""
    if path is not None and not (path and os.path.isdir(os.path.dirname(path) or ".")):
        raise InputError(f"cannot write {path!r}: its folder does not exist")
    return path


def _keep_inputs(output: str | None) -> None:
    """A slip of the shell's completion must not replace a pay table with its report."""
    if output and os.path.isfile(output):
        for value in (click.get_current_context().params | {"output": None}).values():
            for path in value if isinstance(value, tuple) else [value]:
                if isinstance(path, str | os.PathLike) and os.path.isfile(path) and os.path.samefile(path, output):
                    raise InputError(f"-o would overwrite {path}, which this command reads")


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
        form = form or format_of(output or "")
        if form in BINARY_FORMATS and _is_terminal(output):
            raise InputError(f"a terminal cannot show {form}: name a file, as in -o report.{form}")
        result = compute(**arguments)
        report = result if isinstance(result, Report) else result.report()
        content = render_bytes(report, form, _command_line()) if form in BINARY_FORMATS else render(report, form)
        emit(content, output, form)

    return command
