"""What a given way of playing is worth, as against best play."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import TypeAlias

from pokercalc.cards import card_names
from pokercalc.core.advice import best_of
from pokercalc.errors import InputError
from pokercalc.mississippi._solver import Solution
from pokercalc.mississippi.point_count import points
from pokercalc.mississippi.rules import ACTIONS, STREETS, Rules
from pokercalc.mississippi.spots import class_name, deals_before, situation, solve_holes

Strategy: TypeAlias = Callable[[tuple[int, ...], tuple[int, ...]], str | int]
"""Takes the card codes, hole cards first, and the earlier bets; returns "fold", "1x", "2x", "3x" or 0 to 3.

It is asked about one example of each class of hands. So it must not depend on the order of the hole cards or of the
community cards, nor on suits beyond whether all the cards are of one suit. Some classes are asked about
twice, as a check.
"""

_CHECKED_EVERY = 5
_BET_OF: dict[str | int, int] = {name: bet for bet, action in enumerate(ACTIONS) for name in (action, bet)}


@dataclass(frozen=True)
class Mistake:
    situation: str
    action: str
    best: str
    probability: Fraction
    """The chance that a round has this mistake."""
    cost: Fraction
    """In antes for each round dealt. The costs of all mistakes add up to the strategy's."""


def find_strategy(strategy: Strategy | str | None, rules: Rules) -> Strategy | None:
    """None stands for best play."""
    if strategy is None or callable(strategy):
        return strategy
    if strategy == "chart":
        from pokercalc.mississippi.charting import chart

        return chart(rules)
    if strategy not in ("optimal", "points"):
        raise InputError(f"unknown strategy {strategy!r}: choose optimal, points or chart")
    return points if strategy == "points" else None


def strategy_name(strategy: Strategy) -> str:
    return getattr(strategy, "__name__", type(strategy).__name__.lower())


def _ask(strategy: Strategy, cards: tuple[int, ...], bets: tuple[int, ...]) -> int:
    action = strategy(cards, bets)
    try:
        return _BET_OF[action]
    except (KeyError, TypeError):
        raise InputError(
            f"the strategy answers {action!r} for {card_names(cards)}: an action is fold, 1x, 2x, 3x or 0 to 3"
        ) from None


def _check_symmetry(strategy: Strategy, cards: tuple[int, ...], bets: tuple[int, ...], bet: int) -> None:
    turn = 1 + sum(cards) % 3
    twin = tuple(card - card % 4 + (card + turn) % 4 for card in (*cards[1::-1], *cards[:1:-1]))
    if _ask(strategy, twin, bets) != bet:
        raise InputError(
            f"the strategy plays {card_names(cards)} and {card_names(twin)} differently: it must not depend on the "
            "order of the hole cards or of the community cards, nor on suits beyond whether all are of one suit"
        )


def apply_strategy(strategy: Strategy, rules: Rules, keep: Callable[[Solution, int], None]) -> list[Mistake]:
    """Make each solution play the strategy and hand it to `keep`. Return the mistakes, the most expensive first."""
    reaches: Counter[tuple[int, str, int, int, int]] = Counter()
    losses: Counter[tuple[int, str, int, int, int]] = Counter()
    scales = {}
    for solution, count in solve_holes(rules):
        first_bet = 0
        for made, street in enumerate(STREETS):
            scales[street] = solution.scale(made)
            for node, cards, wager, _, reach, worths in solution.spots(made, reached_only=True):
                earlier = (first_bet, wager - 1 - first_bet)[:made]
                bet = _ask(strategy, cards, earlier)
                if (node + solution.hole[0]) % _CHECKED_EVERY == 0:
                    _check_symmetry(strategy, cards, earlier, bet)
                solution.force(node, made, wager, bet)
                first_bet = first_bet if made else bet
                if loss := max(worths) - worths[bet]:
                    key = street, class_name(cards, bool(rules.bonus)), wager, bet, best_of(worths)
                    reaches[key] += count * reach
                    losses[key] += count * reach * loss
        keep(solution, count)
    mistakes = []
    for key, reach in reaches.items():
        street, hand, wager, bet, best = key
        deals = deals_before(street)
        chance, cost = Fraction(reach, deals), Fraction(losses[key], deals * scales[street])
        mistakes.append(Mistake(situation(street, hand, wager), ACTIONS[bet], ACTIONS[best], chance, cost))
    return sorted(mistakes, key=lambda mistake: -mistake.cost)
