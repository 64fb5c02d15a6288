"""The return report, with the figures and the method of its HTML page."""

import math
from fractions import Fraction

from pokercalc.core import styles
from pokercalc.errors import InputError
from pokercalc.house.reports.returns import cap_cost_fact, return_facts, return_table, side_facts, strategy_cost_fact
from pokercalc.house.reports.risk import evening_plots
from pokercalc.house.reports.rules import pay_tables
from pokercalc.house.reports.sidebet import side_report
from pokercalc.mississippi.analysis import Analysis, Bonus, analyze
from pokercalc.mississippi.decisions import advise
from pokercalc.mississippi.deck import hole_name
from pokercalc.mississippi.rules import ACTIONS, Rules
from pokercalc.mississippi.strategy import strategy_name
from pokercalc.mississippi.wording import seen_cards
from pokercalc.report import (
    Column,
    Fact,
    Grid,
    GridCell,
    Heading,
    Plot,
    Report,
    Series,
    Summary,
    Table,
    describe,
    heading,
    introduce,
)

_GAME = (
    "One 52-card deck. The player antes and, before each of three community cards, folds or bets 1 to 3 antes. "
    "The five cards are paid on the total wager."
)
_MISTAKES_LISTED = 15


def _cap_facts(analysis: Analysis) -> list[Fact]:
    rules = analysis.rules
    # With shared cards, the game without its cap would be a second long run.
    if rules.max_payout is None or (analysis.shared and rules.settlement.cap is not None):
        return []
    try:
        largest, cost = analysis.largest_uncapped_ante, analysis.cap_cost
    except InputError:
        # The pays can be counted only because the cap cuts them down.
        return []

    def rounded_down(ante: Fraction) -> str:
        return styles.money(Fraction(math.floor(100 * ante), 100) or ante)

    return [
        Fact("largest_uncapped_ante", "Largest ante that the cap leaves untouched", largest, rounded_down),
        cap_cost_fact(cost),
    ]


def _mistakes_table(analysis: Analysis) -> Table:
    columns = [
        Column("situation", "Situation"),
        Column("action", "Plays"),
        Column("best", "Best"),
        Column("probability", "Probability", styles.decimal(8)),
        Column("cost", "Cost (per ante)", styles.percent(6)),
    ]
    listed = analysis.mistakes[:_MISTAKES_LISTED]
    rows = [[getattr(mistake, column.key) for column in columns] for mistake in listed]
    title = f"The {len(listed)} most expensive of {len(analysis.mistakes):,} mistakes"
    return Table("mistakes", title if len(listed) < len(analysis.mistakes) else "Mistakes", columns, rows)


def _starting_hands(analysis: Analysis) -> Grid:
    def cell(row: int, column: int) -> GridCell:
        hole = 4 * row, 4 * column + (row <= column)
        advice = advise(hole, rules=analysis.rules)
        return GridCell(hole_name(hole), advice.best, styles.signed(2)(advice.ev), ACTIONS.index(advice.best))

    ranks = range(12, -1, -1)
    caption = "The best first action and its EV in antes. Suited hands lie above the diagonal; darker is a larger bet."
    return Grid("Starting hands", caption, [[cell(row, column) for column in ranks] for row in ranks])


def _edge_by_ante(rules: Rules, exposed: tuple[int, ...], dead: tuple[int, ...]) -> list[Plot]:
    rules = rules.replace(bonus=0)
    steps = [Fraction(step * scale, 2) for scale in (1, 10, 100) for step in (10, 12, 15, 20, 25, 30, 40, 50, 60, 80)]
    antes = sorted({rules.ante, *steps[:21]})
    try:
        edges = [100 * analyze(rules.replace(ante=ante), exposed=exposed, dead=dead).house_edge for ante in antes]
    except InputError:
        return []
    caption = "The main game alone, with best play solved afresh under the cap at each ante."
    line = Series("House edge", list(map(float, antes)), list(map(float, edges)))
    mark = {f"This report, {styles.money(rules.ante)}": float(rules.ante)}
    return [Plot("House edge against ante", caption, "Ante ($)", "House edge (%)", [line], log_x=True, marks=mark)]


def _figures(analysis: Analysis) -> list[Plot | Grid]:
    figures: list[Plot | Grid] = []
    if not (analysis.exposed or analysis.shared or analysis.dead):
        figures.append(_starting_hands(analysis))
    if analysis.rules.max_payout and not analysis.shared:
        figures += _edge_by_ante(analysis.rules, analysis.exposed, analysis.dead)
    return [*figures, *evening_plots(analysis)]


@introduce.register
def _(analysis: Analysis) -> Heading:
    play = "Best play; of equal actions the largest wager is made."
    if analysis.strategy:
        play = f"Played by the {strategy_name(analysis.strategy)} strategy."
    game, rules, _ = heading(analysis.rules)
    return Heading(game, [*rules, *seen_cards(analysis.exposed, analysis.shared, analysis.dead), play])


@describe.register
def _(bonus: Bonus) -> Report:
    terms = "Paid on the three community cards alone, also after a fold."
    return side_report(bonus, "Mississippi Stud: 3 Card Bonus", terms)


@describe.register
def _(analysis: Analysis) -> Report:
    rules = analysis.rules
    parts = pay_tables(rules, {"bonus": "3 Card Bonus"})
    facts = [*return_facts(analysis), Fact("fold_rate", "Fold rate", analysis.fold_rate, styles.percent())]
    facts += [*_cap_facts(analysis), *side_facts(rules)]
    parts.append(return_table(analysis.outcomes, title="Return table (in antes; net is after any cap)"))
    if analysis.strategy:
        parts.append(_mistakes_table(analysis))
        facts.append(strategy_cost_fact(analysis.strategy_cost))
    method = [
        f"Each of the {analysis.deals:,} equally likely deals is counted, with the community cards in order. "
        "Nothing is simulated: counts are whole numbers, and fractions are rounded only for print.",
        "Best play is found by backward induction from the last bet to the first, for every wager so far. "
        "The cap is part of each result that the induction weighs, so the play is the best one under the cap. "
        "It limits a round's winnings: returned stakes do not count, and a lost wager is lost in full.",
        "House edge is the expected loss per ante. Element of risk is the expected loss per unit wagered, "
        "counting the ante, the bets and any bonus stake. Win, push and loss rates go by the round's net result.",
    ]
    parts.append(Summary("Summary", facts))
    notes = [_GAME, *heading(analysis).assumptions]
    return Report("Mississippi Stud: return report", notes, parts, figures=lambda: _figures(analysis), method=method)
