"""The options that choose a version of Mulligan."""

from functools import partial

import click

from pokercalc.cli import house
from pokercalc.cli.running import count
from pokercalc.mulligan.rules import Rules

cards_option = click.option(
    "--cards", type=count, metavar="3|5|7", default=5, show_default=True, help="Cards in a hand."
)
stand_on_option = click.option(
    "--stand-on", metavar="HAND", help="Stand on this or better, such as AK954 or 'ace high'. Default: the best."
)
_dealer_option = click.option(
    "--dealer-stands-on", metavar="HAND", help="Default: 'ace high', or 'king high' with three cards."
)

takes_rules = partial(house.takes_rules, Rules, cards=cards_option, dealer_stands_on=_dealer_option)
