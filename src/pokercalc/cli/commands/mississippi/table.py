"""Mississippi Stud in the terminal."""

import random
import re
from dataclasses import replace
from fractions import Fraction

from pokercalc import evaluate
from pokercalc.cli.console import choose, say, show_cards
from pokercalc.cli.seat import Seat, drill, unknown_key
from pokercalc.mississippi import ACTIONS, HandAdvice, Round, Rules, analyze
from pokercalc.mississippi.round import close_decisions
from pokercalc.mississippi.rules import STREETS
from pokercalc.paytable import format_odds
from pokercalc.report.styles import money

_TITLE = "Mississippi Stud"
_KEYS = dict(zip("f123", ACTIONS, strict=True))


def _felt(cards: tuple[int | None, ...]) -> str:
    laid = [*cards, *[None] * (5 - len(cards))]
    return f"You: {show_cards(laid[:2])}   Board: {show_cards(laid[2:])}"


def _situation(advice: HandAdvice, ante: Fraction) -> str:
    bets = "".join(f" + {money(bet * ante)}" for bet in advice.bets)
    return f"{STREETS[len(advice.cards) + 1]}   {_felt(advice.cards)}   Wagered: {money(ante)}{bets}"


class _Table:
    def __init__(self, rules: Rules, bankroll: str, seed: int, slow_roll: bool) -> None:
        self.shuffler, self.slow_roll = random.Random(seed), slow_roll
        extras = {"r": ("slow roll", self.toggle_slow_roll)}
        self.seat = Seat(rules, bankroll, rules.sheet.as_text().rstrip(), analyze, extras)

    def toggle_slow_roll(self) -> None:
        self.slow_roll = not self.slow_roll
        say(f"Slow roll is {'on' if self.slow_roll else 'off'}.")

    def play_round(self) -> None:
        rules = self.seat.rules
        dealt = Round.deal(self.shuffler, rules)
        for turned in range(2 * self.slow_roll):
            say(_felt(dealt.cards[:turned]))
            choose({"": "turn a card"})
        while not dealt.over:
            advice = dealt.advice()
            say(f"\n{_situation(advice, rules.ante)}")
            if self.seat.session.available < rules.ante:
                say("Your bankroll does not cover another bet, so you fold.")
                self.seat.note_limit(advice.cost("fold"))
                dealt.fold()
                break
            several = {" ".join("313"[len(dealt.bets) :]): "several streets"} if len(dealt.bets) < 2 else {}
            self.seat.ask(_KEYS | several, self.affordable(advice), lambda reply: self.act(dealt, reply))
        _announce(dealt)
        self.seat.settle(dealt.net, dealt.capped)

    def affordable(self, advice: HandAdvice) -> HandAdvice:
        """The advice among the bets that the bankroll still covers."""
        open_to_player = ACTIONS[: 1 + self.seat.session.available // advice.rules.ante]
        return replace(advice, actions={action: advice.actions[action] for action in open_to_player})

    def judge(self, dealt: Round, action: str) -> None:
        advice = dealt.advice()
        affordable = self.affordable(advice)
        self.seat.note_limit(advice.ev - affordable.ev)
        self.seat.judge(affordable, action)

    def act(self, dealt: Round, reply: str) -> None:
        if reply in ("f", "fold"):
            self.judge(dealt, "fold")
            dealt.fold()
            return
        if not re.fullmatch(r"([0-9]x?[ ,]*)+", reply):
            raise unknown_key(reply)
        bets = dealt.check_bets(map(int, re.findall("[0-9]", reply)))
        self.seat.session.check_funds(sum(bets) * dealt.rules.ante)
        for at, bet in enumerate(bets):
            if at:
                say(_situation(dealt.advice(), dealt.rules.ante))
            self.judge(dealt, ACTIONS[bet])
            self.seat.session.stake(bet * dealt.rules.ante)
            dealt.bet(bet)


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


def sit_down(rules: Rules, bankroll: str, seed: int, slow_roll: bool) -> None:
    table = _Table(rules, bankroll, seed, slow_roll)
    table.seat.play(_TITLE, seed, table.play_round)


def practise(rules: Rules, seed: int) -> None:
    questions = ((_situation(advice, rules.ante), advice) for advice in close_decisions(random.Random(seed), rules))
    drill(_TITLE, seed, questions, _KEYS, rules.ante)
