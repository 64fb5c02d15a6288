"""What the rules of every house game have: pay tables, an ante, a bonus stake and a cap on a round's winnings."""

from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from typing import Any, Self, TypeVar

from pokercalc.errors import InputError
from pokercalc.exact import Number, amount, yes_or_no
from pokercalc.paytable import PaySheet, PayTable, required
from pokercalc.report.styles import money

Sum = TypeVar("Sum", int, Fraction)


def net_result(main: Sum, bonus: Sum, cap: Sum | None, bonus_in_cap: bool) -> Sum:
    """Add the two bets' results. The cap limits winnings alone, so a lost wager is lost in full."""
    winnings = (main > 0) * main + (bonus_in_cap and bonus > 0) * bonus
    return main + bonus if cap is None or winnings <= cap else main + bonus - (winnings - cap)


@dataclass(frozen=True, init=False)
class HouseRules:
    sheet: PaySheet
    """The pay tables and the maximum payout, with every replacement made."""
    ante: Fraction
    bonus: Fraction
    bonus_in_cap: bool

    def __init__(self, sheet: PaySheet, ante: Number, bonus: Number, bonus_in_cap: bool) -> None:
        stakes = {"ante": amount(ante, "the ante"), "bonus": amount(bonus, "the bonus", zero=True)}
        if stakes["bonus"] and sheet.bonus is None:
            raise InputError(f"{sheet.name} has no bonus section: give a bonus table with a bonus stake")
        vars(self).update(stakes, sheet=sheet, bonus_in_cap=yes_or_no(bonus_in_cap, "bonus_in_cap"))

    @property
    def table(self) -> PayTable:
        return required(self.sheet, bonus=False)

    @property
    def bonus_table(self) -> PayTable:
        return required(self.sheet, bonus=True)

    @property
    def max_payout(self) -> Fraction | None:
        return self.sheet.max_payout

    @property
    def bonus_in_antes(self) -> Fraction:
        return self.bonus / self.ante

    @property
    def cap_in_antes(self) -> Fraction | None:
        return self.max_payout and self.max_payout / self.ante

    def _arguments(self) -> dict[str, Any]:
        """What makes these rules again, given to the game's constructor with the sheet."""
        return {"ante": self.ante, "bonus": self.bonus, "bonus_in_cap": self.bonus_in_cap}

    def replace(self, **changes: Any) -> Self:
        """These rules, with some of the constructor's arguments changed."""
        if "table" in changes or changes.get("max_payout") == "table":
            raise InputError("replace keeps the table as it was changed: make new Rules to start from a table")
        constructor: Callable[..., Self] = type(self)
        return constructor(self.sheet, **(self._arguments() | changes))

    def _stakes_in_words(self, bonus_rule: str) -> list[str]:
        bonus = f"bonus {money(self.bonus)}" if self.bonus else "no bonus stake"
        cap = f"winnings capped at {money(self.max_payout)} a round" if self.max_payout else "no maximum payout"
        lines = [f"Pay table: {self.sheet.name} ({self.table.pays}).", f"Ante {money(self.ante)}, {bonus}, {cap}."]
        if self.bonus:
            place = f" and is paid {'within' if self.bonus_in_cap else 'outside'} the cap" if self.max_payout else ""
            lines.append(f"The bonus ({self.bonus_table.pays}) {bonus_rule}{place}. Results include it.")
        return [*lines, *self.table.oddities(), *(self.bonus_table.oddities() if self.bonus else ())]
