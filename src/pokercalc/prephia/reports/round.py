"""A round in words, told to one seat. The terminal and the browser both speak through this."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass

from pokercalc.cards import card_names, parse_cards
from pokercalc.core.styles import money, percent, signed_cents
from pokercalc.play.session import Turn
from pokercalc.prephia.hands import evaluate
from pokercalc.prephia.play.players import Hint
from pokercalc.prephia.reports.last_round import mix_in_words
from pokercalc.prephia.round import Phase, Round, View
from pokercalc.prephia.rules import MOST_RAISES, UP_CARDS, Rules

COACH_NOTE = (
    "The coach prices each card and each declaration in the pot as it then stood, and each bet when just two reach "
    "the last round. It does not judge other bets. Perfect play is taken to break even at this table."
)


def rules_paragraph(rules: Rules) -> str:
    return (
        "Your hole card is wild, and so is each of your up-cards of its rank. Four times you are offered an up-card. "
        "Keep it, or reject it for a new card and turn up either the new card or your hole card; the one that stays "
        "down is the wild one. After each card comes a round of betting, opened by the highest hand showing, with bets "
        f"of {money(rules.bet)} and up to {MOST_RAISES} raises. Then all declare high or low, and the best of each "
        f"side split the pot. Five of a kind is the best high. Low is {rules.low}."
    )


@dataclass(frozen=True)
class Narrator:
    rules: Rules
    seat: int
    show: Callable[[Sequence[int]], str] = card_names

    def name(self, seat: int) -> str:
        return "You" if seat == self.seat else f"Computer {(seat - self.seat) % self.rules.players}"

    def _does(self, seat: int, verb: str) -> str:
        return f"You {verb}" if seat == self.seat else f"{self.name(seat)} {verb}s"

    def opening(self) -> str:
        return f"{self._does(self.rules.players - 1, 'deal')}. Everyone antes {money(self.rules.ante)}."

    def turn(self, turn: Turn[View]) -> str | None:
        """What the table saw of a move. A declaration stays secret until the end."""
        view, move = turn.before, turn.move
        seat = self.seat if turn.computer is None else turn.computer
        before, after = view.seats[seat], turn.after.seats[seat]
        if view.phase is Phase.OFFER:
            offer = after.up[-1:] if move == "keep" else after.rejected[-1:]
            return f"{self._does(seat, move)} {self.show(offer)}."
        if view.phase is Phase.TURN_UP:
            return f"{self._does(seat, 'turn')} up the {move.removeprefix('show-')} card, {self.show(after.up[-1:])}."
        if view.phase is Phase.BETTING:
            size = self.rules.bet if move == "raise" else after.paid - before.paid
            return f"{self._does(seat, move)} {money(size)}." if size else f"{self._does(seat, move)}."
        return None

    def question(self, view: View) -> list[str]:
        if view.card is not None:
            card, hole = self.show([view.card]), self.show([view.hole])
            offered = view.phase is Phase.OFFER
            return [f"You are offered {card}." if offered else f"Turn up the new card {card} or your hole card {hole}?"]
        ask = f"{money(view.to_call)} to call." if view.to_call else f"A bet is {money(self.rules.bet)}."
        if len(view.up) < UP_CARDS:
            return [ask]
        hand = evaluate(view.hole, view.up, rules=self.rules)
        holding = f"Your high is {hand.high}; your low is {hand.low}."
        return [holding, "Declare." if view.phase is Phase.DECLARE else ask]

    def hint(self, view: View, hint: Hint) -> str:
        if hint.share is not None:
            return f"a computer player would {hint.move}, on an estimated {percent(0)(hint.share)} of the pot."
        play = mix_in_words(hint.mix) if hint.mix else hint.move
        if view.phase is Phase.BETTING:
            worths = ", ".join(f"{move} {signed_cents(worth * view.pot)}" for move, worth in hint.worths.items())
            return f"{play}. What you take from the pot, less what you still put in: {worths}."
        worths = ", ".join(f"{move} {percent(1)(worth)}" for move, worth in hint.worths.items())
        return f"{play}. Your share of the pot: {worths}."

    def showdown(self, game: Round) -> dict[int, str]:
        """For each seat that declared: its side, its hand on that side, and what its wild cards stand for."""
        lines = {}
        for at, side in game.declared.items():
            best = evaluate(game.holes[at], game.seats[at].up, rules=self.rules).best(side)
            wilds = ", ".join(f"{self.show(parse_cards(card))} as {meaning}" for card, meaning in best.wilds.items())
            lines[at] = f"{side:5} {best} ({wilds})"
        return lines

    def winners(self, game: Round) -> list[str]:
        def reason(seat: int) -> str:
            return f" with the {game.declared[seat]}" if game.declared else ", as everyone else has folded"

        return [f"{self._does(seat, 'win')} {money(chips)}{reason(seat)}." for seat, chips in game.winnings.items()]
