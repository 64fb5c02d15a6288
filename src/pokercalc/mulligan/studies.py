"""The studies that every house game has: risk, versions side by side, and the design of a pay table."""

from collections.abc import Iterable, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import TYPE_CHECKING, Unpack

from pokercalc.cards import Cards
from pokercalc.core.exact import Number
from pokercalc.core.workers import Progress
from pokercalc.house.comparison import CHANGES_LISTED, Change, Comparison, compare_versions
from pokercalc.house.design.search import Design, DesignOptions, design_tables
from pokercalc.house.risk import Risk, RiskOptions, session_risk
from pokercalc.house.wagers import MAIN
from pokercalc.mulligan.analysis import Analysis, analysis_of, analyze, plan_of
from pokercalc.mulligan.rules import Rules, refuse_seven, rules_or_default
from pokercalc.mulligan.strategy import differences
from pokercalc.paytable import Pay
from pokercalc.paytable.ranges import Ranges

if TYPE_CHECKING:
    from concurrent.futures import Executor


def risk(
    rules: Rules | None = None,
    *,
    stand_on: str | None = None,
    dead: Cards = (),
    executor: "Executor | None" = None,
    progress: Progress | None = None,
    **session: Unpack[RiskOptions],
) -> Risk:
    """The distribution of a session's result, and with a bankroll the risk of ruin."""

    def solve() -> Analysis:
        return analysis_of(plan_of(rules, stand_on, dead, executor, progress), executor, progress)

    return session_risk(solve, progress, **session)


def compare(
    versions: Iterable[Rules],
    *,
    top: int = CHANGES_LISTED,
    dead: Cards = (),
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Comparison:
    """Solve each version, and find the first hands that they play differently. A report lists the `top` commonest."""

    @cache
    def solve(rules: Rules) -> Analysis:
        within = progress if rules.cards == 7 else None
        return analysis_of(plan_of(rules, None, dead, executor, within), executor, within)

    def changes(games: list[Rules]) -> list[Change] | None:
        if len({rules.cards for rules in games}) > 1:
            return None
        strategies = [solve(rules).strategy for rules in games]
        hands = sum(strategies[0].hands)
        return [Change(one.hands, one.actions, Fraction(one.combinations, hands)) for one in differences(strategies)]

    return compare_versions(rules_or_default, solve, changes, versions, top, progress)


def sweep(rules: Rules, wager: str, tables: Sequence[tuple[Pay, ...]]) -> list[Fraction]:
    """The round's exact EV under best play, for each set of pays of one wager's rows."""
    from pokercalc.mulligan.engine.classes import whole_table

    def version(pays: tuple[Pay, ...]) -> Rules:
        if wager == MAIN:
            return rules.replace(table=replace(rules.sheet, main=rules.table.with_row_pays(pays)))
        return rules.replace(table=replace(rules.sheet, sides={wager: rules.bonus_table.with_row_pays(pays)}))

    return list(whole_table(rules).best_evs(map(version, tables)))


def design(ranges: Ranges, target: Number, rules: Rules | None = None, **options: Unpack[DesignOptions]) -> Design:
    """Of the tables in these ranges of pays, those whose house edge under best play is closest to the target."""
    rules = rules_or_default(rules)
    refuse_seven(rules, "design", "compare gives the edges of tables that you choose")
    return design_tables(analyze, sweep, ranges, target, rules, **options)
