"""What an audit asks of whole deals, many at a time. A game may answer faster than by playing each as a round."""

from collections.abc import Mapping, Sequence
from fractions import Fraction
from typing import Generic, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokercalc.house.round import HouseRound
from pokercalc.house.rules import Rules

Deals: TypeAlias = NDArray[np.uint8]
"""A row for each round, with all the cards that it can take."""
Floats: TypeAlias = NDArray[np.float64]
Places: TypeAlias = NDArray[np.int64]
Moves: TypeAlias = tuple[str, ...]


class Hindsight(Generic[Rules]):
    aliases: Mapping[str, str] = {}
    """Other words that a log may have for moves, each with its move."""

    def __init__(self, round_type: type[HouseRound[Rules]], rules: Rules) -> None:
        self._round_type, self.rules = round_type, rules

    def round(self, moves: Moves, deal: Sequence[int] = range(52)) -> HouseRound[Rules]:
        played = self._round_type(deal[: self.rules.dealt], self.rules)
        played.play(*moves)
        return played

    @property
    def most_cards(self) -> int:
        """Of a round at any stakes."""
        return self.rules.dealt

    def cards_used(self, deals: Deals, moves: Moves) -> Places | int:
        """How many cards a round played like this must show to be judged and settled."""
        return self.rules.dealt

    def endings(self, deals: Deals, moves: Moves) -> Places:
        """A number for each deal. Deals with the same number are settled alike."""
        return np.arange(len(deals))

    def favour(self, deals: Deals) -> Floats:
        """From -1 to 1: how far each deal, in hindsight, suits a larger wager."""

        def net(deal: Sequence[int], choice: int) -> Fraction:
            played = self.round((), deal)
            while not played.over:
                played.play(played.moves[choice])
            return played.net

        gains = [net(deal, -1) - net(deal, 0) for deal in deals.tolist()]
        return np.array([(gain > 0) - (gain < 0) for gain in gains], float)
