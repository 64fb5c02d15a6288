"""The terms that the pages explain, wherever a label uses one."""

import re

from markupsafe import Markup, escape

TERMS = {
    "house edge": "What the player loses on average, as a share of the wager's opening stake: the ante for the main "
    "game, and its own stake for a side bet.",
    "element of risk": "What the player loses on average, as a share of everything wagered in a round, later bets "
    "included. It compares games that raise by different amounts.",
    "return to player": "The share of the money wagered that comes back to the player in the long run.",
    "hit rate": "How often the wager wins something.",
    "standard deviation": "The usual size of a swing away from the average. The larger it is, the more luck matters.",
    "std dev": "Standard deviation: the usual size of a swing away from the average.",
    "average wager": "The ante and all later bets of an average round.",
    "maximum payout": "The cap on one player's winnings in one round. Best play is solved under it.",
    "risk of ruin": "The chance of losing the whole bankroll at some point of the session.",
    "chance of being ahead": "How often a session of this length ends with more money than it began with.",
    "expected": "The average over all the ways that the cards can fall.",
    "percentile": "The share of sessions that end with this result or a worse one.",
    "combinations": "How many of the equally likely deals end this way.",
    "return": "A row's probability times its result. The column adds up to the player's average result.",
    "ev": "Expected value: the average net result after this action, with best play from then on.",
    "cost": "What an action gives up on average, against the best one.",
    "luck": "The part of the result that neither the house edge nor mistakes explain.",
    "ante": "The stake that starts a round. Later bets are multiples of it: 3x is three antes.",
    "blind": "A second compulsory wager, equal to the ante, with a pay table of its own.",
    "meter": "The jackpot that a progressive side bet shows now. Its top hands win a share of it.",
    "break-even meter": "The meter from which the side bet, taken alone and at this stake, favours the player.",
    "bankroll": "The money that you sit down with.",
    "dead cards": "Cards that you know are out of the deck, such as another player's.",
    "exposed": "A community card that you glimpsed before it was turned.",
    "seed": "A number that fixes the shuffles. The same seed deals the same cards again.",
    "slow roll": "Your own cards come face down, and you turn them one at a time.",
    "par sheet": "The document that sets out a game's pays, probabilities and house edge for a casino or a regulator.",
    "pays": 'Odds "to 1" return the stake as well. Type 6, 3 to 2, 7 for 1, push or lose; a side bet also takes '
    "$1,500 or 10% of meter.",
}

_ANY_TERM = re.compile(rf"\b(?:{'|'.join(sorted(TERMS, key=len, reverse=True))})\b", re.IGNORECASE)


def term_id(term: str) -> str:
    return "term-" + term.lower().replace(" ", "-")


def explained(label: str) -> Markup:
    """A label in which the first term, outside any brackets, is a button that opens its meaning."""
    found = _ANY_TERM.search(label.partition("(")[0])
    if not found:
        return escape(label)
    button = Markup('{}<button type="button" class="term" popovertarget="{}" title="{}">{}</button>{}')
    return button.format(
        label[: found.start()], term_id(found[0]), TERMS[found[0].lower()], found[0], label[found.end() :]
    )
