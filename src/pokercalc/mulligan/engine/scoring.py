"""Count every deal of all four hands under a strategy.

The first hand is one more variable in the events, so whole runs of strengths are counted at once. The few classes
whose suits reverse their strength's action are then moved over one by one.
"""

import itertools
from collections import Counter
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, TypeAlias

from pokercalc.core.workers import Progress, run_chunks
from pokercalc.house.returns import Outcome
from pokercalc.mulligan.engine.contest import Contest
from pokercalc.mulligan.engine.counting import Decks, count_product
from pokercalc.mulligan.engine.events import ALWAYS, NEVER, Event, among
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


def _moved(rules: Rules, standing: bytes, missing: int, starts: Sequence[Start]) -> Counter[Outcome]:
    """What changes, in doubled deals, when these classes take the other action than their strengths."""
    changes: Counter[Outcome] = Counter()

    def move(endings: Endings, starts: Sequence[Start], sign: int) -> None:
        decks = Decks((start.cards | missing for start in starts), rules.size)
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


def score(
    rules: Rules,
    strategy: Strategy,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
    missing: int = 0,
) -> list[Outcome]:
    """The deals of each ending that can happen. `missing` takes whole ranks out of the deck."""
    endings = _by_strength(rules, strategy)
    products = sorted({product for event in endings.values() for product in event.terms}, key=len, reverse=True)
    counted = run_chunks(partial(count_product, rules.size, missing), products, executor, progress)
    counts = dict(zip(products, counted, strict=True))
    doubled: Counter[Outcome] = Counter()
    for outcome, event in endings.items():
        doubled[outcome] = sum(weight * counts[product] for product, weight in event.terms.items())
    exceptions = strategy.exceptions
    chunks = [exceptions[at : at + _CLASSES_IN_CHUNK] for at in range(0, len(exceptions), _CLASSES_IN_CHUNK)]
    for changes in run_chunks(partial(_moved, rules, strategy.standing, missing), chunks, executor, progress):
        doubled.update(changes)
    return [replace(one, count=doubled[one] // 2) for one in dict.fromkeys(_in_order(rules)) if doubled[one]]
