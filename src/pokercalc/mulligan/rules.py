"""The rules in force, for hands of three, five or seven cards."""

import itertools
import os
from dataclasses import dataclass, replace
from enum import IntEnum
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, NamedTuple, Unpack

from pokercalc.cards import Cards, card_bits, parse_cards
from pokercalc.core.exact import whole_number
from pokercalc.errors import CardError, InputError
from pokercalc.hands import Category
from pokercalc.house.returns import MOST_SEATS
from pokercalc.house.rules import BONUS, Antes, HouseOptions, HouseRules
from pokercalc.house.settlement import Ending, Outcome
from pokercalc.house.wagers import MAIN, MAIN_TITLE, Wager
from pokercalc.mulligan.thresholds import hand_name, parse_threshold
from pokercalc.paytable import LOSE, PUSH, Catalog, Source, TableSpec

if TYPE_CHECKING:
    from pokercalc.mulligan.reports.wording import MulliganWording

ACTIONS = STAND, MULLIGAN = "stand", "mulligan"
RAISED = 2
"""The antes wagered after a mulligan."""


class Result(IntEnum):
    """Of the player's hand against the dealer's."""

    LOSE = 0
    TIE = 1
    WIN = 2


RESULTS = LOST, TIED, WON = "lose", "tie", "win"
"""By `Result`, as an ending names them."""


class Variant(NamedTuple):
    """What goes by the size of a hand."""

    catalog: Catalog
    dealer_stands_on: str | None
    """None if no rules are published."""
    drill_reach: int
    """How many strengths on each side of the threshold a drill draws from."""
    curve_step: int = 1
    """The percentiles between the first hands that a report's plot values."""
    by_classes: bool = True
    """Whether the classes of first hands are few enough to value them all. If not, best play is the best threshold."""


def _catalog(title: str, size: int, main: Category, bonus: Category, *folder: str) -> Catalog:
    tables = os.path.join(os.path.dirname(__file__), "paytables", *folder)
    return Catalog(title, TableSpec(size, main, Fraction(1)), {BONUS: TableSpec(size, bonus)}, tables)


_FIVE = _catalog("Five-Card Mulligan", 5, Category.FULL_HOUSE, Category.THREE_OF_A_KIND)
VARIANTS = {
    5: Variant(_FIVE, "ace high", 60),
    3: Variant(_catalog("Three-Card Mulligan", 3, Category.STRAIGHT, Category.STRAIGHT, "three"), "king high", 20),
    7: Variant(
        replace(_FIVE, game="Seven-Card Mulligan", based_on=_FIVE.game), None, 60, curve_step=5, by_classes=False
    ),
}


def variant_of(cards: int) -> Variant:
    if whole_number(cards, "the number of cards", 3, 7) not in VARIANTS:
        raise InputError(f"the number of cards must be 3, 5 or 7, not {cards}")
    return VARIANTS[int(cards)]


def check_hand(size: int, cards: int) -> None:
    if size != cards:
        raise CardError(f"a hand has {cards} cards in this game, not {size}")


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


@dataclass(frozen=True, init=False)
class Rules(HouseRules):
    """Mulligan with its pay tables, stakes and cap, for one size of hand and one rule for the dealer."""

    family = "mulligan"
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
        variant = variant_of(cards)
        threshold = variant.dealer_stands_on if dealer_stands_on is None else dealer_stands_on
        lacks_pays = not variant.dealer_stands_on and table is None and options.get("pays") is None
        if threshold is None or lacks_pays:
            raise InputError("seven cards have no standard rules: give the dealer's threshold, and a table or pays")
        vars(self).update(cards=int(cards))
        super().__init__("standard" if table is None else table, **options)
        vars(self).update(dealer_stands_on=parse_threshold(threshold, self.size, "the dealer's threshold"))

    def _arguments(self) -> dict[str, Any]:
        threshold = hand_name(self.dealer_stands_on, self.size)
        return {**super()._arguments(), "cards": self.cards, "dealer_stands_on": threshold}

    @property
    def size(self) -> int:
        """The scale of strengths: 3 or 5 cards."""
        return min(self.cards, 5)

    @property
    def variant(self) -> Variant:
        return VARIANTS[self.cards]

    @property
    def catalog(self) -> Catalog:
        return self.variant.catalog

    @property
    def seen(self) -> tuple[int]:
        return (self.cards,)

    @property
    def dealt(self) -> int:
        return 4 * self.cards

    @property
    def antes(self) -> Antes:
        return Antes(1, 1, RAISED)

    @cached_property
    def main_wagers(self) -> tuple[Wager]:
        return (Wager(MAIN, MAIN_TITLE, self.table, self.ante, instead=((LOST, LOSE), (TIED, PUSH))),)

    def side_bet(self, name: str) -> Wager:
        return replace(super().side_bet(name), cards=range(self.cards), instead=((MULLIGAN, LOSE),))

    def ending_name(self, ending: Ending) -> str:
        action, result = ending.results
        hand = f" with {self.table.rows[ending.rows[0]].hand.lower()}" if result == WON else ""
        return f"{action.capitalize()}, {result}{hand}"

    def wording(self) -> "MulliganWording":
        from pokercalc.mulligan.reports.wording import MulliganWording, SevenCardWording

        return MulliganWording(self) if self.variant.by_classes else SevenCardWording(self)

    def bands(self, action: str) -> list[range]:
        """The ranges of strength, best first, within which the player's last hand is always settled alike."""
        tables = [self.table, self.bonus_table] if self.bonus and action == STAND else [self.table]
        edges = {edge for table in tables for row in table.rows for edge in (row.span.start, row.span.stop)}
        return [range(*pair) for pair in itertools.pairwise(sorted(edges))][::-1]

    def ending(self, action: str, strength: int, result: int) -> Ending:
        """By the player's last hand, and its `Result`."""
        rows = tuple([wager.table.row_index(strength) for wager in self.settlement.wagers])
        return Ending(rows, 1 if action == STAND else RAISED, (action, RESULTS[result]))

    def net(self, action: str, strength: int, result: Result) -> Fraction:
        return self.settlement.net(self.ending(action, strength, result))

    def outcome(self, action: str, strength: int, result: Result) -> Outcome:
        """The row of the return table that such a round counts toward."""
        return self.settlement.outcome(self.ending(action, strength, result))
