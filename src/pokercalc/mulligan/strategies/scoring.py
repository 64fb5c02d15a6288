"""Count every deal of all four hands under a strategy.

The first hand is one more variable in the events, so whole runs of strengths are counted at once. The few classes
whose suits reverse their strength's action are then moved over one by one.
"""

import itertools
from collections import Counter, deque
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import lru_cache, partial
from operator import mul
from typing import TypeAlias, Unpack

from pokercalc.core.workers import Run, run_chunks
from pokercalc.house.returns import Returns
from pokercalc.house.settlement import Outcome
from pokercalc.mulligan.counts.columns import STAND_COLUMNS
from pokercalc.mulligan.counts.contest import contest_of
from pokercalc.mulligan.counts.decks import Deck
from pokercalc.mulligan.counts.events import NEVER, Event, among
from pokercalc.mulligan.counts.values import Worth, classes_of, in_chunks, recall_classes
from pokercalc.mulligan.rules import MULLIGAN, STAND, Result, Rules
from pokercalc.mulligan.strategies.strategy import StandRule
from pokercalc.mulligan.strengths import Runs, gaps, in_only_one

Endings: TypeAlias = dict[Outcome, Event]
"""Twice the event of each way that a round can end."""

_MOST_STRENGTHS_MOVED = 16
"""Moving more than this takes longer than counting a strategy anew."""


def _new_hand(rules: Rules, action: str, spans: list[range]) -> Endings:
    """The endings of a player's hand that is yet to be dealt and falls in one of the spans, each within a band."""
    contest = contest_of(rules)
    endings: Endings = {}
    for span in spans:
        wins, ties = contest.twice_wins(span), contest.ties(span) * 2
        for result, event in zip(Result, (contest.holds(span) * 2 - wins - ties, ties, wins), strict=True):
            outcome = rules.outcome(action, span.start, result)
            endings[outcome] = endings.get(outcome, NEVER) + event
    return endings


@lru_cache(maxsize=8)
def _after_mulligan(rules: Rules) -> Endings:
    return _new_hand(rules, MULLIGAN, rules.bands(MULLIGAN))


def _by_strength(rules: Rules, strategy: StandRule) -> Endings:
    spans = [
        span
        for band in rules.bands(STAND)
        for start, stop in strategy.stands
        if (span := range(max(start, band.start), min(stop, band.stop)))
    ]
    discarded = among(gaps(strategy.stands, rules.size))
    mulligans = _after_mulligan(rules)
    return _new_hand(rules, STAND, spans) | {outcome: discarded * event for outcome, event in mulligans.items()}


def _moved(rules: Rules, strategy: StandRule, strengths: Sequence[int]) -> Counter[Outcome]:
    """What changes, in doubled deals, when the exceptions of these strengths take the other action."""
    mulligans = _after_mulligan(rules)
    products = {product for event in mulligans.values() for product in event.terms}
    starts, counts = recall_classes(rules, strengths, strategy.dead, products)
    # For each class: the hands that stand, less those that were counted as standing.
    now_standing = [
        start.hands * (int(strategy.plays(start) == STAND) - strategy.standing[start.strength]) for start in starts
    ]

    changes: Counter[Outcome] = Counter()
    totals = {product: sum(map(mul, now_standing, counts[product])) for product in products}
    for outcome, event in mulligans.items():
        changes[outcome] -= sum(weight * totals[product] for product, weight in event.terms.items())
    for band in rules.bands(STAND):
        in_band = [hands if start.strength in band else 0 for start, hands in zip(starts, now_standing, strict=True)]
        if any(in_band):
            deals, not_ahead, beaten = (sum(map(mul, in_band, counts[key])) for key in STAND_COLUMNS)
            for result, count in zip(Result, (deals - not_ahead, not_ahead - beaten, beaten), strict=True):
                changes[rules.outcome(STAND, band.start, result)] += 2 * count
    return changes


def _in_order(rules: Rules) -> Iterator[Outcome]:
    for action, result in itertools.product((STAND, MULLIGAN), reversed(Result)):
        yield from (rules.outcome(action, band.start, result) for band in rules.bands(action))


@lru_cache(maxsize=8)
def _whole_deck(dead: int, cards: int) -> Deck:
    """Kept, since other pays and stakes need many of the same counts."""
    return Deck(dead, cards, 4)


@lru_cache(maxsize=8)
def _counted_lately(cards: int, dealer_stands_on: int) -> deque[Runs]:
    """The standing strengths of the last strategies that were counted from the whole deck."""
    return deque(maxlen=4)


def _on_counted_runs(rules: Rules, strategy: StandRule) -> StandRule:
    """The same play, if possible as exceptions to runs that are already counted. A new pay moves few strengths."""
    lately = _counted_lately(rules.cards, rules.dealer_stands_on)
    # Seven cards have too many classes to move, and dead cards split a strength into many more.
    if not rules.variant.by_classes or strategy.dead or strategy.stands in lately.copy():
        return strategy
    for stands in lately.copy():
        moved = in_only_one(stands, strategy.stands)
        if sum(map(len, moved)) <= _MOST_STRENGTHS_MOVED:
            classes = classes_of(list(itertools.chain(*moved)), rules.size, strategy.dead)
            exceptions = set(classes) ^ set(strategy.exceptions)
            return replace(strategy, stands=stands, exceptions=tuple(exceptions))
    lately.appendleft(strategy.stands)
    return strategy


def expected_value(rules: Rules, strategy: StandRule, **run: Unpack[Run]) -> Fraction:
    """Quicker than the return table, because the ties of hands that pay even money cancel."""
    if strategy.exceptions:
        return Returns(score(rules, strategy, **run)).ev
    worth = Worth.of([(event, outcome.net / 2) for outcome, event in _by_strength(rules, strategy).items()])
    deck = _whole_deck(strategy.dead, rules.cards)
    (count,) = deck.count([worth.event], partial(run_chunks, **run))
    return Fraction(count, worth.scale * deck.deals)


def score(rules: Rules, strategy: StandRule, **run: Unpack[Run]) -> list[Outcome]:
    """The deals of each ending that can happen."""
    strategy = _on_counted_runs(rules, strategy)
    endings, spread = _by_strength(rules, strategy), partial(run_chunks, **run)
    counts = _whole_deck(strategy.dead, rules.cards).count(list(endings.values()), spread)
    doubled = Counter(dict(zip(endings, counts, strict=True)))
    chunks = in_chunks(sorted({start.strength for start in strategy.exceptions}), strategy.dead)
    for changes in run_chunks(partial(_moved, rules, strategy), chunks, **run):
        doubled.update(changes)
    return [replace(one, count=doubled[one] // 2) for one in dict.fromkeys(_in_order(rules)) if doubled[one]]
