"""A house game in the terminal: setting stakes, asking for decisions with a hint at hand, and the drill."""

import re
from collections.abc import Sequence
from contextlib import suppress
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from pokercalc.cli.console import Leave, choose, menu, read_reply, say
from pokercalc.cli.drawing import drawn
from pokercalc.cli.house.offers import bets_in
from pokercalc.core.advice import Advice
from pokercalc.core.dealing import choose_seed
from pokercalc.core.exact import amount, read_whole
from pokercalc.core.styles import money, signed_money
from pokercalc.errors import IllegalMoveError, InputError
from pokercalc.games.game import action_name
from pokercalc.house.protocol import Family
from pokercalc.house.round import View, match_move
from pokercalc.house.rules import BONUS, HouseRules
from pokercalc.house.wagers import ANTE
from pokercalc.play.house_host import HouseHost, house_drill
from pokercalc.play.reports.table import empty_scene, hint, scene_of
from pokercalc.play.session import DEFAULT_BANKROLL, Session, Turn
from pokercalc.report.scene import Scene

_TYPED_STAKE = re.compile(r"(\S+ |[a-z_-]*) *\$?(\d[\d.,]*)")
_SHORT_FOR = {"": ANTE, "a": ANTE, "b": BONUS}
_HINT = "h", "hint", "?"


def _keys(moves: Sequence[str]) -> dict[str, str]:
    """A bet's key is its antes, and any other move's its first letter, or its name if that letter is taken."""
    keys: dict[str, str] = {}
    for move in moves:
        key = move.removesuffix("x") if move[0].isdigit() else move[0]
        keys[move if key in (*keys, "h", "p", "q") else key] = move
    return keys


def _show(scene: Scene, gap: bool = True, known: Sequence[Sequence[int | None]] = ()) -> None:
    say(("\n" if gap else "") + "\n".join(drawn(scene, known)))


def unknown_key(reply: str) -> IllegalMoveError:
    return IllegalMoveError(f"{reply!r} is not one of the keys" if reply else "type a key before Enter")


def say_refusal(error: InputError) -> None:
    say(f"Not possible: {error}.")


class Terminal:
    """Drives a session."""

    def __init__(
        self, family: Family[Any, Any], rules: HouseRules, bankroll: str | None, seed: int | None, slow_roll: bool
    ) -> None:
        self.host, self.wording, self.slow_roll = HouseHost(family, rules), rules.wording(), slow_roll
        self.session = Session(self.host, DEFAULT_BANKROLL if bankroll is None else bankroll, seed)
        self.pay_table = self.wording.felt(self.host.stakes.sides)

    def _scene(self, view: View) -> Scene:
        return self.host.rules.wording().draw(view)

    def run(self) -> None:
        """Deal until the player leaves or cannot ante."""
        stakes = self.host.stakes
        example = next((f" or '{name} 10'" for name in stakes.sides if name not in stakes.fixed), "")
        for note in empty_scene(self.host).results:
            say(note)
        say(
            f"{self.host.rules.title}, for play money (seed {self.session.seed}). "
            f"Type a key, then Enter; 'ante 25'{example} sets a stake."
        )
        with suppress(Leave, KeyboardInterrupt):
            while self.session.solvent:
                self._play_round()
            say(f"\nYour bankroll no longer covers the {money(self.host.least_bankroll)} ante.")
        say(f"\n{self.session.ledger}".rstrip())

    def _play_round(self) -> None:
        opening = self.session.ledger.bankroll
        turns = self._place_stakes()
        while self.session.face_down:
            _show(scene_of(self.host, self.session)._replace(spots=()), gap=False)
            choose({"": "turn a card"})
            turns = self.session.turn_card()
        self._tell(turns)
        if self.session.in_round and self.host.short_of_money:
            most = money(self.host.most_wagered * self.host.rules.ante)
            say(f"\nYour bankroll covers {most} on the main game this round, and the coach plays within that.")
        while self.session.in_round:
            _show(self._scene(self.host.view()))
            self._tell(turns := self._ask())
        last, before = self._scene(self.host.view()), self._scene(turns[-1].before if turns else View())
        _show(last, last.layout == "line", [hand.cards for hand in before.hands])
        say("\n".join(last.results))
        say(f"This round: {signed_money(self.session.ledger.bankroll - opening)}")

    def _tell(self, turns: Sequence[Turn[View]]) -> None:
        for at, turn in enumerate(turns):
            if turn.forced:
                _show(self._scene(turn.before))
                say(self.wording.excuse(turn.move))
            elif turn.verdict:
                if at:
                    _show(self._scene(turn.before), gap=False)
                say(f"Coach: {turn.verdict.spoken(self.host.rules.spoken)}")

    def _ask(self) -> list[Turn[View]]:
        rules, scene = self.host.rules, self._scene(self.host.view())
        prices = {move: f" ({price})" for move, price in scene.prices.items()}
        keys = {key: rules.spoken(move) + prices.get(move, "") for key, move in _keys(self.host.round.moves).items()}
        keys |= {scene.example: "several streets"} if scene.example else {}
        while True:
            reply = read_reply(menu({**keys, "h": "hint", "p": "pay table"}))
            if reply in _HINT and (advice := self.session.advice()):
                say(f"Hint: {hint(advice, rules)}")
            elif reply == "p":
                say(self.pay_table)
            else:
                try:
                    return self.session.play(*self._read_moves(reply, scene))
                except InputError as error:
                    say_refusal(error)

    def _read_moves(self, reply: str, scene: Scene) -> list[str]:
        rules, moves = self.host.rules, self.host.round.moves
        if move := _keys(moves).get(reply) or match_move(rules, reply, moves):
            return [move]
        has_long_bets = any(len(key) > 1 for street in scene.ahead for key in _keys(street.bets))
        spaced = " ".join(reply) if re.fullmatch(r"[0-9]+", reply) and not has_long_bets else reply
        if not (scene.ahead and (bets := bets_in(rules, re.sub(r"(?<=[0-9])x", " ", spaced)))):
            raise unknown_key(reply)
        return list(map(action_name, bets))

    def _place_stakes(self) -> list[Turn[View]]:
        sides = {"b+ b-" if name == BONUS else f"{name}+ {name}-": name for name in self.host.stakes.sides}
        keys = {"": "deal", "+ -": "ante", **sides, "s": "step", "p": "pay table", "r": "slow roll"}
        while True:
            stakes = self.host.stakes
            sums = {"bankroll": self.session.ledger.bankroll, **stakes.wagers, "step": Fraction(stakes.step)}
            say("\n" + "   ".join(f"{name.capitalize()} {money(value)}" for name, value in sums.items()))
            if self.session.caution:
                say(self.session.caution)
            reply = read_reply(menu(keys))
            try:
                if reply in ("", "d", "deal"):
                    return self.session.deal(self.host.rules.seen[0] if self.slow_roll else 0)
                self._adjust(reply)
            except InputError as error:
                say_refusal(error)

    def _adjust(self, reply: str) -> None:
        stakes = self.host.stakes
        typed = _TYPED_STAKE.fullmatch(reply)
        if reply.endswith(("+", "-")):
            stakes = stakes.move(self._wager(reply[:-1], reply), 1 if reply[-1] == "+" else -1)
        elif reply == "s":
            stakes = stakes.next_step()
        elif reply == "p":
            say(self.pay_table)
        elif reply == "r":
            self.slow_roll = not self.slow_roll
            say(f"Slow roll is {'on' if self.slow_roll else 'off'}.")
        elif typed and typed[1].strip() in ("s", "step"):
            stakes = replace(stakes, step=read_whole(typed[2], "the step"))
        elif typed:
            stakes = stakes.place(self._wager(typed[1], reply), amount(typed[2], "the stake", zero=True))
        else:
            raise unknown_key(reply)
        self.host.stakes = stakes

    def _wager(self, typed: str, reply: str) -> str:
        name = typed.strip()
        if name not in self.host.rules.stakes:
            name = _SHORT_FOR.get(name, name)
        if name in self.host.rules.stakes and name not in self.host.stakes.sides:
            raise IllegalMoveError(f"the {name} needs its meter: start again with --meter DOLLARS")
        if name not in (*self.host.stakes.wagers, BONUS):
            raise unknown_key(reply)
        return name


def _answer(advice: Advice, rules: HouseRules) -> str:
    keys = _keys(list(advice.actions))
    while True:
        reply = read_reply(menu({**{key: rules.spoken(move) for key, move in keys.items()}, "h": "hint"}))
        if move := keys.get(reply) or match_move(rules, reply, list(advice.actions)):
            return move
        if reply in _HINT:
            say(f"Hint: {hint(advice, rules)}")
        else:
            say(f"{reply!r} is not one of the keys." if reply else "Type one of the keys, then Enter.")


def practise(family: Family[Any, Any], rules: HouseRules, seed: int | None) -> None:
    seed, wording = choose_seed(seed), rules.wording()
    drill, face_down = house_drill(family, rules, Random(seed)), [hand.cards for hand in wording.draw(View()).hands]
    say(f"{rules.title}: a drill of close decisions, at an ante of {money(drill.ante)} (seed {seed}).")
    with suppress(Leave, KeyboardInterrupt):
        while True:
            _show(wording.draw(drill.view), known=face_down)
            say(f"Coach: {drill.answer(_answer(drill.advice, rules)).spoken(rules.spoken)}")
    ledger = drill.ledger
    right = ledger.decisions - ledger.mistakes
    costs = f" Mistakes cost {money(ledger.mistake_cost)} in all, {money(ledger.average_mistake)} each on average."
    say(f"\nBest decisions: {right} of {ledger.decisions}.{costs if ledger.mistakes else ''}")
