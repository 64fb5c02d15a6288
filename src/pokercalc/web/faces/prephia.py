"""Prephia, against computer players."""

from fractions import Fraction
from functools import cached_property
from random import Random
from typing import Any

from pokercalc import prephia
from pokercalc.core.workers import Progress
from pokercalc.play.session import Drill, Session, Turn
from pokercalc.prephia import CardAdvice, Low, PrephiaHost, Rules, View, close_decisions, hint_for
from pokercalc.prephia.reports import table
from pokercalc.prephia.reports.round import Narrator
from pokercalc.prephia.rules import MOST_PLAYERS, UP_CARDS
from pokercalc.report.result import Reportable
from pokercalc.report.scene import Scene, ShownHand
from pokercalc.web.drawing import cards_in_text
from pokercalc.web.faces.face import DEAD, Face, Held, Question, cards_wanted
from pokercalc.web.fields import FormField, blaming

_STANDARD = Rules()
_PLAYERS = FormField("players", "Players", str(_STANDARD.players), choices=tuple(map(str, range(2, MOST_PLAYERS + 1))))
_LOW = FormField("low", "Kind of low", _STANDARD.low, choices=tuple(Low))
_ANTE = FormField("ante", "Ante", str(_STANDARD.ante), money=True)
_BET = FormField("bet", "Each bet and raise", hint="two antes", money=True)

_HOLE = FormField("hole", "Your hole card", hint="7h", cards=1)
_UP_SO_FAR = FormField("up", "Your up-cards so far", hint="none yet", cards=UP_CARDS - 1)
_UP = FormField("up", "Your up-cards", hint="Ks 7d Kc 2c", cards=UP_CARDS)
_OFFER = FormField("offer", "The card offered", hint="2c", cards=1)
_DRAWN = FormField("drawn", "The new card", hint="Ad", cards=1)
_GOAL = FormField("goal", "Play for", hint="the pot, or low:7, high:flush")
_POT = FormField("pot", "The pot, in antes", "10")
_MOVES = FormField("moves", "Moves so far", hint="none, or check, bet")
_OPENER = FormField("opener", "Who opens", "higher cards", choices=("higher cards", "me", "opponent"))

_SPOKEN = {"show-new": "show the new card", "show-hole": "show the hole card"}


def _opponents(required: int) -> list[FormField]:
    return [
        FormField(f"opponent-{number}", f"Up-cards of opponent {number}", cards=UP_CARDS, optional=number > required)
        for number in range(1, MOST_PLAYERS)
    ]


def _shown_by_opponents(held: Held) -> list[tuple[int, ...]]:
    return [cards for field in _opponents(0) if (cards := held[field.name])]


def _host(session: Session[View]) -> PrephiaHost:
    assert isinstance(session.host, PrephiaHost)
    return session.host


def _narrator(session: Session[View]) -> Narrator:
    host = _host(session)
    return Narrator(host.rules, host.seat, cards_in_text)


class PrephiaFace(Face):
    name = "Prephia"

    @property
    def description(self) -> str:
        return (
            "High-low stud between players. Your hole card is wild, and so is each of your up-cards of its rank. Four "
            "times you keep an offered card, or reject it for a new one and turn up that or your hole card. Then all "
            "declare high or low, and the best of each side split the pot."
        )

    @property
    def fields(self) -> list[FormField]:
        return [_PLAYERS, _LOW, _ANTE, _BET]

    @cached_property
    def rules(self) -> Rules:
        options: dict[str, Any] = {}
        for field in self.fields:
            if field.read(self.typed) or field is not _BET:
                with blaming(field.name):
                    options[field.name] = field.read(self.typed) if field is _LOW else field.count(self.typed)
                    Rules(**options)
        return Rules(**options)

    def spoken(self, move: str) -> str:
        return _SPOKEN.get(move, move)

    # The Advisor

    @property
    def questions(self) -> list[Question]:
        seen = [*_opponents(0), DEAD]
        return [
            Question("keep", "Keep or reject", [_HOLE, _OFFER, _UP_SO_FAR, _GOAL, *seen], self._advise),
            Question("turn-up", "Which to turn up", [_HOLE, _DRAWN, _UP_SO_FAR, _GOAL, *seen], self._advise),
            Question("declare", "High or low", [_HOLE, _UP, *_opponents(1), DEAD], self._declare),
            Question(
                "endgame",
                "Last bets, heads-up",
                [_HOLE, _UP, _opponents(1)[0], _POT, _OPENER, _MOVES, DEAD],
                self._endgame,
            ),
        ]

    def _advise(self, held: Held, _progress: Progress) -> Reportable | str:
        goal = _GOAL.read(self.typed)
        return cards_wanted([_HOLE, _OFFER if "offer" in held else _DRAWN], held) or prephia.advise(
            held["hole"],
            held["up"],
            offer=held.get("offer"),
            drawn=held.get("drawn"),
            dead=held["dead"],
            opponents=_shown_by_opponents(held),
            players=None if goal else self.rules.players,
            goal=goal or None,
            rules=self.rules,
        )

    def _declare(self, held: Held, _progress: Progress) -> Reportable | str:
        begun = [field for field in _opponents(1) if held[field.name] or not field.optional]
        return cards_wanted([_HOLE, _UP, *begun], held) or prephia.showdown(
            held["hole"],
            held["up"],
            _shown_by_opponents(held),
            dead=held["dead"],
            players=self.rules.players,
            rules=self.rules,
        )

    def _endgame(self, held: Held, _progress: Progress) -> Reportable | str:
        return cards_wanted([_HOLE, _UP, _opponents(1)[0]], held) or prephia.endgame(
            held["up"],
            held["opponent-1"],
            pot=_POT.read(self.typed),
            bet=Fraction(self.rules.bet, self.rules.ante),
            hole=held["hole"],
            moves=_MOVES.read(self.typed),
            dead=held["dead"],
            players=self.rules.players,
            opener=self.typed.get(_OPENER.name),
            rules=self.rules,
        )

    # The Table

    def host(self) -> PrephiaHost:
        return PrephiaHost(self.rules)

    def empty_scene(self, session: Session[View]) -> Scene:
        return table.empty_table(_narrator(session))

    def scene(self, session: Session[View]) -> Scene:
        return table.draw(_host(session).round, _narrator(session))

    def tell(self, session: Session[View], turn: Turn[View]) -> str:
        return _narrator(session).turn(turn) or ""

    def hint(self, session: Session[View]) -> str:
        view = session.host.view()
        return _narrator(session).hint(view, hint_for(view))

    @property
    def _drill_pot(self) -> Fraction:
        """Worths are shares of a pot. The drill takes that of the antes."""
        return Fraction(self.rules.players * self.rules.ante)

    def drill(self, shuffler: Random) -> Drill[CardAdvice]:
        return Drill(((advice, advice) for advice in close_decisions(shuffler, self.rules)), self._drill_pot)

    def question_scene(self, view: CardAdvice) -> Scene:
        return table.draw_question(view, self._drill_pot)

    def recall(self, view: View | CardAdvice) -> ShownHand:
        if view.card is None:
            return ShownHand("Hole card first", [view.hole, *view.up])
        return ShownHand("Hole card first, new card last", [view.hole, *view.up, view.card])
