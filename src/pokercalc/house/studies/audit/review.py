"""Judge every decision of a log, and part its result into the house edge, mistakes and luck."""

import math
import re
from collections.abc import Callable, Iterator
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np

from pokercalc.core.actions import match_action, read_action
from pokercalc.core.distribution import Estimate
from pokercalc.core.exact import whole_number
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.house.hindsight import Floats, Hindsight, Moves, Places
from pokercalc.house.protocol import Family
from pokercalc.house.rules import HouseRules, Rules
from pokercalc.house.studies.audit import foresight
from pokercalc.house.studies.audit.log import NO_CARD, Log, read_log
from pokercalc.house.studies.audit.sources import LogSource
from pokercalc.report.result import Report, Reportable

_TIE = 1e-11
"""EVs in floating point that are this close, in antes, are equal."""


class LoggedMistake(NamedTuple):
    line: int
    cards: tuple[int, ...]
    """Those seen."""
    earlier: Moves
    action: str
    best: str
    cost: float
    """In money."""


@dataclass(frozen=True, repr=False, eq=False)
class Audit(Reportable):
    """Sums are money. Fractions are exact; the costs of mistakes are exact EVs, added in floating point."""

    rules: HouseRules
    name: str
    left_out: tuple[str, ...]
    """What a workbook holds that was not audited, such as "3 hidden rows (2, 5-6)"."""
    rounds: int
    decisions: int
    antes: Fraction
    """The sum of the antes."""
    result: Fraction
    expected: Fraction
    """What best play averages at the same stakes."""
    variance: Fraction
    """Of best play's result."""
    round_costs: Floats
    """What each round's mistakes cost."""
    departures: int
    """The rounds that left best play, which the test for unseen cards goes by."""
    chance_if_honest: float
    """At most this is the chance that a player who sees nothing has departures so well borne out."""
    has_side_bets: bool
    """Whether any round made one. The edges are then the loss on all wagers, per ante."""
    listed: int
    _find_mistakes: Callable[[], Iterator[LoggedMistake]] = field(repr=False)

    @cached_property
    def mistakes(self) -> list[LoggedMistake]:
        """In the order of the log."""
        return sorted(self._find_mistakes(), key=lambda mistake: (mistake.line, len(mistake.earlier)))

    @property
    def mistake_cost(self) -> float:
        return math.fsum(self.round_costs)

    @property
    def luck(self) -> float:
        return float(self.result - self.expected) + self.mistake_cost

    @property
    def best_house_edge(self) -> Fraction:
        return -self.expected / self.antes

    @property
    def house_edge(self) -> Estimate:
        """Per ante, against a player who goes on making mistakes like these. It is void for one who is `flagged`."""
        per_round = Estimate.of_mean(0, float(self.round_costs.var()), max(self.rounds, 2))
        edge = float(self.best_house_edge) + self.mistake_cost / self.antes
        return Estimate(edge, per_round.error * self.rounds / self.antes)

    @property
    def flagged(self) -> bool:
        """Whether the play did better than the cards seen can explain."""
        return self.chance_if_honest <= foresight.FALSE_ALARMS

    def report(self) -> Report:
        from pokercalc.house.reports.audit import audit_report

        return audit_report(self)


def _read_moves(game: Hindsight[Rules], text: str) -> Moves:
    words = " ".join(text.lower().split())
    for spoken, move in (*game.aliases.items(), *((word, move) for move, word in game.rules.words.items())):
        words = words.replace(spoken.lower(), move)
    moves: Moves = ()
    for word in filter(None, re.split(r"[\s,;/>-]+", words)):
        if not (legal := game.round(moves).moves):
            raise InputError(f"the round is over after {' '.join(moves)}, and the bets go on: {text!r}")
        by_initial = [move for move in legal if word.isalpha() and move[0] == word]
        moves += (match_action(word, legal) or next(iter(by_initial), "") or read_action(word, legal, "the bet"),)
    if legal := game.round(moves).moves:
        raise InputError(f"the bets {text!r} stop before the round is over: the next is one of {', '.join(legal)}")
    return moves


def _groups(keys: Places) -> Iterator[Places]:
    """The places of each different key."""
    order = np.argsort(keys, kind="stable")
    return iter(np.split(order, np.flatnonzero(np.diff(keys[order])) + 1))


class _Misplayed(NamedTuple):
    """The mistakes of the rounds that made the same moves, at one of their decisions."""

    rows: Places
    seen: int
    earlier: Moves
    action: str
    legal: Moves
    best: Places
    costs: Floats


class _Review:
    def __init__(self, family: Family[Any, Any], log: Log, deck: int) -> None:
        self.family, self.log, self.deck = family, log, deck
        self.seeds = foresight.round_seeds(log)
        self.deals = foresight.completed(log.cards, deck, self.seeds)
        self.shown = (log.cards != NO_CARD).sum(axis=1)
        self.costs = np.zeros(len(log.lines))
        self.misplayed: list[_Misplayed] = []
        self.scores: list[Floats] = [np.zeros(0)]
        self.decisions, self.result = 0, Fraction(0)

    def add(self, game: Hindsight[Rules], rows: Places, moves: Moves) -> None:
        """Review rounds that have the same stakes and the same moves."""
        deals = self.deals[rows]
        needed = np.broadcast_to(game.cards_used(deals, moves), len(rows))
        for at in np.flatnonzero(self.shown[rows] < needed):
            cause = f"it has {self.shown[rows[at]]} cards, and the round took {needed[at]}"
            self.log.faults.add([int(self.log.lines[rows[at]])], cause)
        if self.log.faults:
            return
        _, examples, counts = np.unique(game.endings(deals, moves), return_index=True, return_counts=True)
        nets = (
            game.round(moves, deals[at].tolist()).net * int(count) for at, count in zip(examples, counts, strict=True)
        )
        self.result += sum(nets) * game.rules.ante
        for made in range(len(moves)):
            self._judge(game, rows, moves[:made], moves[made])

    def _judge(self, game: Hindsight[Rules], rows: Places, earlier: Moves, action: str) -> None:
        legal, seen = game.round(earlier).moves, game.rules.seen[len(earlier)]
        evs = self.family.advise_many(game.rules, self.deals[rows, :seen], earlier, ()).ev_matrix
        self.decisions += len(rows)
        losses = evs.max(axis=1) - evs[:, legal.index(action)]
        wrong = losses > _TIE
        if not wrong.any():
            return
        rows, best = rows[wrong], len(legal) - 1 - evs[wrong, ::-1].argmax(axis=1)
        costs = losses[wrong] * float(game.rules.ante)
        # Later departures of a round look at the same unseen cards, so only the first is a fresh trial.
        first = self.costs[rows] == 0
        if first.any():
            bolder = legal.index(action) > best[first]
            deals, seeds = self.deals[rows[first]], self.seeds[rows[first]]
            self.scores.append(foresight.scores(deals, seen, bolder, game.favour, self.deck, seeds))
        self.costs[rows] += costs
        self.misplayed.append(_Misplayed(rows, seen, earlier, action, legal, best, costs))

    def mistakes(self) -> Iterator[LoggedMistake]:
        for rows, seen, earlier, action, legal, best, costs in self.misplayed:
            columns = self.log.lines[rows], self.deals[rows, :seen], best, costs
            for line, cards, choice, cost in zip(*(column.tolist() for column in columns), strict=True):
                yield LoggedMistake(line, tuple(cards), earlier, action, legal[choice], cost)


def audit_log(
    family: Family[Rules, Any], source: LogSource, rules: Rules, player: str | None, top: int, progress: Progress | None
) -> Audit:
    """The log's stakes take the place of those of the rules. A report shows people the `top` costliest mistakes."""
    listed = whole_number(top, "the number of mistakes to list", 0, 10**7)
    hindsight = family.hindsight(rules)
    log = read_log(source, rules, hindsight.most_cards, rules.jokers, player)
    plays = {}
    for at, rows in enumerate(_groups(log.play_of)):
        try:
            plays[at] = _read_moves(hindsight, log.plays[at])
        except InputError as error:
            log.faults.add(log.lines[rows].tolist(), error)
    review = _Review(family, log, 52 + rules.jokers)
    antes = expected = variance = Fraction(0)
    has_side_bets = False
    for done, rows in enumerate(_groups(log.stakes_of)):
        stakes = {"ante": rules.ante, **rules.stakes, **log.stakes[log.stakes_of[rows[0]]]}
        ante = stakes.pop("ante")
        try:
            hindsight = family.hindsight(rules.replace(ante=ante, sides=stakes))
            game = family.analyze(hindsight.rules)
        except InputError as error:
            log.faults.add(log.lines[rows].tolist(), error)
            continue
        has_side_bets |= bool(game.rules.sides)
        antes += len(rows) * ante
        expected += len(rows) * ante * game.ev
        variance += len(rows) * ante**2 * game.variance
        for alike in _groups(log.play_of[rows]):
            if (play := int(log.play_of[rows[alike[0]]])) in plays:
                review.add(hindsight, rows[alike], plays[play])
        if progress:
            progress(done + 1, len(log.stakes))
    log.faults.refuse_if_any()
    scores = np.concatenate(review.scores)
    return Audit(
        rules,
        log.name,
        tuple(log.left_out),
        rounds=len(log.lines),
        decisions=review.decisions,
        antes=antes,
        result=review.result,
        expected=expected,
        variance=variance,
        round_costs=review.costs,
        departures=len(scores),
        chance_if_honest=foresight.chance_if_honest(scores),
        has_side_bets=has_side_bets,
        listed=listed,
        _find_mistakes=review.mistakes,
    )
