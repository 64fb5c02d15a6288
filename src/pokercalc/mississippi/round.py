"""One round at the table, and close decisions to practise on."""

import random
from collections.abc import Iterator
from fractions import Fraction
from typing import NamedTuple

from pokercalc._eval import strength
from pokercalc.cards import DECK, Cards, parse_cards
from pokercalc.errors import CardError, IllegalMoveError
from pokercalc.mississippi.decisions import HandAdvice, advise
from pokercalc.mississippi.rules import ACTIONS, Rules, rules_or_default
from pokercalc.paytable import PayRow

CLOSE = Fraction(1, 5)
"""A decision is close if the second-best action costs no more than this many antes."""


class View(NamedTuple):
    cards: tuple[int, ...]
    bets: tuple[int, ...]


class Round:
    """An illegal move raises IllegalMoveError and changes nothing."""

    def __init__(self, cards: Cards, rules: Rules | None = None) -> None:
        """`cards` are the two hole cards, then the three community cards."""
        self.rules = rules_or_default(rules)
        self._cards = parse_cards(cards)
        if len(self._cards) != 5:
            raise CardError(f"a round has 5 cards, not {len(self._cards)}")
        self.bets: tuple[int, ...] = ()
        self.folded = False

    @classmethod
    def deal(cls, shuffler: random.Random, rules: Rules | None = None) -> "Round":
        return cls(shuffler.sample(DECK, 5), rules)

    @property
    def over(self) -> bool:
        return self.folded or len(self.bets) == 3

    @property
    def cards(self) -> tuple[int, ...]:
        """The cards that are face up. A fold turns them all."""
        return self._cards[: 5 if self.over else 2 + len(self.bets)]

    @property
    def wager(self) -> int:
        return 1 + sum(self.bets)

    def _expect(self, over: bool) -> None:
        if self.over != over:
            raise IllegalMoveError("the round is over" if self.over else "the round is not over")

    def advice(self) -> HandAdvice:
        self._expect(over=False)
        return advise(self.cards, self.bets, rules=self.rules)

    @property
    def moves(self) -> tuple[str, ...]:
        return () if self.over else ACTIONS

    def play(self, move: str) -> None:
        self._expect(over=False)
        if move not in ACTIONS:
            raise IllegalMoveError(f"the moves are {', '.join(ACTIONS)}, not {move!r}")
        self.folded = move == "fold"
        if not self.folded:
            self.bets += (ACTIONS.index(move),)

    def view(self) -> View:
        return View(self.cards, self.bets)

    @property
    def row(self) -> PayRow:
        """The five cards' row of the pay table, whether they were played or folded."""
        self._expect(over=True)
        return self.rules.table.row_for(strength(self._cards))

    @property
    def bonus_row(self) -> PayRow:
        self._expect(over=True)
        return self.rules.bonus_table.row_for(strength(self._cards[2:]))

    def _rows(self) -> tuple[int | None, int]:
        row = self.rules.table.rows.index(self.row)
        bonus_row = self.rules.bonus_table.rows.index(self.bonus_row) if self.rules.bonus else 0
        return None if self.folded else row, bonus_row

    @property
    def net(self) -> Fraction:
        """The result in antes, with the bonus and after the cap."""
        return self.rules.settlement.net(*self._rows(), self.wager)

    @property
    def capped(self) -> bool:
        return self.net < self.rules.settlement.net(*self._rows(), self.wager, capped=False)


def close_decisions(shuffler: random.Random, rules: Rules | None = None) -> Iterator[HandAdvice]:
    """Play rounds perfectly, and yield the close decisions. The bar is lowered if the table has few of them."""
    passed = 0
    while True:
        dealt, street = Round.deal(shuffler, rules), shuffler.randrange(3)
        while not dealt.over and len(dealt.bets) < street:
            dealt.play(dealt.advice().best)
        passed += 1
        if not dealt.over:
            advice = dealt.advice()
            gap = min(filter(None, map(advice.cost, ACTIONS)), default=CLOSE)
            if gap <= CLOSE * 2 ** (passed // 200):
                passed = 0
                yield advice
