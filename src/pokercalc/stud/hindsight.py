"""Whole deals of a stud game, judged by the kernel for an audit."""

import numpy as np

from pokercalc.games.rules import Rules
from pokercalc.house.hindsight import Deals, Floats, Hindsight, Moves, Places
from pokercalc.house.wagers import FOLD
from pokercalc.stud.kernels._player import judge_deals
from pokercalc.stud.trees.payoffs import payoffs_of


class StudHindsight(Hindsight[Rules]):
    @property
    def most_cards(self) -> int:
        """The log can stake any side bet on offer."""
        game = self.rules.game
        return max([game.size, *(game.side_places(side.cards).stop for side in game.sides)])

    def cards_used(self, deals: Deals, moves: Moves) -> int:
        if FOLD not in moves:
            return self.rules.dealt
        live = [side.cards.stop for side in self.rules.sides if not side.lost_on_fold]
        return max([self.rules.seen[len(moves) - 1], *live])

    def endings(self, deals: Deals, moves: Moves = ()) -> Places:
        """The lowest digit of each number is the main table's row, as the kernels number them."""
        codes = np.empty(len(deals), np.int64)
        if judge_deals(payoffs_of(self.rules).shape, np.ascontiguousarray(deals[:, : self.rules.dealt]), codes) >= 0:
            raise ValueError("a row is not a deal")
        return codes

    def favour(self, deals: Deals) -> Floats:
        rows, order = self.rules.table.rows, self.rules.judged[0].order
        signs: Floats = np.sign([float(rows[row].odds) for row in order])
        return signs[self.endings(deals) % len(order)]
