"""A chart as a page."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from operator import itemgetter
from typing import NamedTuple

from pokercalc.cards import RANKS
from pokercalc.core import styles
from pokercalc.games.game import action_name
from pokercalc.games.reports.rules import deck_in_words, seen_cards
from pokercalc.games.rules import Rules
from pokercalc.report import Column, Fact, Part, Report, Summary, Table
from pokercalc.stud.charts.charting import Chart, Line
from pokercalc.stud.charts.kinds import DRAW, MADE, PAIR, WILD, Kind, rank_runs

_TERMS = {
    "wild card": "After a wild card, the rest of a line is about the other cards.",
    "suited": "Suited is all of one suit.",
    "gap": (
        "Near either end of the ranks, each straight lost is a gap: J-Q, 2-3-4 and J-Q-K have one, A-2-3 and Q-K-A "
        "two, A-K three."
    ),
    "inside": "A-2-3-4 and J-Q-K-A are inside draws.",
    "double inside": "5-7-8-9-J is a double inside draw.",
}
"""Each is explained on a chart whose lines use it."""
_LONG_DRAWS = "A straight draw takes every card of a hand of up to three, or four cards of a longer one."
_WHOLE_HAND = (
    "Once all the cards are known, go by the row of the pay table that pays the hand, and by its row in the table of "
    "the ante or the blind where a line names one. A better hand is one on a higher row."
)
_WHOLE_WILD_HAND = "With wild cards that is the best-paying row that the hand can make, and of equal ones the highest."


class Row(NamedTuple):
    tier: int
    words: tuple[str, ...]
    plays: tuple[str, ...]
    """Without and after a raise."""


def _in_words(line: Line, actions: Sequence[str]) -> str:
    """For example "3x with 5+ points, 1x with 2+, else fold"."""
    lowest, *higher = sorted(set(line.values()))
    if not higher:
        return actions[lowest]
    steps = [f"{actions[at]} with {min(score for score in line if line[score] == at)}+" for at in reversed(higher)]
    return ", ".join([f"{steps[0]} points", *steps[1:], f"else {actions[lowest]}"])


def _play_alike(rows: Sequence[Row]) -> bool:
    return len({row.plays for row in rows}) == 1


def _gathered(rows: Sequence[Row], depth: int = 1) -> list[Row]:
    """Kinds whose names begin alike, such as "Suited, ...", share one line if they play alike."""
    lines: list[Row] = []
    for start, members in groupby(rows, lambda row: row.words[:depth]):
        group = list(members)
        if not _play_alike(group):
            lines += _gathered(group, depth + 1)
        elif group[0].tier == MADE:
            lines.append(group[0]._replace(words=start))
        else:
            lines.append(group[0]._replace(words=(*start, "any")) if len(group) > 1 else group[0])
    return lines


def _or_better(made: list[Row]) -> list[Row]:
    """The best made hands share a line while they play alike."""
    best = list(takewhile(lambda row: row.plays == made[0].plays and len(row.words) == 1, made))
    if best and best == made and made[-1].tier == PAIR:
        return [made[-1]._replace(words=("any pair",) if made[0].tier == PAIR else ("any pair", "or better"))]
    return [best[-1]._replace(words=(*best[-1].words, "or better")), *made[len(best) :]] if len(best) > 1 else made


def _lines(rows: Sequence[Row]) -> list[Row]:
    """As few lines as give each hand its play, for a reader who takes the first that fits."""
    rows = _gathered(rows)
    wild = [row for row in rows if row.tier == WILD]
    if len(wild) > 1 and _play_alike(wild):
        wild = [wild[0]._replace(words=("any wild card",))]
    made = _or_better([row for row in rows if row.tier in (MADE, PAIR)])
    *lines, last = wild + made + [row for row in rows if row.tier == DRAW]
    # Only the last lines can go: without an earlier one, its hands could fit a line below it.
    while lines and lines[-1].plays == last.plays:
        lines.pop()
    return [*lines, last._replace(words=("anything else" if lines else "any hand",))]


def _sentence(text: str) -> str:
    return text[0].upper() + text[1:]


def _street_table(chart: Chart, street: int, kinds: Sequence[Kind]) -> Table:
    game = chart.rules.game
    actions = list(map(chart.rules.spoken, game.streets[street].actions))
    plays = [tuple(_in_words(chart.lines[street, kind, raised], actions) for raised in (False, True)) for kind in kinds]
    lines = _lines([Row(kind.tier, kind.words, play) for kind, play in zip(kinds, plays, strict=True)])
    rows = [
        [_sentence(", ".join(words)), flat, None if raised == flat else raised] for _, words, (flat, raised) in lines
    ]
    differs = any(row[2] for row in rows)
    columns = [
        Column("hand", "Hand"),
        Column("play", "Play"),
        Column("after_raise", "After a raise" if differs else None),
    ]
    seen = game.seen[street]
    ahead = sum(place > seen for place in chart.exposed)
    title = f"{game.street_name(street)}, {seen} card{'' if seen == 1 else 's'}"
    title += f" and {ahead} exposed" if ahead else ""
    return Table(f"street_{seen + 1}", _sentence(title), columns, rows)


def _points(chart: Chart) -> str:
    game = chart.rules.game
    runs = rank_runs(chart.points, game.wild)
    words = {3: ("high ", "mid ", "low "), 2: ("high ", "low ")}.get(len(runs), ("",) * len(runs))
    scores = [
        f"{word}cards {name} count {chart.points[ranks[0]]}" for word, (name, ranks) in zip(words, runs, strict=True)
    ]
    wilds = ", wild cards 0" if game.has_wilds else ""
    return f"Points: {', '.join(scores)}{wilds}."


def _raises(rules: Rules) -> str:
    least = {action_name(street.bets[0]) for street in rules.game.streets[:-1]}
    lowest = rules.spoken(least.pop()) if len(least) == 1 else "the least of its street"
    return f"A raise is any earlier play above {lowest}; a blank in its column means no change."


def _how_to_read(chart: Chart, tables: Sequence[Table]) -> list[str]:
    game, rows = chart.rules.game, [row for table in tables for row in table.rows]
    notes = [f"Take the first line that fits. {_points(chart)}"]
    terms = [words for term, words in _TERMS.items() if any(term in hand.lower() for hand, _, _ in rows)]
    if game.size == 6:
        terms.append(_LONG_DRAWS)
    if any(after_raise for _, _, after_raise in rows):
        terms.append(_raises(chart.rules))
    if terms:
        notes.append(" ".join(terms))
    if chart.exposed:
        notes.append("Count the exposed cards as part of your hand from the start.")
    if all(place in chart.exposed for place in range(game.seen[-1] + 1, game.size + 1)):
        notes += [_WHOLE_HAND, _WHOLE_WILD_HAND] if game.has_wilds else [_WHOLE_HAND]
    return notes


def chart_report(chart: Chart) -> Report:
    game = chart.rules.game
    # A street that every round passes with its raises used up has no lines.
    streets = groupby(sorted((street, kind) for street, kind, raised in chart.lines if not raised), itemgetter(0))
    tables = [_street_table(chart, street, [kind for _, kind in kinds]) for street, kinds in streets]
    deck = [deck_in_words(game)] if game.has_wilds else []
    seen = seen_cards(chart.exposed, dead=chart.dead)
    notes = [*chart.rules.wording().heading().assumptions, *deck, *seen, *_how_to_read(chart, tables)]
    edge = "Expected loss on all wagers" if chart.rules.sides else "House edge"
    facts = [
        Fact("house_edge", f"{edge} with this chart (loss per ante)", chart.analysis.house_edge, styles.percent()),
        Fact("ev", None, chart.analysis.ev),
        Fact("cost", "Cost against best play (per ante)", chart.cost, styles.percent(6)),
    ]
    parts: list[Part] = [*tables, Summary("Summary", facts)]
    return Report(f"{game.name}: strategy chart", notes, parts, {"points": dict(zip(RANKS, chart.points, strict=True))})
