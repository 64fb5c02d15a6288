"""The Mulligan commands that print a result."""

from typing import Any

import click

from pokercalc import mulligan
from pokercalc.cli import house
from pokercalc.cli.commands.mulligan.options import (
    cap_options,
    cards_option,
    exact_rules,
    rules_options,
    stand_on_option,
    table_options,
)
from pokercalc.cli.output import prints_result
from pokercalc.cli.running import long_run, simulation_options, threads_option
from pokercalc.mulligan.rules import CATALOGS, scale_of
from pokercalc.mulligan.simulation import DEFAULT_ROUNDS
from pokercalc.report import Reportable


@click.command()
@rules_options
@stand_on_option
@threads_option
@prints_result
def report(stand_on: str | None, threads: int | None, **rules: Any) -> Reportable:
    """The exact return table, house edge and best strategy.

    \b
    Examples:
      pokercalc mulligan report
      pokercalc mulligan report --stand-on AK954
      pokercalc mulligan report --pays 200/50/20/3/1 --dealer-stands-on "AK high"
      pokercalc mulligan report --cards 3 -o three-card.html
    """
    with long_run("Solving", threads) as run:
        return mulligan.analyze(exact_rules(**rules), stand_on=stand_on, **run)


@click.command()
@click.argument("hand", metavar="CARDS", nargs=-1, required=True)
@click.option("--dead", metavar="CARDS", multiple=True, help="Cards known to be out of the deck.")
@rules_options
@prints_result
def advise(hand: tuple[str, ...], dead: tuple[str, ...], **rules: Any) -> Reportable:
    """Stand or take a mulligan? The exact EV of each.

    \b
    Examples:
      pokercalc mulligan advise As Kd 7h 6c 3c
      pokercalc mulligan advise AsKd7h6c3c --dead "Ah Ad"
      pokercalc mulligan advise Ks 10d 2c --cards 3
    """
    return mulligan.advise(hand, dead=dead, rules=exact_rules(**rules))


@click.command()
@rules_options
@click.option("--by-ranks", is_flag=True, help="One row for each strength, averaged over the suits.")
@threads_option
@prints_result
def ev(by_ranks: bool, threads: int | None, **rules: Any) -> Reportable:
    """Both EVs for every first hand: 134,459 rows for five cards.

    \b
    Examples:
      pokercalc mulligan ev -o every-hand.csv
      pokercalc mulligan ev --cards 3 --by-ranks
    """
    with long_run("Counting", threads) as run:
        return mulligan.ev_table(exact_rules(**rules), by_ranks=by_ranks, **run)


@click.command()
@cards_option
@house.table_option
@house.pays_option
@prints_result
def bonus(**arguments: Any) -> Reportable:
    """The return table and house edge of the bonus bet.

    \b
    Examples:
      pokercalc mulligan bonus
      pokercalc mulligan bonus --pays 5000/1000/200/100/50/30/10/5
    """
    return mulligan.analyze_bonus(**house.given(arguments))


@click.command()
@house.compare_options
@click.option("--dealer-stands-on", "dealers", metavar="HAND", multiple=True, help="Repeat to compare thresholds.")
@cards_option
@house.bonus_option
@house.bonus_pays_option
@cap_options
@threads_option
@prints_result
def compare(
    names: tuple[str, ...],
    tables: tuple[str, ...],
    pays: tuple[str, ...],
    antes: tuple[str, ...],
    dealers: tuple[str | None, ...],
    top: int,
    threads: int | None,
    **shared: Any,
) -> Reportable:
    """Tables, antes or dealer's thresholds side by side, with the decisions that change.

    \b
    Examples:
      pokercalc mulligan compare --pays 200/50/20/3/1 --pays 100/50/10/2/1
      pokercalc mulligan compare my-table.csv
      pokercalc mulligan compare --dealer-stands-on "ace high" --dealer-stands-on "AK high"
    """
    sheets = house.versions(names, tables, pays, antes)
    if len(sheets) == len(dealers) == 1:
        dealers = None, *dealers
    versions = [exact_rules(**sheet, **shared, dealer_stands_on=one) for sheet in sheets for one in dealers or [None]]
    with long_run("Solving", threads) as run:
        return mulligan.compare(versions, top=top, **run)


@click.command()
@house.risk_options
@rules_options
@stand_on_option
@prints_result
def risk(hands: int, bankroll: str | None, hands_per_hour: str, stand_on: str | None, **rules: Any) -> Reportable:
    """What a session can bring: percentiles, the chance of being ahead and the risk of ruin.

    \b
    Example:
      pokercalc mulligan risk --ante 10 --hands 200 --bankroll 300
    """
    session: dict[str, Any] = {"hands": hands, "bankroll": bankroll, "hands_per_hour": hands_per_hour}
    with long_run("Solving") as run:
        return mulligan.risk(exact_rules(**rules), stand_on=stand_on, **session, **run)


@click.command()
@simulation_options(DEFAULT_ROUNDS)
@click.option("--cards", type=int, metavar="3|5|7", default=5, show_default=True, help="Cards in a hand.")
@table_options
@stand_on_option
@prints_result
def simulate(rounds: int, seed: int | None, threads: int | None, stand_on: str | None, **rules: Any) -> Reportable:
    """Deal real rounds, and set the estimate beside the exact value.

    Seven cards play their best five and have no standard rules: give both thresholds, and a table or pays.

    \b
    Examples:
      pokercalc mulligan simulate --rounds 1e8 --seed 1 --stand-on AK954
      pokercalc mulligan simulate --cards 7 --pays 50/20/5/2/1 \\
          --stand-on "pair of eights" --dealer-stands-on "pair of fours"
    """
    with long_run("Dealing", threads) as run:
        return mulligan.simulate(
            mulligan.Rules(**house.given(rules)), rounds=rounds, seed=seed, stand_on=stand_on, **run
        )


_listings = {size: house.paytables_command("mulligan", catalog) for size, catalog in CATALOGS.items()}


@click.command(params=list(_listings[5].params), help=_listings[5].help)
@cards_option
@click.pass_context
def paytables(context: click.Context, /, cards: int, **arguments: Any) -> None:
    context.invoke(_listings[scale_of(cards)], **arguments)
