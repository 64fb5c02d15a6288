"""The commands that compute."""

from typing import Any

import click

from pokercalc import mulligan
from pokercalc.cli import house, studies
from pokercalc.cli.commands.mulligan.options import (
    cards_option,
    solvable_rules,
    stand_on_option,
    takes_any_rules,
    takes_rules,
)
from pokercalc.cli.output import prints_result
from pokercalc.cli.running import given, long_run, simulation_options, threads_option
from pokercalc.core.dealing import DEFAULT_ROUNDS
from pokercalc.mulligan import Rules
from pokercalc.report.result import Reportable


@click.command()
@takes_rules("bonus_table", "bonus_pays")
@stand_on_option
@threads_option
@prints_result
def report(stand_on: str | None, threads: int | None, rules: Rules) -> Reportable:
    """The exact return table, house edge and best strategy.

    \b
    Examples:
      pokercalc mulligan report
      pokercalc mulligan report --stand-on AK954
      pokercalc mulligan report --pays 200/50/20/3/1 --dealer-stands-on "AK high"
      pokercalc mulligan report --cards 3 -o three-card.html
    """
    with long_run("Solving", threads) as run:
        return mulligan.analyze(rules, stand_on=stand_on, **run)


@click.command()
@click.argument("hand", metavar="CARDS", nargs=-1, required=True)
@house.dead_option
@takes_rules()
@prints_result
def advise(hand: tuple[str, ...], dead: tuple[str, ...], rules: Rules) -> Reportable:
    """Stand or take a mulligan? The exact EV of each.

    \b
    Examples:
      pokercalc mulligan advise As Kd 7h 6c 3c
      pokercalc mulligan advise AsKd7h6c3c --dead "Ah Ad"
      pokercalc mulligan advise Ks 10d 2c --cards 3
    """
    return mulligan.advise(hand, dead=dead, rules=rules)


@click.command()
@takes_rules()
@click.option("--by-ranks", is_flag=True, help="One row for each strength, averaged over the suits.")
@threads_option
@prints_result
def ev(by_ranks: bool, threads: int | None, rules: Rules) -> Reportable:
    """Both EVs for every first hand: 134,459 rows for five cards.

    \b
    Examples:
      pokercalc mulligan ev -o every-hand.csv
      pokercalc mulligan ev --cards 3 --by-ranks
    """
    with long_run("Counting", threads) as run:
        return mulligan.ev_table(rules, by_ranks=by_ranks, **run)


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
    return mulligan.analyze_bonus(**given(arguments))


@click.command()
@studies.takes_versions(
    solvable_rules,
    cards=cards_option,
    dealer_stands_on=click.option("--dealer-stands-on", metavar="HAND", multiple=True, help="Repeat to compare."),
)
@threads_option
@prints_result
def compare(versions: list[Rules], top: int, threads: int | None) -> Reportable:
    """Tables, antes or dealer's thresholds side by side.

    \b
    Examples:
      pokercalc mulligan compare --pays 200/50/20/3/1 --pays 100/50/10/2/1
      pokercalc mulligan compare my-table.csv
      pokercalc mulligan compare --dealer-stands-on "ace high" --dealer-stands-on "AK high"
    """
    with long_run("Solving", threads) as run:
        return mulligan.compare(versions, top=top, **run)


@click.command()
@studies.risk_options
@takes_rules()
@stand_on_option
@prints_result
def risk(rules: Rules, **session: Any) -> Reportable:
    """What a session can bring: its results, and the risk of ruin.

    \b
    Example:
      pokercalc mulligan risk --ante 10 --hands 200 --bankroll 300
    """
    with long_run("Solving") as run:
        return mulligan.risk(rules, **session, **run)


@click.command()
@simulation_options(DEFAULT_ROUNDS)
@takes_any_rules()
@stand_on_option
@prints_result
def simulate(rounds: int, seed: int | None, threads: int | None, stand_on: str | None, rules: Rules) -> Reportable:
    """Deal random rounds, and set the result beside the exact value.

    Seven cards play their best five and have no standard rules: give both thresholds, and a table or pays.

    \b
    Examples:
      pokercalc mulligan simulate --rounds 1e8 --seed 1 --stand-on AK954
      pokercalc mulligan simulate --cards 7 --pays 50/20/5/2/1 \\
          --stand-on "pair of eights" --dealer-stands-on "pair of fours"
    """
    with long_run("Dealing", threads) as run:
        return mulligan.simulate(rules, rounds=rounds, seed=seed, stand_on=stand_on, **run)
