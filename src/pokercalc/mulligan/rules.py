"""The rules in force, and the one settlement that analysis, play and simulation all use."""

import itertools
import os
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple, Unpack

from pokercalc.cards import Cards, card_bits, parse_cards
from pokercalc.core.defaults import given_or_standard
from pokercalc.core.exact import whole_number
from pokercalc.errors import CardError, InputError
from pokercalc.hands import Category
from pokercalc.house.returns import MOST_SEATS, Outcome, SideOutcome
from pokercalc.house.rules import BONUS, HouseOptions, HouseRules
from pokercalc.house.wagers import after_cap
from pokercalc.mulligan.thresholds import hand_name, parse_threshold
from pokercalc.paytable import LOSE, PUSH, Catalog, PayRow, Source, TableSpec

ACTIONS = STAND, MULLIGAN = "stand", "mulligan"

_FOLDER = os.path.join(os.path.dirname(__file__), "paytables")
_EVEN = Fraction(1)
TITLES = {3: "Three-Card Mulligan", 5: "Five-Card Mulligan", 7: "Seven-Card Mulligan"}
CATALOGS = {
    size: Catalog(TITLES[size], TableSpec(size, main, _EVEN), {BONUS: TableSpec(size, bonus)}, folder)
    for size, main, bonus, folder in (
        (5, Category.FULL_HOUSE, Category.THREE_OF_A_KIND, _FOLDER),
        (3, Category.STRAIGHT, Category.STRAIGHT, os.path.join(_FOLDER, "three")),
    )
}
CATALOGS[7] = replace(CATALOGS[5], game=TITLES[7], based_on=TITLES[5])
_DEALER_STANDS_ON = {3: "king high", 5: "ace high"}


class Result(IntEnum):
    """Of the player's hand against the dealer's."""

    LOSE = 0
    TIE = 1
    WIN = 2


class Payoff(NamedTuple):
    result: Result
    wager: int
    """On the main game, in antes."""
    pay: Fraction
    bonus_row: PayRow | None
    """None if there is no bonus stake or it loses."""
    capped: bool
    net: Fraction
    """In antes, with the bonus and after the maximum payout."""
    bonus_net: Fraction


def catalog_of(cards: int) -> Catalog:
    if whole_number(cards, "the number of cards", 3, 7) not in TITLES:
        raise InputError(f"the number of cards must be 3, 5 or 7, not {cards}")
    return CATALOGS[int(cards)]


def dead_cards(dead: Cards, cards: int) -> int:
    """As bits."""
    seen = parse_cards(dead)
    if len(seen) > (most := 52 - 4 * cards):
        raise CardError(f"a round can take four hands, so at most {most} cards can be dead, not {len(seen)}")
    return card_bits(seen)


def check_seats(seats: int, rules: "Rules", dead: int) -> int:
    seats = whole_number(seats, "the number of seats", 1, MOST_SEATS)
    left = 52 - dead.bit_count()
    if seats > (most := left // (2 * rules.cards) - 1):
        raise InputError(
            f"the dealer and each seat can take {2 * rules.cards} cards, and discards stay out, "
            f"so the most seats that {left} cards serve is {most}, not {seats}"
        )
    return seats


def refuse_seven(rules: "Rules", work: str, instead: str) -> None:
    if rules.cards == 7:
        raise InputError(f"{work} needs the EVs of every first hand, and seven cards have six million: {instead}")


@dataclass(frozen=True, init=False)
class Rules(HouseRules):
    cards: int
    dealer_stands_on: int
    """The weakest strength that the dealer keeps."""

    def __init__(
        self,
        table: Source | None = None,
        *,
        cards: int = 5,
        dealer_stands_on: str | None = None,
        **options: Unpack[HouseOptions],
    ) -> None:
        """`dealer_stands_on` is a threshold such as "ace high". It and the table default to the standard game's."""
        catalog, pays = catalog_of(cards), options.get("pays")
        if cards == 7 and (dealer_stands_on is None or (table is None and pays is None)):
            raise InputError("seven cards have no standard rules: give the dealer's threshold, and a table or pays")
        threshold = _DEALER_STANDS_ON[cards] if dealer_stands_on is None else dealer_stands_on
        super().__init__(catalog, "standard" if table is None else table, **options)
        weakest = parse_threshold(threshold, catalog.main.size, "the dealer's threshold")
        vars(self).update(cards=int(cards), dealer_stands_on=weakest)

    def _arguments(self) -> dict[str, Any]:
        threshold = hand_name(self.dealer_stands_on, self.size)
        return {**super()._arguments(), "cards": self.cards, "dealer_stands_on": threshold}

    @property
    def size(self) -> int:
        """The scale of strengths: 3 or 5 cards."""
        return min(self.cards, 5)

    @property
    def title(self) -> str:
        return TITLES[self.cards]

    def bands(self, action: str) -> list[range]:
        """The ranges of strength, best first, within which the player's last hand is always settled alike."""
        tables = [self.table, self.bonus_table] if self.bonus and action == STAND else [self.table]
        edges = {edge for table in tables for row in table.rows for edge in (row.span.start, row.span.stop)}
        return [range(*pair) for pair in itertools.pairwise(sorted(edges))][::-1]

    def settle(self, action: str, strength: int, result: Result) -> Payoff:
        """Settle one round by the player's last hand."""
        row, wager = self.table.row_for(strength), 1 if action == STAND else 2
        pay = (LOSE, PUSH, row.odds)[result]
        bonus_row = self.bonus_table.row_for(strength) if self.bonus and action == STAND else None
        main, side = wager * pay, self.bonus / self.ante * (bonus_row.odds if bonus_row else LOSE)
        main_paid, side_paid = after_cap([(main, True), (side, self.bonus_in_cap)], self.cap_in_antes)
        net = main_paid + side_paid
        bonus_row = bonus_row if bonus_row and bonus_row.pay != LOSE else None
        return Payoff(result, wager, pay, bonus_row, net < main + side, net, side_paid)

    def outcome(self, action: str, strength: int, result: Result) -> Outcome:
        """The row of the return table that such a round counts toward."""
        paid = self.settle(action, strength, result)
        hand = self.table.row_for(strength).hand.lower()
        ending = f"win with {hand}" if result is Result.WIN else result.name.lower()
        bonus_hand = self.bonus_table.row_for(strength).hand if self.bonus and action == STAND else "Lost on a mulligan"
        sides = (SideOutcome(BONUS, bonus_hand, paid.bonus_net),) if self.bonus else ()
        return Outcome(f"{action.capitalize()}, {ending}", paid.wager, paid.pay, paid.net, 1, sides)


rules_or_default = partial(given_or_standard, Rules)
