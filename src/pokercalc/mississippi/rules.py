"""The rules in force: pay tables, stakes and the cap."""

import os
from collections.abc import Iterable
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property, partial
from typing import Unpack

from pokercalc.core.defaults import given_or_standard
from pokercalc.hands import Category, top_strength
from pokercalc.house.rules import HouseOptions, HouseRules
from pokercalc.mississippi._solver import Game
from pokercalc.mississippi.settlement import Settlement
from pokercalc.paytable import Catalog, Source, TableSpec, parse_odds

CATALOG = Catalog(
    os.path.join(os.path.dirname(__file__), "paytables"),
    TableSpec(5, Category.PAIR),
    {"bonus": TableSpec(3, Category.PAIR)},
)

ACTIONS = ("fold", "1x", "2x", "3x")
"""An action's place here is the number of antes that it bets."""
STREETS = {3: "3rd street", 4: "4th street", 5: "5th street"}


@dataclass(frozen=True, init=False)
class Rules(HouseRules):
    def __init__(self, table: Source = "standard", **options: Unpack[HouseOptions]) -> None:
        super().__init__(CATALOG, table, **options)

    def with_row_pays(self, pays: Iterable[Fraction]) -> "Rules":
        """These rules with a new pay for every row of the main table, those that push or lose included."""
        rows = tuple(replace(row, pay=parse_odds(pay)) for row, pay in zip(self.table.rows, pays, strict=True))
        return self.replace(table=replace(self.sheet, main=replace(self.table, rows=rows)))

    def settlement_of(self, pays: Iterable[Fraction]) -> Settlement:
        """How these stakes settle if the main game has the given pays."""
        stake = self.bonus / self.ante
        bonus_results = [row.pay * stake for row in self.bonus_table.rows] if stake else [stake]
        return Settlement(list(pays), bonus_results, self.cap_in_antes, self.bonus_in_cap)

    @cached_property
    def settlement(self) -> Settlement:
        return self.settlement_of(row.pay for row in self.table.rows)

    def game_of(self, settlement: Settlement, rows: Iterable[int]) -> Game:
        """The kernel's game in which each row of the main table pays as the given one of a settlement."""
        no_bonus = bytes(top_strength(3) + 1)
        bonus_rows = self.bonus_table.row_indexes() if self.bonus else no_bonus
        payoffs = [payoff for row in rows for payoff in settlement.payoffs(row)]
        return Game(self.table.row_indexes(), bonus_rows, payoffs, settlement.unit)

    @cached_property
    def game(self) -> Game:
        return self.game_of(self.settlement, range(len(self.table.rows)))


rules_or_default = partial(given_or_standard, Rules)
