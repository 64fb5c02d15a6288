"""The return report, with the figures and the method of its HTML page."""

from dataclasses import replace

from pokercalc.core import styles
from pokercalc.house.reports.returns import cap_cost_fact, return_facts, return_table, side_facts, strategy_cost_fact
from pokercalc.house.reports.risk import evening_plots
from pokercalc.house.reports.rules import pay_tables
from pokercalc.house.reports.sidebet import side_report
from pokercalc.mulligan.analysis import CURVE_PERCENT, Analysis, Bonus, Plan
from pokercalc.mulligan.reports.rules import game_words
from pokercalc.mulligan.reports.strategy import player_words, strategy_words
from pokercalc.mulligan.rules import TITLES
from pokercalc.mulligan.strategy import Strategy, differences
from pokercalc.mulligan.strengths import all_strengths, percentiles
from pokercalc.mulligan.thresholds import hand_name, threshold_words
from pokercalc.report import Column, Fact, Heading, Plot, Report, Series, Summary, Table, describe, heading, introduce

_MOST_EXCEPTIONS = 40


def _exceptions(strategy: Strategy) -> Table:
    size, threshold, strengths = strategy.size, strategy.threshold, all_strengths(strategy.size)
    found = differences([strategy, Strategy(size, ((threshold, strengths.stop),))])
    rule = f"standing on {threshold_words(threshold, size)}" if threshold in strengths else "always taking a mulligan"
    title = f"Exceptions to {rule}"
    if len(found) > _MOST_EXCEPTIONS:
        title += f": the {_MOST_EXCEPTIONS} most frequent of {len(found):,} (the table of EVs has them all)"
        found = sorted(found, key=lambda one: -one.combinations)[:_MOST_EXCEPTIONS]
    columns = [
        Column("hands", "First hand (suits may be renamed)"),
        Column("best", "Best"),
        Column("combinations", "Combinations", styles.count),
    ]
    return Table("exceptions", title, columns, [(one.hands, one.actions[0], one.combinations) for one in found])


def _return_tables(analysis: Analysis) -> list[Table]:
    """Counts of 25 digits would push the return table off the page, so people get them in a table of their own."""
    table = return_table(analysis.outcomes, title="Return table (wager and net in antes)")
    kept = [at for at, column in enumerate(table.columns) if column.key in ("hand", "bonus_hand", "combinations")]
    columns, total, *rows = ([row[at] for at in kept] for row in (table.columns, table.total or (), *table.rows))
    narrow = [replace(column, label=None) if column.key == "combinations" else column for column in table.columns]
    return [replace(table, columns=narrow), Table("deals", "Deals of all four hands", columns, rows, total)]


def decision_plot(analysis: Analysis) -> Plot:
    size, threshold = analysis.rules.size, analysis.strategy.threshold
    x, values = list(analysis.decision_curve), list(analysis.decision_curve.values())
    series = [
        Series("Stand", x, [float(value.stand) for value in values]),
        Series("Mulligan", x, [float(value.mulligan) for value in values]),
    ]
    plotted = 1 < threshold <= values[-1].start.strength
    marks = {hand_name(threshold, size): percentiles(size)[threshold]} if plotted else {}
    caption = (
        f"The exact EVs of one first hand at each percentile, up to the {CURVE_PERCENT}th. The lines are uneven "
        "because the cards that a hand takes from the deck matter as well as its strength."
    )
    return Plot("Stand or mulligan", caption, "First hand, by percentile", "EV (antes)", series, marks=marks)


def _method(analysis: Analysis) -> list[str]:
    counting = (
        f"Each of the {analysis.deals:,} equally likely deals of the four hands that a round can take is counted. "
        "Discards stay out of the deck, so card removal runs across all four. Each hand is scored by its ranks plus a "
        "correction for each suit's flushes, which lets the count be taken one rank at a time. Nothing is simulated: "
        "counts are whole numbers, and fractions are rounded only for print."
    )
    terms = (
        "House edge is the expected loss per ante. Element of risk is the expected loss per unit wagered, counting "
        "the ante, the raise and any bonus stake. Win, push and loss rates go by the round's net result."
    )
    solving = (
        "The strategy is the best for this table and these stakes, under any maximum payout. Most first hands are "
        "decided by proved bounds on what suits can change; for the rest, both EVs are counted exactly for every "
        "pattern of suits. Where the two are equal, the mulligan is taken."
    )
    return [counting, solving, terms] if analysis.optimal else [counting, terms]


@describe.register
def _(analysis: Analysis) -> Report:
    rules = analysis.rules
    # The spaces let the long exact fraction break at its stroke, and not inside a number.
    facts = [
        replace(fact, style=lambda ev: str(ev).replace("/", " / ")) if fact.key == "ev" else fact
        for fact in return_facts(analysis)
    ]
    facts.append(Fact("mulligan_rate", "Mulligan rate", analysis.mulligan_rate, styles.percent()))
    if rules.max_payout:
        facts.append(cap_cost_fact(analysis.cap_cost))
    facts += side_facts(rules)
    if not analysis.optimal:
        best_edge = analysis.house_edge - analysis.strategy_cost
        facts += [
            Fact("best_house_edge", "House edge with best play", best_edge, styles.percent()),
            strategy_cost_fact(analysis.strategy_cost),
        ]
    parts = [*pay_tables(rules, {"bonus": "Bonus"}), *_return_tables(analysis)]
    data: dict[str, object] = {"strategy": strategy_words(analysis.strategy), "exceptions": []}
    if (exceptions := _exceptions(analysis.strategy)).rows:
        parts.append(exceptions)
        del data["exceptions"]
    return Report(
        f"{rules.title}: return report",
        [game_words(rules.cards), *heading(rules).assumptions, player_words(analysis.strategy, best=analysis.optimal)],
        [*parts, Summary("Summary", facts)],
        data,
        figures=lambda: [decision_plot(analysis), *evening_plots(analysis)],
        method=_method(analysis),
    )


@introduce.register
def _(plan: Plan | Analysis) -> Heading:
    game, rules, _ = heading(plan.rules)
    return Heading(game, [*rules, player_words(plan.strategy, best=plan.optimal)])


@describe.register
def _(bonus: Bonus) -> Report:
    terms = "Paid on the first hand if the player stands, whatever the dealer holds."
    return side_report(bonus, f"{TITLES[bonus.cards]}: bonus", terms)
