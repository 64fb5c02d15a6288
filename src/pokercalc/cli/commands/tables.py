"""`pokercalc tables`."""

import hashlib
import os
import tempfile
from collections.abc import Iterator
from pathlib import Path

import click

from pokercalc.cli.published import PUBLISHED, Published
from pokercalc.core.files import replace_file
from pokercalc.errors import InputError
from pokercalc.report import Column, Report, Table, render

INDEX, RECORD = "README.md", "written.sha256"
_RECORD_HEADER = "# pokercalc tables wrote these files, and replaces one only while it has this digest."


def _compute(table: Published) -> bytes:
    pokercalc = click.get_current_context().find_root().command
    arguments = table.arguments.split()
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, Path(table.path).name)
        pokercalc.main([*arguments, "-o", str(draft)], standalone_mode=False, obj=arguments)
        return draft.read_bytes()


def _index(tables: list[Published]) -> bytes:
    columns = [Column("file", "File"), Column("command", "Made by pokercalc ..."), Column("slow", "Needs --all")]
    rows = [(table.path, table.arguments, "yes" if table.slow else "") for table in tables]
    notes = [
        "pokercalc tables writes these files, and pokercalc tables --check recomputes and compares them.",
        "Both leave out the files that take longest unless --all is given.",
    ]
    return render(Report("Published tables", notes, [Table("files", "", columns, rows)]), "markdown").encode()


def _contents(chosen: list[Published]) -> Iterator[tuple[str, bytes]]:
    yield INDEX, _index(PUBLISHED)
    for table in chosen:
        yield table.path, _compute(table)


def _digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


class _Folder:
    """A folder of tables, with its record of the files that we wrote. Any other file is the user's."""

    def __init__(self, path: Path) -> None:
        self.path = path
        self.digests: dict[str, str] = {}
        if os.path.lexists(path / RECORD):
            header, _, entries = (path / RECORD).read_text("utf-8", "replace").partition("\n")
            if header != _RECORD_HEADER:
                raise self._refusal([RECORD])
            self.digests = {name: digest for digest, _, name in (line.partition("  ") for line in entries.splitlines())}

    def check_ours(self, names: list[str]) -> None:
        if foreign := [name for name in names if os.path.lexists(self.path / name) and not self._is_ours(name)]:
            raise self._refusal(foreign)

    def write(self, name: str, content: bytes) -> None:
        self.check_ours([name])
        (self.path / name).parent.mkdir(parents=True, exist_ok=True)
        replace_file(self.path / name, content)
        self.digests[name] = _digest(content)
        entries = "".join(f"{digest}  {name}\n" for name, digest in sorted(self.digests.items()))
        replace_file(self.path / RECORD, f"{_RECORD_HEADER}\n{entries}".encode())

    def _is_ours(self, name: str) -> bool:
        return (self.path / name).is_file() and _digest((self.path / name).read_bytes()) == self.digests.get(name)

    def _refusal(self, names: list[str]) -> InputError:
        others = f" and {len(names) - 1} more" if len(names) > 1 else ""
        return InputError(
            f"would overwrite {self.path / names[0]}{others}, which this command did not write or which has been"
            " edited: give another --folder, or move what is there"
        )


def _verify(folder: Path, chosen: list[Published]) -> None:
    if not folder.is_dir():
        raise InputError(f"there is no folder {folder} to check: run this in a checkout, or give --folder")
    files = ((folder / name, content) for name, content in _contents(chosen))
    if stale := [str(path) for path, content in files if not path.is_file() or path.read_bytes() != content]:
        raise click.ClickException(f"missing or different: {', '.join(stale)}")


def _rewrite(folder: _Folder, chosen: list[Published]) -> None:
    folder.check_ours([INDEX, *(table.path for table in chosen)])
    for name, content in _contents(chosen):
        folder.write(name, content)


@click.command("tables")
@click.option("--check", is_flag=True, help="Recompute and compare; change nothing. Exits with 1 on a difference.")
@click.option("--all", "everything", is_flag=True, help="Include the tables that take minutes.")
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="tables", show_default=True)
def command(check: bool, everything: bool, folder: Path) -> None:
    """Rewrite or verify the published tables.

    It replaces only files that it wrote itself, and that have not been edited since.

    \b
    Examples:
      pokercalc tables --check
      pokercalc tables --all --folder fresh-tables
    """
    chosen = [table for table in PUBLISHED if everything or not table.slow]
    if check:
        _verify(folder, chosen)
    else:
        _rewrite(_Folder(folder), chosen)
    skipped = len(PUBLISHED) - len(chosen)
    note = f"; {skipped} slow ones need --all" if skipped else ""
    click.echo(f"{len(chosen)} tables {'match' if check else 'written'} in {folder}{note}")
