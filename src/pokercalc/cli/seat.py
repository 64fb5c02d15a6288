"""A seat at a house game: setting stakes, asking for decisions with a hint at hand, and the drill."""

import re
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from functools import cache
from typing import Generic, TypeVar

from pokercalc.advice import Advice
from pokercalc.cli.console import Leave, choose, menu, read_reply, say
from pokercalc.coach import Session
from pokercalc.errors import IllegalMoveError, InputError
from pokercalc.exact import amount
from pokercalc.house import HouseRules
from pokercalc.report.styles import money, signed_cents, signed_money
from pokercalc.returns import Returns
from pokercalc.stakes import LEAST_STAKE, Stakes

_STAKE_KEYS = {"": "deal", "+ -": "ante", "b+ b-": "bonus", "s": "step", "p": "pay table"}
_TYPED_STAKE = re.compile(r"(a|ante|b|bonus|s|step|) *\$?(\d[\d.,]*)")

Rules = TypeVar("Rules", bound=HouseRules)


def hint(advice: Advice, ante: Fraction) -> str:
    worths = ", ".join(f"{action} {signed_cents(ev * ante)}" for action, ev in advice.actions.items())
    return f"Hint: {advice.best}. The round's average result: {worths}."


def unknown_key(reply: str) -> IllegalMoveError:
    return IllegalMoveError(f"{reply!r} is not one of the keys" if reply else "type a key before Enter")


def say_refusal(error: InputError) -> None:
    say(f"Not possible: {error}.")


class Seat(Generic[Rules]):
    def __init__(
        self,
        rules: Rules,
        bankroll: str,
        pay_table: str,
        analyze: Callable[[Rules], Returns],
        extras: Mapping[str, tuple[str, Callable[[], None]]] | None = None,
    ) -> None:
        """`extras` are the game's own keys between rounds, each with its meaning and what it does."""
        self.stakes, self.session = Stakes(rules.ante, rules.bonus), Session(bankroll)
        self.rules = rules
        """With the stakes of the round being played."""
        self.pay_table, self.extras = pay_table, extras or {}
        self._analyze = cache(analyze)
        self._out_of_reach = Fraction(0)

    def play(self, title: str, seed: int, play_round: Callable[[], None]) -> None:
        """Deal until the player leaves or cannot ante. `play_round` finds the stakes placed, and calls `settle`."""
        if self.session.bankroll < (stakes := self.stakes.ante + self.stakes.bonus):
            raise InputError(
                f"a bankroll of {money(self.session.bankroll)} does not cover the stakes of {money(stakes)}"
            )
        say(f"{title}, for play money (seed {seed}). Type a key, then Enter; 'ante 25' or 'bonus 10' sets a stake.")
        with suppress(Leave, KeyboardInterrupt):
            while self.session.bankroll >= LEAST_STAKE:
                self._place_stakes()
                self.rules = self.rules.replace(ante=self.stakes.ante, bonus=self.stakes.bonus)
                play_round()
            say(f"\nYour bankroll no longer covers the ${LEAST_STAKE} ante.")
        say(f"\n{self.session}".rstrip())

    def ask(self, keys: Mapping[str, str], advice: Advice, accept: Callable[[str], None]) -> None:
        """Ask until `accept` takes the reply without raising InputError. Hints and the pay table are at hand."""
        while True:
            reply = read_reply(menu({**keys, "h": "hint", "p": "pay table"}))
            if reply in ("h", "hint", "?"):
                say(hint(advice, self.stakes.ante))
            elif reply == "p":
                say(self.pay_table)
            else:
                try:
                    return accept(reply)
                except InputError as error:
                    say_refusal(error)

    def judge(self, advice: Advice, action: str) -> None:
        say(f"Coach: {self.session.judge(advice, action, self.stakes.ante)}")

    def note_limit(self, cost: Fraction) -> None:
        """A best bet that the bankroll does not cover is neither a mistake nor luck: it lowers the expectation."""
        self._out_of_reach += cost

    def settle(self, net: Fraction, capped: bool) -> None:
        """Close the round, given its net result in antes."""
        if capped and self.rules.max_payout:
            say(f"Winnings are capped at {money(self.rules.max_payout)}.")
        expected, self._out_of_reach = self._analyze(self.rules).ev - self._out_of_reach, Fraction(0)
        result = net * self.stakes.ante
        self.session.settle(result, expected * self.stakes.ante)
        say(f"This round: {signed_money(result)}")

    def _place_stakes(self) -> None:
        keys = _STAKE_KEYS | {key: meaning for key, (meaning, _) in self.extras.items()}
        while True:
            stakes = self.stakes
            say(
                f"\nBankroll {money(self.session.bankroll)}   Ante {money(stakes.ante)}   "
                f"Bonus {money(stakes.bonus)}   Step {money(stakes.step)}"
            )
            reply = read_reply(menu(keys))
            try:
                if reply in ("", "d", "deal"):
                    return self.session.stake(stakes.ante + stakes.bonus)
                self._adjust(reply)
                if self.stakes.bonus and self.rules.sheet.bonus is None:
                    self.stakes = stakes
                    raise InputError("this pay table has no bonus")
            except InputError as error:
                say_refusal(error)

    def _adjust(self, reply: str) -> None:
        if reply in ("+", "-", "b+", "b-"):
            move = self.stakes.move_bonus if reply[0] == "b" else self.stakes.move_ante
            self.stakes = move(1 if reply[-1] == "+" else -1)
        elif reply == "s":
            self.stakes = self.stakes.next_step()
        elif reply == "p":
            say(self.pay_table)
        elif reply in self.extras:
            self.extras[reply][1]()
        elif typed := _TYPED_STAKE.fullmatch(reply):
            value = amount(typed[2], "the stake", zero=True)
            if typed[1].startswith("s"):
                self.stakes = replace(self.stakes, step=int(value))
            elif typed[1].startswith("b"):
                self.stakes = replace(self.stakes, bonus=value)
            else:
                self.stakes = replace(self.stakes, ante=value)
        else:
            raise unknown_key(reply)


def drill(
    title: str, seed: int, questions: Iterable[tuple[str, Advice]], keys: Mapping[str, str], ante: Fraction
) -> None:
    """Ask decision after decision, with nothing staked. `keys` maps each key to an action."""
    say(f"{title}: a drill of close decisions, at an ante of {money(ante)} (seed {seed}).")
    session = Session(ante)
    with suppress(Leave, KeyboardInterrupt):
        for situation, advice in questions:
            say(f"\n{situation}")
            while (key := choose({**keys, "h": "hint"})) == "h":
                say(hint(advice, ante))
            say(f"Coach: {session.judge(advice, keys[key], ante)}")
            session.settle(Fraction(0), Fraction(0))
    right = session.decisions - session.mistakes
    say(f"\nBest decisions: {right} of {session.decisions}. Mistakes cost {money(session.mistake_cost)} on average.")
