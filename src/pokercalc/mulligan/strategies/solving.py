"""Choose a strategy: a threshold, or the best that can be found."""

import itertools
from functools import partial
from typing import Unpack

from pokercalc.core.workers import Run, run_chunks
from pokercalc.mulligan.counts.decks import hands_by_strength
from pokercalc.mulligan.counts.values import choose_actions, in_chunks
from pokercalc.mulligan.rules import STAND, Rules
from pokercalc.mulligan.starts import Start
from pokercalc.mulligan.strategies.dealing import nets_of
from pokercalc.mulligan.strategies.screen import screen
from pokercalc.mulligan.strategies.search import best_threshold, rough_threshold
from pokercalc.mulligan.strategies.strategy import StandRule
from pokercalc.mulligan.strengths import all_strengths, runs_of

_MOST_KEPT = 64
_solved: dict[object, StandRule] = {}


def threshold_strategy(cards: int, threshold: int, dead: int = 0) -> StandRule:
    standing = runs_of(all_strengths(cards)[threshold - 1 :])
    return StandRule(cards, standing, hands_by_strength(cards, dead), dead=dead)


def _best_play(rules: Rules, dead: int, **run: Unpack[Run]) -> StandRule:
    hands = hands_by_strength(rules.cards, dead)
    sure, doubtful = screen(rules, dead)
    standing = set(sure)
    exceptions: list[Start] = []
    chunks = run_chunks(partial(choose_actions, rules, dead), in_chunks(doubtful, dead), **run)
    for strength, group in itertools.groupby(itertools.chain.from_iterable(chunks), lambda chosen: chosen[0].strength):
        classes = [(start, action == STAND) for start, action in group]
        most_stand = sum(start.hands if stands else -start.hands for start, stands in classes) > 0
        if most_stand:
            standing.add(strength)
        exceptions += [start for start, stands in classes if stands != most_stand]
    # A strength that dead cards rule out goes with the one below it, so that it breaks no run.
    for strength in all_strengths(rules.cards):
        if not hands[strength] and strength - 1 in standing:
            standing.add(strength)
    return StandRule(rules.cards, runs_of(standing), hands, tuple(exceptions), dead)


def best_strategy(rules: Rules, dead: int = 0, **run: Unpack[Run]) -> StandRule:
    """The best play of every hand; with seven cards, the best threshold. Rules that settle alike are solved once."""
    game = rules.cards, rules.dealer_stands_on, dead, *rules.bands(STAND), *nets_of(rules)
    if (strategy := _solved.get(game)) is None:
        if not rules.variant.by_classes:
            strategy = threshold_strategy(rules.cards, best_threshold(rules, dead, **run), dead)
        else:
            strategy = _best_play(rules, dead, **run)
        if len(_solved) >= _MOST_KEPT:
            _solved.clear()
        _solved[game] = strategy
    return strategy


def playing_strategy(rules: Rules) -> StandRule:
    """The best; or for seven cards, where nobody would wait for the best threshold, one that is next to it."""
    return best_strategy(rules) if rules.variant.by_classes else threshold_strategy(rules.cards, rough_threshold(rules))
