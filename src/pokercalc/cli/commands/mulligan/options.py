"""The options that choose a version of Mulligan."""

from typing import Any

import click

from pokercalc.cli import house
from pokercalc.cli.running import options
from pokercalc.mulligan.rules import Rules, check_solvable

cards_option = click.option("--cards", type=int, metavar="3|5", default=5, show_default=True, help="Cards in a hand.")
dealer_option = click.option(
    "--dealer-stands-on", metavar="HAND", help="The dealer's weakest hand. Default: ace high; king high with 3 cards."
)
stand_on_option = click.option(
    "--stand-on", metavar="HAND", help="Stand on this or better, such as AK954 or 'ace high'. Default: best play."
)
cap_options = options(
    click.option("--max-payout", metavar="DOLLARS|none", help="The most that a round wins. Default: the table's."),
    click.option("--bonus-outside-cap", is_flag=True, help="Pay the bonus in full, whatever the maximum payout."),
)
table_options = options(
    house.table_option,
    house.pays_option,
    house.bonus_pays_option,
    house.ante_option,
    house.bonus_option,
    cap_options,
    dealer_option,
)
rules_options = options(cards_option, table_options)


def exact_rules(**arguments: Any) -> Rules:
    """Refuse seven cards before asking for the rules that they would need."""
    check_solvable(arguments["cards"])
    return Rules(**house.given(arguments))
