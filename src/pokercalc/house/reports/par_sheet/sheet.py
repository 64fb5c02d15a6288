"""The return report of any house game. An analysis says what its game adds with `particulars`."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from pokercalc.core import styles
from pokercalc.house.reports.par_sheet.casino import cap_cost_table, meter_tables, table_summary
from pokercalc.house.reports.par_sheet.figures import return_facts, wager_table
from pokercalc.house.reports.par_sheet.formulas import STALE, AsSaved, Formulas
from pokercalc.house.reports.par_sheet.limits import LIMITS_METHOD, game_limits
from pokercalc.house.reports.par_sheet.return_tables import return_tables
from pokercalc.house.reports.rules import differing_edges, pay_tables, prizes_alone
from pokercalc.house.returns import GameReturns, ParSheet
from pokercalc.house.wagers import MAIN, MAIN_TITLE
from pokercalc.report import Fact, Grid, Part, Plot, Report, Summary, Table

_TERMS = (
    "House edge is the expected loss per ante, or for a side bet per its own stake. Element of risk is the expected "
    "loss per unit wagered, counting every bet, and return to player is 100% less that. The main game is paid first, "
    "then each side bet in order from what any cap leaves, so the wagers' results add up to the round's. Win, push "
    "and loss rates go by the round's net result."
)
_SEVERAL_TABLES = "The pays shown are those of the bets. Net and return count the other pay tables too."
_HELD_FIXED = (
    "The strategy is held fixed: the counts are those of the play described here. A changed pay, stake or cap gives "
    "the edge of that same play, and best play may then do better. Figures that need the solver then read "
    f'"{STALE}": run pokercalc with the new values for those. Sentences, and prizes in words, stay as saved.'
)


class Particulars(NamedTuple):
    """What one game adds to the return report."""

    facts: Sequence[Fact] = ()
    """For the summary, after the figures that every game has."""
    sides_alone: Mapping[str, Fraction] = {}
    """The house edge of any side bets, each on its own and with no cap."""
    tables: Sequence[Table] = ()
    """They follow the return tables."""
    data: Mapping[str, Any] = {}
    figures: Callable[[], Iterable[Plot | Grid]] = tuple
    """For a document, between that of the strategy and that of an evening's play."""
    method: Sequence[str] = ()
    """How the deals were counted and the play was found."""


def _sides_alone(game: GameReturns, edges: Mapping[str, Fraction]) -> list[Fact]:
    """A side bet that is made has its edge among the wagers, so people get only those that are not."""
    facts = []
    for name, edge in edges.items():
        label = None if name in game.wagers else f"House edge of the {name} alone (per stake)"
        facts.append(Fact(f"{name}_house_edge", label, edge, styles.percent()))
    return facts


def _figures(game: GameReturns, own: Particulars) -> list[Plot | Grid]:
    from pokercalc.house.reports.risk import evening_plots

    return [*filter(None, [game.strategy_figure()]), *own.figures(), *evening_plots(game)]


def par_sheet_report(sheet: ParSheet) -> Report:
    game, rules = sheet.game, sheet.game.rules
    own, formulas = game.particulars() or Particulars(), Formulas(rules)
    titles = {side.name: side.title for side in rules.sides} | {MAIN: MAIN_TITLE}
    saved = AsSaved.of_game(game)
    facts = [*return_facts(game), *map(saved.fact, own.facts), *_sides_alone(game, own.sides_alone)]
    parts: list[Part] = [
        *pay_tables(rules),
        *formulas.prize_tables(),
        *return_tables(game, formulas, titles, _SEVERAL_TABLES if rules.main_wagers[1:] else ""),
        *meter_tables(game, formulas),
        *map(saved.table, own.tables),
        game_limits(game),
        wager_table(game, titles),
        Summary("Summary of the whole round" if rules.sides else "Summary", facts),
        table_summary(sheet, saved),
        *([cap_cost_table(sheet, saved)] if sheet.cap_costs else []),
    ]
    title, method = f"{rules.title}: return report", [*own.method, _TERMS, LIMITS_METHOD]
    assumptions = [
        *differing_edges(rules.sheet, game, own.sides_alone),
        rules.wording().description(),
        *game.heading().assumptions,
        *prizes_alone(rules, own.sides_alone),
    ]
    return Report(title, assumptions, parts, own.data, partial(_figures, game, own), method, [_HELD_FIXED])
