"""Prephia for a session: one person at a table of computer players."""

from collections.abc import Iterator, Sequence
from fractions import Fraction
from random import Random

from pokercalc.cards import DECK
from pokercalc.core.advice import Advice
from pokercalc.errors import IllegalMoveError
from pokercalc.play.host import Host
from pokercalc.prephia.decisions import CardAdvice
from pokercalc.prephia.play.memory import Memory
from pokercalc.prephia.play.players import advice_for, is_judged
from pokercalc.prephia.play.strategy import Strategy
from pokercalc.prephia.round import Phase, Round, View
from pokercalc.prephia.rules import Rules

_CLOSEST, _WIDEST = Fraction(1, 100), Fraction(3, 100)
"""The cost of a drill's wrong answer, in pots. Closer calls lie within the model's error."""


class PrephiaHost(Host[View]):
    """Deals a session's rounds to one person, at a table of computer players."""

    round: Round

    def __init__(self, rules: Rules) -> None:
        self.rules, self.seat = rules, 0
        self._memory = Memory(rules)

    @property
    def least_bankroll(self) -> Fraction:
        """Nobody goes all in, so a player sits in only with enough for every bet."""
        return Fraction(self.rules.most_at_risk)

    @property
    def opening_stake(self) -> Fraction:
        return Fraction(self.rules.ante)

    def deal(self, shuffler: Random, number: int) -> None:
        seat = -number % self.rules.players
        if number == 0:
            self._memory = Memory(self.rules)
        elif self.round.over:
            self._memory.learn(self.round)
        self._memory.pass_deal(self.seat - seat)
        self.round, self.seat = Round(self.rules, deck=shuffler.sample(DECK, len(DECK))), seat
        # Each round has its own generator, so a seed deals the same decks however they are played.
        self._random = Random(shuffler.getrandbits(64))

    def view(self) -> View:
        return self._memory.view(self.round, self.seat)

    def price(self, moves: Sequence[str]) -> Fraction:
        view = self.view()
        if len(moves) != 1 or moves[0] not in view.moves:
            raise IllegalMoveError(f"make one move of {', '.join(view.moves)}")
        prices = {"call": view.to_call, "bet": self.rules.bet, "raise": view.to_call + self.rules.bet}
        return Fraction(prices.get(moves[0], 0))

    def advice(self) -> tuple[Advice, Fraction] | None:
        view = self.view()
        return (advice_for(view), Fraction(view.pot)) if is_judged(view) else None

    def result(self) -> tuple[Fraction, Fraction]:
        return Fraction(self.round.nets[self.seat]), Fraction(0)

    def computer_move(self) -> tuple[int, str] | None:
        view = self._memory.view(self.round)
        return None if view.seat == self.seat else (view.seat, Strategy.SOLVER.choose(view, self._random))


def close_decisions(shuffler: Random, rules: Rules) -> Iterator[CardAdvice]:
    """For a drill: decisions on cards, from rounds among computer players, whose two worths are near but not equal."""
    while True:
        game = Round(rules, deck=shuffler.sample(DECK, len(DECK)), betting=False)
        close = []
        while game.phase is not Phase.DECLARE:
            advice = advice_for(game.view())
            assert isinstance(advice, CardAdvice)
            if _CLOSEST <= max(map(advice.cost, advice.actions)) <= _WIDEST:
                close.append(advice)
            game.play(advice.best)
        if close:
            yield shuffler.choice(close)
