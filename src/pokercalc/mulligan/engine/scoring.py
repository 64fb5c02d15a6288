"""Count every deal of all four hands under a strategy.

The first hand is one more variable in the events, so whole runs of strengths are counted at once. The few classes
whose suits reverse their strength's action are then moved over one by one.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from typing import TYPE_CHECKING, TypeAlias

from pokercalc.core.workers import Progress, run_chunks
from pokercalc.house.returns import Outcome, Returns
from pokercalc.mulligan.engine.contest import Contest
from pokercalc.mulligan.engine.counting import Deck, Decks
from pokercalc.mulligan.engine.events import ALWAYS, NEVER, Event, among
from pokercalc.mulligan.engine.values import Worth
from pokercalc.mulligan.rules import MULLIGAN, STAND, Result, Rules
from pokercalc.mulligan.starts import Start
from pokercalc.mulligan.strategy import Strategy
from pokercalc.mulligan.strengths import all_strengths, runs_of

if TYPE_CHECKING:
    from concurrent.futures import Executor

Endings: TypeAlias = dict[Outcome, Event]
"""Twice the event of each way that a round can end."""

_CLASSES_IN_CHUNK = 2048


def _new_hand(rules: Rules, action: str, spans: list[range]) -> Endings:
    """The endings of a player's hand that is yet to be dealt and falls in one of the spans, each within a band."""
    contest = Contest(rules)
    endings: Endings = {}
    for span in spans:
        wins, ties = contest.twice_wins(span), contest.ties(span) * 2
        for result, event in zip(Result, (contest.holds(span) * 2 - wins - ties, ties, wins), strict=True):
            outcome = rules.outcome(action, span.start, result)
            endings[outcome] = endings.get(outcome, NEVER) + event
    return endings


def _known_hand(rules: Rules, strength: int) -> Endings:
    contest = Contest(rules)
    wins, ties = contest.dealer_below(strength), contest.dealer_has(strength)
    events = ALWAYS - wins - ties, ties, wins
    return {rules.outcome(STAND, strength, result): event * 2 for result, event in zip(Result, events, strict=True)}


def _by_strength(rules: Rules, strategy: Strategy) -> Endings:
    spans = [
        span
        for band in rules.bands(STAND)
        for start, stop in strategy.stands
        if (span := range(max(start, band.start), min(stop, band.stop)))
    ]
    discarded = among(runs_of(at for at in all_strengths(rules.size) if not strategy.standing[at]))
    mulligans = _new_hand(rules, MULLIGAN, rules.bands(MULLIGAN))
    return _new_hand(rules, STAND, spans) | {outcome: discarded * event for outcome, event in mulligans.items()}


def _moved(rules: Rules, standing: bytes, dead: int, starts: Sequence[Start]) -> Counter[Outcome]:
    """What changes, in doubled deals, when these classes take the other action than their strengths."""
    changes: Counter[Outcome] = Counter()

    def move(endings: Endings, starts: Sequence[Start], sign: int) -> None:
        decks = Decks((start.cards | dead for start in starts), rules.size)
        weights = [sign * start.hands * (-1 if standing[start.strength] else 1) for start in starts]
        for outcome, event in endings.items():
            changes[outcome] += sum(map(int.__mul__, weights, decks.count(event)))

    move(_new_hand(rules, MULLIGAN, rules.bands(MULLIGAN)), starts, -1)
    for strength, alike in itertools.groupby(starts, lambda start: start.strength):
        move(_known_hand(rules, strength), list(alike), 1)
    return changes


def _in_order(rules: Rules) -> Iterator[Outcome]:
    for action, result in itertools.product((STAND, MULLIGAN), reversed(Result)):
        yield from (rules.outcome(action, band.start, result) for band in rules.bands(action))


@lru_cache(maxsize=8)
def _whole_deck(dead: int, cards: int) -> Deck:
    """Kept, since other pays and stakes need many of the same counts."""
    return Deck(dead, cards, 4)


def expected_value(
    rules: Rules, strategy: Strategy, executor: "Executor | None" = None, progress: Progress | None = None
) -> Fraction:
    """Quicker than the return table, because the ties of hands that pay even money cancel."""
    if strategy.exceptions:
        return Returns(score(rules, strategy, executor, progress)).ev
    worth = Worth.of([(event, outcome.net / 2) for outcome, event in _by_strength(rules, strategy).items()])
    deck = _whole_deck(strategy.dead, rules.cards)
    (count,) = deck.count([worth.event], partial(run_chunks, executor=executor, progress=progress))
    return Fraction(count, worth.scale * deck.deals)


def score(
    rules: Rules, strategy: Strategy, executor: "Executor | None" = None, progress: Progress | None = None
) -> list[Outcome]:
    """The deals of each ending that can happen."""
    endings, run = _by_strength(rules, strategy), partial(run_chunks, executor=executor, progress=progress)
    counts = _whole_deck(strategy.dead, rules.cards).count(list(endings.values()), run)
    doubled = Counter(dict(zip(endings, counts, strict=True)))
    exceptions = strategy.exceptions
    chunks = [exceptions[at : at + _CLASSES_IN_CHUNK] for at in range(0, len(exceptions), _CLASSES_IN_CHUNK)]
    for changes in run_chunks(partial(_moved, rules, strategy.standing, strategy.dead), chunks, executor, progress):
        doubled.update(changes)
    return [replace(one, count=doubled[one] // 2) for one in dict.fromkeys(_in_order(rules)) if doubled[one]]
