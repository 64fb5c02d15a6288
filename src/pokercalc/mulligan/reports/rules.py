"""The rules in force, in words."""

from pokercalc.cards import card_names
from pokercalc.house.reports.rules import stakes_in_words
from pokercalc.mulligan.rules import Rules
from pokercalc.mulligan.starts import card_codes
from pokercalc.mulligan.thresholds import threshold_words
from pokercalc.report import Heading, introduce


def game_words(cards: int) -> str:
    best_five = ", and the best five cards of a hand play" if cards == 7 else ""
    return (
        f"One 52-card deck{best_five}. The player stands on {cards} cards, or takes a mulligan: a raise of one ante "
        f"and {cards} new cards. The higher hand wins and a tie pushes. A win pays ante and raise alike, by the "
        "player's last hand."
    )


def dead_words(dead: int) -> list[str]:
    return [f"Dead: {card_names(card_codes(dead))}."] if dead else []


def _dealer_stands_on(rules: Rules) -> str:
    return f"dealer stands on {threshold_words(rules.dealer_stands_on, rules.size)}"


def dealer_rule(rules: Rules) -> str:
    otherwise = ", and otherwise takes a new hand, once" if rules.dealer_stands_on > 1 else ""
    return f"The {_dealer_stands_on(rules)}{otherwise}."


@introduce.register
def _(rules: Rules) -> Heading:
    stakes = stakes_in_words(rules, {"bonus": "is lost on a mulligan"})
    return Heading(rules.title, [*stakes, dealer_rule(rules)], [_dealer_stands_on(rules)])
