"""The report of a whole game."""

from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import accumulate

from pokercalc.cards import RANKS
from pokercalc.core import styles
from pokercalc.prephia.analysis import Analysis
from pokercalc.prephia.reports.goals import MEASURES, STYLES
from pokercalc.prephia.rules import Side
from pokercalc.report import Column, Fact, Grid, GridCell, Part, Plot, Report, Series, Summary, Table

_HIGH_FIRST = range(len(RANKS))[::-1]
_PERCENT = styles.percent()

_RULES = (
    "Each player has a hole card, which is wild for that player along with every up-card of its rank. Four times, the "
    "player is offered an up-card and keeps it, or rejects it for a new card and turns up either that or the hole "
    "card. A rejected card is dead. Five of a kind is the highest hand, and a flush has five different ranks."
)
_HANDS_METHOD = (
    "Every figure is an exact count; nothing is sampled. A final hand's best high and best low are found by trying "
    "every set of ranks for its wild cards, and the wild cards may stand for different cards on the two sides."
)
_PLAY_METHOD = (
    "Best play comes from backward induction over the hole card, the up-cards and the cards rejected so far, in whole "
    "numbers. Hands that differ only in suits that can no longer make a flush are solved once. The deals are then "
    "counted forward through those decisions. Each is one order of the nine cards that a player can use. Of equal "
    "choices, the card is kept and the new card is turned up: that leaves the goal's figure as it is, but does shape "
    "the tables of hands."
)


def _side_table(analysis: Analysis, side: Side) -> Table:
    columns = [
        Column("hand", "Hand"),
        Column("combinations", "Combinations", styles.count),
        Column("probability", "Probability", styles.decimal(8)),
        Column("one_in", "1 in", styles.decimal(1)),
        Column("or_better", "This or better", _PERCENT),
    ]
    deals, total = analysis.deals_by_category(side), analysis.deals
    rows = [
        (name[0].upper() + name[1:], count, Fraction(count, total), Fraction(total, count), Fraction(so_far, total))
        for (name, count), so_far in zip(deals.items(), accumulate(deals.values()), strict=True)
    ]
    return Table(side.value, f"Final {side} hand", columns, rows, ["Total", total, 1, None, None])


def _keeps(analysis: Analysis, hole: int, offer: int, suited: bool) -> bool:
    """Whether a first offer is kept, given the two ranks. A pair cannot be suited."""
    return analysis.openings[4 * hole + (not suited or hole == offer), 4 * offer].best == "keep"


def _rank_list(ranks: Sequence[int]) -> str:
    return " ".join(RANKS[rank] for rank in ranks)


def _openings_table(analysis: Analysis) -> Table:
    rows = []
    for hole in _HIGH_FIRST:
        keeps = [(offer, [_keeps(analysis, hole, offer, suited) for suited in (False, True)]) for offer in _HIGH_FIRST]
        groups = ([offer for offer, both in keeps if both == case] for case in ([1, 1], [0, 1], [1, 0]))
        rows.append([RANKS[hole], *map(_rank_list, groups)])
    columns = [Column("hole", "Hole card"), Column("keep", "Keep")]
    for at, (key, label) in enumerate([("if_suited", "Keep if suited"), ("if_unsuited", "Keep if unsuited")], 2):
        columns.append(Column(key, label if any(row[at] for row in rows) else None))
    return Table("openings", "The first offer: reject all but these", columns, rows)


def _openings_grid(analysis: Analysis) -> Grid:
    def cell(hole: int, offer: int) -> GridCell:
        advice = analysis.openings[4 * hole + 1, 4 * offer]
        differs = _keeps(analysis, hole, offer, True) != (advice.best == "keep")
        worth = styles.decimal(3)(advice.ev) if analysis.goal.kind == "weights" else styles.percent(1)(advice.ev)
        shade = 1 if differs else 3 if advice.best == "keep" else 0
        return GridCell(f"{RANKS[hole]}, {RANKS[offer]}", f"{advice.best}*" if differs else advice.best, worth, shade)

    measure = MEASURES[analysis.goal.kind].lower()
    caption = (
        f"Each cell gives the hole card and the offer, the best action, and its {measure}. "
        "The two cards differ in suit; a star means that the other action is best when they share one."
    )
    return Grid("The first offer", caption, [[cell(hole, offer) for offer in _HIGH_FIRST] for hole in _HIGH_FIRST])


def _lows_plot(analysis: Analysis) -> Plot:
    """The chance of each unpaired low or better, beside that of a player who keeps every card."""
    plays = {"Every card kept": analysis.every_card_kept}
    series = []
    for label, play in (plays if analysis.keep_all else {"Best play for the goal": analysis, **plays}).items():
        lows = {RANKS.index(name[0]) + 2: chance for name, chance in play.lows.items() if name.endswith("-low")}
        series.append(Series(label, list(lows), [100 * float(chance) for chance in accumulate(lows.values())]))
    caption = "The chance of ending with five different ranks, none of them above the one shown."
    return Plot("Low hands", caption, "Top card of the low (11 is a jack)", "Chance (%)", series)


def _figures(analysis: Analysis) -> list[Plot | Grid]:
    return [_lows_plot(analysis)] if analysis.keep_all else [_openings_grid(analysis), _lows_plot(analysis)]


def analysis_report(analysis: Analysis) -> Report:
    goal, best_play = analysis.goal, not analysis.keep_all
    measure, style = MEASURES[goal.kind], STYLES[goal.kind]
    play = "Every decision is the best for the goal" if best_play else "Every card is kept"
    assumptions = [
        f"{play}, by a player who sees no other player's cards. Low is {analysis.rules.low}.",
        goal.description,
    ]
    facts = [
        Fact("chance" if goal.kind == "chance" else "score", measure, analysis.ev, style),
        Fact("ev", f"{measure}, exact", analysis.ev),
    ]
    if best_play:
        baseline = analysis.every_card_kept.ev
        facts.append(Fact("keep_all", f"{measure} if every card is kept", baseline, style))
    parts: list[Part] = [Summary("Summary", facts), *(_side_table(analysis, side) for side in Side)]
    parts += [_openings_table(analysis)] if best_play else []
    method = [_RULES, _HANDS_METHOD, _PLAY_METHOD] if best_play else [_RULES, _HANDS_METHOD]
    title = "Prephia: final hands " + ("under best play" if best_play else "when every card is kept")
    return Report(title, assumptions, parts, figures=partial(_figures, analysis), method=method)
