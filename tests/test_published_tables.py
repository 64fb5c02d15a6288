from pathlib import Path

import pytest

from pokercalc.cli.commands import tables
from pokercalc.cli.published import Published

from helpers import command, output

FOLDER = Path(__file__).parents[1] / "tables"


@pytest.mark.parametrize("more", ["", pytest.param("--all", marks=pytest.mark.slow)])
def test_the_published_tables_are_what_the_solvers_give(more):
    assert "tables match" in output(f"tables --check --folder {FOLDER.as_posix()} {more}")


def test_the_folder_holds_the_listed_files_and_stays_small():
    files = [path for path in FOLDER.rglob("*") if path.is_file()]
    listed = {table.path for table in tables.published_tables()}
    assert {path.relative_to(FOLDER).as_posix() for path in files} == {*listed, "README.md"}
    assert sum(path.stat().st_size for path in files) < 4_000_000


def test_a_changed_table_fails_the_check(tmp_path, monkeypatch):
    monkeypatch.setattr(tables, "published_tables", lambda: [Published("bonus.md", "mississippi bonus")])
    output(f"tables --folder {tmp_path.as_posix()}")
    output(f"tables --check --folder {tmp_path.as_posix()}")
    (tmp_path / "bonus.md").write_text((tmp_path / "bonus.md").read_text().replace("8.6335", "8.6336"))
    status, _, message = command(f"tables --check --folder {tmp_path.as_posix()}")
    assert (status, "bonus.md" in message) == (1, True)
