"""The options of `compare`, each of which may be repeated, and the versions that they make."""

import functools
from collections.abc import Callable, Sequence
from typing import Any

import click

from pokercalc.cli.house.rules import flag, outside_cap_options, read_rules, reading_options, reading_where_used
from pokercalc.cli.running import Decorator, is_one_sum, listed_sums, options
from pokercalc.house.studies.comparison import every_version
from pokercalc.paytable import TypedName


def _several(flag: str, metavar: str, meaning: str, kind: type[str] = str) -> Decorator:
    return click.option(flag, type=kind, metavar=metavar, multiple=True, help=f"{meaning}; repeat to compare.")


_version_options = options(
    click.argument("names", type=TypedName, metavar="[TABLE]...", nargs=-1),
    _several("--table", "NAME|FILE", "A pay table", TypedName),
    _several("--pays", "A/B/...|HAND=PAY", "Adds the first table with these pays"),
    _several("--ante", "DOLLARS", "Default: 5"),
    _several("--max-payout", "DOLLARS|none", "The cap"),
    _several("--side", "NAME=STAKE", "A side bet's stake, or 0"),
    _several("--side-table", "NAME=FILE", "A side bet's table"),
    _several("--side-pays", "NAME=A/B/...", "A side bet's paying rows"),
    _several("--bonus", "DOLLARS", "The bonus stake, or 0"),
    _several("--bonus-table", "NAME|FILE", "The bonus table", TypedName),
    _several("--bonus-pays", "A/B/...", "The bonus table's paying rows"),
    outside_cap_options,
    reading_options,
)
_OF_A_SIDE = ("side_table", "side_pays", "side")
_SUMS = ("bonus", "max_payout", "ante")
_SAME_IN_ALL = ("side_outside_cap", "bonus_outside_cap", "ignore_lines", "read_lines")
_EVEN_WITHOUT_A_STAKE = ("side_table", "side_pays")


def _sums(texts: Sequence[str], name: str) -> list[str]:
    """Each option's value may be a list, such as 5,10,25. A cap alone is commonly written with a comma."""
    sums = []
    for text in texts:
        sums += [text] if name == "max_payout" and is_one_sum(text) else listed_sums(text, flag(name))
    return sums


def _choices(arguments: dict[str, Any], own: Sequence[str]) -> dict[Any, Sequence[Any]]:
    """The values given for each option. Those of each side bet count as an option of their own."""
    choices: dict[Any, Sequence[Any]] = {"table": [*arguments.pop("names"), *arguments.pop("table")]}
    columns = arguments.pop("column")
    # Columns named by file, as in bonus=B, go together.
    choices["column"] = [columns] if any("=" in one for one in columns) else [(one,) for one in columns]
    choices |= {name: arguments.pop(name) for name in (*own, "bonus_table", "bonus_pays")}
    for name in _OF_A_SIDE:
        for text in arguments.pop(name):
            key = name, text.partition("=")[0].strip()
            choices[key] = [*choices.get(key, ()), text]
    return choices | {name: _sums(arguments.pop(name), name) for name in _SUMS}


def _arguments_of(version: dict[Any, Any]) -> dict[str, Any]:
    arguments: dict[str, Any] = {}
    for key, value in version.items():
        if isinstance(key, tuple):
            arguments[key[0]] = (*arguments.get(key[0], ()), value)
        else:
            arguments[key] = value
    return arguments


def takes_versions(make: Callable[..., Any], **own_options: Decorator) -> Decorator:
    """Give `compare` its options, and pass it `versions`. An option of the game's own may be `multiple`."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @options(*own_options.values(), _version_options)
        @functools.wraps(command)
        def with_versions(**arguments: Any) -> Any:
            compared = [name for name in own_options if isinstance(arguments[name], tuple)]
            same = {name: arguments.pop(name) for name in (*_SAME_IN_ALL, *own_options) if name not in compared}
            chosen = map(_arguments_of, every_version(_choices(arguments, compared), arguments.pop("pays")))
            return command(versions=_read_versions(make, [version | same for version in chosen]), **arguments)

        return with_versions

    return decorate


def _read_versions(make: Callable[..., Any], versions: list[dict[str, Any]]) -> list[Any]:
    """An option need not have an effect in every version, so long as it has one in some."""
    versions = reading_where_used(make, versions)
    tolerant = (*_EVEN_WITHOUT_A_STAKE, "side_outside_cap")
    all_rules = [read_rules(make, version, tolerant) for version in versions]
    most_staked = max(range(len(versions)), key=lambda at: (len(all_rules[at].sides), at))
    read_rules(make, versions[most_staked])
    return all_rules
