"""Drives the solver: the worths of hands and of actions, and where best play from a first offer ends."""

import math
from collections.abc import Sequence
from fractions import Fraction

from pokercalc.cards import DECK
from pokercalc.core.advice import Advice
from pokercalc.prephia.kernels._hands import class_of
from pokercalc.prephia.kernels.draws._flow import final_counts
from pokercalc.prephia.kernels.draws._solver import Solver
from pokercalc.prephia.kernels.goal import Goal
from pokercalc.prephia.rules import UP_CARDS

Hand = tuple[int, ...]
"""The hole card, then the up-cards."""


def deal_orders(pool: int, shown: int) -> int:
    """The denominator of a hand's worth: the orders of as many unseen cards as it could still use."""
    return math.perm(pool.bit_count() - 1 - shown, 2 * (UP_CARDS - shown))


def worths(goal: Goal, pool: int, hands: list[Hand]) -> tuple[list[int], Fraction]:
    """Return the worth of each hand, all with the same number of up-cards, as multiples of one unit."""
    shown = len(hands[0]) - 1
    if shown == UP_CARDS:
        return [goal.scores[class_of(hand[0] // 4, hand[1:])] for hand in hands], goal.unit
    return Solver(goal.scores, pool, hands, goal.needs_suits).worths, goal.unit / deal_orders(pool, shown)


def turn_ups(hole: int, up: Sequence[int], drawn: int) -> list[Hand]:
    """The hand with the drawn card turned up, and with the hole card turned up."""
    return [(hole, *up, drawn), (drawn, *up, hole)]


def offer_actions(goal: Goal, pool: int, hole: int, up: Sequence[int], offer: int) -> dict[str, Fraction]:
    (kept,), kept_unit = worths(goal, pool, [(hole, *up, offer)])
    pool ^= 1 << offer
    unseen = [card for card in DECK if pool >> card & 1 and card != hole and card not in up]
    drawn, unit = worths(goal, pool, [hand for card in unseen for hand in turn_ups(hole, up, card)])
    return {"reject": sum(map(max, drawn[::2], drawn[1::2])) * unit / len(unseen), "keep": kept * kept_unit}


def drawn_actions(goal: Goal, pool: int, hole: int, up: Sequence[int], drawn: int) -> dict[str, Fraction]:
    (show_new, show_hole), unit = worths(goal, pool, turn_ups(hole, up, drawn))
    return {"show-hole": show_hole * unit, "show-new": show_new * unit}


def play_offer(goal: Goal, pool: int, offer: int) -> tuple[dict[int, Advice], list[int]]:
    """For one first offer: the decision with each hole card, and how many deals end in each class of hand."""
    holes = [card for card in DECK if pool >> card & 1 and card != offer]
    draws = len(holes) - 1
    after_draw = [hand for hole in holes for card in holes if card != hole for hand in turn_ups(hole, (), card)]
    kept = Solver(goal.scores, pool, [(hole, offer) for hole in holes], True)
    drawn = Solver(goal.scores, pool ^ 1 << offer, after_draw, True)
    # Keeping uses one card less, and so stands for every choice of that spare card.
    orders = draws * deal_orders(pool ^ 1 << offer, 1)
    spare = orders // deal_orders(pool, 1)
    choices = list(zip(drawn.worths[::2], drawn.worths[1::2], strict=True))
    decisions, kept_starts, drawn_starts = {}, bytearray(), bytearray()
    for at, hole in enumerate(holes):
        own = choices[at * draws : (at + 1) * draws]
        keep, reject = spare * kept.worths[at], sum(map(max, own))
        decisions[hole] = Advice({"reject": reject * goal.unit / orders, "keep": keep * goal.unit / orders})
        kept_starts.append(spare if keep >= reject else 0)
        for show_new, show_hole in own:
            rejected, swapped = reject > keep, show_hole > show_new
            drawn_starts += bytes([rejected and not swapped, rejected and swapped])
    finals = zip(final_counts(kept, bytes(kept_starts)), final_counts(drawn, bytes(drawn_starts)), strict=True)
    return decisions, [sum(counts) for counts in finals]
