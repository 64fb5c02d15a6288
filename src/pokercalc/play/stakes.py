"""The ante and side bets that a player sets at a house game's table, and the limits on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from pokercalc.core.styles import money
from pokercalc.errors import IllegalMoveError

ANTE = "ante"
STEPS = (5, 10, 25, 50, 100)
LEAST_STAKE, MOST_ANTE, MOST_SIDE = 5, 500, 100


def _limits(wager: str) -> tuple[int, int]:
    return (LEAST_STAKE, MOST_ANTE) if wager == ANTE else (0, MOST_SIDE)


@dataclass(frozen=True)
class Stakes:
    ante: Fraction
    sides: Mapping[str, Fraction] = field(default_factory=dict)
    """Each side bet on offer; 0 if it is not made."""
    step: int = STEPS[0]

    def __post_init__(self) -> None:
        for wager, stake in self.wagers.items():
            least, most = _limits(wager)
            if not least <= stake <= most or stake % STEPS[0]:
                raise IllegalMoveError(
                    f"the {wager} is ${LEAST_STAKE} to ${most} in multiples of ${STEPS[0]}, not {money(stake)}"
                )
        if self.step not in STEPS:
            raise IllegalMoveError(f"the step is one of {', '.join(map(money, STEPS))}")

    @property
    def wagers(self) -> dict[str, Fraction]:
        return {ANTE: self.ante, **self.sides}

    def place(self, wager: str, stake: Fraction) -> "Stakes":
        """Set the ante, or the side bet of that name."""
        if wager not in self.wagers:
            raise IllegalMoveError(f"this pay table has no {wager}")
        return replace(self, ante=stake) if wager == ANTE else replace(self, sides={**self.sides, wager: stake})

    def move(self, wager: str, direction: int) -> "Stakes":
        """One step up (1) or down (-1), stopping at the limit."""
        least, most = _limits(wager)
        moved = self.wagers.get(wager, 0) + direction * self.step
        return self.place(wager, Fraction(min(max(moved, least), most)))

    def next_step(self) -> "Stakes":
        return replace(self, step=STEPS[(STEPS.index(self.step) + 1) % len(STEPS)])
