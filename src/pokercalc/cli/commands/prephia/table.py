"""Prephia in the terminal, against computer players."""

import textwrap
from contextlib import suppress

from pokercalc.cli.console import Leave, choose, say, show_cards
from pokercalc.cli.drawing import drawn
from pokercalc.core.styles import money, signed_money
from pokercalc.play.session import Session, Turn
from pokercalc.prephia import Phase, PrephiaHost, Rules, View, hint_for
from pokercalc.prephia.reports.round import COACH_NOTE, Narrator, rules_paragraph
from pokercalc.prephia.reports.table import draw
from pokercalc.prephia.rules import UP_CARDS

# "h" is the hint in every game, so high and low take two letters.
_KEYS = {"keep": "k", "reject": "r", "show-new": "n", "show-hole": "o", "high": "hi", "low": "lo"}
_KEYS |= {"check": "c", "bet": "b", "fold": "f", "call": "c", "raise": "r"}


def _paragraph(text: str) -> None:
    say(textwrap.fill(text, 78, break_on_hyphens=False))


class _Telling:
    """One round, from the deal to the result."""

    def __init__(self, host: PrephiaHost, session: Session[View]) -> None:
        self.host, self.session, self.turns = host, session, session.deal()
        self.words, self.cards_announced = Narrator(host.rules, host.seat, show_cards), 0

    def play(self) -> None:
        say(f"\n{self.words.opening()}")
        while True:
            for turn in self.turns:
                self.tell(turn)
            if not self.session.in_round:
                break
            self.turns = self.session.play(self.ask(self.host.view()))
        self.show_result()

    def announce(self, view: View, seat: int) -> None:
        if view.phase is Phase.OFFER and len(view.seats[seat].up) == self.cards_announced:
            self.cards_announced += 1
            say(f"\nCard {self.cards_announced} of {UP_CARDS}")

    def tell(self, turn: Turn[View]) -> None:
        self.announce(turn.before, self.host.seat if turn.computer is None else turn.computer)
        if turn.verdict:
            say(f"Coach: {turn.verdict}")
        if sentence := self.words.turn(turn):
            say(sentence)

    def ask(self, view: View) -> str:
        self.announce(view, view.seat)
        scene = draw(self.host.round, self.words)
        table = [] if view.phase is Phase.TURN_UP else ["", *drawn(scene)]
        say("\n".join([*table, *scene.results, scene.prompt]))
        moves = {_KEYS[move]: move for move in view.moves}
        while (key := choose({**moves, "h": "hint"})) == "h":
            say(f"Hint: {self.words.hint(view, hint_for(view))}")
        return moves[key]

    def show_result(self) -> None:
        scene = draw(self.host.round, self.words)
        say("\n".join(["\nShowdown" if self.host.round.declared else "", *drawn(scene), *scene.results]))
        say(f"This round: {signed_money(self.host.result()[0])}")


def sit_down(rules: Rules, bankroll: str, seed: int | None) -> None:
    host = PrephiaHost(rules)
    session = Session(host, bankroll, seed)
    say(f"Prephia, for play money (seed {session.seed}). Type a key, then Enter.")
    with suppress(Leave, KeyboardInterrupt):
        while session.solvent:
            say(f"\nBankroll {money(session.ledger.bankroll)}   Ante {money(rules.ante)}   Bet {money(rules.bet)}")
            if choose({"": "deal", "r": "rules"}):
                _paragraph(rules_paragraph(rules))
            else:
                _Telling(host, session).play()
        say(f"\nYour bankroll no longer covers {money(rules.most_at_risk)}, the most that a round can cost.")
    say(f"\n{session.ledger}")
    _paragraph(COACH_NOTE)
