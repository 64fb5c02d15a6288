"""What a round wins or loses. Analysis, simulation and play all settle here, in whole numbers."""

import math
from collections.abc import Sequence
from fractions import Fraction

from pokercalc.errors import InputError
from pokercalc.house.wagers import after_cap
from pokercalc.mississippi._solver import LARGEST_PAYOFF
from pokercalc.paytable import PUSH

FINAL_WAGERS = range(4, 11)


class Settlement:
    """Sums are counted in 1/`unit` antes, the coarsest measure that keeps each of them whole."""

    def __init__(
        self, pays: Sequence[Fraction], bonus_results: Sequence[Fraction], cap: Fraction | None, bonus_in_cap: bool
    ) -> None:
        """The main game's pays, and in antes the bonus stake's results (0 alone if there is none) and the cap."""
        most = max([*pays, PUSH]) * FINAL_WAGERS[-1] + (max([*bonus_results, PUSH]) if bonus_in_cap else 0)
        if cap is not None and cap >= most:
            cap = None
        self.unit = math.lcm(*(number.denominator for number in (*pays, *bonus_results, cap or 0)))
        self.cap = None if cap is None else self._whole(cap)
        """None also if no round can reach it."""
        self.bonus_in_cap = bonus_in_cap
        self._pays = [self._whole(pay) for pay in pays]
        self._bonuses = [self._whole(result) for result in bonus_results]
        largest = self._net(max(self._pays) * FINAL_WAGERS[-1], max(self._bonuses))
        if max(largest, FINAL_WAGERS[-1] * self.unit - min(self._bonuses)) > LARGEST_PAYOFF:
            raise InputError(
                "the pays and stakes are too large or too finely divided to count exactly: a round's result, "
                f"in the unit that makes every result whole, may be up to {LARGEST_PAYOFF:,}"
            )

    def _whole(self, number: Fraction) -> int:
        return number.numerator * (self.unit // number.denominator)

    def _net(self, main: int, bonus: int) -> int:
        return sum(self._paid(main, bonus))

    def _paid(self, main: int, bonus: int) -> list[int]:
        return after_cap([(main, True), (bonus, self.bonus_in_cap)], self.cap)

    def bonus_net(self, row: int | None, bonus_row: int, wager: int) -> Fraction:
        main = 0 if row is None else self._pays[row] * wager
        return Fraction(self._paid(main, self._bonuses[bonus_row])[1], self.unit)

    def net(self, row: int | None, bonus_row: int, wager: int, capped: bool = True) -> Fraction:
        """A round's result in antes. The row of a folded hand is None."""
        pay = -self.unit if row is None else self._pays[row]
        main, bonus = pay * wager, self._bonuses[bonus_row]
        return Fraction(self._net(main, bonus) if capped else main + bonus, self.unit)

    def payoffs(self, row: int) -> list[int]:
        """For the kernel, by bonus row: the result at each final wager, then that of the bonus alone."""
        pay = self._pays[row]
        return [self._net(pay * wager, bonus) for bonus in self._bonuses for wager in (*FINAL_WAGERS, 0)]
