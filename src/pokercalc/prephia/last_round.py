"""The endgame: two players' last round of betting and their declarations, solved together."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from enum import StrEnum
from fractions import Fraction
from functools import cached_property, lru_cache
from typing import TYPE_CHECKING, NamedTuple

from pokercalc.cards import RANKS, Cards
from pokercalc.core.actions import read_action
from pokercalc.core.advice import Advice
from pokercalc.core.distribution import Estimate
from pokercalc.core.exact import Number, amount
from pokercalc.errors import IllegalMoveError, InputError
from pokercalc.prephia.declaration import is_worth_mixing
from pokercalc.prephia.hands import one_card
from pokercalc.prephia.kernels.showdown.lines import DECISIONS, SIDES, Line, moves_after
from pokercalc.prephia.kernels.showdown.shares import ALL_RANKS, Contender, hole_chances, sum_over_deals, without
from pokercalc.prephia.opponents import History, Weights, check_reading, read_sight
from pokercalc.prephia.rules import Rules, one_of, rules_or_default
from pokercalc.prephia.settlement import showing
from pokercalc.report.result import Report, Reportable

if TYPE_CHECKING:
    from pokercalc.prephia.kernels.showdown.betting import BettingGame

MOST_POTS_IN_A_BET = 100
_ROUNDING = 1e-12
_STEPS = 10**9
_EQUAL = 1e-7
"""Worths are rounded to 1 / _STEPS of the pot, and those this near the best are taken to equal it."""


class Who(StrEnum):
    ME = "me"
    OPPONENT = "opponent"


@dataclass(frozen=True)
class MixedAdvice(Advice):
    """Each action's worth is what it takes from the pot less what it still puts in, against the equilibrium.

    Of equal actions, `best` is the one made most often.
    """

    mix: Mapping[str, float]
    """How often to take each action: as the equilibrium does, or always the best if that mix is not worth playing."""
    expected: bool
    """False if the opponent has made a move that the equilibrium never makes, which is then taken to say nothing."""


@lru_cache(maxsize=16)
def _solved(players: tuple[Contender, ...], unseen: tuple[int, ...], bet: Fraction) -> "BettingGame":
    """One solution serves both seats for the whole round. It needs NumPy and HiGHS, so they load only here."""
    from pokercalc.prephia.kernels.showdown.betting import BettingGame

    return BettingGame(players, unseen, float(bet))


class Play(NamedTuple):
    who: Who
    line: Line
    hole: str
    mix: Mapping[str, float]


@dataclass(frozen=True)
class Endgame(Reportable):
    """Sums are in the unit of the pot and the bet. A line is the moves of the round so far, the opener's first."""

    players: Sequence[Contender]
    """You, then the opponent."""
    unseen: Sequence[int]
    dead: tuple[int, ...]
    pot: Fraction
    bet: Fraction
    opener: Who
    hole: int | None = None
    moves: Line = ()
    inferred: bool = True

    @cached_property
    def game(self) -> "BettingGame":
        in_turn = self.players if self.opener is Who.ME else self.players[::-1]
        return _solved(tuple(in_turn), tuple(self.unseen), self.bet / self.pot)

    def _turn(self, who: Who) -> int:
        return 0 if who is self.opener else 1

    @property
    def exploitability(self) -> float:
        """What best replies to the two strategies would gain, together, as a share of the pot."""
        return max(sum(self.game.ceilings) - 1, 0.0)

    @property
    def ev(self) -> Estimate:
        """Over all your hole cards, what you take from the pot less what you still put in. Its error is a bound."""
        error = self.exploitability + _ROUNDING
        return Estimate(self.game.ceilings[self._turn(Who.ME)] * self.pot, error * self.pot)

    @cached_property
    def hole_chances(self) -> list[Fraction]:
        """Of each rank of the opponent's hole card, from 2 to A, before the betting."""
        if self.hole is None:
            return hole_chances(self.players, self.unseen)[1]
        return hole_chances(self.players[1:], without(self.unseen, self.hole // 4))[0]

    def _lines(self, who: Who) -> list[Line]:
        return [line for line in DECISIONS[self._turn(who)] if line[: len(self.moves)] == self.moves]

    @cached_property
    def plays(self) -> list[Play]:
        """Both strategies from the moves so far on, wherever a player's own play leads."""
        plays = []
        for who, player in zip(Who, self.players, strict=True):
            turn = self._turn(who)
            ranks = [rank for rank in reversed(ALL_RANKS) if self.unseen[rank] and player.weights[rank]]
            for line in self._lines(who):
                reached = [rank for rank in ranks if self.game.reaches(turn, rank, line)]
                plays += [Play(who, line, RANKS[rank], self.game.mix(turn, rank, line)) for rank in reached]
        return plays

    def _advice(self, line: Line) -> MixedAdvice:
        assert self.hole is not None
        turn, rank = self._turn(Who.ME), self.hole // 4
        mix, (worths, expected) = self.game.mix(turn, rank, line), self.game.worths(turn, rank, line)
        best = max(worths.values())
        actions = {}
        for move in sorted(mix, key=mix.__getitem__):
            worth = best if best - worths[move] < _EQUAL else worths[move]
            actions[move] = Fraction(round(worth * _STEPS), _STEPS)
        if not is_worth_mixing(mix, actions):
            mix = {move: float(move == Advice(actions).best) for move in mix}
        return MixedAdvice({move: worth * self.pot for move, worth in actions.items()}, mix, expected)

    @cached_property
    def next_decisions(self) -> dict[Line, MixedAdvice]:
        """Your decision now or, if the opponent is to move, after each of its moves. Empty without your hole card."""
        own = self._lines(Who.ME) if self.hole is not None else []
        lines = [self.moves] if self.moves in own else [line for line in own if line[:-1] == self.moves]
        return {line: self._advice(line) for line in lines}

    @property
    def advice(self) -> MixedAdvice | None:
        """For your hole card, if it is your turn."""
        return self.next_decisions.get(self.moves)

    def report(self) -> Report:
        from pokercalc.prephia.reports.last_round import endgame_report

        return endgame_report(self)


def _read_moves(moves: str | Iterable[str]) -> Line:
    if not isinstance(moves, Iterable):
        raise InputError(f"the moves must be text such as 'check,bet' or a list, not {moves!r}")
    line: Line = ()
    for typed in re.findall(r"[^,;\s]+", moves) if isinstance(moves, str) else moves:
        if moves_after(line) == SIDES:
            raise IllegalMoveError(f"the betting is closed after {', '.join(line)}, so {typed!r} cannot follow")
        line += (read_action(typed, moves_after(line), f"move {len(line) + 1}"),)
        if "fold" in line:
            raise IllegalMoveError("a fold ends the round, and leaves nothing to decide")
    return line


def _find_opener(players: Sequence[Contender], named: str | None) -> Who:
    mine, theirs = (showing(player.up) for player in players)
    if mine == theirs and named is None:
        raise InputError("the hands showing tie: give the opener, me or opponent, who is nearer the dealer's left")
    highest = Who.ME if mine > theirs else Who.OPPONENT
    opener = highest if named is None else one_of(Who, named, "opener")
    if opener is not highest and mine != theirs:
        raise InputError(f"the opener only settles a tie: here the highest hand showing opens, and that is {highest!s}")
    return opener


def endgame(
    up: Cards,
    opponent: Cards,
    *,
    pot: Number,
    bet: Number = 2,
    hole: Cards | None = None,
    moves: str | Iterable[str] = (),
    dead: Cards = "",
    opener: str | None = None,
    weights: Weights = None,
    history: History = None,
    my_history: History = None,
    players: int | None = None,
    rules: Rules | None = None,
) -> Endgame:
    """Solve the last round from its start, with `pot` and `bet` in antes. Of the rules, only the kind of low matters.

    Given `hole`, also price your actions after `moves`. The other arguments are as for `showdown`.
    """
    low, line = rules_or_default(rules).low, _read_moves(moves)
    pot, bet = amount(pot, "the pot"), amount(bet, "the bet", zero=True)
    if bet > MOST_POTS_IN_A_BET * pot:
        raise InputError(f"the bet may be up to {MOST_POTS_IN_A_BET} times the pot")
    check_reading(weights, history=history, my_history=my_history, players=players)
    held = {} if hole is None else {"the hole": hole}
    sight = read_sight(held, up, [opponent], dead, history, my_history, players)
    card = one_card(sight.held[0], "the hole") if held else None
    both, unseen = sight.contenders(low, weights), sight.unseen
    if not sum_over_deals(sight.hidden, [both[1].weights]):
        raise InputError("the weights leave no way to give the opponent an unseen hole card")
    first = _find_opener(both, opener)
    return Endgame(both, unseen, sight.dead, pot, bet, first, card, line, weights is None)
