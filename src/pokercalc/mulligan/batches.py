"""The best actions for arrays of three-card or five-card hands."""

from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokercalc.cards import CLUBS
from pokercalc.evaluator.batch import evaluate_many
from pokercalc.house.batches import BatchAdvice, bad_row
from pokercalc.mulligan.counts.classes import table_of, whole_table
from pokercalc.mulligan.rules import ACTIONS, Rules, check_hand, dead_cards
from pokercalc.mulligan.starts import Start, alike_suits
from pokercalc.mulligan.strategies.solving import best_strategy

_ROWS_FOR_WHOLE_TABLE = 500


def _bits(hands: NDArray[Any]) -> NDArray[np.int64]:
    bits: NDArray[np.int64] = (np.int64(1) << hands.astype(np.int64)).sum(axis=1)
    return bits


def _standard_suits(hands: NDArray[Any], dead: int) -> NDArray[np.int64]:
    """As `starts.standard_suits`, for each row."""
    bits, standard = _bits(hands), np.zeros(len(hands), np.int64)
    for suits in map(np.array, alike_suits(dead)):
        standard += (np.sort(bits[:, None] >> suits & CLUBS) << suits).sum(axis=1)
    return standard


class MulliganBatch(BatchAdvice):
    rules: Rules

    def __init__(self, rules: Rules, hands: NDArray[Any], dead: tuple[int, ...]) -> None:
        super().__init__(rules, ACTIONS, len(hands))
        check_hand(hands.shape[1], rules.cards)
        # A copy, since it is read again later. The evaluator checks its codes.
        self._hands, self._dead, self._strengths = hands.copy(), dead_cards(dead, rules.cards), evaluate_many(hands)
        if dead and (holds_dead := _bits(hands) & self._dead != 0).any():
            raise bad_row(hands, int(holds_dead.argmax()), 0, dead)

    @cached_property
    def _classes(self) -> tuple[list[Start], NDArray[np.intp]]:
        """The different ones, the weakest first, and the place of each row's."""
        cards, examples, places = np.unique(_standard_suits(self._hands, self._dead), True, True)
        order = np.argsort(self._strengths[examples], kind="stable")
        starts = [Start(int(cards[at]), int(self._strengths[examples[at]]), 1) for at in order]
        return starts, np.argsort(order)[places]

    @cached_property
    def choices(self) -> NDArray[np.uint8]:
        if not len(self):
            return np.empty(0, np.uint8)
        strategy = best_strategy(self.rules, self._dead)
        choices = (np.frombuffer(strategy.standing, np.uint8) ^ np.uint8(1)).take(self._strengths)
        suits_matter = np.zeros(len(strategy.standing), bool)
        suits_matter[[start.strength for start in strategy.exceptions]] = True
        rows = np.flatnonzero(suits_matter.take(self._strengths))
        exceptions = np.array([start.cards for start in strategy.exceptions], np.int64)
        choices[rows] ^= np.isin(_standard_suits(self._hands[rows], self._dead), exceptions)
        return choices

    @cached_property
    def ev_matrix(self) -> NDArray[np.float64]:
        if not len(self):
            return np.empty((0, len(ACTIONS)))
        if self._dead or len(self) < _ROWS_FOR_WHOLE_TABLE:
            starts, rows = self._classes
            return table_of(self.rules, starts, self._dead).evs(self.rules).T[rows]
        table = whole_table(self.rules)
        return table.evs(self.rules).T[table.rows_of(_standard_suits(self._hands, 0))]
