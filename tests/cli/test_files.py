"""What -o may replace, and what it refuses before the work."""

import os
import tempfile
from pathlib import Path

import pytest

from pokercalc import InputError, mississippi
from pokercalc.core.files import keeping_inputs, replace_file

from helpers import output, posix_only, refusal

NOBODY = 65534


@pytest.fixture
def folder(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    output("mississippi paytables standard -o mine.txt")
    Path("parent.toml").write_text('format = 1\nextends = "mississippi"\n')
    Path("child.toml").write_text('format = 1\nextends = "parent.toml"\n')
    Path("log.csv").write_text("cards,bets,ante\nAs Ad 7h 2c 9d,3 3 3,5\n")
    return tmp_path


@pytest.fixture
def no_work(monkeypatch):
    monkeypatch.setattr("pokercalc.stud.family.Stud.analyze", lambda *_, **__: pytest.fail("the work began"))


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize(
    ("line", "kept"),
    [
        ("mississippi report --table mine.txt", "mine.txt"),
        ("mississippi report --bonus 5 --side-table bonus=mine.txt", "mine.txt"),
        ("mississippi compare standard mine.txt", "mine.txt"),
        ("mississippi paytables mine.txt", "mine.txt"),
        ("mississippi audit log.csv", "log.csv"),
        ("stud design --game child.toml --target 4% --vary flush=5..7", "parent.toml"),
    ],
)
def test_a_file_that_the_command_reads_is_kept(folder, no_work, line, kept):
    before = contents(folder)
    assert refusal(f"{line} -o ./{kept}") == f"pokercalc: -o would overwrite {kept}, which this command reads\n"
    assert contents(folder) == before


@posix_only
@pytest.mark.parametrize("link", [os.link, os.symlink])
@pytest.mark.parametrize("line", ["--table mine.txt -o other.txt", "--table other.txt -o mine.txt"])
def test_it_is_kept_under_any_name(folder, no_work, link, line):
    link("mine.txt", "other.txt")
    assert "would overwrite" in refusal(f"mississippi report {line}")


def test_a_file_named_like_a_value_is_no_input(folder):
    Path("25").write_text("old")
    output("mississippi report --ante 25 -o 25")
    assert "Ante $25" in Path("25").read_text()


def test_the_record_of_inputs_lasts_one_run(folder):
    with keeping_inputs():
        mississippi.Rules(table="mine.txt")
        with pytest.raises(InputError, match="would overwrite"):
            replace_file("mine.txt", b"")
    output("mississippi report --table mine.txt")
    output("mississippi paytables straight-5 -o mine.txt")
    assert mississippi.Rules(table="mine.txt").table.pays == "500/100/40/10/6/5/3/2/1"


def test_a_program_may_save_over_a_file_that_it_read(folder):
    game = mississippi.analyze(mississippi.Rules(table="mine.txt"))
    game.save("mine.txt")
    assert Path("mine.txt").read_text("utf-8") == str(game)


@pytest.mark.parametrize(
    "line",
    [
        "mississippi report",
        "mississippi report --format text",
        "mississippi paytables standard",
        "mulligan design --target 2% --vary quads=8..9",
        "stud games",
    ],
)
def test_no_report_goes_into_a_game_file(folder, no_work, line):
    before = contents(folder)
    assert ".toml is for a stud game's file" in refusal(f"{line} -o parent.toml")
    assert contents(folder) == before


@posix_only
def test_a_link_into_a_missing_folder_is_refused_before_the_work(folder, no_work):
    os.symlink("gone/report.txt", "report.txt")
    assert "no file can be made in its folder" in refusal("mississippi report -o report.txt")


@posix_only
@pytest.mark.parametrize("name", ["new.txt", "writable.txt"])
def test_an_unwritable_folder_is_refused_before_the_work(no_work, name):
    # This loads the command, whose source another user may be unable to read.
    output("mississippi report --help")
    user = os.geteuid()
    with tempfile.TemporaryDirectory() as folder:
        Path(folder, "writable.txt").write_text("old")
        Path(folder, "writable.txt").chmod(0o666)
        os.chmod(folder, 0o555)
        # Root may write anywhere.
        os.seteuid(user or NOBODY)
        try:
            message = refusal(f"mississippi report -o {folder}/{name}")
        finally:
            os.seteuid(user)
        assert message.endswith(f"{name}: no file can be made in its folder (Permission denied)\n")
        assert contents(Path(folder)) == {"writable.txt": b"old"}
