"""A chart as a page."""

from itertools import takewhile

from pokercalc.cards import RANKS
from pokercalc.core import styles
from pokercalc.mississippi.charting import PAIR, Chart, Line, rank_bands
from pokercalc.mississippi.rules import ACTIONS, STREETS
from pokercalc.report import Column, Fact, Part, Report, Summary, Table, heading

_GAPS = (
    "Near either end of the ranks fewer straights are possible, and each one lost counts as a gap: 2-3-4 and J-Q-K "
    "have one gap, A-2-3 and Q-K-A two. A-2-3-4 and J-Q-K-A are inside draws."
)


def _in_words(line: Line) -> str:
    """For example "3x with 5+ points, 1x with 2+, else fold"."""
    lowest, *higher = sorted(set(line.values()))
    steps = [f"{ACTIONS[bet]} with {min(score for score in line if line[score] == bet)}+" for bet in reversed(higher)]
    return ", ".join([f"{steps[0]} points", *steps[1:], f"else {ACTIONS[lowest]}"]) if steps else ACTIONS[lowest]


def _street_table(chart: Chart, street: int) -> Table:
    kinds = sorted(kind for at, kind, raised in chart.lines if at == street and not raised)
    plays = [tuple(_in_words(chart.lines[street, kind, raised]) for raised in (False, True)) for kind in kinds]
    named = [(name, play) for (_, name), play in zip(kinds, plays, strict=True)]
    # The best made hands share a line while they play alike, and so does whatever plays like the worst hand.
    best = sum(1 for _ in takewhile(lambda at: kinds[at][0][0] <= PAIR and plays[at] == plays[0], range(len(kinds))))
    if best > 1:
        named[:best] = [(f"{kinds[best - 1][1]}, or better", plays[0])]
    named = [*((name, play) for name, play in named if play != plays[-1]), ("Anything else", plays[-1])]
    rows = [[name, flat, None if raised == flat else raised] for name, (flat, raised) in named]
    differs = any(row[2] for row in rows)
    columns = [
        Column("hand", "Hand"),
        Column("play", "Play"),
        Column("after_raise", "After a raise" if differs else None),
    ]
    return Table(f"street_{street}", f"{STREETS[street]}, {street - 1} cards", columns, rows)


def chart_report(chart: Chart) -> Report:
    bands = rank_bands(chart.points)
    words = {3: ("high ", "mid ", "low "), 2: ("high ", "low ")}.get(len(bands), ("",) * len(bands))
    scores = ", ".join(f"{word}cards {name} count {score}" for word, (name, score, _) in zip(words, bands, strict=True))
    notes = [
        *heading(chart.rules).assumptions,
        f"Points: {scores}. A raise is an earlier bet above 1x.",
        _GAPS,
    ]
    facts = [
        Fact("house_edge", "House edge with this chart (loss per ante)", chart.analysis.house_edge, styles.percent()),
        Fact("ev", None, chart.analysis.ev),
        Fact("cost", "Cost against best play (per ante)", chart.cost, styles.percent(6)),
    ]
    parts: list[Part] = [*(_street_table(chart, street) for street in STREETS), Summary("Summary", facts)]
    return Report(
        "Mississippi Stud: strategy chart", notes, parts, {"points": dict(zip(RANKS, chart.points, strict=True))}
    )
