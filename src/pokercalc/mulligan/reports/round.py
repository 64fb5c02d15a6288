"""The words of play."""

from pokercalc.core.styles import money
from pokercalc.mulligan.rules import Payoff, Result, Rules
from pokercalc.paytable import format_odds

DEALER_REDRAWS = "The dealer cannot stand on that, and takes a new hand."
MUST_STAND = "Your bankroll does not cover a mulligan, so you stand."
SEVEN_CARD_EXPECTATION = (
    "The coach is exact. A session's expected result is that of a threshold next to the best one, since perfect play "
    "of seven cards cannot be summed over every hand. The first round takes a few seconds to count it."
)


def mulligan_price(rules: Rules) -> str:
    raised = f"raise {money(rules.ante)}"
    return f"{raised}, lose the bonus" if rules.bonus else raised


def payoff_words(rules: Rules, paid: Payoff) -> list[str]:
    wager = money(paid.wager * rules.ante)
    if paid.result is Result.WIN:
        lines = [f"You beat the dealer: {format_odds(paid.pay)} on {wager}."]
    else:
        lines = ["A tie: push." if paid.result is Result.TIE else f"The dealer wins your {wager}."]
    if paid.bonus_row:
        bonus = paid.bonus_row
        lines.append(f"Bonus, {bonus.hand.lower()}: {format_odds(bonus.pay)} on {money(rules.bonus)}.")
    elif rules.bonus:
        lines.append(f"The {money(rules.bonus)} bonus loses.")
    if paid.capped and rules.max_payout:
        lines.append(f"Winnings are capped at {money(rules.max_payout)}.")
    return lines
