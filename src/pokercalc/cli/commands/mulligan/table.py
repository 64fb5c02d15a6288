"""Mulligan in the terminal."""

import random

from pokercalc import evaluate, parse_cards
from pokercalc.cli.console import say, show_cards
from pokercalc.cli.terminal import HouseTerminal, practise, unknown_key
from pokercalc.mulligan import Rules, close_decisions, host
from pokercalc.mulligan.reports.round import (
    DEALER_REDRAWS,
    MUST_STAND,
    SEVEN_CARD_EXPECTATION,
    mulligan_price,
    payoff_words,
)
from pokercalc.mulligan.reports.rules import dealer_rule
from pokercalc.mulligan.round import View
from pokercalc.mulligan.rules import MULLIGAN, STAND
from pokercalc.paytable.reports.table import sheet_text
from pokercalc.play.session import Drill

_KEYS = {"s": STAND, "m": MULLIGAN}


def _hand(owner: str, cards: tuple[int, ...]) -> str:
    hand = evaluate(cards)
    best = parse_cards(hand.best)
    spare = sorted(set(cards).difference(best), reverse=True)
    return f"{owner:8}{show_cards([*best, *spare])}   {hand.description}"


def _show_down(rules: Rules, view: View) -> None:
    """Turn the cards, and say how the round is settled."""
    for hand in view.player_hands[1:]:
        say(_hand("You", hand))
    say(_hand("Dealer", view.dealer_hands[0]))
    for hand in view.dealer_hands[1:]:
        say(f"{DEALER_REDRAWS}\n{_hand('Dealer', hand)}")
    assert view.settlement is not None
    for line in payoff_words(rules, view.settlement):
        say(line)


class Terminal(HouseTerminal[Rules, View]):
    def __init__(self, rules: Rules, bankroll: str, seed: int | None) -> None:
        pay_table = f"{sheet_text(rules.sheet)}\n{dealer_rule(rules)}"
        super().__init__(host(rules), bankroll, seed, pay_table)
        if rules.cards == 7:
            say(SEVEN_CARD_EXPECTATION)

    def show_decision(self, view: View, first: bool) -> None:
        say(f"\n{'Dealer':8}{show_cards([None] * self.host.rules.cards)}\n{_hand('You', view.player_hands[0])}")

    def excuse(self, move: str) -> str:
        return MUST_STAND

    def keys(self, view: View) -> dict[str, str]:
        return {"s": STAND, "m": f"{MULLIGAN} ({mulligan_price(self.host.rules)})"}

    def read_moves(self, reply: str) -> list[str]:
        if (action := _KEYS.get(reply, reply)) not in _KEYS.values():
            raise unknown_key(reply)
        return [action]

    def show_result(self, view: View) -> None:
        _show_down(self.host.rules, view)


def drill(rules: Rules, seed: int) -> None:
    questions = Drill(close_decisions(random.Random(seed), rules), rules.ante)
    practise(rules.title, seed, questions, lambda advice: _hand("You", advice.cards), _KEYS)
