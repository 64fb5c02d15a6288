"""A strategy that fits on a page, derived from the solver.

Cards score points by what a pair of their rank returns. Hands fall into kinds that a player can name, and for each
kind the chart takes the thresholds of points, for 1x, 2x and 3x, that lose least against best play.
"""

import math
from collections import Counter, defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, lru_cache
from itertools import groupby
from typing import TypeAlias

from pokercalc.cards import RANKS
from pokercalc.core.exact import common_unit
from pokercalc.mississippi.analysis import Analysis, analyze
from pokercalc.mississippi.draws import straights_with
from pokercalc.mississippi.rules import ACTIONS, STREETS, Rules, rules_or_default
from pokercalc.mississippi.spots import Decision, decisions, is_suited
from pokercalc.mississippi.symmetry import pair_rows
from pokercalc.report import Report
from pokercalc.report.result import Reportable

_MOST_POINTS = 10
_RARE = 10**6
"""A hand that best play meets outweighs this many that it does not."""

_GAPS = {2: ("three gaps", "two gaps", "one gap", "no gap"), 3: ("two gaps", "one gap", "no gap")}
_FOUR_CARD_DRAWS = ("inside straight draw", "open-ended straight draw")

MADE, PAIR, ROYAL_DRAW, DRAW = range(4)

Kind: TypeAlias = tuple[tuple[int, ...], str]
"""A key that sorts the best kinds first, and a name."""
Line: TypeAlias = Mapping[int, int]
"""The bet for each number of points that a kind of hand can have. It never falls as the points rise."""


def _card_points(rules: Rules) -> tuple[int, ...]:
    returns = [rules.table.rows[row].pay + 1 for row in pair_rows(rules)]
    step = max(common_unit(returns), max(returns) / _MOST_POINTS) or 1
    return tuple(math.ceil(value / step) for value in returns)


def rank_bands(points: Sequence[int]) -> list[tuple[str, int, list[int]]]:
    """Runs of ranks that score alike, highest first: their name, points and ranks."""
    runs = [(score, list(ranks)) for score, ranks in groupby(range(12, -1, -1), points.__getitem__)]
    return [("-".join(RANKS[rank] for rank in sorted({ranks[-1], ranks[0]})), score, ranks) for score, ranks in runs]


def _classify(cards: tuple[int, ...], points: tuple[int, ...]) -> tuple[Kind, int]:
    """A hand's kind and its points. A made hand has no need of points."""
    return _classify_ranks(tuple(sorted([card // 4 for card in cards])), is_suited(cards), points)


@lru_cache(maxsize=4096)
def _classify_ranks(ranks: tuple[int, ...], suited: bool, points: tuple[int, ...]) -> tuple[Kind, int]:
    distinct = len(set(ranks))
    if distinct < len(ranks):
        rank, count = Counter(ranks).most_common(1)[0]
        if count > 2:
            return ((MADE, -count), "Four of a kind" if count == 4 else "Three of a kind"), 0
        if distinct < len(ranks) - 1:
            return ((MADE, 0), "Two pair"), 0
        return next(((PAIR, -band[0]), f"Pair of {name}") for name, _, band in rank_bands(points) if rank in band), 0
    ways = len(straights_with(ranks))
    if suited and len(ranks) > 2 and min(ranks) >= RANKS.index("T"):
        return ((ROYAL_DRAW,), "Royal flush draw"), 0
    draw = _GAPS.get(len(ranks), _FOUR_CARD_DRAWS)[ways - 1] if ways else "no straight draw"
    kind = (DRAW, -suited, -ways), f"{'Suited' if suited else 'Unsuited'}, {draw}"
    return kind, sum(points[rank] for rank in ranks)


def _fit(spots: Sequence[tuple[int, Decision]]) -> Line:
    """The least costly bets that never fall as the points rise; of equal ones, the larger."""
    losses: dict[int, list[int]] = defaultdict(lambda: [0] * len(ACTIONS))
    for score, spot in spots:
        weight, best = spot.reach * _RARE + spot.ways, max(spot.worths)
        losses[score] = [loss + weight * (best - worth) for loss, worth in zip(losses[score], spot.worths, strict=True)]
    scores = sorted(losses)
    # For each bet, the cheapest line so far that ends with it. Bets are negated, so that ties go to the larger.
    lines: list[tuple[int, tuple[int, ...]]] = [(0, ())] * len(ACTIONS)
    for score in scores:
        starts = [min(lines[: bet + 1]) for bet in range(len(ACTIONS))]
        lines = [(loss + losses[score][bet], (*line, -bet)) for bet, (loss, line) in enumerate(starts)]
    return {score: -bet for score, bet in zip(scores, min(lines)[1], strict=True)}


@dataclass(frozen=True, repr=False)
class Chart(Reportable):
    """A `Strategy` that prints as a page."""

    rules: Rules
    points: tuple[int, ...]
    """What a card of each rank scores."""
    lines: Mapping[tuple[int, Kind, bool], Line]
    """By street, kind of hand, and whether an earlier bet was above 1x."""

    def __call__(self, cards: tuple[int, ...], bets: tuple[int, ...]) -> str:
        kind, score = _classify(cards, self.points)
        return ACTIONS[self.lines[len(cards) + 1, kind, sum(bets) > len(bets)][score]]

    @cached_property
    def analysis(self) -> Analysis:
        return analyze(self.rules, strategy=self)

    @property
    def cost(self) -> Fraction:
        """What following the chart loses against best play, in antes a round."""
        return self.analysis.strategy_cost

    def report(self) -> Report:
        from pokercalc.mississippi.chart_report import chart_report

        return chart_report(self)


def chart(rules: Rules | None = None) -> Chart:
    rules = rules_or_default(rules)
    points = _card_points(rules)
    lines = {}
    for street in STREETS:
        spots: dict[tuple[Kind, bool], list[tuple[int, Decision]]] = defaultdict(list)
        for spot in decisions(rules, street):
            kind, score = _classify(spot.cards, points)
            spots[kind, spot.wager > street - 2].append((score, spot))
        for kind in {kind for kind, _ in spots}:
            flat, raised = spots[kind, False], spots.get((kind, True), [])
            both = _fit(flat + raised)
            for after_raise, own in (False, flat), (True, raised):
                # A case gets a line of its own only if the common one goes wrong in hands that are really met.
                met = [(score, spot) for score, spot in own if spot.reach]
                wrong = any(spot.worths[both[score]] < max(spot.worths) for score, spot in met)
                lines[street, kind, after_raise] = _fit(own) if wrong else both
    return Chart(rules, points, lines)
