"""Goals: what each final hand is worth to the player."""

import re
from array import array
from bisect import bisect_left
from collections import Counter
from collections.abc import Iterable, Mapping, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import compress
from typing import Literal, TypeAlias

from pokercalc.cards import RANKS
from pokercalc.core import styles
from pokercalc.core.exact import Number, amount, common_unit, exact_number
from pokercalc.errors import InputError
from pokercalc.hands import Category
from pokercalc.prephia.kernels.draws._solver import MOST_SCORE
from pokercalc.prephia.kernels.goal import Goal
from pokercalc.prephia.kernels.ranking import Ranking, high_categories, ranking
from pokercalc.prephia.rules import Low, Rules, Side, Trail

GoalText: TypeAlias = str | Iterable[str] | Mapping[str, Number] | None
"""One target such as "low:7", several of which any will do, targets with weights, or None to play for the pot."""

MOST_TARGETS = 100

_NEXT_TARGET = re.compile(r"(?: ?[,|;] ?| or | )(?=(?:high|low) ?:)")
_EXAMPLES = "write high:full-house, low:7, both with a comma between, or weights as in high:flush=2,low:7=1"
_TIE_BREAKERS = {
    Category.ROYAL_FLUSH: 0,
    Category.FOUR_OF_A_KIND: 2,
    Category.FULL_HOUSE: 2,
    Category.FLUSH: 5,
    Category.THREE_OF_A_KIND: 3,
    Category.TWO_PAIR: 3,
    Category.PAIR: 4,
    Category.HIGH_CARD: 5,
}


def _goal(kind: Literal["chance", "weights", "pot"], description: str, unit: Fraction, scores: list[int]) -> Goal:
    return Goal(kind, description, unit, array("q", scores), scores[::2] != scores[1::2])


def _read_ranks(text: str, target: str) -> list[int]:
    letters = re.sub(r"[- ]", "", text.upper().replace("10", "T"))
    if not set(letters) <= set(RANKS) or len(set(letters)) != len(letters):
        raise InputError(f"unknown goal {target!r}: {text!r} is not a list of different ranks, such as 7 or K-9")
    return [RANKS.index(letter) for letter in letters]


def _read_category(text: str, target: str) -> tuple[Category, list[int]]:
    words = " ".join(re.split(r"[-_ ]+", text.strip())).replace("5 of a kind", "five of a kind")
    if words in high_categories():
        return Category(words), []
    from pokercalc.paytable.names import read_hand_name

    name = read_hand_name(words)
    if not name or name.category not in high_categories() or name.high_rank != len(RANKS) - 1:
        known = ", ".join(category.replace(" ", "-") for category in reversed(high_categories()))
        raise InputError(f"unknown goal {target!r}: the high hands are {known}")
    return name.category, [name.low_rank] if name.low_rank else []


def _high_target(text: str, target: str, order: Ranking) -> tuple[str, list[bool]]:
    name, _, detail = text.partition(":")
    category, ranks = _read_category(name, target)
    ranks += _read_ranks(detail, target)
    if len(ranks) > _TIE_BREAKERS.get(category, 1):
        raise InputError(f"the goal {target!r} names more ranks than decide between two hands of {category}")
    span = high_categories()[category]
    met = [
        strength >= span.start and (not ranks or strength >= span.stop or [*dict.fromkeys(order.ranks(hand))] >= ranks)
        for hand, strength in enumerate(order.strengths)
    ]
    return category + (f" ({'-'.join(RANKS[rank] for rank in ranks)})" if ranks else ""), met


def _low_target(text: str, target: str, order: Ranking) -> tuple[str, list[bool]]:
    ranks = _read_ranks(text, target)
    heights = [order.height(rank) for rank in ranks]
    if not 1 <= len(ranks) <= 5 or heights != sorted(heights, reverse=True):
        raise InputError(f"unknown goal {target!r}: give a low's top ranks from the highest down, as low:7 or low:8-6")

    def misses(hand: int) -> bool:
        five = order.five_ranks(hand)
        return len(set(five)) < 5 or sorted(map(order.height, five), reverse=True)[: len(ranks)] > heights

    best_first = sorted(range(len(order.strengths)), key=order.strengths.__getitem__, reverse=True)
    if misses(best_first[0]):
        best = "-".join(RANKS[rank] for rank in order.ranks(best_first[0]))
        raise InputError(f"no hand meets the goal {target!r}: the best {order.low} low is {best}")
    too_weak = order.strengths[best_first[bisect_left(best_first, True, key=misses)]]
    return "-".join(RANKS[rank] for rank in ranks) + "-low", [strength > too_weak for strength in order.strengths]


def _read_target(target: str, low: Low) -> tuple[str, list[bool]]:
    """Return a target's name, and which classes of hand meet it."""
    side, colon, text = (part.strip() for part in target.partition(":"))
    if not colon or side not in tuple(Side):
        raise InputError(f"unknown goal {target!r}: {_EXAMPLES}")
    name, met = (_high_target if side == Side.HIGH else _low_target)(text, target, ranking(Side(side), low))
    return f"{name} or better", met


@lru_cache(maxsize=64)
def _target_goal(targets: tuple[str, ...], low: Low) -> Goal:
    parts = [target.partition("=") for target in targets]
    names, tests = zip(*(_read_target(target.strip(), low) for target, _, _ in parts), strict=True)
    if len(set(names)) < len(names):
        raise InputError(f"the goal names {Counter(names).most_common(1)[0][0]} twice")
    if not any(equals for _, equals, _ in parts):
        scores = [int(any(met)) for met in zip(*tests, strict=True)]
        return _goal("chance", f"Goal: {', or '.join(names)}.", Fraction(1), scores)
    if not all(equals for _, equals, _ in parts):
        raise InputError("give a weight to every part of the goal, or to none")
    weights = [read_weight(weight, target.strip()) for target, _, weight in parts]
    steps, unit = whole_steps(weights, MOST_SCORE, "the goal's weights")
    scores = [max(compress(steps, met), default=0) for met in zip(*tests, strict=True)]
    table = "; ".join(f"{name} {styles.short(weight)}" for name, weight in zip(names, weights, strict=True))
    return _goal("weights", f"Goal: a hand scores the largest weight that it meets: {table}.", unit, scores)


def whole_steps(weights: list[Fraction], most: int, name: str) -> tuple[list[int], Fraction]:
    """Return weights as multiples of their greatest common unit, and that unit."""
    unit = common_unit(weights)
    if not unit:
        raise InputError(f"{name} are all 0")
    if max(weights) > most * unit:
        raise InputError(f"{name} are too fine: the largest may be up to {most:,} times their common unit")
    return [int(weight / unit) for weight in weights], unit


def read_weight(weight: Number, owner: str) -> Fraction:
    number = exact_number(weight, f"the weight of {owner}", small=True)
    return amount(number, f"the weight of {owner}", zero=True)


def _pot_goal(rules: Rules, opponents: Sequence[Trail], unseen: Sequence[int]) -> Goal:
    from pokercalc.prephia.kernels.pot.model import POT_STEPS, pot_scores

    opponents = opponents or [Trail((), None, ())] * (rules.players - 1)
    against = (
        "1 opponent who draws and declares"
        if len(opponents) == 1
        else f"{len(opponents)} opponents who draw and declare"
    )
    description = (
        f"Goal: the pot. A final hand scores its share of the pot, if nobody folds, against {against} as well as this "
        "advice does. The scores are estimates, from a model fitted to self-play."
    )
    return Goal("pot", description, Fraction(1, POT_STEPS), pot_scores(opponents, rules.low, unseen), needs_suits=True)


def read_goal(goal: GoalText, rules: Rules, opponents: Sequence[Trail] = (), unseen: Sequence[int] = ()) -> Goal:
    """The pot is played for against `opponents`, with `unseen` cards of each rank; or else against the rules' table."""
    if goal is None:
        return _pot_goal(rules, opponents, unseen)
    if isinstance(goal, Mapping):
        texts = [f"{target}={weight}" for target, weight in goal.items()]
    else:
        texts = list(goal) if isinstance(goal, Iterable) and not isinstance(goal, str) else [goal]
    if not texts or not all(isinstance(text, str) for text in texts):
        raise InputError(f"unknown goal {goal!r}: {_EXAMPLES}")
    words = " ".join(",".join(texts).lower().split())
    if words == "pot":
        return _pot_goal(rules, opponents, unseen)
    targets = tuple(_NEXT_TARGET.split(words))
    if len(targets) > MOST_TARGETS:
        raise InputError(f"a goal may have up to {MOST_TARGETS} parts, not {len(targets)}")
    return _target_goal(targets, rules.low)
