"""The ante and side bets that a player sets at a house game's table, and the limits on them."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction

from pokercalc.core.styles import money
from pokercalc.errors import IllegalMoveError
from pokercalc.house.rules import HouseRules
from pokercalc.house.wagers import ANTE

STEPS = (5, 10, 25, 50, 100)
LEAST_STAKE, MOST_ANTE, MOST_SIDE = 5, 500, 100
JACKPOT_STAKE = Fraction(1)


def _limits(wager: str) -> tuple[int, int]:
    return (LEAST_STAKE, MOST_ANTE) if wager == ANTE else (0, MOST_SIDE)


@dataclass(frozen=True)
class Stakes:
    ante: Fraction
    sides: Mapping[str, Fraction] = field(default_factory=dict)
    """Each side bet on offer; 0 if it is not made."""
    step: int = STEPS[0]
    fixed: Mapping[str, Fraction] = field(default_factory=dict)
    """The one stake of each side bet that is only made or not, since its prizes do not grow with the stake."""

    @classmethod
    def of(cls, rules: HouseRules) -> "Stakes":
        """A side bet with prizes in dollars is dealt at the stake that the rules give it, or else at $1."""
        jackpots = [side for side in rules.offered if any(not isinstance(row.pay, Fraction) for row in side.table.rows)]
        return cls(rules.ante, rules.stakes, fixed={side.name: side.stake or JACKPOT_STAKE for side in jackpots})

    def __post_init__(self) -> None:
        for wager, stake in self.wagers.items():
            least, most = _limits(wager)
            if wager in self.fixed:
                if stake > most:
                    raise IllegalMoveError(f"the {wager} is at most ${most}, not {money(stake)}")
                if stake not in (0, self.fixed[wager]):
                    raise IllegalMoveError(f"the {wager} is {money(self.fixed[wager])} or nothing, not {money(stake)}")
            elif not least <= stake <= most or stake % STEPS[0]:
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
        if wager in self.fixed:
            return self.place(wager, self.fixed[wager] if direction > 0 else Fraction(0))
        least, most = _limits(wager)
        moved = self.wagers.get(wager, 0) + direction * self.step
        return self.place(wager, Fraction(min(max(moved, least), most)))

    def next_step(self) -> "Stakes":
        return replace(self, step=STEPS[(STEPS.index(self.step) + 1) % len(STEPS)])
