"""The examples in the docs run, and print what the docs show. A line of "..." stands for lines left out."""

import doctest
import re
from pathlib import Path

import pytest

from helpers import command

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted((ROOT / "docs").glob("*.md"))]


def check_console(block):
    for line, shown in re.findall(r"^\$ ((?:.*\\\n)*.*)\n((?:(?!\$ ).*\n)*)", block, re.MULTILINE):
        program, _, arguments = line.replace("\\\n", " ").partition(" ")
        if program == "cat":
            Path(arguments).write_text(shown, "utf-8")
            continue
        assert program in ("pokercalc", "./run")
        status, out, err = command(arguments)
        assert (status != 0) == shown.startswith("pokercalc:"), line
        pattern = "".join(r"(?:.*\n)*?" if text == "..." else re.escape(text) + r" *\n" for text in shown.splitlines())
        assert re.fullmatch(pattern, out + err), f"{line}\n{out}{err}"


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_examples_and_links(page, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    text, names = page.read_text("utf-8"), {}
    for kind, block in re.findall(r"^```(console|pycon)\n(.*?)^```", text, re.MULTILINE | re.DOTALL):
        if kind == "console":
            check_console(block)
        else:
            example = doctest.DocTestParser().get_doctest(block, names, page.name, str(page), 0)
            assert not doctest.DocTestRunner(optionflags=doctest.ELLIPSIS).run(example, clear_globs=False).failed
            names = example.globs
    links = re.findall(r"\]\((?!http|#)([^)#]+)", text)
    assert [link for link in links if not (page.parent / link).exists()] == []
