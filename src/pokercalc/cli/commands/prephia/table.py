"""Prephia in the terminal, against computer players."""

import textwrap
from contextlib import suppress
from dataclasses import dataclass

from pokercalc.cards import parse_cards
from pokercalc.cli.console import Leave, choose, say, show_cards
from pokercalc.core.styles import money, percent, signed_money
from pokercalc.play.session import Session, Turn
from pokercalc.prephia import Phase, Rules, Side, View, advice_for, evaluate
from pokercalc.prephia.play.host import PrephiaHost
from pokercalc.prephia.play.players import betting_move, estimated_share
from pokercalc.prephia.rules import MOST_RAISES, UP_CARDS

# "h" is the hint in every game, so high and low take two letters.
_KEYS = {"keep": "k", "reject": "r", "show-new": "n", "show-hole": "o", "high": "hi", "low": "lo"}
_KEYS |= {"check": "c", "bet": "b", "fold": "f", "call": "c", "raise": "r"}

_RULES = """\
Your hole card is wild, and so is each of your up-cards of its rank. Four times you are offered an up-card. Keep it, or
reject it for a new card and turn up either the new card or your hole card; the one that stays down is the wild one.
After each card comes a round of betting, opened by the highest hand showing, with bets of {bet} and up to {raises}
raises. Then all declare high or low, and the best of each side split the pot. Five of a kind is the best high. Low is
{low}. The coach scores a hand by its chance, on its better side, against players who keep every card."""
_CLOSING = """\
The coach prices a card at half the pot as it then stood, and a declaration at the whole pot. Betting has no one right
answer, so it is not judged and its effect counts as luck. Perfect play is taken to break even at this table."""


def _paragraph(text: str) -> None:
    say(textwrap.fill(text, 78, break_on_hyphens=False))


def _hint(view: View) -> str:
    if view.phase is Phase.BETTING:
        share = estimated_share(view)
        return f"a computer player would {betting_move(view, share)}, on an estimated {percent(0)(share)} of the pot"
    advice = advice_for(view)
    worths = ", ".join(f"{action} {percent(1)(worth)}" for action, worth in advice.actions.items())
    measure = "Your share of the pot" if view.phase is Phase.DECLARE else "Expected score"
    return f"{advice.best}. {measure}: {worths}"


@dataclass
class _Hand:
    """One hand, told from the user's seat."""

    host: PrephiaHost
    session: Session[View]
    up_cards_announced: int = 0

    def name(self, seat: int) -> str:
        return "You" if seat == self.host.seat else f"Computer {(seat - self.host.seat) % self.host.rules.players}"

    def does(self, seat: int, verb: str) -> str:
        return f"{self.name(seat)} {verb}" + ("" if seat == self.host.seat else "s")

    def play(self) -> None:
        rules, turns = self.host.rules, self.session.deal()
        say(f"\n{self.does(rules.players - 1, 'deal')}. Everyone antes {money(rules.ante)}.")
        while True:
            for turn in turns:
                self.tell(turn)
            if not self.session.in_round:
                break
            turns = self.session.play(self.ask(self.host.view()))
        self.show_result()
        say(f"This round: {signed_money(self.host.result()[0])}")

    def announce(self, view: View, seat: int) -> None:
        if view.phase is Phase.OFFER and len(view.seats[seat].up) == self.up_cards_announced:
            self.up_cards_announced += 1
            say(f"\nCard {self.up_cards_announced} of {UP_CARDS}")

    def tell(self, turn: Turn[View]) -> None:
        """Say what the table saw of a move. Declarations stay secret until the end."""
        view, move = turn.before, turn.move
        seat = self.host.seat if turn.computer is None else turn.computer
        self.announce(view, seat)
        if turn.verdict:
            say(f"Coach: {turn.verdict}")
        if view.phase is Phase.OFFER:
            say(f"{self.does(seat, move)} {show_cards([view.card])}.")
        elif view.phase is Phase.TURN_UP:
            which = "new" if move == "show-new" else "hole"
            say(f"{self.does(seat, 'turn')} up the {which} card, {show_cards(turn.after.seats[seat].up[-1:])}.")
        elif view.phase is Phase.BETTING:
            paid = turn.after.seats[seat].paid - view.seats[seat].paid
            size = f" {money(view.rules.bet if move == 'raise' else paid)}" if paid else ""
            say(f"{self.does(seat, move)}{size}.")

    def show_table(self, view: View) -> None:
        say()
        for at, seat in enumerate(view.seats):
            cards = f"{show_cards([view.hole if at == view.seat else None])} | {show_cards(seat.up)}"
            say(f"  {self.name(at):12}{'folded' if seat.folded else cards}".rstrip())
        say(f"  {'Pot':12}{money(view.pot)}")
        if view.dead:
            say(f"  {'Dead':12}{show_cards(sorted(view.dead))}")

    def question(self, view: View) -> str:
        if view.phase is Phase.OFFER:
            return f"You are offered {show_cards([view.card])}."
        if view.phase is Phase.TURN_UP:
            return f"Turn up the new card {show_cards([view.card])} or your hole card {show_cards([view.hole])}?"
        ask = f"{money(view.to_call)} to call." if view.to_call else f"A bet is {money(view.rules.bet)}."
        if len(view.up) < UP_CARDS:
            return ask
        hand = evaluate(view.hole, view.up, rules=view.rules)
        return (
            f"Your high is {hand.high}; your low is {hand.low}.\n{'Declare.' if view.phase is Phase.DECLARE else ask}"
        )

    def ask(self, view: View) -> str:
        self.announce(view, view.seat)
        if view.phase is not Phase.TURN_UP:
            self.show_table(view)
        say(self.question(view))
        moves = {_KEYS[move]: move for move in view.moves}
        while (key := choose({**moves, "h": "hint"})) == "h":
            say(f"Hint: {_hint(view)}.")
        return moves[key]

    def show_result(self) -> None:
        game = self.host.round
        say("\nShowdown" if game.declared else "")
        for at, side in game.declared.items():
            hole, up = game.holes[at], game.seats[at].up
            best = evaluate(hole, up, rules=game.rules).best(side)
            wilds = ", ".join(f"{show_cards(parse_cards(card))} as {meaning}" for card, meaning in best.wilds.items())
            say(f"  {self.name(at):12}{show_cards([hole])} | {show_cards(up)}  {side:5} {best} ({wilds})")
        for at, chips in game.winnings.items():
            side_won: Side | None = game.declared.get(at)
            reason = f" with the {side_won}" if side_won else ", as everyone else has folded"
            say(f"{self.does(at, 'win')} {money(chips)}{reason}.")


def sit_down(rules: Rules, bankroll: str, seed: int | None) -> None:
    host = PrephiaHost(rules)
    session = Session(host, bankroll, seed)
    say(f"Prephia, for play money (seed {session.seed}). Type a key, then Enter.")
    with suppress(Leave, KeyboardInterrupt):
        while session.solvent:
            say(f"\nBankroll {money(session.ledger.bankroll)}   Ante {money(rules.ante)}   Bet {money(rules.bet)}")
            if choose({"": "deal", "r": "rules"}):
                _paragraph(_RULES.format(bet=money(rules.bet), raises=MOST_RAISES, low=rules.low))
            else:
                _Hand(host, session).play()
        say(f"\nYour bankroll no longer covers {money(rules.most_at_risk)}, the most that a round can cost.")
    say(f"\n{session.ledger}")
    _paragraph(_CLOSING)
