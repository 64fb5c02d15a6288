"""Keep or reject, and which card to turn up: the exact worth of each, with best play from there on."""

from dataclasses import dataclass

from pokercalc.cards import DECK, Cards, live_cards, parse_groups
from pokercalc.core.advice import Advice
from pokercalc.errors import CardError, InputError
from pokercalc.prephia.engine.draws.worths import drawn_actions, offer_actions
from pokercalc.prephia.engine.goal import Goal
from pokercalc.prephia.goals import GoalText, read_goal
from pokercalc.prephia.hands import one_card
from pokercalc.prephia.rules import UP_CARDS, Rules, rules_or_default
from pokercalc.report.result import Reportable


@dataclass(frozen=True)
class CardAdvice(Advice, Reportable):
    """Actions are "keep" and "reject" for an offered card, or "show-new" and "show-hole" for a drawn one."""

    hole: int
    up: tuple[int, ...]
    card: int
    dead: tuple[int, ...]
    goal: Goal
    rules: Rules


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
    value_actions = drawn_actions if offer is None else offer_actions
    actions = value_actions(aim, live_cards(deads), hole, ups, card)
    return CardAdvice(actions, hole, ups, card, deads, aim, rules)
