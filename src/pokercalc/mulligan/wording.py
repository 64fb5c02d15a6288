"""Strategies in words, and the hands on which they differ."""

import itertools
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from pokercalc.hands import hand_counts
from pokercalc.mulligan.events import all_strengths
from pokercalc.mulligan.starts import Start, starts_of, suit_split
from pokercalc.mulligan.strategy import Strategy
from pokercalc.mulligan.thresholds import hand_name, threshold_words


class Difference(NamedTuple):
    hands: str
    actions: tuple[str, ...]
    """In each of the strategies."""
    combinations: int


def strategy_words(strategy: Strategy) -> str:
    size, strengths = strategy.size, all_strengths(strategy.size)
    mixed = {start.strength for start in strategy.exceptions}
    kept = [strength for strength in strengths if strategy.standing[strength] or strength in mixed]
    thrown = [strength for strength in strengths if not strategy.standing[strength] or strength in mixed]
    if not kept or not thrown:
        return "Stand on any hand." if kept else "Always take a mulligan."
    low, high = kept[0], thrown[-1]
    if high < low:
        return f"Stand on {threshold_words(low, size)}, and take a mulligan on anything less."
    sentences = [
        *([f"Stand on {threshold_words(high + 1, size)}."] if high + 1 in strengths else []),
        *([f"Take a mulligan on {hand_name(low - 1, size)} or worse."] if low - 1 in strengths else []),
        f"With {hand_name(low, size)} the suits decide."
        if low == high
        else f"From {hand_name(low, size)} to {hand_name(high, size)} it depends on the cards.",
    ]
    return " ".join(sentences)


def player_words(strategy: Strategy, *, best: bool) -> str:
    return f"{'Best play' if best else 'Strategy'}: {strategy_words(strategy)}"


def _actions(strategies: Sequence[Strategy], start: Start) -> tuple[str, ...]:
    return tuple(strategy.plays(start) for strategy in strategies)


def _by_suits(strategies: Sequence[Strategy], strength: int) -> Iterator[Difference]:
    """Name classes by the lengths of their suits where that is enough, and otherwise card by card."""
    size = strategies[0].size
    splits: dict[str, list[Start]] = {}
    for start in starts_of(strength, size):
        splits.setdefault(suit_split(start.cards), []).append(start)
    for split, starts in sorted(splits.items(), reverse=True):
        actions = [_actions(strategies, start) for start in starts]
        if len(set(actions)) == 1:
            name = f"{hand_name(strength, size)} with suits split {split}"
            yield Difference(name, actions[0], sum(start.hands for start in starts))
        else:
            yield from (Difference(start.name, each, start.hands) for start, each in zip(starts, actions, strict=True))


def differences(strategies: Sequence[Strategy]) -> list[Difference]:
    """The first hands that the strategies do not all play alike, the best first."""
    size = strategies[0].size
    mixed = {start.strength for strategy in strategies for start in strategy.exceptions}

    def pure(strength: int) -> tuple[int, ...] | None:
        return None if strength in mixed else tuple([strategy.standing[strength] for strategy in strategies])

    found: list[Difference] = []
    for standing, group in itertools.groupby(reversed(all_strengths(size)), pure):
        run = list(group)
        if standing is None:
            found += (difference for strength in run for difference in _by_suits(strategies, strength))
        else:
            name = " to ".join(dict.fromkeys(hand_name(end, size) for end in (run[-1], run[0])))
            actions = _actions(strategies, starts_of(run[0], size)[0])
            found.append(Difference(name, actions, sum(hand_counts(size)[run[-1] : run[0] + 1])))
    return [difference for difference in found if len(set(difference.actions)) > 1]
