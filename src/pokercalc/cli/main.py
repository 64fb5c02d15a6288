"""The `pokercalc` command: finds the subcommands, and turns failures into one message and an exit status."""

import gc
import sys

import click

from pokercalc import registry
from pokercalc.cli import streams, widths
from pokercalc.core.files import keeping_inputs
from pokercalc.errors import InputError

_BAD_INPUT, _INTERRUPTED = 2, 130
_OBJECTS_BETWEEN_COLLECTIONS = 50_000
_HELP_OPTIONS = ["-h", "--help"]


def _own_command(name: str) -> click.Command | None:
    """One that is not a house game's."""
    match name:
        case "bench":
            from pokercalc.cli.commands.bench import command
        case "eval":
            from pokercalc.cli.commands.eval import command
        case "prephia":
            from pokercalc.cli.commands.prephia import command
        case "serve":
            from pokercalc.cli.commands.serve import command
        case "tables":
            from pokercalc.cli.commands.tables import command
        case _:
            return None
    return command


class _LazyGroup(click.Group):
    """Imports only the command that is run, to keep start-up short."""

    def _sections(self) -> dict[str, list[str]]:
        games = registry.built_in_games()
        families = [name for name in registry.FAMILIES if name not in games]
        return {
            "Games": [*games, "prephia"],
            "Families of games": families,
            "Tools": ["bench", "eval", "serve", "tables"],
        }

    def list_commands(self, ctx: click.Context) -> list[str]:
        return [name for names in self._sections().values() for name in names]

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if command := _own_command(cmd_name):
            return command
        from pokercalc.cli.house.group import HouseCommands

        entry = registry.find(cmd_name)
        return HouseCommands(entry) if entry else None

    def format_commands(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        for title, names in self._sections().items():
            with formatter.section(title):
                commands = {name: self.get_command(ctx, name) for name in names}
                formatter.write_dl([(name, one.get_short_help_str(80)) for name, one in commands.items() if one])


@click.group(cls=_LazyGroup, context_settings={"help_option_names": _HELP_OPTIONS, "max_content_width": 110})
@click.version_option(package_name="pokercalc")
def pokercalc() -> None:
    """Exact analysis of casino poker games, on your own pay table.

    \b
    Examples:
      pokercalc mississippi report --table my-table.csv --ante 25
      pokercalc mississippi advise "As Kd 7h" --bets 1
      pokercalc let-it-ride report --side bonus=5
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
    if command is None:
        return
    # Other faults are left for the real parse to name. A command keeps the help option of its first context.
    parser = command.make_parser(click.Context(command, resilient_parsing=True, help_option_names=_HELP_OPTIONS))
    _, _, given = parser.parse_args(words)
    for option in given:
        if given.count(option) > 1 and not option.multiple:
            names = " or ".join([option.opts[-1], *option.secondary_opts])
            raise InputError(f"{names} is given {given.count(option)} times, and takes one value")


def _dispatch(arguments: list[str]) -> int:
    _refuse_repeats(arguments)
    try:
        # A document that leaves the machine names the command line that made it, so commands get that as `obj`.
        status = pokercalc.main(arguments, prog_name="pokercalc", standalone_mode=False, obj=tuple(arguments))
    except click.exceptions.NoArgsIsHelpError as error:
        click.echo(error.format_message())
        status = 0
    sys.stdout.flush()
    return status if isinstance(status, int) else 0


def run(arguments: list[str] | None = None) -> int:
    """Run one command line and return its exit status."""
    try:
        with keeping_inputs():
            return _dispatch(sys.argv[1:] if arguments is None else arguments)
    except InputError as error:
        streams.complain(str(error))
        return _BAD_INPUT
    except click.ClickException as error:
        streams.complain(error.format_message())
        return error.exit_code
    except OSError as error:
        if streams.reader_has_left(error):
            return 0
        streams.complain(streams.explain(error))
        return _BAD_INPUT
    except (click.Abort, KeyboardInterrupt):
        return _INTERRUPTED


def main() -> None:
    # Searching for cycles, as modules load and again at exit, would take a tenth of a short command's time.
    gc.set_threshold(_OBJECTS_BETWEEN_COLLECTIONS)
    streams.prepare()
    streams.silence_libraries()
    widths.defer()
    status = run()
    streams.drop_unwritten()
    gc.freeze()
    sys.exit(status)
