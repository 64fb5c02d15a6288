"""Keep or reject, and which card to turn up: the exact worth of each, with best play from there on."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

from pokercalc.cards import Cards, live_cards
from pokercalc.core.advice import Advice
from pokercalc.core.exact import whole_number
from pokercalc.errors import CardError, InputError
from pokercalc.prephia.goals import GoalText, read_goal
from pokercalc.prephia.hands import one_card
from pokercalc.prephia.kernels.draws.worths import drawn_actions, offer_actions
from pokercalc.prephia.kernels.goal import Goal
from pokercalc.prephia.opponents import History, Sight, as_list, read_sight
from pokercalc.prephia.rules import MOST_PLAYERS, UP_CARDS, Rules, Trail, rules_or_default
from pokercalc.report.result import Report, Reportable


@dataclass(frozen=True)
class CardAdvice(Advice, Reportable):
    """Actions are "keep" and "reject" for an offered card, or "show-new" and "show-hole" for a drawn one."""

    hole: int
    up: tuple[int, ...]
    card: int
    dead: tuple[int, ...]
    goal: Goal
    rules: Rules
    opponents: tuple[Trail, ...]

    def report(self) -> Report:
        from pokercalc.prephia.reports.decisions import card_report

        return card_report(self)


def advise_card(sight: Sight, offered: bool, goal: GoalText, rules: Rules) -> CardAdvice:
    """The cards held are the hole card and the new one."""
    ((hole,), (card,)), (me, *opponents) = sight.held, sight.trails
    aim = read_goal(goal, rules, opponents, sight.hidden)
    pool = live_cards([*sight.dead, *(card for opponent in opponents for card in opponent.up)])
    value_actions = offer_actions if offered else drawn_actions
    actions = value_actions(aim, pool, hole, me.up, card)
    return CardAdvice(actions, hole, me.up, card, sight.dead, aim, rules, tuple(opponents))


def advise(
    hole: Cards,
    up: Cards = "",
    *,
    offer: Cards | None = None,
    drawn: Cards | None = None,
    dead: Cards = "",
    opponents: Iterable[Cards] = (),
    history: History | Iterable[History] = None,
    players: int | None = None,
    goal: GoalText = None,
    rules: Rules | None = None,
) -> CardAdvice:
    """Value keeping or rejecting `offer`; or, given `drawn` after a rejection, turning up that card or the hole card.

    `opponents` has each opponent's up-cards, and `history` how they came. `dead` holds every other card seen, the
    player's own rejections included. `players` is how many are still in: by default the player and the opponents
    given or, with none given, as many as the rules say.
    """
    rules = rules_or_default(rules)
    given = {name: card for name, card in (("the offer", offer), ("the drawn card", drawn)) if card is not None}
    if len(given) != 1:
        raise InputError("give one of offer (to keep or reject) and drawn (the new card after a rejection)")
    held = {"the hole": hole, **given}
    sight = read_sight(held, up, as_list(opponents, "the opponents"), dead, history, None, players)
    if players is not None:
        unknown = [Trail((), None, ())] * (
            whole_number(players, "the number of players", 2, MOST_PLAYERS) - len(sight.trails)
        )
        sight = replace(sight, trails=(*sight.trails, *unknown))
    for name, cards in zip(held, sight.held, strict=True):
        one_card(cards, name)
    mine, *theirs = (len(trail.up) for trail in sight.trails)
    if mine >= UP_CARDS:
        raise CardError(f"a decision comes with at most {UP_CARDS - 1} up-cards, not {mine}")
    needed = 2 * (UP_CARDS - 1 - mine) + (offer is not None) + sum(1 + UP_CARDS - shown for shown in theirs if shown)
    if (unseen := sum(sight.hidden)) < needed:
        raise CardError(f"too many dead cards: the round may need {needed} more, and they leave {unseen}")
    return advise_card(sight, offer is not None, goal, rules)
