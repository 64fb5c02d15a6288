"""`pokercalc NAME`, for a built-in house game or a family."""

from inspect import cleandoc

import click

from pokercalc.cli.examples import help_text
from pokercalc.cli.house import commands
from pokercalc.cli.house.offers import Offers
from pokercalc.house.offers import SUBJECTS
from pokercalc.registry import Entry


class HouseCommands(click.Group):
    """Makes only the command that is run, to keep start-up short."""

    def __init__(self, entry: Entry) -> None:
        super().__init__(entry.name)
        self._entry, self._game = entry, Offers(entry)
        lacking = [name for name in commands.OFFERED if name not in self._game.offered]
        self._refused = [name for name in lacking if name in SUBJECTS]
        self._makers = {make.__name__: make for make in commands.MAKERS if make.__name__ not in lacking}

    def get_short_help_str(self, limit: int = 45) -> str:
        return self._entry.summary

    def format_help_text(self, ctx: click.Context, formatter: click.HelpFormatter) -> None:
        """The summary needs the game's rules, which a command should not wait for."""
        self.help = help_text(self._entry.name, "", self._entry.summary)
        super().format_help_text(ctx, formatter)

    def list_commands(self, ctx: click.Context) -> list[str]:
        return sorted(self._makers)

    def get_command(self, ctx: click.Context, cmd_name: str) -> click.Command | None:
        if cmd_name in self._refused:
            self._game.family.require(cmd_name, self._game.family.start(self._entry.variant))
        if cmd_name in self._makers and cmd_name not in self.commands:
            function = self._makers[cmd_name](self._game)
            text = help_text(self._entry.name, cmd_name, cleandoc(function.__doc__ or ""))
            self.add_command(click.command(cmd_name, help=text)(function))
        return self.commands.get(cmd_name)
