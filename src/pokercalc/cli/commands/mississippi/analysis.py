"""The commands that compute."""

from typing import Any

import click

from pokercalc import mississippi as game
from pokercalc.cli import house
from pokercalc.cli.commands.mississippi.options import numbers, pairs, strategy_option, takes_rules
from pokercalc.cli.output import prints_result
from pokercalc.cli.running import (
    count,
    given,
    long_run,
    scheduler_option,
    seed_option,
    simulation_options,
    threads_option,
)
from pokercalc.core.dealing import DEFAULT_ROUNDS
from pokercalc.errors import InputError
from pokercalc.house.comparison import version_options
from pokercalc.mississippi import Rules
from pokercalc.report.result import Reportable


@click.command()
@takes_rules("bonus_table", "bonus_pays")
@strategy_option
@click.option("--exposed", metavar="3,4,5", multiple=True, help="Streets whose card the player knows from the start.")
@click.option("--shared", type=int, metavar="N", default=0, help="The player sees N cards of the others, up to 10.")
@house.dead_option
@click.option("--samples", type=count, metavar="N", help="With --shared: a quick estimate in place of the exact count.")
@seed_option
@threads_option
@scheduler_option
@prints_result
def report(
    rules: Rules,
    strategy: str | None,
    exposed: tuple[str, ...],
    shared: int,
    dead: tuple[str, ...],
    samples: int | None,
    seed: int | None,
    threads: int | None,
    scheduler: str | None,
) -> Reportable:
    """The exact return table and house edge.

    \b
    Examples:
      pokercalc mississippi report --pays 500/100/40/10/6/5/3/2/1 --ante 25
      pokercalc mississippi report --table my-table.csv -o report.html
      pokercalc mississippi report --strategy points --ante 100
      pokercalc mississippi report --exposed 3,5
      pokercalc mississippi report --shared 10 --samples 1e6
    """
    streets = numbers(",".join(exposed), "--exposed", "3,5")
    if not shared and scheduler:
        raise InputError("--scheduler needs --shared: any other report is instant")
    if samples is None and seed is not None:
        raise InputError("--seed needs --samples: an exact report has nothing random in it")
    if samples is not None and (strategy or dead):
        raise InputError(f"--samples cannot be combined with {'--strategy' if strategy else '--dead'}")
    if not shared and samples is None:
        return game.analyze(rules, strategy=strategy, exposed=streets, dead=dead)
    with long_run("Shared cards", threads, scheduler) as run:
        if samples is None:
            return game.analyze(rules, strategy=strategy, exposed=streets, shared=shared, dead=dead, **run)
        return game.estimate_shared(rules, shared=shared, samples=samples, exposed=streets, seed=seed, **run)


@click.command()
@click.argument("cards", nargs=-1, required=True)
@click.option("--bets", metavar="1,3", help="The earlier bets, in antes. Default: those of best play.")
@house.dead_option
@click.option("--exposed", metavar="STREET=CARD", multiple=True, help="A community card known in advance, as in 5=Ah.")
@takes_rules()
@prints_result
def advise(
    cards: tuple[str, ...], bets: str | None, dead: tuple[str, ...], exposed: tuple[str, ...], rules: Rules
) -> Reportable:
    """The best action for two to four CARDS, hole cards first.

    \b
    Examples:
      pokercalc mississippi advise AsKd
      pokercalc mississippi advise "9h 8d 7c 6s" --bets 1,1 --dead Th,5c
      pokercalc mississippi advise Jh2c --exposed 5=Js
    """
    known = pairs(tuple(part for text in exposed for part in text.split(",")), "--exposed", "5=Ah")
    streets = numbers(",".join(known), "--exposed", "5=Ah")
    if len(set(streets)) != len(known):
        raise InputError("--exposed takes one card for each street, written like 5=Ah")
    earlier = None if bets is None else numbers(bets, "--bets", "1,3")
    return game.advise(cards, earlier, dead=dead, exposed=dict(zip(streets, known.values(), strict=True)), rules=rules)


@click.command()
@click.option("--street", type=int, metavar="3|4|5", required=True, help="3rd street is the bet on two cards.")
@takes_rules()
@prints_result
def ev(street: int, rules: Rules) -> Reportable:
    """The EV of each action at every decision of a street.

    \b
    Examples:
      pokercalc mississippi ev --street 3
      pokercalc mississippi ev --street 5 --table straight-5 -o fifth.csv
    """
    return game.ev_table(street, rules)


@click.command()
@house.table_option
@house.pays_option
@prints_result
def bonus(**table: Any) -> Reportable:
    """The return table of the 3 Card Bonus alone.

    \b
    Examples:
      pokercalc mississippi bonus
      pokercalc mississippi bonus --pays 40/40/30/6/4/1
    """
    return game.analyze_bonus(**given(table))


@click.command()
@takes_rules()
@prints_result
def chart(rules: Rules) -> Reportable:
    """A one-page strategy, and its exact cost.

    \b
    Example:
      pokercalc mississippi chart --table straight-5 --ante 25 -o chart.html
    """
    return game.chart(rules)


@click.command()
@house.compare_options
@house.stake_options
@prints_result
def compare(
    names: tuple[str, ...],
    tables: tuple[str, ...],
    pays: tuple[str, ...],
    antes: tuple[str, ...],
    top: int,
    **stakes: Any,
) -> Reportable:
    """Tables or antes side by side, with the decisions that change.

    \b
    Examples:
      pokercalc mississippi compare standard straight-5 my-table.csv
      pokercalc mississippi compare --ante 5 --ante 100 --ante 500
    """
    versions = version_options([*names, *tables], pays, antes)
    return game.compare([house.read_rules(Rules, one | stakes) for one in versions], top=top)


@click.command()
@click.option("--target", metavar="PERCENT", required=True, help="The house edge to aim for, per ante.")
@click.option(
    "--vary",
    metavar="HAND=PAYS",
    multiple=True,
    required=True,
    help="A row's pays: 4..8, 250..1000/50 with a step, or a list such as 4,5,9:2. Repeat for more rows.",
)
@click.option("--top", type=int, metavar="N", default=10, show_default=True, help="Tables to list.")
@takes_rules()
@threads_option
@scheduler_option
@prints_result
def design(
    target: str, vary: tuple[str, ...], top: int, rules: Rules, threads: int | None, scheduler: str | None
) -> Reportable:
    """Find the tables closest to a target house edge.

    \b
    Example:
      pokercalc mississippi design --target 3.5% --vary royal=250..1000/50 --vary flush=5..8 --vary straight=4..6
    """
    with long_run("Tables", threads, scheduler) as run:
        return game.design(pairs(vary, "--vary", "flush=5..8"), target, rules, top=top, **run)


@click.command()
@house.risk_options
@takes_rules()
@strategy_option
@prints_result
def risk(rules: Rules, **session: Any) -> Reportable:
    """What a session can bring: its results, and the risk of ruin.

    \b
    Example:
      pokercalc mississippi risk --ante 10 --bankroll 1000 --hands 500
    """
    return game.risk(rules, **session)


@click.command()
@simulation_options(DEFAULT_ROUNDS)
@takes_rules()
@strategy_option
@prints_result
def simulate(rules: Rules, rounds: int, seed: int | None, threads: int | None, strategy: str | None) -> Reportable:
    """Deal random rounds, and set the result beside the exact value.

    \b
    Example:
      pokercalc mississippi simulate --rounds 1e8 --seed 1 --strategy points
    """
    with long_run("Dealing", threads) as run:
        return game.simulate(rules, rounds=rounds, seed=seed, strategy=strategy, **run)
