"""Mississippi Stud in the terminal."""

import random
import re
from fractions import Fraction

from pokercalc import evaluate
from pokercalc.cli.console import choose, say, show_cards
from pokercalc.cli.terminal import HouseTerminal, practise, unknown_key
from pokercalc.core.styles import money
from pokercalc.mississippi import ACTIONS, HandAdvice, Round, Rules, analyze
from pokercalc.mississippi.round import View, close_decisions
from pokercalc.mississippi.rules import STREETS
from pokercalc.paytable import format_odds
from pokercalc.paytable.reports.table import sheet_text
from pokercalc.play.house_host import HouseHost
from pokercalc.play.session import Drill

_TITLE = "Mississippi Stud"
_KEYS = dict(zip("f123", ACTIONS, strict=True))


def _felt(cards: tuple[int | None, ...]) -> str:
    laid = [*cards, *[None] * (5 - len(cards))]
    return f"You: {show_cards(laid[:2])}   Board: {show_cards(laid[2:])}"


def _situation(view: View | HandAdvice, ante: Fraction) -> str:
    bets = "".join(f" + {money(bet * ante)}" for bet in view.bets)
    return f"{STREETS[len(view.cards) + 1]}   {_felt(view.cards)}   Wagered: {money(ante)}{bets}"


class Terminal(HouseTerminal[Rules, View]):
    def __init__(self, rules: Rules, bankroll: str, seed: int | None, slow_roll: bool) -> None:
        super().__init__(HouseHost(rules, Round.deal, analyze), bankroll, seed, sheet_text(rules.sheet).rstrip())
        self.slow_roll, self.extras["r"] = slow_roll, ("slow roll", self.toggle_slow_roll)

    def toggle_slow_roll(self) -> None:
        self.slow_roll = not self.slow_roll
        say(f"Slow roll is {'on' if self.slow_roll else 'off'}.")

    def show_deal(self, view: View) -> None:
        for turned in range(2 if self.slow_roll else 0):
            say(_felt(view.cards[:turned]))
            choose({"": "turn a card"})

    def show_decision(self, view: View, first: bool) -> None:
        say(("\n" if first else "") + _situation(view, self.host.rules.ante))

    def excuse(self, move: str) -> str:
        return "Your bankroll does not cover another bet, so you fold."

    def keys(self, view: View) -> dict[str, str]:
        return _KEYS | ({" ".join("313"[len(view.bets) :]): "several streets"} if len(view.bets) < 2 else {})

    def read_moves(self, reply: str) -> list[str]:
        if reply in ("f", "fold"):
            return ["fold"]
        if not re.fullmatch(r"([0-9]x?[ ,]*)+", reply):
            raise unknown_key(reply)
        return [f"{bet}x" for bet in re.findall("[0-9]", reply)]

    def show_result(self, view: View) -> None:
        dealt = self.host.round
        assert isinstance(dealt, Round)
        _announce(dealt)
        if dealt.capped and dealt.rules.max_payout:
            say(f"Winnings are capped at {money(dealt.rules.max_payout)}.")


def _announce(dealt: Round) -> None:
    rules = dealt.rules
    wager = dealt.wager * rules.ante
    say(f"\n{_felt(dealt.cards)}")
    say(f"You folded {money(wager)}." if dealt.folded else _paid("Your hand", dealt.cards, dealt.row.pay, wager))
    if rules.bonus:
        say(_paid("The bonus", dealt.cards[2:], dealt.bonus_row.pay, rules.bonus))


def _paid(bet: str, cards: tuple[int, ...], pay: Fraction, stake: Fraction) -> str:
    result = f"pays {format_odds(pay)} on {money(stake)}" if pay > 0 else f"loses {money(-pay * stake)}"
    return f"{bet} {result if pay else 'pushes'}: {evaluate(cards).description}."


def drill(rules: Rules, seed: int) -> None:
    questions = Drill(close_decisions(random.Random(seed), rules), rules.ante)
    practise(_TITLE, seed, questions, lambda advice: _situation(advice, rules.ante), _KEYS)
