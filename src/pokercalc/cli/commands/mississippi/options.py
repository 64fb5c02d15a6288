"""The options that make up a game's rules."""

import functools
import re
from collections.abc import Callable
from typing import Any

import click

from pokercalc.cli.house import ante_option, bonus_option, bonus_pays_option, given, pays_option, table_option
from pokercalc.cli.running import options
from pokercalc.errors import InputError
from pokercalc.mississippi import Rules

stake_options = options(
    bonus_option,
    click.option("--bonus-table", metavar="NAME|FILE", help="Take the bonus table from here."),
    bonus_pays_option,
    click.option("--max-payout", metavar="DOLLARS|none", help="The cap on a round's winnings. Default: the table's."),
    click.option("--bonus-outside-cap", is_flag=True, default=None, help="Pay the bonus in full, on top of the cap."),
)
strategy_option = click.option("--strategy", metavar="optimal|points|chart", help="Default: optimal.")
dead_option = click.option("--dead", metavar="CARDS", multiple=True, help="Cards known to be out of the deck.")

_RULES = ("table", "pays", "ante", "bonus", "bonus_table", "bonus_pays", "max_payout", "bonus_outside_cap")


def read_rules(arguments: dict[str, Any], unstaked: tuple[str, ...] = ()) -> Rules:
    """`unstaked` names the bonus options that have a use without a bonus stake."""
    chosen = given(arguments)
    rules = Rules(
        **{name: value for name, value in chosen.items() if name != "bonus_outside_cap"},
        bonus_in_cap="bonus_outside_cap" not in chosen,
    )
    for name in chosen:
        if name.startswith("bonus_") and name not in unstaked and not rules.bonus:
            raise InputError(f"--{name.replace('_', '-')} has no effect without a stake: add --bonus DOLLARS")
    return rules


def takes_rules(*unstaked: str) -> Callable[[Callable[..., Any]], Callable[..., Any]]:
    """Give a command the options of the rules, and pass it `rules` in their place."""

    def decorate(command: Callable[..., Any]) -> Callable[..., Any]:
        @options(table_option, pays_option, ante_option, stake_options)
        @functools.wraps(command)
        def with_rules(**arguments: Any) -> Any:
            rules = read_rules({name: arguments.pop(name) for name in _RULES}, unstaked)
            return command(rules=rules, **arguments)

        return with_rules

    return decorate


def numbers(text: str, name: str, example: str) -> list[int]:
    """Read "1,3", "1x 3x" or "3rd,5th"."""
    words = [re.fullmatch(r"(-?[0-9]{1,9})(x|rd|th)?", word) for word in text.lower().replace(",", " ").split()]
    if not all(words):
        raise InputError(f"{name} takes whole numbers such as {example}, not {text!r}")
    return [int(word[1]) for word in words if word]


def pairs(texts: tuple[str, ...], name: str, example: str) -> dict[str, str]:
    """Read each "key=value"."""
    found = {}
    for text in texts:
        pair = re.fullmatch(r"([^=:]+)[=:](.+)", text)
        if not pair:
            raise InputError(f"{name} is written like {example}, not {text!r}")
        if pair[1].strip() in found:
            raise InputError(f"{name} gives {pair[1].strip()} twice")
        found[pair[1].strip()] = pair[2].strip()
    return found
