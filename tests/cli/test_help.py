"""Every command explains itself."""

import click
import pytest

from pokercalc.cli.main import pokercalc

from helpers import output

CONTEXT = click.Context(pokercalc)


@pytest.mark.parametrize("name", pokercalc.list_commands(CONTEXT))
def test_every_command_takes_both_help_options(name):
    command = pokercalc.get_command(CONTEXT, name)
    subcommands = command.list_commands(CONTEXT) if isinstance(command, click.Group) else ()
    for line in name, *(f"{name} {subcommand}" for subcommand in subcommands):
        assert output(f"{line} -h").startswith(f"Usage: pokercalc {line} ")
        assert output(f"{line} -h") == output(f"{line} --help")


@pytest.mark.parametrize("game", ["stud", "mississippi", "mulligan"])
def test_no_summary_is_cut_short_at_80_columns(game, monkeypatch):
    monkeypatch.setenv("COLUMNS", "80")
    _, summaries = output(f"{game} --help").split("Commands:")
    assert "..." not in summaries


@pytest.mark.parametrize("subcommand", ["report", "ev", "compare", "design", "risk", "simulate"])
def test_each_of_mulligans_long_commands_offers_threads(subcommand):
    assert "--threads N" in output(f"mulligan {subcommand} --help")
