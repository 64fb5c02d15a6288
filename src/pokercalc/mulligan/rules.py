"""The rules in force, and the one settlement that analysis, play and simulation all use."""

import itertools
import os
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from typing import NamedTuple

from pokercalc.errors import InputError, PayTableError
from pokercalc.exact import Number, amount, whole_number
from pokercalc.hands import Category
from pokercalc.mulligan.showdown import Showdown
from pokercalc.mulligan.thresholds import parse_threshold, threshold_words
from pokercalc.paytable import LOSE, PUSH, Bet, Catalog, PayRow, Pays, PayTable, Source, required
from pokercalc.report.styles import money
from pokercalc.returns import Outcome

STAND, MULLIGAN = "stand", "mulligan"

_FOLDER = os.path.join(os.path.dirname(__file__), "paytables")
_EVEN = Fraction(1)
CATALOGS = {
    5: Catalog(_FOLDER, Bet(5, Category.FULL_HOUSE, _EVEN), Bet(5, Category.THREE_OF_A_KIND)),
    3: Catalog(os.path.join(_FOLDER, "three"), Bet(3, Category.STRAIGHT, _EVEN), Bet(3, Category.STRAIGHT)),
}
TITLES = {3: "Three-Card Mulligan", 5: "Five-Card Mulligan", 7: "Seven-Card Mulligan"}
_DEALER_STANDS_ON = {3: "king high", 5: "ace high"}


class Result(IntEnum):
    """Of the player's hand against the dealer's."""

    LOSE = 0
    TIE = 1
    WIN = 2


class Settlement(NamedTuple):
    result: Result
    wager: int
    """On the main game, in antes."""
    pay: Fraction
    bonus_row: PayRow | None
    """None if there is no bonus stake or it loses."""
    capped: bool
    net: Fraction
    """In antes, with the bonus and after the maximum payout."""


def scale_of(cards: int) -> int:
    """Seven cards play their best five."""
    if whole_number(cards, "the number of cards", 3, 7) not in TITLES:
        raise InputError(f"the number of cards must be 3, 5 or 7, not {cards}")
    return min(int(cards), 5)


def check_solvable(cards: int) -> None:
    if scale_of(cards) != cards:
        raise InputError("the seven-card game has no exact analysis: only simulate takes it")


def _without_idle_mini_royal(table: PayTable) -> PayTable:
    """A mini-royal that pays as a straight flush is no row of its own, and `pays` gives it no value."""
    top, second, *rest = table.rows
    if table.size == 5 or top.pay != second.pay:
        return table
    return replace(table, rows=(replace(second, strengths=range(second.strengths.start, top.strengths.stop)), *rest))


@dataclass(frozen=True, init=False)
class Rules:
    """One version of the game. Stakes and the maximum payout are in money.

    `table` is a built-in table's name, a file or a table's text. `pays` and `bonus_pays` replace the paying rows.
    `max_payout` is the table's unless given; "none" lifts it. `dealer_stands_on` is a threshold such as "ace high".
    """

    cards: int
    name: str
    table: PayTable
    bonus_table: PayTable | None
    ante: Fraction
    bonus: Fraction
    max_payout: Fraction | None
    bonus_outside_cap: bool
    showdown: Showdown

    def __init__(
        self,
        table: Source | None = None,
        *,
        pays: Pays | None = None,
        bonus_pays: Pays | None = None,
        ante: Number = 5,
        bonus: Number = 0,
        max_payout: Number | None = None,
        bonus_outside_cap: bool = False,
        cards: int = 5,
        dealer_stands_on: str | None = None,
    ) -> None:
        size = scale_of(cards)
        if cards == 7 and (dealer_stands_on is None or table is pays is None):
            raise InputError("seven cards have no standard rules: give the dealer's threshold, and a table or pays")
        standard = CATALOGS[size].load("standard")
        sheet = standard if table is None else CATALOGS[size].load(table)
        main = _without_idle_mini_royal(required(sheet, bonus=False))
        side = sheet.bonus or (None if cards == 7 and bonus_pays is None else standard.bonus)
        if side is None and (bonus_pays is not None or amount(bonus, "the bonus", zero=True)):
            raise PayTableError(f"{TITLES[cards]} has no standard bonus: give a table that has a bonus section")
        side = side and _without_idle_mini_royal(side)
        if max_payout is None:
            cap = sheet.max_payout
        else:
            cap = None if str(max_payout).lower() == "none" else amount(max_payout, "the maximum payout")
        threshold = _DEALER_STANDS_ON[size] if dealer_stands_on is None else dealer_stands_on
        vars(self).update(
            cards=int(cards),
            name=sheet.name if pays is None else f"{sheet.name} with other pays",
            table=main if pays is None else main.with_pays(pays),
            bonus_table=side.with_pays(bonus_pays, "bonus pays") if side and bonus_pays is not None else side,
            ante=amount(ante, "the ante"),
            bonus=amount(bonus, "the bonus", zero=True),
            max_payout=cap,
            bonus_outside_cap=bool(bonus_outside_cap),
            showdown=Showdown(size, parse_threshold(threshold, size, "the dealer's threshold")),
        )

    def at_stakes(self, ante: Number, bonus: Number = 0) -> "Rules":
        """The same game at other stakes."""
        rules = object.__new__(Rules)
        vars(rules).update(vars(self), ante=amount(ante, "the ante"), bonus=amount(bonus, "the bonus", zero=True))
        if rules.bonus and not self.bonus_table:
            raise PayTableError(f"this table of {self.title} has no bonus")
        return rules

    @property
    def size(self) -> int:
        """The scale of strengths: 3 or 5 cards."""
        return self.table.size

    @property
    def title(self) -> str:
        return TITLES[self.cards]

    def bands(self, action: str) -> list[range]:
        """The ranges of strength, best first, within which the player's last hand is always settled alike."""
        tables = [self.table, *([self.bonus_table] if self.bonus and self.bonus_table and action == STAND else [])]
        edges = {edge for table in tables for row in table.rows for edge in (row.strengths.start, row.strengths.stop)}
        return [range(*pair) for pair in itertools.pairwise(sorted(edges))][::-1]

    def settle(self, action: str, strength: int, result: Result) -> Settlement:
        """Settle one round by the player's last hand."""
        row, wager = self.table.row_for(strength), 1 if action == STAND else 2
        pay = (LOSE, PUSH, row.pay)[result]
        bonus_row = self.bonus_table.row_for(strength) if self.bonus and self.bonus_table and action == STAND else None
        main, side = wager * pay, self.bonus / self.ante * (bonus_row.pay if bonus_row else LOSE)
        winnings = max(main, PUSH) + (PUSH if self.bonus_outside_cap else max(side, PUSH))
        excess = max(winnings - self.max_payout / self.ante, PUSH) if self.max_payout else PUSH
        bonus_row = bonus_row if bonus_row and bonus_row.pay != LOSE else None
        return Settlement(result, wager, pay, bonus_row, excess > 0, main + side - excess)

    def outcome(self, action: str, strength: int, result: Result) -> Outcome:
        """The row of the return table that such a round counts toward."""
        paid = self.settle(action, strength, result)
        ending = (
            f"win with {self.table.row_for(strength).hand.lower()}" if result is Result.WIN else result.name.lower()
        )
        bonus_hand = paid.bonus_row.hand if paid.bonus_row else "lose" if self.bonus else None
        return Outcome(f"{action.capitalize()}, {ending}", paid.wager, paid.pay, paid.net, 1, bonus_hand)

    def bonus_terms(self) -> list[str]:
        """The bonus stake in a few words, if there is one."""
        return [f"bonus {money(self.bonus)} paying {self.bonus_table.pays}"] if self.bonus and self.bonus_table else []

    def dealer_rule(self) -> str:
        threshold = self.showdown.dealer_stands_on
        otherwise = ", and otherwise takes a new hand, once" if threshold > 1 else ""
        return f"The dealer stands on {threshold_words(threshold, self.size)}{otherwise}."

    def assumptions(self) -> list[str]:
        stakes = ", ".join([f"Ante {money(self.ante)}", *(self.bonus_terms() or ["no bonus stake"])])
        lines = [
            f"Pay table: {self.name} ({self.table.pays}). {stakes}.",
            self.dealer_rule(),
        ]
        if self.max_payout:
            scope = "the main game alone" if self.bonus_outside_cap else "main game and bonus together"
            cap = f"Maximum payout: {money(self.max_payout)} of winnings a round"
            lines.append(f"{cap}, {scope}." if self.bonus else f"{cap}.")
        return lines


def solvable(rules: Rules | None) -> Rules:
    """The given rules or the standard ones, which must be of a game that can be counted exactly."""
    rules = playable(rules)
    check_solvable(rules.cards)
    return rules


def playable(rules: Rules | None) -> Rules:
    if rules is not None and not isinstance(rules, Rules):
        raise InputError(f"rules must be a mulligan.Rules, not {repr(rules)[:80]}")
    return rules or Rules()
