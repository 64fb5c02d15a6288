"""The `pokercalc` command: finds the subcommands, and turns failures into one message and an exit status."""

import io
import os
import sys
from importlib import import_module
from types import ModuleType

import click

from pokercalc.cli import commands
from pokercalc.errors import InputError


def command_names() -> list[str]:
    entries = (entry.removesuffix(".py") for entry in os.listdir(commands.__path__[0]))
    return sorted(entry for entry in entries if entry.isalpha())


def command_module(name: str) -> ModuleType:
    return import_module(f"{commands.__name__}.{name}")


class _LazyGroup(click.Group):
    """Imports only the command that is run, to keep start-up short."""

    def list_commands(self, ctx: click.Context) -> list[str]:
        return command_names()

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        return command_module(cmd_name).command if cmd_name in command_names() else None


@click.group(cls=_LazyGroup, context_settings={"help_option_names": ["-h", "--help"], "max_content_width": 110})
@click.version_option(package_name="pokercalc")
def pokercalc() -> None:
    """Exact analysis of casino poker games, on your own pay table.

    \b
    Examples:
      pokercalc mississippi report --table my-table.csv --ante 25
      pokercalc mississippi advise "As Kd 7h" --bets 1
      pokercalc mulligan advise AsKd7h6c3c
      pokercalc prephia advise --hole 7h --up Ks7d --offer 2c
      pokercalc eval "As Ks Qs Js 10s"
    """


def _refuse_repeats(arguments: list[str]) -> None:
    """Of an option given twice, click would silently take the last."""
    command: click.Command | None = pokercalc
    words = arguments.copy()
    while isinstance(command, click.Group) and words:
        command = command.get_command(click.Context(command), words.pop(0))
    for option in command.params if command else ():
        repeats = sum(word.partition("=")[0] in option.opts for word in words)
        if repeats > 1 and not option.multiple and option.name != "form":
            raise InputError(f"{option.opts[-1]} is given {repeats} times, and takes one value")


def run(arguments: list[str] | None = None) -> int:
    """Run one command line and return its exit status."""
    try:
        _refuse_repeats(sys.argv[1:] if arguments is None else arguments)
        status = pokercalc.main(arguments, prog_name="pokercalc", standalone_mode=False)
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        return 0
    except (InputError, click.UsageError) as error:
        message = error.format_message() if isinstance(error, click.UsageError) else str(error)
        click.echo(f"pokercalc: {message}", err=True)
        return 2
    except click.ClickException as error:
        click.echo(f"pokercalc: {error.format_message()}", err=True)
        return error.exit_code
    except (click.Abort, KeyboardInterrupt):
        return 130
    return status if isinstance(status, int) else 0


def main() -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):
        # A narrow encoding must not lose a whole report over one character.
        sys.stdout.reconfigure(errors="replace")
    sys.exit(run())
