"""A round at the table, and its showdown."""

import random
from collections.abc import Sequence
from typing import Any, Generic, NamedTuple, Self, TypeVar

from pokercalc import strength
from pokercalc.cards import DECK, Cards, parse_cards
from pokercalc.errors import CardError
from pokercalc.house.round import HouseRound
from pokercalc.house.settlement import Ending
from pokercalc.mulligan.rules import ACTIONS, MULLIGAN, Rules

Strengths = TypeVar("Strengths")
"""Of one round as numbers, or of many as arrays."""


class Showdown(NamedTuple, Generic[Strengths]):
    hands: Strengths
    """How many the round took."""
    player: Strengths
    """The player's last hand."""
    result: Strengths
    """A `Result`."""


def showdown(rules: Rules, moves: Sequence[str], hands: Sequence[Strengths]) -> Showdown[Strengths]:
    """From the strengths of the four hands that a round can take, in the order of the deal."""
    mulligans = moves.count(MULLIGAN)
    player: Any = hands[2 * mulligans]
    first: Any = hands[1]
    redraws = 1 * (first < rules.dealer_stands_on)
    dealer = first + redraws * (hands[2 + mulligans] - first)
    return Showdown(2 + mulligans + redraws, player, 1 * (player > dealer) + (player >= dealer))


class Round(HouseRound[Rules]):
    """One round, dealt from the top of `deck`: the player's hand, the dealer's, then any new hands in that order."""

    rules_type = Rules

    def __init__(self, deck: Cards, rules: Rules | None = None) -> None:
        cards, needed = parse_cards(deck), Rules.checked(rules).dealt
        if len(cards) < needed:
            raise CardError(f"a round needs a deck of {needed} cards or more, not {len(cards)}")
        super().__init__(cards[:needed], rules)

    @classmethod
    def deal(cls, shuffler: random.Random, rules: Rules | None = None) -> Self:
        return cls(shuffler.sample(DECK, len(DECK)), rules)

    @property
    def moves(self) -> tuple[str, ...]:
        return () if self.played else ACTIONS

    @property
    def committed(self) -> int:
        return 1 + self.played.count(MULLIGAN)

    def _showdown(self) -> Showdown[int]:
        size = self.rules.cards
        hands = [strength(self._deal[at : at + size]) for at in range(0, len(self._deal), size)]
        return showdown(self.rules, self.played, hands)

    def _turned_at_the_end(self) -> int:
        return self.rules.cards * self._showdown().hands

    def _ending(self) -> Ending:
        _, player, result = self._showdown()
        return self.rules.ending(self.played[0], player, result)
