"""`pokercalc tables`."""

import tempfile
from pathlib import Path

import click

from pokercalc.cli.main import command_module, command_names, pokercalc
from pokercalc.cli.output import write_file
from pokercalc.cli.published import Published
from pokercalc.errors import InputError
from pokercalc.report import Column, Report, Table, render


def published_tables() -> list[Published]:
    return [table for name in command_names() for table in getattr(command_module(name), "PUBLISHED", ())]


def _compute(table: Published) -> str:
    with tempfile.TemporaryDirectory() as folder:
        draft = Path(folder, Path(table.path).name)
        pokercalc.main([*table.arguments.split(), "-o", str(draft)], standalone_mode=False)
        return draft.read_text("utf-8")


def _index(tables: list[Published]) -> str:
    columns = [Column("file", "File"), Column("command", "Made by pokercalc ..."), Column("slow", "Needs --all")]
    rows = [(table.path, table.arguments, "yes" if table.slow else "") for table in tables]
    notes = [
        "pokercalc tables writes these files, and pokercalc tables --check recomputes and compares them.",
        "Both leave out the files that take longest unless --all is given.",
    ]
    return render(Report("Published tables", notes, [Table("files", "", columns, rows)]), "markdown")


@click.command("tables")
@click.option("--check", is_flag=True, help="Recompute and compare; change nothing. Exits with 1 on a difference.")
@click.option("--all", "everything", is_flag=True, help="Include the tables that take minutes.")
@click.option("--folder", type=click.Path(file_okay=False, path_type=Path), default="tables", show_default=True)
def command(check: bool, everything: bool, folder: Path) -> None:
    """Rewrite or verify the published tables.

    \b
    Examples:
      pokercalc tables --check
      pokercalc tables --all --folder fresh-tables
    """
    if check and not folder.is_dir():
        raise InputError(f"there is no folder {folder} to check: run this in a checkout, or give --folder")
    tables = published_tables()
    chosen = [table for table in tables if everything or not table.slow]
    stale = []
    for table in [None, *chosen]:
        path = folder / (table.path if table else "README.md")
        text = _compute(table) if table else _index(tables)
        try:
            if not check:
                path.parent.mkdir(parents=True, exist_ok=True)
                write_file(str(path), text)
            elif not path.is_file() or path.read_text("utf-8", "replace") != text:
                stale.append(str(path))
        except OSError as error:
            raise InputError(f"cannot use {path}: {error.strerror}") from None
    if stale:
        raise click.ClickException(f"missing or different: {', '.join(stale)}")
    skipped = len(tables) - len(chosen)
    note = f"; {skipped} slow ones need --all" if skipped else ""
    click.echo(f"{len(chosen)} tables {'match' if check else 'written'} in {folder}{note}")
