"""The options that every house game's rules take: tables, stakes and the cap."""

import functools
from collections.abc import Callable, Mapping, Sequence
from typing import Any

import click

from pokercalc.cli.running import Decorator, given, options
from pokercalc.errors import InputError
from pokercalc.house.rules import BONUS, Rules
from pokercalc.house.wagers import MAIN
from pokercalc.paytable import Catalog, TypedName
from pokercalc.paytable.catalog import UnusedOptionError
from pokercalc.report import Column, Report, Table

table_option = click.option(
    "--table", type=TypedName, metavar="NAME|FILE", help="A built-in table (see paytables) or your own file."
)
pays_option = click.option(
    "--pays",
    metavar="A/B/...|HAND=PAY",
    multiple=True,
    callback=lambda _context, _option, texts: _joined_pays(texts),
    help="Replace all the paying rows, best hand first, or those named.",
)
outside_cap_options = options(
    click.option("--side-outside-cap", metavar="NAME", multiple=True, help="Pay a side bet on top of the cap."),
    click.option("--bonus-outside-cap", is_flag=True, default=None, help="Pay the bonus in full, on top of the cap."),
)
reading_options = options(
    click.option("--column", metavar="NAME", multiple=True, help="Which to take, of several tables in the file."),
    click.option("--ignore-lines", metavar="1,12-14", multiple=True, help="Lines of the file that are only notes."),
    click.option(
        "--read-lines",
        metavar='3-5|"7: TEXT"',
        multiple=True,
        help="Read these lines of the file as a refusal proposed, or one as TEXT.",
    ),
)
table_options = options(table_option, pays_option, reading_options)
_rule_options = options(
    table_options,
    click.option("--ante", metavar="DOLLARS", help="Default: 5."),
    click.option("--side", metavar="NAME=STAKE", multiple=True, help="Make a side bet; repeat for more."),
    click.option("--side-table", metavar="NAME=FILE", multiple=True, help="Take a side bet's table from here."),
    click.option("--side-pays", metavar="NAME=A/B/...", multiple=True, help="Replace a side bet's paying rows."),
    click.option("--bonus", metavar="DOLLARS", help="The bonus stake. Default: none."),
    click.option("--bonus-table", type=TypedName, metavar="NAME|FILE", help="Take the bonus table from here."),
    click.option("--bonus-pays", metavar="A/B/...", help="Replace the bonus table's paying rows."),
    outside_cap_options,
    click.option("--max-payout", metavar="DOLLARS|none", help="The cap on a round's winnings. Default: the table's."),
)
_OF_A_SIDE = ("side_table", "side_pays", "side_outside_cap", "bonus_table", "bonus_pays", "bonus_outside_cap")
_READING = ("column", "ignore_lines", "read_lines")
_RULES = ("table", "pays", *_READING, "ante", "side", "bonus", *_OF_A_SIDE, "max_payout")


def _joined_pays(texts: Sequence[str]) -> str | None:
    if len(texts) > 1 and not all("=" in text for text in texts):
        raise InputError("--pays is given twice: only named rows, such as straight=5, can be repeated")
    return ";".join(texts) if texts else None


def named_values(texts: Sequence[str], option: str, example: str) -> dict[str, str]:
    """Read each NAME=VALUE of an option that can be repeated."""
    found: dict[str, str] = {}
    for text in texts:
        name, _, value = (part.strip() for part in text.partition("="))
        if not (name and value):
            raise InputError(f"{option} is written like {example}, not {text!r}")
        if name in found:
            raise InputError(f"{option} gives {name} twice")
        found[name] = value
    return found


def _by_file(texts: Sequence[str], option: str) -> str | dict[str, str]:
    """One value, or with several files one for each, as in bonus=B."""
    if len(texts) == 1 and "=" not in texts[0]:
        return texts[0]
    return named_values([text if "=" in text else f"{MAIN}={text}" for text in texts], option, "bonus=2")


def with_reading(arguments: Mapping[str, Any]) -> dict[str, Any]:
    """The options that were given, with those of `reading_options` as the library takes them."""
    passed = {name: value for name, value in arguments.items() if value is not None and value != ()}
    if (ignored := passed.get("ignore_lines")) and not any("=" in text for text in ignored):
        passed["ignore_lines"] = [",".join(ignored)]
    return passed | {name: _by_file(passed[name], flag(name)) for name in ("column", "ignore_lines") if name in passed}


def _library_arguments(chosen: Mapping[str, Any]) -> dict[str, Any]:
    passed = with_reading(chosen)
    for name, argument, example in (
        ("side", "sides", "bonus=5"),
        ("side_table", "side_tables", "bonus=mine.txt"),
        ("side_pays", "side_pays", "bonus=50/40/30/6/3/1"),
    ):
        if name in chosen:
            passed[argument] = named_values(passed.pop(name), flag(name), example)
    if "side_tables" in passed:
        passed["side_tables"] = {side: TypedName(table) for side, table in passed["side_tables"].items()}
    if "side_outside_cap" in chosen:
        passed["side_in_cap"] = dict.fromkeys(passed.pop("side_outside_cap"), False)
    if passed.pop("bonus_outside_cap", False):
        passed["bonus_in_cap"] = False
    return passed


def flag(name: str) -> str:
    return f"--{name.replace('_', '-')}"


def read_rules(make: Callable[..., Rules], arguments: dict[str, Any], unstaked: tuple[str, ...] = ()) -> Rules:
    """Call a game's `Rules`. `unstaked` names the options that have a use without a stake, such as "side_table".

    Naming one of `--side-table` and its short form `--bonus-table` names both.
    """
    chosen = {name: value for name, value in given(arguments).items() if value != ()}
    rules = make(**_library_arguments(chosen))
    needs_no_stake = {name.partition("_")[2] for name in unstaked}
    for name in filter(chosen.__contains__, _OF_A_SIDE):
        form, _, setting = name.partition("_")
        for side in [BONUS] if form == BONUS else [text.partition("=")[0].strip() for text in chosen[name]]:
            if setting not in needs_no_stake and not rules.stakes.get(side):
                stake = "--bonus DOLLARS" if side == BONUS else f"--side {side}=DOLLARS"
                raise InputError(f"{flag(name)} has no effect without a stake: add {stake}")
        if setting == "outside_cap" and rules.max_payout is None:
            raise InputError(f"{flag(name)} has no effect without a cap: add --max-payout DOLLARS")
    return rules


def reading_where_used(make: Callable[..., Any], versions: Sequence[dict[str, Any]]) -> list[dict[str, Any]]:
    """Leave the options of reading to those versions that read a file, of which there must be one."""
    kept = [dict(version) for version in versions]
    for version in kept:
        while any(map(version.get, _READING)):
            try:
                read_rules(make, version, _OF_A_SIDE)
                break
            except UnusedOptionError as error:
                del version[error.option]
                if not any(other.get(error.option) for other in kept):
                    raise
    return kept


def takes_rules(make: Callable[..., Any], *unstaked: str, **own_options: Decorator) -> Decorator:
    """Give a command the options of the rules, the game's own among them, and pass it `rules` in their place."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @options(*own_options.values(), _rule_options)
        @functools.wraps(command)
        def with_rules(**arguments: Any) -> Any:
            rules = read_rules(make, {name: arguments.pop(name) for name in (*_RULES, *own_options)}, unstaked)
            return command(rules=rules, **arguments)

        return with_rules

    return decorate


def built_in_tables(catalog: Catalog) -> Report:
    sides = list(catalog.sides)
    columns = [Column("name", "Name"), Column("pays", "Main game")]
    columns += [Column(f"{side}_pays", side.capitalize()) for side in sides]
    rows = []
    for sheet in map(catalog.load, catalog.names()):
        tables = [sheet.main, *map(sheet.sides.get, sides)]
        rows.append([sheet.name, *(table and table.pays for table in tables)])
    return Report("Built-in pay tables", (), [Table("rows", "", columns, rows)])
