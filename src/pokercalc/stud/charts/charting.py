"""For each kind of hand, the thresholds of points that lose least against best play."""

from collections import defaultdict
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import groupby
from operator import attrgetter
from typing import ClassVar, TypeAlias

from pokercalc.cards import Cards, parse_cards
from pokercalc.errors import CardError
from pokercalc.games.game import Game
from pokercalc.games.rules import Rules
from pokercalc.report.result import Report, Reportable
from pokercalc.stud.analysis import Analysis, analysis_of
from pokercalc.stud.charts.kinds import Kind, Sorter
from pokercalc.stud.trees.setting import Setting, setting_of
from pokercalc.stud.trees.spots import Decision, decisions

_RARE = 10**6
"""A hand that best play meets outweighs this many that it does not."""

Line: TypeAlias = Mapping[int, int]
"""The place of the action for each number of points that a kind of hand can have. It never falls as they rise."""


def _least_bet(game: Game, street: int) -> int:
    """The least that the earlier bets can add up to. Any more is a raise."""
    return sum([earlier.bets[0] for earlier in game.streets[:street]])


def _fit(spots: Sequence[tuple[int, Decision]]) -> Line:
    """The least costly actions that never fall as the points rise; of equal ones, the larger wagers."""
    actions = range(len(spots[0][1].worths))
    losses: dict[int, list[int]] = defaultdict(lambda: [0] * len(actions))
    for score, spot in spots:
        weight, best = spot.reach * _RARE + spot.ways, max(spot.worths)
        losses[score] = [loss + weight * (best - worth) for loss, worth in zip(losses[score], spot.worths, strict=True)]
    scores = sorted(losses)
    # For each action, the cheapest line so far that ends with it. Actions are negated, so that ties go to the larger.
    lines: list[tuple[int, tuple[int, ...]]] = [(0, ())] * len(actions)
    for score in scores:
        starts = [min(lines[: action + 1]) for action in actions]
        lines = [(loss + losses[score][action], (*line, -action)) for action, (loss, line) in enumerate(starts)]
    return {score: -action for score, action in zip(scores, min(lines)[1], strict=True)}


@dataclass(frozen=True, repr=False)
class Chart(Reportable):
    """A `Strategy` that prints as a page. Exposed cards count as part of the hand from the start."""

    plain: ClassVar[bool] = True
    """It does not tell hole cards from community cards."""

    rules: Rules
    exposed: tuple[int, ...]
    dead: tuple[int, ...]
    sorter: Sorter
    lines: Mapping[tuple[int, Kind, bool], Line]
    """By street (from 0), kind of hand, and whether an earlier bet was above the least."""

    @property
    def points(self) -> tuple[int, ...]:
        """What a card of each rank scores."""
        return self.sorter.points

    def __call__(self, cards: Cards, bets: Sequence[int] = (), exposed: Mapping[int, int] | None = None) -> str:
        game, street = self.rules.game, len(bets)
        hand = parse_cards(cards, game.jokers)
        if game.seen[street : street + 1] != (len(hand),):
            raise CardError(f"{game.name} has no decision on {len(hand)} cards after {street} bets")
        kind, score = self.sorter((*hand, *(exposed or {}).values()))
        line = self.lines.get((street, kind, sum(bets) > _least_bet(game, street)), {})
        if score not in line:
            # The chart's deck cannot deal this hand.
            line = {score: max((action for points, action in line.items() if points < score), default=0)}
        return game.streets[street].actions[line[score]]

    @cached_property
    def analysis(self) -> Analysis:
        return analysis_of(Setting(self.rules, self.exposed, self.dead), self)

    @property
    def cost(self) -> Fraction:
        """What following the chart loses against best play, in antes a round."""
        return self.analysis.strategy_cost

    def report(self) -> Report:
        from pokercalc.stud.reports.charting import chart_report

        return chart_report(self)


def chart(rules: Rules | None = None, *, exposed: int | Iterable[int] = (), dead: Cards = ()) -> Chart:
    """A strategy that fits on a page, with its exact cost."""
    rules, places, gone = setting_of(rules, exposed, dead)
    streets = [decisions(rules, street, places, gone, plain=True) for street in range(len(rules.game.streets))]
    # A player who sees cards early bets more on a winning pair, so its ranks may deserve more points.
    sorters = [Sorter(rules, gone, stress) for stress in range(3 if places else 1)]
    charts = [Chart(rules, places, gone, sorter, _lines(rules.game, streets, sorter)) for sorter in sorters]
    return min(charts, key=lambda one: one.cost) if places else charts[0]


def _lines(game: Game, streets: Sequence[Sequence[Decision]], sorter: Sorter) -> dict[tuple[int, Kind, bool], Line]:
    lines = {}
    for street, of_street in enumerate(streets):
        spots: dict[tuple[Kind, bool], list[tuple[int, Decision]]] = defaultdict(list)
        least_wager = len(game.posted) + _least_bet(game, street)
        for cards, at_each_wager in groupby(of_street, attrgetter("cards")):
            kind, score = sorter(cards)
            for spot in at_each_wager:
                spots[kind, spot.wager > least_wager].append((score, spot))
        for kind in {kind for kind, _ in spots}:
            flat, raised = spots[kind, False], spots[kind, True]
            both = _fit(flat + raised)
            for after_raise, own in (False, flat), (True, raised):
                # A case gets a line of its own only if the common one goes wrong in hands that are really met.
                wrong = any(spot.worths[both[score]] < max(spot.worths) for score, spot in own if spot.reach)
                lines[street, kind, after_raise] = _fit(own) if wrong else both
    return lines
