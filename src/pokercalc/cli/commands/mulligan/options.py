"""The options that choose a version of Mulligan."""

from functools import partial
from typing import Any

import click

from pokercalc.cli import house
from pokercalc.mulligan.rules import Rules, check_solvable

_cards_option = partial(click.option, "--cards", type=int, default=5, show_default=True, help="Cards in a hand.")
cards_option = _cards_option(metavar="3|5")
stand_on_option = click.option(
    "--stand-on", metavar="HAND", help="Stand on this or better, such as AK954 or 'ace high'. Default: best play."
)
_dealer_option = click.option(
    "--dealer-stands-on", metavar="HAND", help="Default: 'ace high', or 'king high' with three cards."
)


def solvable_rules(**arguments: Any) -> Rules:
    """Refuse seven cards before asking for the rules that they would need."""
    check_solvable(arguments["cards"])
    return Rules(**arguments)


takes_rules = partial(house.takes_rules, solvable_rules, cards=cards_option, dealer_stands_on=_dealer_option)
takes_any_rules = partial(
    house.takes_rules, Rules, cards=_cards_option(metavar="3|5|7"), dealer_stands_on=_dealer_option
)
