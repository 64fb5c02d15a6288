"""The options that turn a house game's return report to a casino's table."""

import functools
from collections.abc import Callable
from typing import Any

import click

from pokercalc.cli.running import count, given, listed_sums, options
from pokercalc.core.exact import amount, whole_number
from pokercalc.errors import InputError
from pokercalc.house.returns import HANDS_PER_HOUR, MOST_SEATS, USUAL_ANTES, GameReturns
from pokercalc.report.result import Reportable

_USUAL_ANTES = ",".join(map(str, USUAL_ANTES))

_table_options = options(
    click.option("--seats", type=count, metavar="N", help="The win and the variance of a table of N players."),
    click.option("--hands-per-hour", metavar="N", help=f"The pace of the table. Default: {HANDS_PER_HOUR}."),
    click.option(
        "--cap-costs",
        metavar="[ANTES]",
        is_flag=False,
        flag_value=_USUAL_ANTES,
        help=f"Add what the cap costs at each of these antes. Alone: {_USUAL_ANTES}.",
    ),
)


def at_a_table(report: Callable[..., Reportable]) -> Callable[..., Reportable]:
    """Give a `report` command --seats, --hands-per-hour and --cap-costs. It goes just under `prints_result`."""

    @_table_options
    @functools.wraps(report)
    def command(
        *, seats: int | None, hands_per_hour: str | None, cap_costs: str | None, **arguments: Any
    ) -> Reportable:
        # A slip is refused before a long count, not after it.
        if seats is not None:
            whole_number(seats, "the number of seats", 1, MOST_SEATS)
        pace = None if hands_per_hour is None else amount(hands_per_hour, "the number of hands an hour")
        listed = None if cap_costs is None else listed_sums(cap_costs, "--cap-costs")
        antes = None if listed is None else [amount(ante, "an ante of --cap-costs") for ante in listed]
        asked = given({"seats": seats, "hands_per_hour": pace, "antes": antes})
        result = report(**arguments)
        if not asked:
            return result
        if not isinstance(result, GameReturns):
            raise InputError("--seats, --hands-per-hour and --cap-costs need an exact report, not an estimate")
        return result.par_sheet(**asked)

    return command
