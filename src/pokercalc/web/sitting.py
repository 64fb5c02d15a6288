"""A place at a table or a drill: the session, and what the page last said about it."""

import threading
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any, Literal, NamedTuple

from pokercalc.core.styles import signed_money
from pokercalc.errors import IllegalMoveError
from pokercalc.play.house_host import HouseHost
from pokercalc.play.ledger import Verdict
from pokercalc.play.session import Session, Turn
from pokercalc.play.stakes import STEPS, Stakes
from pokercalc.report.scene import Scene, ShownHand
from pokercalc.web.faces.face import Face

MOST_ROUNDS = 100_000


class Remark(NamedTuple):
    kind: Literal["good", "bad", "hint", "plain"]
    text: str
    cards: ShownHand | None = None


class Move(NamedTuple):
    name: str
    label: str
    key: str
    """Its shortcut on the keyboard."""
    price: Fraction


_KEYS = {"show-hole": "o", "show-new": "n", "high": "i"}


def _moves(face: Face, prices: dict[str, Fraction]) -> list[Move]:
    """A move's key is its first letter or digit, unless the hint or an earlier move has that."""
    moves: list[Move] = []
    for name, price in prices.items():
        key = _KEYS.get(name, name[0])
        taken = any(key == move.key for move in moves)
        moves.append(Move(name, face.spoken(name), "" if taken else key, price))
    return moves


def _remark(face: Face, verdict: Verdict, cards: ShownHand | None = None) -> Remark:
    return Remark("bad" if verdict.cost else "good", verdict.spoken(face.spoken), cards)


class TableSitting:
    def __init__(self, face: Face, session: Session[Any]) -> None:
        self.face, self.session = face, session
        self.ledger, self.lock = self.session.ledger, threading.Lock()
        self.remarks: list[Remark] = []
        """On this round."""
        self.news: list[Remark] = []
        """Those of the remarks that the last action brought."""
        self.slow_roll = False
        self.actions = 0
        """How many have been taken. A tab that has seen fewer shows an old table."""
        self._cleared = True

    @property
    def stakes(self) -> Stakes | None:
        """For the next round, at a table where the player sets them."""
        host = self.session.host
        return host.stakes if isinstance(host, HouseHost) else None

    @property
    def moves(self) -> list[Move]:
        return _moves(self.face, {move: self.session.host.price([move]) for move in self.session.moves})

    @property
    def scene(self) -> Scene:
        if self._cleared:
            return self.face.empty_scene(self.session)._replace(prompt="Place your bets" if self.stakes else "Ready")
        scene = self.face.scene(self.session)
        if self.session.in_round:
            return scene._replace(prompt="Turn your cards") if self.session.face_down else scene
        before, after = self.ledger.history[-2:]
        return scene._replace(prompt=f"This round: {signed_money(after.bankroll - before.bankroll)}")

    def act(self, action: str, values: Sequence[str]) -> None:
        session = self.session
        match [action, *values]:
            case ["deal"]:
                if self.ledger.rounds >= MOST_ROUNDS:
                    raise IllegalMoveError(f"a session has at most {MOST_ROUNDS:,} rounds: start a new one")
                turns = session.deal(self.face.own_cards if self.slow_roll else 0)
                self.remarks, self._cleared = [], False
                self._tell(turns)
            case ["turn"]:
                self._tell(session.turn_card())
            case ["play", _, *_]:
                self._tell(session.play(*values))
            case ["hint"]:
                # This refuses a hint between rounds, and on cards that are still face down.
                session.advice()
                self._add([Remark("hint", f"Hint: {self.face.hint(session)}")])
            case ["slow-roll"]:
                self.slow_roll = not self.slow_roll
            case ["more" | "less" | "step", value]:
                self._change_stakes(action, value)
            case _:
                raise IllegalMoveError("that is not a move at this table")

    def _change_stakes(self, action: str, value: str) -> None:
        host = self.session.host
        if self.session.in_round or not isinstance(host, HouseHost):
            raise IllegalMoveError("the stakes cannot change now")
        if action == "step":
            host.stakes = replace(host.stakes, step={str(step): step for step in STEPS}.get(value, 0))
        else:
            host.stakes = host.stakes.move(value, 1 if action == "more" else -1)
            self._cleared = True

    def _tell(self, turns: Sequence[Turn[Any]]) -> None:
        news = []
        for turn in turns:
            if told := self.face.tell(self.session, turn):
                news.append(Remark("plain", told))
            if turn.verdict:
                news.append(_remark(self.face, turn.verdict))
        self._add(news)

    def _add(self, news: list[Remark]) -> None:
        self.news, self.remarks = news, [*(remark for remark in self.remarks if remark.kind != "hint"), *news]


class DrillSitting:
    def __init__(self, face: Face, seed: int) -> None:
        self.face, self.drill = face, face.drill(Random(seed))
        self.ledger, self.lock = self.drill.ledger, threading.Lock()
        self.remarks: list[Remark] = []
        self.actions = 0

    @property
    def news(self) -> list[Remark]:
        return self.remarks

    @property
    def moves(self) -> list[Move]:
        return _moves(self.face, dict.fromkeys(self.drill.advice.actions, Fraction(0)))

    @property
    def scene(self) -> Scene:
        return self.face.question_scene(self.drill.view)

    def act(self, action: str, values: Sequence[str]) -> None:
        advice, view = self.drill.advice, self.drill.view
        match [action, *values]:
            case ["play", move]:
                if self.ledger.rounds >= MOST_ROUNDS:
                    raise IllegalMoveError(f"a drill has at most {MOST_ROUNDS:,} decisions: start a new one")
                self.remarks = [_remark(self.face, self.drill.answer(move), self.face.recall(view))]
            case ["hint"]:
                self.remarks = [Remark("hint", f"Hint: {self.face.spoken(advice.best)}.")]
            case _:
                raise IllegalMoveError("that is not a move in a drill")
