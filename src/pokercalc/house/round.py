"""One round of any house game, and close decisions to practise on."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterator, Sequence
from fractions import Fraction
from typing import Generic, NamedTuple, Self

from pokercalc.cards import Cards, parse_cards
from pokercalc.core.actions import match_action
from pokercalc.core.advice import Advice
from pokercalc.errors import CardError, IllegalMoveError, InputError
from pokercalc.house.rules import HouseRules, Rules
from pokercalc.house.settlement import Ending, Outcome, WagerLine

CLOSE = Fraction(1, 5)
"""A decision is close if the second-best action costs no more than this many antes."""
_LONGEST_SEARCH = 20_000


class View(NamedTuple):
    """What the player may know. It never holds a card that is face down."""

    cards: tuple[int | None, ...] = ()
    """In the order of the deal, with None for each that is face down. Empty before the deal."""
    played: tuple[str, ...] = ()
    lines: tuple[WagerLine, ...] = ()
    """The main game's wagers, then the side bets, once the round is over."""


def match_move(rules: HouseRules, typed: object, moves: Sequence[str]) -> str | None:
    """The move that 1, "1x", "Fold" or the players' word for it means, if any."""
    words = " ".join(typed.lower().split()) if isinstance(typed, str) else None
    spoken = (move for move in moves if rules.spoken(move).lower() == words)
    return next(spoken, None) or match_action(typed, moves)


class HouseRound(ABC, Generic[Rules]):
    """One deal. A move replaces `played` and changes nothing in place, so a shallow copy can try moves out."""

    rules_type: type[Rules]

    def __init__(self, cards: Cards, rules: Rules | None = None) -> None:
        """`cards` are in the order of the deal, the player's own first."""
        self.rules = self.rules_type.checked(rules)
        self._deal = parse_cards(cards, self.rules.jokers)
        if len(self._deal) != self.rules.dealt:
            raise CardError(f"a round has {self.rules.dealt} cards, not {len(self._deal)}")
        self.played: tuple[str, ...] = ()

    @property
    @abstractmethod
    def moves(self) -> tuple[str, ...]:
        """What the player may do, the largest wager last. None once the round is over."""

    @property
    @abstractmethod
    def committed(self) -> int:
        """The antes on the main game, and those that later bets are sure to take. So some move is always free."""

    @abstractmethod
    def _ending(self) -> Ending:
        """Of the finished round."""

    def _turned_at_the_end(self) -> int:
        return len(self._deal)

    @classmethod
    def deal(cls, shuffler: random.Random, rules: Rules | None = None) -> Self:
        rules = cls.rules_type.checked(rules)
        return cls(shuffler.sample(range(52 + rules.jokers), rules.dealt), rules)

    @property
    def over(self) -> bool:
        return not self.moves

    @property
    def cards(self) -> tuple[int, ...]:
        """Those that are face up."""
        return self._deal[: self._turned_at_the_end() if self.over else self.rules.seen[len(self.played)]]

    def play(self, *moves: str | int) -> None:
        """Make one move, or several in a row. An illegal one raises IllegalMoveError and is not made."""
        for move in moves:
            if not (legal := self.moves):
                raise IllegalMoveError("the round is over")
            if (action := match_move(self.rules, move, legal)) is None:
                raise IllegalMoveError(f"the moves are {', '.join(map(self.rules.spoken, legal))}, not {move!r:.60}")
            self.played += (action,)

    def view(self) -> View:
        cards = (*self.cards, *[None] * (len(self._deal) - len(self.cards)))
        return View(cards, self.played, self.rules.settlement.lines(self.ending) if self.over else ())

    @property
    def ending(self) -> Ending:
        if not self.over:
            raise IllegalMoveError("the round is not over")
        return self._ending()

    @property
    def outcome(self) -> Outcome:
        return self.rules.settlement.outcome(self.ending)

    @property
    def net(self) -> Fraction:
        """The result in antes, with the side bets and after the cap."""
        return self.rules.settlement.net(self.ending)


def close_decisions(
    deal: Callable[[], HouseRound[Rules]], advise: Callable[[HouseRound[Rules]], Advice], shuffler: random.Random
) -> Iterator[HouseRound[Rules]]:
    """Play rounds perfectly, and stop each at a close decision. The bar is lowered if the table has few of them."""
    passed = 0
    while True:
        dealt = deal()
        street = shuffler.randrange(len(dealt.rules.seen))
        while not dealt.over and len(dealt.played) < street:
            dealt.play(advise(dealt).best)
        passed += 1
        if len(dealt.moves) > 1:
            advice = advise(dealt)
            gap = min(filter(None, map(advice.cost, advice.actions)), default=CLOSE)
            if gap <= CLOSE * 2 ** (passed // 200):
                passed = 0
                yield dealt
        elif passed > _LONGEST_SEARCH:
            raise InputError(f"{dealt.rules.title} has no decision to drill: best play never meets a choice")
