"""Keep or reject, and which card to turn up: the exact worth of each, with best play from there on."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction

from pokercalc.cards import DECK, Cards, card_name, card_names, live_cards, parse_groups
from pokercalc.core.advice import Advice
from pokercalc.errors import CardError, InputError
from pokercalc.prephia._hands import class_of
from pokercalc.prephia._solver import Solver
from pokercalc.prephia.goals import Goal, GoalText, read_goal
from pokercalc.prephia.hands import one_card
from pokercalc.prephia.rules import UP_CARDS, Rules, rules_or_default
from pokercalc.report import Report, describe
from pokercalc.report.advice import advice_report
from pokercalc.report.result import Reportable

Hand = tuple[int, ...]
"""The hole card, then the up-cards."""


@dataclass(frozen=True)
class CardAdvice(Advice, Reportable):
    """Actions are "keep" and "reject" for an offered card, or "show-new" and "show-hole" for a drawn one."""

    hole: int
    up: tuple[int, ...]
    card: int
    dead: tuple[int, ...]
    goal: Goal
    rules: Rules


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


def _offer_actions(goal: Goal, pool: int, hole: int, up: Sequence[int], offer: int) -> dict[str, Fraction]:
    (kept,), kept_unit = worths(goal, pool, [(hole, *up, offer)])
    pool ^= 1 << offer
    unseen = [card for card in DECK if pool >> card & 1 and card != hole and card not in up]
    drawn, unit = worths(goal, pool, [hand for card in unseen for hand in turn_ups(hole, up, card)])
    return {"reject": sum(map(max, drawn[::2], drawn[1::2])) * unit / len(unseen), "keep": kept * kept_unit}


def _drawn_actions(goal: Goal, pool: int, hole: int, up: Sequence[int], drawn: int) -> dict[str, Fraction]:
    (show_new, show_hole), unit = worths(goal, pool, turn_ups(hole, up, drawn))
    return {"show-hole": show_hole * unit, "show-new": show_new * unit}


def advise(
    hole: Cards,
    up: Cards = "",
    *,
    offer: Cards | None = None,
    drawn: Cards | None = None,
    dead: Cards = "",
    goal: GoalText = None,
    rules: Rules | None = None,
) -> CardAdvice:
    """Value keeping or rejecting `offer`; or, given `drawn` after a rejection, turning up that card or the hole card.

    `dead` holds every other card seen: opponents' up-cards and all rejected cards, the player's own included.
    """
    rules = rules_or_default(rules)
    given = {name: card for name, card in (("the offer", offer), ("the drawn card", drawn)) if card is not None}
    if len(given) != 1:
        raise InputError("give one of offer (to keep or reject) and drawn (the new card after a rejection)")
    holes, ups, deads, cards = parse_groups({"the hole": hole, "the up-cards": up, "the dead cards": dead, **given})
    hole, card = one_card(holes, "the hole"), one_card(cards, *given)
    if len(ups) >= UP_CARDS:
        raise CardError(f"a decision comes with at most {UP_CARDS - 1} up-cards, not {len(ups)}")
    unseen = len(DECK) - 2 - len(ups) - len(deads)
    needed = 2 * (UP_CARDS - 1 - len(ups)) + (offer is not None)
    if unseen < needed:
        raise CardError(f"too many dead cards: the hand may need {needed} more, and they leave {unseen}")
    aim = read_goal(goal, rules)
    actions = (_drawn_actions if offer is None else _offer_actions)(aim, live_cards(deads), hole, ups, card)
    return CardAdvice(actions, hole, ups, card, deads, aim, rules)


@describe.register
def _(advice: CardAdvice) -> Report:
    hand = f"Hole card {card_name(advice.hole)}, " + (f"up-cards {card_names(advice.up)}" if advice.up else "none up")
    card = f"{'offered' if 'keep' in advice.actions else 'drawn face down'} {card_name(advice.card)}"
    assumptions = [
        f"{hand}; {card}. Dead: {card_names(advice.dead) or 'none'}. Low is {advice.rules.low}.",
        advice.goal.description,
        "Later decisions are the best for this goal, and every unseen card is as likely as any other.",
    ]
    title = f"Prephia advice, round {len(advice.up) + 1} of {UP_CARDS}"
    return advice_report(advice, title, assumptions, None, advice.goal.measure, advice.goal.style)
