"""Run the command line in this process."""

import contextlib
import io
import json
import shlex
from fractions import Fraction
from unittest import mock

from pokercalc.cli.main import run


def command(line, typed=""):
    """Return the exit status, standard output and standard error of `pokercalc LINE`."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(typed)):
        status = run(shlex.split(line))
    return status, out.getvalue(), err.getvalue()


def output(line, typed=""):
    status, out, err = command(line, typed)
    assert (status, err) == (0, "")
    return out


def result(line):
    """The command's JSON, with each exact number as a Fraction."""
    text = output(f"{line} --format json")
    return json.loads(text, object_hook=lambda node: Fraction(node["exact"]) if "exact" in node else node)


def refusal(line):
    """The one-line message with which the command refuses bad input."""
    status, out, err = command(line)
    assert (status, out) == (2, "")
    assert err.count("\n") == 1
    return err
