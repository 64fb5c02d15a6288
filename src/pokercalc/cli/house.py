"""Options and commands that the house games have in common."""

import functools
from collections.abc import Callable
from typing import Any, TypeVar

import click

from pokercalc.cli.output import prints_result
from pokercalc.cli.running import count, given, options, seed_option
from pokercalc.errors import InputError
from pokercalc.house.risk import EVENING, HANDS_PER_HOUR
from pokercalc.house.rules import HouseRules
from pokercalc.paytable import Catalog
from pokercalc.report import Column, Report, Table
from pokercalc.report.result import Reportable

Rules = TypeVar("Rules", bound=HouseRules)

table_option = click.option("--table", metavar="NAME|FILE", help="A built-in table (see paytables) or your own file.")
pays_option = click.option("--pays", metavar="A/B/...", help="Replace the paying rows, best hand first.")
bonus_pays_option = click.option("--bonus-pays", metavar="A/B/...", help="Replace the bonus table's paying rows.")
ante_option = click.option("--ante", metavar="DOLLARS", help="Default: 5.")
bonus_option = click.option("--bonus", metavar="DOLLARS", help="The bonus stake. Default: none.")
dead_option = click.option("--dead", metavar="CARDS", multiple=True, help="Cards known to be out of the deck.")

stake_options = options(
    bonus_option,
    click.option("--bonus-table", metavar="NAME|FILE", help="Take the bonus table from here."),
    bonus_pays_option,
    click.option("--max-payout", metavar="DOLLARS|none", help="The cap on a round's winnings. Default: the table's."),
    click.option("--bonus-outside-cap", is_flag=True, default=None, help="Pay the bonus in full, on top of the cap."),
)
_RULES = ("table", "pays", "ante", "bonus", "bonus_table", "bonus_pays", "max_payout", "bonus_outside_cap")

risk_options = options(
    click.option("--hands", type=count, metavar="N", default=EVENING, show_default=True, help="The session's length."),
    click.option("--bankroll", metavar="DOLLARS", help="Adds the risk of ruin."),
    click.option("--hands-per-hour", metavar="N", default=str(HANDS_PER_HOUR), show_default=True),
)

play_options = options(
    click.option("--bankroll", metavar="DOLLARS", default="1000", show_default=True),
    click.option("--drill", is_flag=True, help="Deal only close decisions, with nothing staked."),
    seed_option,
)

compare_options = options(
    click.argument("names", metavar="[TABLE]...", nargs=-1),
    click.option("--table", "tables", metavar="NAME|FILE", multiple=True, help="A table to compare; repeat for more."),
    click.option("--pays", metavar="A/B/...", multiple=True, help="Adds the first table with these paying rows."),
    click.option("--ante", "antes", metavar="DOLLARS", multiple=True, help="Repeat to compare antes. Default: 5."),
    click.option("--top", type=click.IntRange(0), metavar="N", default=20, show_default=True, help="Changes to list."),
)


def read_rules(make: Callable[..., Rules], arguments: dict[str, Any], unstaked: tuple[str, ...] = ()) -> Rules:
    """Call a game's `Rules`. `unstaked` names the bonus options that have a use without a bonus stake."""
    chosen = given(arguments)
    passed = {name: value for name, value in chosen.items() if name != "bonus_outside_cap"}
    if "bonus_outside_cap" in chosen:
        passed["bonus_in_cap"] = False
    rules = make(**passed)
    for name in chosen:
        if name.startswith("bonus_") and name not in unstaked and not rules.bonus:
            raise InputError(f"--{name.replace('_', '-')} has no effect without a stake: add --bonus DOLLARS")
    if "bonus_outside_cap" in chosen and rules.max_payout is None:
        raise InputError("--bonus-outside-cap has no effect without a cap: add --max-payout DOLLARS")
    return rules


def takes_rules(
    make: Callable[..., Any], *unstaked: str, **own_options: Callable[[Any], Any]
) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Give a command the options of the rules, the game's own among them, and pass it `rules` in their place."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @options(*own_options.values(), table_option, pays_option, ante_option, stake_options)
        @functools.wraps(command)
        def with_rules(**arguments: Any) -> Any:
            rules = read_rules(make, {name: arguments.pop(name) for name in (*_RULES, *own_options)}, unstaked)
            return command(rules=rules, **arguments)

        return with_rules

    return decorate


def paytables_command(game: str, catalog: Catalog) -> click.Command:
    @click.command(
        "paytables",
        help="List the built-in pay tables, or print one.\n\n"
        "As text, Markdown or CSV, a table prints in a form that --table reads. "
        "Give a file to see how it is understood.\n\n"
        f"\b\nExamples:\n  pokercalc {game} paytables\n  pokercalc {game} paytables standard -o mine.txt",
    )
    @click.argument("table", metavar="[NAME|FILE]", required=False)
    @prints_result
    def command(table: str | None) -> Report | Reportable:
        if table is not None:
            return catalog.load(table, "bonus")
        columns = [Column("name", "Name"), Column("pays", "Main game"), Column("bonus_pays", "Bonus")]
        sheets = map(catalog.load, catalog.names())
        rows = [
            [one.name, one.main and one.main.pays, one.sides["bonus"].pays if one.sides else None] for one in sheets
        ]
        return Report("Built-in pay tables", (), [Table("rows", "", columns, rows)])

    return command
