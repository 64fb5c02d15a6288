"""What only some house games can do, and the one refusal of it."""

from pokercalc.errors import InputError
from pokercalc.house.rules import HouseRules

SUBJECTS = {
    "strategy": "a choice of strategy",
    "stand_on": "a threshold to stand on",
    "bets": "an earlier bet",
    "dead": "a dead card",
    "exposed": "an exposed card",
    "shared": "sharing cards",
    "seats": "a table of several seats",
    "ev": "the table of EVs",
    "chart": "a chart",
    "design": "design",
    "simulate": "simulation",
}
"""What a game can be asked for and lack. Its `offers` also names the arguments of its own `Rules` and `ev_table`."""


def refusal(feature: str, rules: HouseRules, reason: str = "") -> InputError:
    """`reason` ends the sentence, as in "needs the EVs of every hand"."""
    return InputError(f"{SUBJECTS[feature]} {reason or f'is not offered for {rules.title}'}")
