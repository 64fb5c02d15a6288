"""Each function makes one command, for one game or family. A command loads what it needs only when it is made."""

from collections.abc import Callable, Sequence
from typing import TYPE_CHECKING, Any

import click

from pokercalc.cli.house import rules as shared
from pokercalc.cli.house.offers import Offers, bets_in, check_meter_is_used, exposed_cards
from pokercalc.cli.output import emit, output_option, prints_result
from pokercalc.cli.running import count, long_run, seed_option, simulation_options, threads_option
from pokercalc.errors import InputError
from pokercalc.house.calls import DEFAULT_ROUNDS, LISTED
from pokercalc.house.returns import HANDS_PER_HOUR
from pokercalc.house.rules import BONUS, HouseRules
from pokercalc.paytable import MAIN, TypedName
from pokercalc.report import FORMATS, Report, format_of, is_game_file
from pokercalc.report.result import Reportable

if TYPE_CHECKING:
    from pokercalc.house.studies.design.search import Design

Command = Callable[..., Any]

_PLAYED = "strategy", "stand_on", "exposed", "dead"
_STAKED_LATER = "side_table", "side_pays", "side_outside_cap", "meter"


def _typed(option: str) -> Any:
    return click.get_current_context().params.get(option)


def report(game: Offers) -> Command:
    from pokercalc.cli.house.par_sheet import at_a_table

    @game.takes_rules("side_table", "side_pays")
    @game.options(*_PLAYED, "shared", "scheduler")
    @threads_option
    @prints_result
    @at_a_table
    def command(
        rules: HouseRules,
        threads: int | None,
        scheduler: str | None = None,
        samples: int | None = None,
        seed: int | None = None,
        **conditions: Any,
    ) -> Reportable:
        """The exact return table and house edge."""
        if _typed("seats") is not None:
            game.family.check_seats(rules, _typed("seats"), conditions.get("dead", ()))
        if scheduler and not conditions.get("shared"):
            raise InputError("--scheduler needs --shared: any other report is instant")
        if samples is None and seed is not None:
            raise InputError("--seed needs --samples: an exact report has nothing random in it")
        if samples is not None and conditions.pop("strategy", None) not in (None, "optimal"):
            raise InputError("--samples cannot be combined with --strategy: each sample is played at its best")
        with long_run("Shared cards" if conditions.get("shared") else "Solving", threads, scheduler) as run:
            if samples is not None:
                return game.family.estimate(rules, samples=samples, seed=seed, **conditions, **run)
            solved: Reportable = game.calls.analyze(rules, **conditions, **run)
            return solved

    return command


def advise(game: Offers) -> Command:
    @click.argument("hand", metavar="CARDS...", nargs=-1, required=True)
    @game.options("bets", "dead", "exposed cards")
    @game.takes_rules()
    @prints_result
    def command(
        hand: Sequence[str], rules: HouseRules, bets: str | None = None, dead: Any = (), exposed: Sequence[str] = ()
    ) -> Reportable:
        """The best action for the CARDS seen so far, your own first."""
        earlier = None if bets is None else bets_in(rules, bets)
        if bets is not None and earlier is None:
            raise InputError(f"--bets takes whole numbers such as 1,3, not {bets!r}")
        return game.calls.advise(" ".join(hand), earlier, dead=dead, exposed=exposed_cards(exposed), rules=rules)

    return command


def ev(game: Offers) -> Command:
    @game.options("street")
    @game.takes_rules()
    @game.options("by_ranks", "exposed", "dead")
    @threads_option
    @prints_result
    def command(rules: HouseRules, threads: int | None, **options: Any) -> Reportable:
        """The EV of each action at every decision of a street."""
        with long_run("Counting", threads) as run:
            return game.family.ev_table(rules, **options, **run)

    return command


def side(game: Offers) -> Command:
    @click.argument("name")
    @game.chooser()
    @click.option("--stake", metavar="DOLLARS", help="It matters where prizes are money. Default: 1.")
    @game.options("meter", "meter terms")
    @shared.table_options
    @prints_result
    def command(name: str, **terms: Any) -> Reportable:
        """One side bet alone, per unit staked."""
        return game.calls.analyze_side(name, game.variant(terms), **shared.with_reading(terms))

    return command


def bonus(game: Offers) -> Command:
    @game.chooser()
    @shared.table_options
    @prints_result
    def command(**table: Any) -> Reportable:
        """The return table of the bonus alone: short for side bonus."""
        return game.calls.analyze_side(BONUS, game.variant(table), **shared.with_reading(table))

    return command


def chart(game: Offers) -> Command:
    @game.takes_rules()
    @game.options("exposed", "dead")
    @prints_result
    def command(rules: HouseRules, **seen: Any) -> Reportable:
        """A one-page strategy, and its exact cost."""
        return game.family.chart(rules, **seen)

    return command


def compare(game: Offers) -> Command:
    from pokercalc.cli.house.versions import takes_versions

    def version(**arguments: Any) -> HouseRules:
        """The meter is for the versions that have one."""
        has_meters = "meter" in arguments and game.rules(**arguments | {"meter": None, "sides": None}).meter_names
        return game.rules(**arguments | ({} if has_meters else {"meter": None}))

    @takes_versions(version, **game.rule_options(compared=True))
    @click.option("--top", type=count, metavar="N", default=LISTED, show_default=True, help="Changes to list.")
    @game.options("exposed", "dead")
    @threads_option
    @prints_result
    def command(versions: list[HouseRules], threads: int | None, **arguments: Any) -> Reportable:
        """Tables, stakes or games side by side, and what play changes."""
        if _typed("meter") is not None:
            check_meter_is_used(versions)
        with long_run("Versions", threads) as run:
            return game.calls.compare(versions, **arguments, **run)

    return command


def design(game: Offers) -> Command:
    from pokercalc.cli.house.designing import design_options, prints_design

    prints: Callable[[Command], Command] = prints_design if "game" in game.offered else prints_result

    @design_options
    @game.takes_rules("side_table", "side_pays", "meter")
    @threads_option
    @game.options("scheduler")
    @prints
    def command(threads: int | None, scheduler: str | None = None, **search: Any) -> "Design":
        """Find the tables closest to a target house edge."""
        if _typed("meter") is not None and search["wager"] in (None, MAIN):
            check_meter_is_used([search["rules"]])
        with long_run("Tables", threads, scheduler) as run:
            return game.calls.design(**search, **run)

    return command


def risk(game: Offers) -> Command:
    from pokercalc.house.studies.risk import EVENING

    @click.option("--hands", type=count, metavar="N", default=EVENING, show_default=True, help="The session's length.")
    @click.option("--bankroll", metavar="DOLLARS", help="Adds the risk of ruin.")
    @click.option("--result", metavar="DOLLARS", help="Adds the chance of doing at least this well.")
    @click.option("--hands-per-hour", metavar="N", default=str(HANDS_PER_HOUR), show_default=True)
    @game.takes_rules()
    @game.options(*_PLAYED)
    @threads_option
    @prints_result
    def command(rules: HouseRules, threads: int | None, **session: Any) -> Reportable:
        """What a session can bring: its results, and the risk of ruin."""
        with long_run("Sessions", threads) as run:
            return game.calls.risk(rules, **session, **run)

    return command


def simulate(game: Offers) -> Command:
    @simulation_options(DEFAULT_ROUNDS)
    @game.takes_rules()
    @game.options(*_PLAYED)
    @prints_result
    def command(rules: HouseRules, threads: int | None, **dealing: Any) -> Reportable:
        """Deal random rounds, and set the result beside the exact value."""
        with long_run("Dealing", threads) as run:
            return game.calls.simulate(rules, **dealing, **run)

    return command


def audit(game: Offers) -> Command:
    @click.argument("log", metavar="LOG")
    @click.option("--player", metavar="NAME", help="Whose rounds to take, of several players in the log.")
    @click.option("--top", type=count, metavar="N", default=LISTED, show_default=True, help="Mistakes to list.")
    @game.takes_rules(*_STAKED_LATER)
    @prints_result
    def command(**arguments: Any) -> Reportable:
        """Judge a LOG of rounds: mistakes, luck and signs of peeking."""
        with long_run("Rounds") as run:
            return game.calls.audit(progress=run.get("progress"), **arguments)

    return command


def play(game: Offers) -> Command:
    @click.option("--bankroll", metavar="DOLLARS", help="Default: 1000.")
    @click.option("--drill", is_flag=True, help="Deal only close decisions, with nothing staked.")
    @seed_option
    @click.option("--slow-roll", is_flag=True, help="Your cards come face down, to be turned one at a time.")
    @game.takes_rules(*_STAKED_LATER)
    def command(rules: HouseRules, bankroll: str | None, drill: bool, seed: int | None, slow_roll: bool) -> None:
        """Play for play money, with an exact coach."""
        from pokercalc.cli.house.table import Terminal, practise

        if not drill:
            Terminal(game.family, rules, bankroll, seed, slow_roll).run()
        elif bankroll is not None:
            raise InputError("--bankroll has no effect with --drill, where nothing is staked")
        elif slow_roll:
            raise InputError("--slow-roll cannot be combined with --drill")
        else:
            practise(game.family, rules, seed)

    return command


def paytables(game: Offers) -> Command:
    @click.argument("table", type=TypedName, metavar="[NAME|FILE]", required=False)
    @game.chooser()
    @shared.reading_options
    @prints_result
    def command(table: str | None, **chosen: Any) -> Report | Reportable:
        """List the built-in pay tables, or print one.

        In every format but JSON and PDF, a table prints in a form that --table reads. Give a file to see how it is
        understood.
        """
        catalog, reading = game.family.start(game.variant(chosen)).catalog, shared.with_reading(chosen)
        if table is None and reading:
            raise InputError(f"{shared.flag(min(reading))} has no effect without a file")
        return shared.built_in_tables(catalog) if table is None else catalog.load(table, **reading)

    return command


def games(game: Offers) -> Command:
    @click.argument("name", required=False)
    @click.option("--format", "form", type=click.Choice(FORMATS), help="Of the list. Default: text, or by -o.")
    @output_option
    def command(name: str | None, form: str | None, output: str | None) -> None:
        """List the built-in games, or print one's file to start from."""
        from pokercalc.games.files.reading import built_in_text
        from pokercalc.games.reports.rules import games_report

        if name is None:
            prints_result(games_report)(form=form, output=output)
            return
        if not is_game_file(output or ""):
            form = format_of(output or "", form)
        if form not in (None, "text"):
            raise InputError("a game file is plain text in TOML: leave out --format, and save it as NAME.toml")
        emit(built_in_text(name), output)

    return command


MAKERS = report, advise, ev, side, bonus, chart, compare, design, risk, simulate, audit, play, paytables, games
OFFERED = "ev", "bonus", "chart", "design", "simulate", "games"
"""The commands that a game has only if it offers them."""
