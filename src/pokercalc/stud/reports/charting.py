"""A chart as a page."""

from collections.abc import Sequence
from itertools import groupby, takewhile
from typing import TypeAlias

from pokercalc.cards import RANKS
from pokercalc.core import styles
from pokercalc.report import Column, Fact, Part, Report, Summary, Table, describe, heading
from pokercalc.stud.charts.charting import Chart, Line
from pokercalc.stud.charts.kinds import rank_runs
from pokercalc.stud.reports.rules import seen_cards

Row: TypeAlias = tuple[str, tuple[str, ...]]
"""A kind of hand, and its play without and after a raise."""

_GAPS = (
    "Near either end of the ranks fewer straights are possible, and each one lost counts as a gap: 2-3-4 and J-Q-K "
    "have one gap, A-2-3 and Q-K-A two. A-2-3-4 and J-Q-K-A are inside draws."
)


def _in_words(line: Line, actions: Sequence[str]) -> str:
    """For example "3x with 5+ points, 1x with 2+, else fold"."""
    lowest, *higher = sorted(set(line.values()))
    if not higher:
        return actions[lowest]
    steps = [f"{actions[at]} with {min(score for score in line if line[score] == at)}+" for at in reversed(higher)]
    return ", ".join([f"{steps[0]} points", *steps[1:], f"else {actions[lowest]}"])


def _gathered(named: list[Row], depth: int = 1) -> list[Row]:
    """Kinds whose names begin alike, such as "Suited, ...", share one line if they play alike."""
    rows: list[Row] = []
    for start, members in groupby(named, lambda row: row[0].split(", ")[:depth]):
        group = list(members)
        if len(group) == 1:
            rows += group
        elif len({play for _, play in group}) == 1:
            rows.append((f"{', '.join(start)}, any", group[0][1]))
        else:
            rows += _gathered(group, depth + 1) if len(start) == depth else group
    return rows


def _street_table(chart: Chart, street: int) -> Table:
    game = chart.rules.game
    actions = list(map(game.spoken, game.streets[street].actions))
    kinds = sorted(kind for at, kind, raised in chart.lines if at == street and not raised)
    plays = [tuple(_in_words(chart.lines[street, kind, raised], actions) for raised in (False, True)) for kind in kinds]
    named = [(kind.name, play) for kind, play in zip(kinds, plays, strict=True)]
    # The best made hands share a line while they play alike, and so does whatever plays like the worst hand.
    best = sum(1 for _ in takewhile(lambda at: kinds[at].is_made and plays[at] == plays[0], range(len(kinds))))
    if best > 1:
        named[:best] = [(f"{kinds[best - 1].name}, or better", plays[0])]
    named = _gathered(named)
    # A reader takes the first line that fits, so a made hand must not fall through to a later one.
    last_apart = max((at for at, (_, play) in enumerate(named) if play != plays[-1]), default=-1)
    made = {kind.name for kind in kinds if kind.is_made}
    named = [one for at, one in enumerate(named) if one[1] != plays[-1] or (at < last_apart and one[0] in made)]
    named += [("Anything else" if named else "Any hand", plays[-1])] if plays else []
    rows = [[name, flat, None if raised == flat else raised] for name, (flat, raised) in named]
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
    return Table(f"street_{seen + 1}", title[0].upper() + title[1:], columns, rows)


def _points(chart: Chart) -> str:
    game = chart.rules.game
    runs = rank_runs(chart.points, game.wild)
    words = {3: ("high ", "mid ", "low "), 2: ("high ", "low ")}.get(len(runs), ("",) * len(runs))
    scores = [
        f"{word}cards {name} count {chart.points[ranks[0]]}" for word, (name, ranks) in zip(words, runs, strict=True)
    ]
    least = {street.bets[0] for street in game.streets[:-1]}
    raises = "a check" if least == {0} else f"{min(least)}x" if len(least) == 1 else "the least of its street"
    has_raises = any(len(street.bets) > 1 for street in game.streets[:-1]) and game.raises != 1
    return f"Points: {', '.join(scores)}." + (f" A raise is an earlier bet above {raises}." if has_raises else "")


@describe.register
def _(chart: Chart) -> Report:
    game = chart.rules.game
    notes = [*heading(chart.rules).assumptions, *seen_cards(chart.exposed, dead=chart.dead), _points(chart), _GAPS]
    if chart.exposed:
        notes.append("Count the exposed cards as part of your hand from the start.")
    if game.has_wilds:
        notes.append("With one wild card, suits, gaps and points are those of the other cards.")
    edge = "Expected loss on all wagers" if chart.rules.sides else "House edge"
    facts = [
        Fact("house_edge", f"{edge} with this chart (loss per ante)", chart.analysis.house_edge, styles.percent()),
        Fact("ev", None, chart.analysis.ev),
        Fact("cost", "Cost against best play (per ante)", chart.cost, styles.percent(6)),
    ]
    tables = [_street_table(chart, street) for street in range(len(game.streets))]
    parts: list[Part] = [*(table for table in tables if table.rows), Summary("Summary", facts)]
    return Report(f"{game.name}: strategy chart", notes, parts, {"points": dict(zip(RANKS, chart.points, strict=True))})
