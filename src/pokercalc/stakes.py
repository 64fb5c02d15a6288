"""The ante and bonus that a player sets at a house game's table, and the limits on them."""

from dataclasses import dataclass, replace
from fractions import Fraction

from pokercalc.errors import IllegalMoveError
from pokercalc.report.styles import money

STEPS = (5, 10, 25, 50, 100)
LEAST_STAKE, MOST_ANTE, MOST_BONUS = 5, 500, 100


@dataclass(frozen=True)
class Stakes:
    ante: Fraction
    bonus: Fraction = Fraction(0)
    step: int = STEPS[0]

    def __post_init__(self) -> None:
        for name, stake, most in ("ante", self.ante, MOST_ANTE), ("bonus", self.bonus or LEAST_STAKE, MOST_BONUS):
            if not LEAST_STAKE <= stake <= most or stake % STEPS[0]:
                raise IllegalMoveError(
                    f"the {name} is ${LEAST_STAKE} to ${most} in multiples of ${STEPS[0]}, not {money(stake)}"
                )
        if self.step not in STEPS:
            raise IllegalMoveError(f"the step is one of {', '.join(map(money, STEPS))}")

    def move_ante(self, direction: int) -> "Stakes":
        """One step up (1) or down (-1), stopping at the limit."""
        return replace(self, ante=Fraction(min(max(int(self.ante) + direction * self.step, LEAST_STAKE), MOST_ANTE)))

    def move_bonus(self, direction: int) -> "Stakes":
        return replace(self, bonus=Fraction(min(max(int(self.bonus) + direction * self.step, 0), MOST_BONUS)))

    def next_step(self) -> "Stakes":
        return replace(self, step=STEPS[(STEPS.index(self.step) + 1) % len(STEPS)])
