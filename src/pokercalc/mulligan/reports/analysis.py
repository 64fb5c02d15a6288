"""The return report, with the figures and the method of its HTML page."""

from dataclasses import replace

from pokercalc.core import styles
from pokercalc.house.reports.par_sheet.figures import cap_cost_fact, round_edge_fact, strategy_cost_fact
from pokercalc.house.reports.par_sheet.sheet import Particulars
from pokercalc.mulligan.analysis import CURVE_PERCENT, Analysis
from pokercalc.mulligan.reports.strategy import strategy_words
from pokercalc.mulligan.reports.wording import dead_words
from pokercalc.mulligan.strategies.strategy import StandRule, differences
from pokercalc.mulligan.strengths import all_strengths
from pokercalc.mulligan.thresholds import hand_name, threshold_words
from pokercalc.report import Column, Fact, Heading, Plot, Series, Table

_MOST_EXCEPTIONS = 40


def _exceptions(strategy: StandRule) -> Table:
    size, threshold, strengths = strategy.size, strategy.threshold, all_strengths(strategy.size)
    found = differences([strategy, replace(strategy, stands=((threshold, strengths.stop),), exceptions=())])
    rule = f"standing on {threshold_words(threshold, size)}" if threshold in strengths else "always taking a mulligan"
    title = f"Exceptions to {rule}"
    if len(found) > _MOST_EXCEPTIONS:
        title += f": the {_MOST_EXCEPTIONS} most frequent of {len(found):,} (the table of EVs has them all)"
        found = sorted(found, key=lambda one: -one.combinations)[:_MOST_EXCEPTIONS]
    columns = [
        Column("hands", "First hand" if strategy.dead else "First hand (suits may be renamed)"),
        Column("best", "Best"),
        Column("combinations", "Combinations", styles.count),
    ]
    return Table("exceptions", title, columns, [(one.hands, one.actions[0], one.combinations) for one in found])


def _deals(analysis: Analysis) -> Table:
    columns = [Column("hand", "Outcome"), Column("combinations", "Combinations", styles.long_count)]
    rows: list[list[object]] = [[one.hand, one.count] for one in analysis.outcomes]
    total: list[object] = ["Total", analysis.deals]
    if analysis.rules.bonus:
        columns.insert(1, Column("bonus_hand", "Bonus"))
        total.insert(1, None)
        for row, outcome in zip(rows, analysis.outcomes, strict=True):
            row.insert(1, outcome.sides[0].hand)
    return Table("deals", "Deals of all four hands", columns, rows, total, role="data")


def decision_plot(analysis: Analysis) -> Plot:
    size, threshold = analysis.rules.size, analysis.strategy.threshold
    values, percentiles = analysis.decision_curve, analysis.percentiles
    x = [percentiles[value.start.strength] for value in values]
    series = [
        Series("Stand", x, [float(value.stand) for value in values]),
        Series("Mulligan", x, [float(value.mulligan) for value in values]),
    ]
    plotted = 1 < threshold <= values[-1].start.strength
    marks = {hand_name(threshold, size): percentiles[threshold]} if plotted else {}
    caption = (
        f"The exact EVs of one first hand at each point, up to the {CURVE_PERCENT}th percentile. The lines are uneven "
        "because the cards that a hand takes from the deck matter as well as its strength."
    )
    return Plot("Stand or mulligan", caption, "First hand, by percentile", "EV (antes)", series, marks=marks)


def _method(analysis: Analysis) -> list[str]:
    counting = (
        f"Each of the {analysis.deals:,} equally likely deals of the four hands that a round can take is counted. "
        "Discards stay out of the deck, so card removal runs across all four. Each hand is scored by its ranks plus a "
        "correction for each suit's flushes, which lets the count be taken one rank at a time. Nothing is simulated "
        "in the return table: counts are whole numbers, and fractions are rounded only for print."
    )
    return [counting, *analysis.rules.wording().method(analysis.optimal)]


def particulars(analysis: Analysis) -> Particulars:
    rules = analysis.rules
    facts = [Fact("mulligan_rate", "Mulligan rate", analysis.mulligan_rate, styles.percent(), "{/average_wager}-1")]
    if rules.max_payout:
        facts.append(cap_cost_fact(analysis.cap_cost))
    if not analysis.optimal:
        best = rules.wording().best_play
        best_edge = analysis.house_edge - analysis.strategy_cost
        facts += [
            replace(round_edge_fact(rules, best_edge, f"With {best}, the"), key="best_house_edge"),
            replace(strategy_cost_fact(analysis.strategy_cost), label=f"Cost against {best} (per ante)"),
        ]
    tables = [_deals(analysis)]
    data: dict[str, object] = {"strategy": strategy_words(analysis.strategy)}
    if (exceptions := _exceptions(analysis.strategy)).rows:
        tables.append(exceptions)
    else:
        data["exceptions"] = []
    return Particulars(facts, analysis.sides_alone, tables, data, method=_method(analysis))


def play_heading(analysis: Analysis) -> Heading:
    wording = analysis.rules.wording()
    game, rules, _ = wording.heading()
    play = f"{wording.best_play_heading if analysis.optimal else 'Strategy'}: {strategy_words(analysis.strategy)}"
    return Heading(game, [*rules, *dead_words(analysis.strategy.dead), play])
