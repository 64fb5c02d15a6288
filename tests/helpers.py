"""Run the command line in this process."""

import contextlib
import io
import json
import os
import random
import shlex
import sys
from fractions import Fraction
from pathlib import Path
from unittest import mock

import pytest

from pokercalc import registry
from pokercalc.cli.main import run
from pokercalc.play.house_host import HouseHost

GAME_FILES = Path(__file__).with_name("game_files")
POKERCALC = [sys.executable, "-m", "pokercalc"]
"""Starts the command in a process of its own."""

posix_only = pytest.mark.skipif(os.name != "posix", reason="needs POSIX files and signals")


def family_of(rules):
    return registry.FAMILIES[rules.family]()


def host_of(rules):
    return HouseHost(family_of(rules), rules)


def advice_at(dealt):
    return family_of(dealt.rules).advice_at(dealt)


def drilled(rules, seed):
    """The advice on each question of a drill."""
    return map(advice_at, family_of(rules).drill(rules, random.Random(seed)))


def words(line):
    """Split a command line at spaces and quotes. A backslash is no escape, so a Windows path stays whole."""
    lexer = shlex.shlex(line, posix=True)
    lexer.whitespace_split, lexer.commenters, lexer.escape = True, "", ""
    return list(lexer)


def command(line, typed=""):
    """Return the exit status, standard output and standard error of `pokercalc LINE`."""
    out, err = io.StringIO(), io.StringIO()
    with contextlib.redirect_stdout(out), contextlib.redirect_stderr(err), mock.patch("sys.stdin", io.StringIO(typed)):
        status = run(words(line))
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
