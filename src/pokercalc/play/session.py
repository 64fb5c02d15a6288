"""One person's session at any game, and the drill. Nothing here reads or prints, so any face can drive it."""

from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction
from random import Random
from typing import Generic

from pokercalc.core.advice import Advice
from pokercalc.core.dealing import choose_seed
from pokercalc.core.exact import Number
from pokercalc.core.styles import money
from pokercalc.errors import IllegalMoveError, InputError
from pokercalc.play.host import Host, View
from pokercalc.play.ledger import Ledger, Verdict

DEFAULT_BANKROLL = 1000


@dataclass(frozen=True)
class Turn(Generic[View]):
    """One move, between two of the person's views."""

    move: str
    before: View
    after: View
    computer: int | None = None
    """The seat of the computer player who moved, or None for the person."""
    forced: bool = False
    """The bankroll covered no other move."""
    verdict: Verdict | None = None


class Session(Generic[View]):
    """Call `deal`, then `play` while there are `moves`. Each returns the turns up to the person's next decision."""

    def __init__(self, host: Host[View], bankroll: Number = DEFAULT_BANKROLL, seed: int | None = None) -> None:
        self.host, self.ledger, self.seed = host, Ledger(bankroll), choose_seed(seed)
        funds, stakes = self.ledger.bankroll, host.opening_stake
        if funds < stakes:
            raise InputError(f"a bankroll of {money(funds)} does not cover the stakes of {money(stakes)}")
        if not self.solvent:
            raise InputError(f"the bankroll must cover {money(host.least_bankroll)}, the most that a round can cost")
        self._shuffler = Random(self.seed)
        self.in_round = False
        self.face_down = 0
        """How many of the person's own cards a slow roll has yet to turn."""
        self._best_net: Fraction | None = None

    @property
    def solvent(self) -> bool:
        return self.ledger.bankroll >= self.host.least_bankroll

    @property
    def caution(self) -> str:
        """What the person should know before the next deal, if anything."""
        host = self.host
        if self.in_round or not host.opening_stake <= self.ledger.bankroll < host.showdown_stake:
            return ""
        return f"A showdown takes {money(host.showdown_stake)} at these stakes, so you would have to fold every hand."

    @property
    def moves(self) -> tuple[str, ...]:
        """The person's moves that the bankroll covers."""
        legal = self.host.round.moves if self.in_round and not self.face_down else ()
        return tuple(move for move in legal if self.host.price([move]) <= self.ledger.available)

    def advice(self) -> Advice | None:
        """The worth of each of `moves`, or None if the decision is not judged."""
        self._expect_round()
        judged = self.host.advice()
        return judged and judged[0]

    def deal(self, face_down: int = 0) -> list[Turn[View]]:
        """For a slow roll, `face_down` is the number of the person's cards, which `turn_card` must turn first."""
        if self.in_round:
            raise IllegalMoveError("the round is not over")
        self.ledger.check_funds(self.host.least_bankroll)
        self.ledger.check_funds(self.host.opening_stake)
        self.host.bankroll = self.ledger.bankroll
        self.host.deal(self._shuffler, self.ledger.rounds)
        self.ledger.stake(self.host.opening_stake)
        self.in_round, self.face_down, self._best_net = True, face_down, None
        return [] if face_down else list(self._play_on())

    def turn_card(self) -> list[Turn[View]]:
        if not self.face_down:
            raise IllegalMoveError("no card of yours is face down")
        self.face_down -= 1
        return [] if self.face_down else list(self._play_on())

    def play(self, *moves: str) -> list[Turn[View]]:
        """Make one move, or several in a row. If any is illegal or too dear, none is made."""
        self._expect_round()
        self.ledger.check_funds(self.host.price(moves))
        turns = [self._make(move) for move in moves]
        return [*turns, *self._play_on()]

    def _expect_round(self) -> None:
        if not self.in_round:
            raise IllegalMoveError("no round is being played")
        if self.face_down:
            raise IllegalMoveError("turn your cards first")

    def _make(self, move: str, forced: bool = False) -> Turn[View]:
        before, verdict = self.host.view(), None
        if judged := self.host.advice():
            advice, unit = judged
            verdict = None if forced else self.ledger.judge(advice, move, unit, before)
            if move != advice.best and self._best_net is None:
                self._best_net = self.host.best_result()
        elif not forced:
            self.ledger.pass_over()
        self.ledger.stake(self.host.price([move]))
        self.host.round.play(move)
        return Turn(move, before, self.host.view(), forced=forced, verdict=verdict)

    def _play_on(self) -> Iterator[Turn[View]]:
        """Make the moves that are not the person's to choose, and settle the round if it ends."""
        host = self.host
        while not host.round.over:
            if chosen := host.computer_move():
                (seat, move), before = chosen, host.view()
                host.round.play(move)
                yield Turn(move, before, host.view(), seat)
            elif len(affordable := self.moves) == 1:
                yield self._make(affordable[0], forced=len(host.round.moves) > 1)
            else:
                return
        self.ledger.settle(*host.result(), self._best_net)
        self.in_round = False


class Drill(Generic[View]):
    """Decision after decision, with nothing staked. Each question is its answer, with what the player sees."""

    def __init__(self, questions: Iterator[tuple[Advice, View]], ante: Fraction) -> None:
        self.ante, self.ledger, self._questions = ante, Ledger(ante), questions
        self.advice, self.view = next(questions)

    def answer(self, move: str) -> Verdict:
        """Judge a move, and go on to the next question."""
        verdict = self.ledger.judge(self.advice, move, self.ante, self.view)
        self.ledger.settle(Fraction(0), Fraction(0))
        self.advice, self.view = next(self._questions)
        return verdict
