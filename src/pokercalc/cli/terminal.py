"""A house game in the terminal: setting stakes, asking for decisions with a hint at hand, and the drill."""

import re
from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping, Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from typing import Generic

from pokercalc.cli.console import Leave, choose, menu, read_reply, say
from pokercalc.core.advice import Advice
from pokercalc.core.exact import amount
from pokercalc.core.styles import money, signed_cents, signed_money
from pokercalc.errors import IllegalMoveError, InputError
from pokercalc.play.host import View
from pokercalc.play.house_host import HouseHost, Rules
from pokercalc.play.session import Drill, Question, Session, Turn
from pokercalc.play.stakes import ANTE
from pokercalc.report import heading

_STAKE_KEYS = {"": "deal", "+ -": "ante", "b+ b-": "bonus", "s": "step", "p": "pay table"}
_TYPED_STAKE = re.compile(r"([a-z-]*) *\$?(\d[\d.,]*)")
_SHORT_FOR = {"": ANTE, "a": ANTE, "b": "bonus", "s": "step"}


def hint(advice: Advice, ante: Fraction) -> str:
    worths = ", ".join(f"{action} {signed_cents(ev * ante)}" for action, ev in advice.actions.items())
    return f"Hint: {advice.best}. The round's average result: {worths}."


def unknown_key(reply: str) -> IllegalMoveError:
    return IllegalMoveError(f"{reply!r} is not one of the keys" if reply else "type a key before Enter")


def say_refusal(error: InputError) -> None:
    say(f"Not possible: {error}.")


class HouseTerminal(ABC, Generic[Rules, View]):
    """Drives a session. A game says how its cards look and which keys it has."""

    def __init__(self, host: HouseHost[Rules, View], bankroll: str, seed: int | None, pay_table: str) -> None:
        self.host, self.session, self.pay_table = host, Session(host, bankroll, seed), pay_table
        self.extras: dict[str, tuple[str, Callable[[], None]]] = {}
        """The game's own keys between rounds, each with its meaning and what it does."""

    @abstractmethod
    def show_decision(self, view: View, first: bool) -> None:
        """`first` is False for the later ones of several decisions that were made at once."""

    @abstractmethod
    def keys(self, view: View) -> Mapping[str, str]: ...

    @abstractmethod
    def read_moves(self, reply: str) -> Sequence[str]: ...

    @abstractmethod
    def show_result(self, view: View) -> None: ...

    @abstractmethod
    def excuse(self, move: str) -> str:
        """Why the player is not asked, when the bankroll covers only this move."""

    def show_deal(self, view: View) -> None:
        """Before the first decision."""

    def run(self) -> None:
        """Deal until the player leaves or cannot ante."""
        say(
            f"{heading(self.host.rules).game}, for play money (seed {self.session.seed}). "
            "Type a key, then Enter; 'ante 25' or 'bonus 10' sets a stake."
        )
        with suppress(Leave, KeyboardInterrupt):
            while self.session.solvent:
                self._play_round()
            say(f"\nYour bankroll no longer covers the {money(self.host.least_bankroll)} ante.")
        say(f"\n{self.session.ledger}".rstrip())

    def _play_round(self) -> None:
        opening = self.session.ledger.bankroll
        turns = self._place_stakes()
        self.show_deal(turns[0].before if turns else self.host.view())
        self._tell(turns)
        while self.session.in_round:
            self.show_decision(self.host.view(), first=True)
            self._tell(self._ask())
        self.show_result(self.host.view())
        say(f"This round: {signed_money(self.session.ledger.bankroll - opening)}")

    def _tell(self, turns: Sequence[Turn[View]]) -> None:
        for at, turn in enumerate(turns):
            if turn.forced:
                self.show_decision(turn.before, first=True)
                say(self.excuse(turn.move))
            elif turn.verdict:
                if at:
                    self.show_decision(turn.before, first=False)
                say(f"Coach: {turn.verdict}")

    def _ask(self) -> list[Turn[View]]:
        while True:
            reply = read_reply(menu({**self.keys(self.host.view()), "h": "hint", "p": "pay table"}))
            if reply in ("h", "hint", "?") and (advice := self.session.advice()):
                say(hint(advice, self.host.rules.ante))
            elif reply == "p":
                say(self.pay_table)
            else:
                try:
                    return self.session.play(*self.read_moves(reply))
                except InputError as error:
                    say_refusal(error)

    def _place_stakes(self) -> list[Turn[View]]:
        keys = _STAKE_KEYS | {key: meaning for key, (meaning, _) in self.extras.items()}
        while True:
            stakes = self.host.stakes
            sums = {"bankroll": self.session.ledger.bankroll, **stakes.wagers, "step": Fraction(stakes.step)}
            say("\n" + "   ".join(f"{name.capitalize()} {money(value)}" for name, value in sums.items()))
            reply = read_reply(menu(keys))
            try:
                if reply in ("", "d", "deal"):
                    return self.session.deal()
                self._adjust(reply)
            except InputError as error:
                say_refusal(error)

    def _adjust(self, reply: str) -> None:
        stakes = self.host.stakes
        typed = _TYPED_STAKE.fullmatch(reply)
        if reply in ("+", "-", "b+", "b-"):
            stakes = stakes.move(_SHORT_FOR[reply[:-1]], 1 if reply[-1] == "+" else -1)
        elif reply == "s":
            stakes = stakes.next_step()
        elif reply == "p":
            say(self.pay_table)
        elif reply in self.extras:
            self.extras[reply][1]()
        elif typed and (name := _SHORT_FOR.get(typed[1], typed[1])) in (*stakes.wagers, *_SHORT_FOR.values()):
            value = amount(typed[2], "the stake", zero=True)
            if name == "step":
                stakes = replace(stakes, step=int(value) if value.denominator == 1 else 0)
            else:
                stakes = stakes.place(name, value)
        else:
            raise unknown_key(reply)
        self.host.stakes = stakes


def practise(
    title: str, seed: int, drill: Drill[Question], show: Callable[[Question], str], keys: Mapping[str, str]
) -> None:
    """`keys` maps each key to an action."""
    say(f"{title}: a drill of close decisions, at an ante of {money(drill.ante)} (seed {seed}).")
    with suppress(Leave, KeyboardInterrupt):
        while True:
            say(f"\n{show(drill.question)}")
            while (key := choose({**keys, "h": "hint"})) == "h":
                say(hint(drill.question, drill.ante))
            say(f"Coach: {drill.answer(keys[key])}")
    ledger = drill.ledger
    right = ledger.decisions - ledger.mistakes
    say(f"\nBest decisions: {right} of {ledger.decisions}. Mistakes cost {money(ledger.mistake_cost)} on average.")
