"""Any stud game in the terminal."""

import random
import re
from collections.abc import Sequence

from pokercalc.cli.commands.stud.options import bets_in
from pokercalc.cli.console import choose, say, show_cards
from pokercalc.cli.terminal import HouseTerminal, practise, unknown_key
from pokercalc.core.dealing import choose_seed
from pokercalc.core.styles import money
from pokercalc.play.session import Drill, Turn
from pokercalc.stud import Game, HandAdvice, Rules, StudHost, close_decisions
from pokercalc.stud.game import CHECK, FOLD, action_name
from pokercalc.stud.reports.round import results_in_words
from pokercalc.stud.reports.rules import felt_text
from pokercalc.stud.round import View, match_move

_LETTERS = {FOLD: "f", CHECK: "c"}


def _keys(actions: Sequence[str]) -> dict[str, str]:
    return {_LETTERS.get(action) or action.removesuffix("x"): action for action in actions}


def _felt(hole: Sequence[int | None], board: Sequence[int | None], game: Game) -> str:
    community, extra = board[: game.community], board[game.community :]
    places = {"You": hole, "Board": community, "Extra": extra}
    return "   ".join(f"{place}: {show_cards(cards)}" for place, cards in places.items() if cards)


def _situation(view: View, rules: Rules) -> str:
    wagers = " + ".join(money(antes * rules.ante) for antes in (*[1] * rules.game.compulsory, *view.bets) if antes)
    street = rules.game.street_name(len(view.bets))
    return f"{street[0].upper()}{street[1:]}   {_felt(view.hole, view.board, rules.game)}   Wagered: {wagers}"


class Terminal(HouseTerminal[Rules, View]):
    def __init__(self, rules: Rules, bankroll: str, seed: int | None, slow_roll: bool) -> None:
        host = StudHost(rules)
        super().__init__(host, bankroll, seed, felt_text(rules, host.stakes.sides))
        self.game, self.words = rules.game, dict(rules.game.words)
        self.face_down = self.game.hole if slow_roll else 0
        self.extras["r"] = "slow roll", self.toggle_slow_roll

    def toggle_slow_roll(self) -> None:
        self.face_down = 0 if self.face_down else self.game.hole
        say(f"Slow roll is {'on' if self.face_down else 'off'}.")

    def turn_card(self, view: View) -> list[Turn[View]]:
        say(_felt(self.session.conceal(view.hole), view.board, self.game))
        choose({"": "turn a card"})
        return self.session.turn_card()

    def show_decision(self, view: View, first: bool) -> None:
        say(("\n" if first else "") + _situation(view, self.host.rules))

    def excuse(self, move: str) -> str:
        if move == FOLD:
            return "Your bankroll does not cover another bet, so you fold."
        return f"Your bankroll does not cover a larger bet, so your move is {self.game.spoken(move)}."

    def keys(self, view: View) -> dict[str, str]:
        ahead = self.game.streets[len(view.bets) :]
        keys = {key: self.game.spoken(action) for key, action in _keys(ahead[0].actions).items()}
        if len(ahead) > 1 and self.game.raises is None:
            # An example, which alternates the largest bet and the least.
            bets = [street.bets[0 if at % 2 else -1] for at, street in enumerate(self.game.streets)]
            keys[" ".join(map(str, bets[len(view.bets) :]))] = "several streets"
        return keys

    def read_moves(self, reply: str) -> list[str]:
        moves = self.host.round.moves
        if move := _keys(moves).get(reply) or match_move(self.game, reply, moves):
            return [move]
        if re.fullmatch(r"[0-9]+", reply) and all(street.bets[-1] < 10 for street in self.game.streets):
            reply = " ".join(reply)
        if not (bets := bets_in(self.game, re.sub(r"(?<=[0-9])x", " ", reply))):
            raise unknown_key(reply)
        return list(map(action_name, bets))

    def show_result(self, view: View) -> None:
        say(f"\n{_felt(view.hole, view.board, self.game)}")
        say("\n".join(results_in_words(self.host.rules, view)))


def drill(rules: Rules, seed: int | None) -> None:
    game, seed = rules.game, choose_seed(seed)

    def show(advice: HandAdvice) -> str:
        board = (*advice.cards[game.hole :], *[None] * (game.size - len(advice.cards)))
        return _situation(View(advice.cards[: game.hole], board, advice.bets, game.street_name(advice.street)), rules)

    questions = Drill(close_decisions(random.Random(seed), rules), rules.ante)
    practise(game.name, seed, questions, show, _keys(game.actions), dict(game.words))
