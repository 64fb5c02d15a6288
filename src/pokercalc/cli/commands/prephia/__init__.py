"""`pokercalc prephia`."""

from collections.abc import Callable
from functools import partial
from typing import Any

import click

from pokercalc import prephia
from pokercalc.cli.examples import help_text
from pokercalc.cli.output import prints_result
from pokercalc.cli.running import (
    Command,
    count,
    given,
    long_run,
    options,
    scheduler_option,
    seed_option,
    simulation_options,
    threads_option,
)
from pokercalc.errors import InputError
from pokercalc.prephia.play.strategy import DEFAULT_ROUNDS
from pokercalc.report.result import Reportable

_GOALS = """\b
    A GOAL is that hand or better:
      high:full-house  high:flush:K  low:7  low:8-6     one target
      high:flush,low:7                                  either one
      high:flush=2,high:straight=1,low:7=1.5            weights; a hand scores the largest that it meets
    With no goal, play is for the pot, against --players less one opponents.
"""


def _choice(choices: Any) -> "click.Choice[str]":
    return click.Choice([choice.value for choice in choices])


def _cards_option(name: str, meaning: str, *, required: bool = False) -> Callable[[Command], Command]:
    """Repeating the option adds cards."""
    return click.option(name, metavar="CARDS", multiple=True, required=required, help=meaning)


low_option = click.option("--low", type=_choice(prephia.Low), default="ace-to-five", show_default=True)
players_option = click.option(
    "--players", type=count, metavar="N", help="At the table, you included: 2 to 5. Default: 4."
)
hole_option = click.option("--hole", metavar="CARD", required=True, help="Your hole card.")
_HISTORY = """\b
    A HISTORY says how each up-card came, in the order in which you list them:
      keep            the offer was kept
      new, new:Kc     an offer (the Kc) was rejected, and the new card turned up
      hole, hole:Kc   an offer was rejected, and the hole card turned up
      ?               not known; alone, it stands for a whole history
    as in keep,new:Kc,keep,hole:9d. A rejected card that is named is dead.
"""
_for_each_opponent = partial(click.option, multiple=True, callback=lambda _context, _option, given: given or None)
history_option = _for_each_opponent(
    "--history", metavar="HISTORY", help="How an opponent's up-cards came. Once for each opponent."
)
reading_options = options(
    _cards_option("--dead", "Rejected cards, and the up-cards of players who have folded."),
    history_option,
    click.option("--my-history", metavar="HISTORY", help="How your own came, since the others read you too."),
    click.option("--players", type=count, metavar="N", help="How many drew cards, if some have since folded."),
    _for_each_opponent(
        "--weights",
        metavar="RANK=N,...",
        help="Replaces the reading: how likely an opponent's hole cards are; * is any other rank. Once for each.",
    ),
    low_option,
)
goal_options = options(
    click.option("--goal", metavar="GOAL", multiple=True, help="What to play for. Default: the pot."),
    players_option,
    low_option,
)
table_options = options(
    players_option,
    low_option,
    click.option("--ante", type=count, metavar="DOLLARS", help="Default: 5."),
    click.option("--bet", type=count, metavar="DOLLARS", help="Every bet and raise. Default: two antes."),
)


def _rules(**arguments: Any) -> prephia.Rules:
    return prephia.Rules(**given(arguments))


def _goal_rules(goal: tuple[str, ...], players: int | None, low: str) -> dict[str, Any]:
    rules = _rules(players=players, low=low)
    if players is not None and goal not in ((), ("pot",)):
        raise InputError("--players cannot be combined with --goal: it matters only when playing for the pot")
    return {"goal": goal or None, "rules": rules}


@click.group("prephia")
def command() -> None:
    """Prephia: high-low stud in which your hole card is wild."""


@command.command("hand")
@hole_option
@_cards_option("--up", "Your four up-cards.", required=True)
@low_option
@prints_result
def hand(hole: str, up: tuple[str, ...], low: str) -> Reportable:
    """A finished hand's high and low, and its wild cards."""
    return prephia.evaluate(hole, up, rules=_rules(low=low))


@command.command("advise", epilog=f"{_GOALS}\n    {_HISTORY}")
@hole_option
@_cards_option("--up", "Your up-cards so far.")
@click.option("--offer", metavar="CARD", help="The card to keep or reject.")
@click.option("--drawn", metavar="CARD", help="The new card after a rejection; the rejected one goes in --dead.")
@_cards_option("--opponent", "One opponent's up-cards; repeat for each. --players counts in any who show none yet.")
@history_option
@_cards_option("--dead", "Every other card seen: rejected cards, and up-cards not given as --opponent.")
@goal_options
@prints_result
def advise(opponent: tuple[str, ...], goal: tuple[str, ...], players: int | None, low: str, **cards: Any) -> Reportable:
    """Keep or reject, or which card to turn up: the worth of each."""
    if (cards["offer"] is None) == (cards["drawn"] is None):
        raise InputError("give one of --offer (to keep or reject) and --drawn (the new card after a rejection)")
    aim = _goal_rules(goal, players, low)
    return prephia.advise(**cards, opponents=opponent, players=players, **aim)


@command.command("report", epilog=_GOALS)
@goal_options
@click.option("--keep-all", is_flag=True, help="Keep every card instead of playing for the goal.")
@threads_option
@prints_result
def report(keep_all: bool, threads: int | None, **aim: Any) -> Reportable:
    """The exact distribution of final high and low hands."""
    with long_run("Solving", threads) as run:
        return prephia.analyze(**_goal_rules(**aim), keep_all=keep_all, **run)


@command.command("showdown", epilog=_HISTORY)
@hole_option
@_cards_option("--up", "Your four up-cards.", required=True)
@_cards_option("--opponent", "One opponent's four up-cards; repeat for each.", required=True)
@reading_options
@click.option(
    "--others",
    type=_choice(prephia.Others),
    help="How the opponents declare. Default: equilibrium, or better-side with --weights for two or more.",
)
@prints_result
def showdown(opponent: tuple[str, ...], low: str, **more: Any) -> Reportable:
    """Your share of the high and the low, and which to declare."""
    return prephia.showdown(opponents=opponent, rules=_rules(low=low), **more)


@command.command("endgame", epilog=_HISTORY)
@_cards_option("--up", "Your four up-cards.", required=True)
@click.option("--opponent", metavar="CARDS", required=True, help="The opponent's four up-cards.")
@click.option("--pot", metavar="ANTES", required=True, help="Before the last round of betting.")
@click.option("--bet", metavar="ANTES", default="2", show_default=True, help="Every bet and raise.")
@click.option("--hole", metavar="CARD", help="Your hole card, for the EV of each of your actions.")
@click.option("--moves", metavar="MOVES", default="", help="This round's so far, the opener's first: check,bet.")
@click.option("--opener", type=click.Choice(["me", "opponent"]), help="Who opens if the hands showing tie.")
@reading_options
@prints_result
def endgame(low: str, **more: Any) -> Reportable:
    """Two players' last round of betting and declaration, solved."""
    return prephia.endgame(rules=_rules(low=low), **more)


@command.command("simulate")
@click.option("--strategy", type=_choice(prephia.Strategy), default="solver", show_default=True, help="The player.")
@click.option(
    "--against",
    type=_choice(prephia.Strategy),
    multiple=True,
    default=["keep-all", "rule-of-thumb"],
    show_default=True,
    help="The other players; repeat for more tables.",
)
@click.option("--betting/--no-betting", default=True, help="Without betting, all check and play for the antes.")
@table_options
@simulation_options(DEFAULT_ROUNDS)
@scheduler_option
@prints_result
def simulate(
    threads: int | None, scheduler: str | None, low: str, ante: int | None, bet: int | None, **more: Any
) -> Reportable:
    """Deal and play whole tables: one strategy against others."""
    if bet is not None and not more["betting"]:
        raise InputError("--bet cannot be combined with --no-betting")
    rules = _rules(players=more.pop("players"), low=low, ante=ante, bet=bet)
    with long_run("Playing", threads, scheduler) as run:
        return prephia.simulate(rules, **more, **run)


@command.command("play")
@table_options
@click.option("--bankroll", metavar="DOLLARS", default="1000", show_default=True)
@seed_option
def play(bankroll: str, seed: int | None, **table: Any) -> None:
    """Play against one to four computer players, with a coach."""
    from pokercalc.cli.commands.prephia.table import sit_down

    sit_down(_rules(**table), bankroll, seed)


for _name, _one in {"": command, **command.commands}.items():
    _one.help = help_text("prephia", _name, str(_one.help))
