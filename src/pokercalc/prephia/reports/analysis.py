"""The reports of a whole game and of a showdown."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from itertools import accumulate

from pokercalc.cards import RANKS, card_name, card_names
from pokercalc.core import styles
from pokercalc.prephia._hands import deal_counts
from pokercalc.prephia.analysis import Analysis
from pokercalc.prephia.declaration import Others, Showdown
from pokercalc.prephia.equilibrium import Equilibrium
from pokercalc.prephia.hands import hand_table
from pokercalc.prephia.rules import Side
from pokercalc.prephia.shares import ALL_RANKS
from pokercalc.report import Column, Fact, Grid, GridCell, Part, Plot, Report, Series, Summary, Table, describe
from pokercalc.report.advice import advice_report

_HIGH_FIRST = ALL_RANKS[::-1]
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
_OTHERS = {
    Others.EQUILIBRIUM: "The opponent declares by the equilibrium of the two-player game, not knowing your hole card.",
    Others.BETTER_SIDE: (
        "Model: each opponent, knowing its own hole card and every card seen, declares the side with the larger "
        "product of its chances of beating each other player. The advice is the best reply to that."
    ),
    Others.HIGH: "Model: every opponent declares high. The advice is the best reply to that.",
    Others.LOW: "Model: every opponent declares low. The advice is the best reply to that.",
}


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
        return GridCell(f"{RANKS[hole]}, {RANKS[offer]}", advice.best + "*" * differs, worth, shade)

    caption = (
        f"Each cell gives the hole card and the offer, the best action, and its {analysis.goal.measure.lower()}. "
        "The two cards differ in suit; a star means that the other action is best when they share one."
    )
    return Grid("The first offer", caption, [[cell(hole, offer) for offer in _HIGH_FIRST] for hole in _HIGH_FIRST])


def _lows_plot(analysis: Analysis) -> Plot:
    """The chance of each unpaired low or better, beside that of a player who keeps every card."""
    plays = {"Every card kept": replace(analysis, counts=deal_counts())}
    series = []
    for label, play in (plays if analysis.keep_all else {"Best play for the goal": analysis, **plays}).items():
        lows = {RANKS.index(name[0]) + 2: chance for name, chance in play.lows.items() if name.endswith("-low")}
        series.append(Series(label, list(lows), [100 * float(chance) for chance in accumulate(lows.values())]))
    caption = "The chance of ending with five different ranks, none of them above the one shown."
    return Plot("Low hands", caption, "Top card of the low (11 is a jack)", "Chance (%)", series)


def _figures(analysis: Analysis) -> list[Plot | Grid]:
    return [_lows_plot(analysis)] if analysis.keep_all else [_openings_grid(analysis), _lows_plot(analysis)]


@describe.register
def _(analysis: Analysis) -> Report:
    goal, best_play = analysis.goal, not analysis.keep_all
    play = "Every decision is the best for the goal" if best_play else "Every card is kept"
    assumptions = [
        f"{play}, by a player who sees no other player's cards. Low is {analysis.rules.low}.",
        goal.description,
    ]
    facts = [
        Fact("chance" if goal.kind == "chance" else "score", goal.measure, analysis.ev, goal.style),
        Fact("ev", f"{goal.measure}, exact", analysis.ev),
    ]
    if best_play:
        baseline = replace(analysis, counts=deal_counts()).ev
        facts.append(Fact("keep_all", f"{goal.measure} if every card is kept", baseline, goal.style))
    parts: list[Part] = [Summary("Summary", facts), *(_side_table(analysis, side) for side in Side)]
    parts += [_openings_table(analysis)] if best_play else []
    method = [_RULES, _HANDS_METHOD, *[_PLAY_METHOD] * best_play]
    title = "Prephia: final hands " + ("under best play" if best_play else "when every card is kept")
    return Report(title, assumptions, parts, figures=partial(_figures, analysis), method=method)


def _chance_of_high(chance: Fraction) -> str:
    return "high" if chance == 1 else "low" if chance == 0 else f"high {styles.percent(2)(chance)}"


def _declarations_table(result: Showdown) -> Table:
    """Each player's declaration with each hole card that the player could hold."""
    contest, hole = result.contest, result.hand.hole // 4
    columns = [Column("hole", "Hole card"), Column("unseen", "Unseen", styles.count)]
    cells: list[list[Fraction | None]] = []
    if result.equilibrium:
        columns.append(Column("you", "You", _chance_of_high))
        cells.append(list(result.equilibrium.mine))
    for number, (opponent, highs) in enumerate(zip(contest.opponents, result.declares_high, strict=True), 1):
        columns.append(Column(f"opponent_{number}", f"Opponent {number}", _chance_of_high))
        cells.append([high if weight else None for high, weight in zip(highs, opponent.weights, strict=True)])
    ranks = [rank for rank in _HIGH_FIRST if contest.counts[rank] or rank == hole]
    rows = [[RANKS[rank], contest.counts[rank], *(column[rank] for column in cells)] for rank in ranks]
    return Table("declarations", "Declarations, by the player's own hole card", columns, rows)


def _equilibrium_summary(found: Equilibrium, hole: int) -> Summary:
    def fact(key: str, label: str) -> Fact:
        return Fact(f"equilibrium.{key}", label, getattr(found, key), _PERCENT)

    facts = [
        Fact("equilibrium.declare_high", "With your hole card, declare", found.mine[hole // 4], _chance_of_high),
        fact("value", "Your share of the pot, over all your hole cards"),
        fact("exploitability", "What best replies to both strategies would gain"),
        fact("model_exploitability", "What always declaring your better side could lose"),
    ]
    return Summary("Equilibrium", facts)


@describe.register
def _(result: Showdown) -> Report:
    hand, opponents = result.hand, result.contest.opponents
    assumptions = [
        f"Hole card {card_name(hand.hole)}, up-cards {card_names(hand.up)}. "
        f"Dead: {card_names(result.dead) or 'none'}. Low is {hand.low_kind}."
    ]
    for number, opponent in enumerate(opponents, 1):
        weights = ", ".join(f"{RANKS[rank]}={opponent.weights[rank]}" for rank in _HIGH_FIRST if opponent.weights[rank])
        hole = "any unseen card, all alike" if set(opponent.weights) == {1} else f"weighted {weights}"
        assumptions.append(f"Opponent {number} shows {card_names(opponent.up)}; the hole card is {hole}.")
    assumptions.append(_OTHERS[result.others])
    report = advice_report(result, "Prephia showdown", assumptions, None, "Share of the pot")
    shares = [Fact(f"share.{side}", side.capitalize(), share, _PERCENT) for side, share in result.share.items()]
    parts = [
        *report.parts,
        hand_table(hand, "Your hand"),
        Summary("Your share of a side that everyone contests", shares),
    ]
    parts += [_equilibrium_summary(result.equilibrium, hand.hole)] if result.equilibrium else []
    parts += [_declarations_table(result)] if result.others in (Others.EQUILIBRIUM, Others.BETTER_SIDE) else []
    return replace(report, parts=parts)
