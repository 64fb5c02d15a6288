"""What a stud game adds to the return report, with the figures and the method of its document."""

import math
from fractions import Fraction
from functools import partial

from pokercalc.core import styles
from pokercalc.errors import InputError
from pokercalc.games.reports.rules import seen_cards
from pokercalc.house.reports.par_sheet.figures import cap_cost_fact, strategy_cost_fact
from pokercalc.house.reports.par_sheet.sheet import Particulars
from pokercalc.house.wagers import FOLD
from pokercalc.report import Column, Fact, Heading, Plot, Series, Table
from pokercalc.stud.analysis import Analysis
from pokercalc.stud.trees.strategy import strategy_name

_MISTAKES_LISTED = 15
_FOLD_RATE = 'SUMPRODUCT({rows/probability}*(LEFT({rows/hand},7)="Fold on"))'
_PLOTTED_ANTES = (5, 6, 7.5, 10, 12.5, 15, 20, 25, 30, 40, 50, 60, 75, 100, 125, 150, 200, 250, 300, 400, 500)


def _cap_facts(analysis: Analysis) -> list[Fact]:
    # With shared cards, the game without its cap would be a second long run.
    if analysis.rules.max_payout is None or (analysis.shared and analysis.cap_binds):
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


def _edge_by_ante(analysis: Analysis) -> list[Plot]:
    if analysis.shared or not analysis.rules.max_payout:
        return []
    ante = analysis.rules.ante
    antes = sorted({ante, *map(Fraction, _PLOTTED_ANTES)})
    try:
        edges = analysis.edges_by_ante(antes)
    except InputError:
        return []
    caption = "The main game alone, with best play solved afresh under the cap at each ante."
    line = Series("House edge", list(map(float, antes)), [float(100 * edge) for edge in edges])
    mark = {f"This report, {styles.money(ante)}": float(ante)}
    axes = "Ante ($)", "House edge (% of the ante)"
    return [Plot("House edge against ante", caption, *axes, [line], log_x=True, marks=mark)]


def play_heading(analysis: Analysis) -> Heading:
    play = "Best play; of equal actions the largest wager is made."
    if analysis.strategy:
        play = f"Played by the {strategy_name(analysis.strategy)} strategy."
    game, rules, variants = analysis.rules.wording().heading()
    return Heading(game, [*rules, *seen_cards(analysis.exposed, analysis.shared, analysis.dead), play], variants)


def particulars(analysis: Analysis) -> Particulars:
    label = "Fold rate" if FOLD in analysis.rules.game.actions else None
    fold_rate = Fact("fold_rate", label, analysis.fold_rate, styles.percent(), _FOLD_RATE)
    facts, tables = [fold_rate, *_cap_facts(analysis)], []
    if analysis.strategy:
        tables.append(_mistakes_table(analysis))
        facts.append(strategy_cost_fact(analysis.strategy_cost))
    method = [
        f"Each of the {analysis.deals:,} equally likely deals is counted, with the community cards in order. "
        "Nothing is simulated: counts are whole numbers, and fractions are rounded only for print.",
        "Best play is found by backward induction from the last bet to the first, for every wager so far. "
        "The cap and the side bets are part of each result that the induction weighs, so the play is the best one "
        "under them. The cap limits a round's winnings: returned stakes do not count, "
        "and a lost wager is lost in full.",
    ]
    return Particulars(facts, analysis.sides_alone, tables, figures=partial(_edge_by_ante, analysis), method=method)
