"""Whole deals of Mulligan, judged as arrays for an audit. A deal is in `Round`'s order."""

import numpy as np

from pokercalc.evaluator.batch import evaluate_many
from pokercalc.house.hindsight import Deals, Floats, Hindsight, Moves, Places
from pokercalc.mulligan.round import showdown
from pokercalc.mulligan.rules import MULLIGAN, STAND, Result, Rules


class MulliganHindsight(Hindsight[Rules]):
    aliases = {"keep": STAND, "raise": MULLIGAN}  # noqa: RUF012

    def _strengths(self, deals: Deals, hands: int = 4) -> list[Places]:
        size = self.rules.cards
        return [evaluate_many(deals[:, at * size : (at + 1) * size]).astype(np.int64) for at in range(hands)]

    def cards_used(self, deals: Deals, moves: Moves) -> Places:
        return self.rules.cards * showdown(self.rules, moves, self._strengths(deals)).hands

    def endings(self, deals: Deals, moves: Moves) -> Places:
        _, player, result = showdown(self.rules, moves, self._strengths(deals))
        bands = np.searchsorted(sorted(band.start for band in self.rules.bands(STAND)), player, "right")
        return len(Result) * bands + result

    def favour(self, deals: Deals) -> Floats:
        first, dealer, third = self._strengths(deals, 3)
        return np.asarray((np.sign(third - dealer) - np.sign(first - dealer)) / 2)
