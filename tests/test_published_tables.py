from pathlib import Path

import pytest

from pokercalc.cli.commands import tables
from pokercalc.cli.published import Published

from helpers import command, output, refusal

FOLDER = Path(__file__).parents[1] / "tables"


@pytest.mark.parametrize("more", ["", pytest.param("--all", marks=pytest.mark.slow)])
def test_the_published_tables_are_what_the_solvers_give(more):
    assert "tables match" in output(f"tables --check --folder {FOLDER.as_posix()} {more}")


def test_the_folder_holds_the_listed_files_and_stays_small():
    files = [path for path in FOLDER.rglob("*") if path.is_file()]
    listed = {table.path for table in tables.PUBLISHED}
    assert {path.relative_to(FOLDER).as_posix() for path in files} == {*listed, tables.INDEX, tables.RECORD}
    assert sum(path.stat().st_size for path in files) < 4_000_000


@pytest.fixture
def listed(monkeypatch):
    short_list = [Published("bonus.md", "mississippi bonus")]
    monkeypatch.setattr(tables, "PUBLISHED", short_list)
    return short_list


def contents(folder):
    return {path.name: path.read_bytes() for path in folder.iterdir()}


@pytest.mark.parametrize("name", [tables.INDEX, tables.RECORD, "bonus.md"])
@pytest.mark.parametrize("written_before", [False, True])
def test_a_users_file_is_never_replaced(tmp_path, listed, name, written_before):
    if written_before:
        output(f"tables --folder {tmp_path}")
    (tmp_path / name).write_text("my own notes")
    before = contents(tmp_path)
    assert name in refusal(f"tables --folder {tmp_path}")
    assert contents(tmp_path) == before


def test_its_own_files_are_replaced(tmp_path, listed):
    (tmp_path / "notes.md").write_text("my own notes")
    output(f"tables --folder {tmp_path}")
    listed[0] = Published("bonus.md", "eval AsKsQs")
    output(f"tables --folder {tmp_path}")
    assert "741 of 741" in (tmp_path / "bonus.md").read_text()
    assert (tmp_path / "notes.md").read_text() == "my own notes"


def test_a_changed_table_fails_the_check(tmp_path, listed):
    output(f"tables --folder {tmp_path.as_posix()}")
    output(f"tables --check --folder {tmp_path.as_posix()}")
    (tmp_path / "bonus.md").write_text((tmp_path / "bonus.md").read_text().replace("8.6335", "8.6336"))
    status, _, message = command(f"tables --check --folder {tmp_path.as_posix()}")
    assert (status, "bonus.md" in message) == (1, True)
