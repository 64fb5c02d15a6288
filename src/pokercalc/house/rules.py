"""What the rules of every house game have: a list of wagers with their tables and stakes, and a cap on winnings."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, fields, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, Any, ClassVar, NamedTuple, Self, TypeVar, Unpack

from pokercalc.core.defaults import given_or_standard, refuse_unknown
from pokercalc.core.exact import Number, amount, yes_or_no
from pokercalc.errors import InputError
from pokercalc.house.meters import MeterBook, Meters, dollars
from pokercalc.house.settlement import Ending, Settlement
from pokercalc.house.wagers import MAIN, Meter, Wager
from pokercalc.paytable import METER, Catalog, Pay, Pays, PaySheet, PayTable, ReadingOptions, Source

if TYPE_CHECKING:
    from pokercalc.house.reports.wording import Wording

BONUS = "bonus"
DEFAULT_ANTE = 5

Made = TypeVar("Made")


class HouseOptions(ReadingOptions, total=False):
    """What the `Rules` of every house game take. Stakes and `max_payout` are money."""

    pays: Pays | None
    ante: Number
    max_payout: Number | None
    """None for no cap. The default, "table", is the table's own."""
    sides: Mapping[str, Number]
    """The stake of each side bet that is made, by its name."""
    side_tables: Mapping[str, Source]
    side_pays: Mapping[str, Pays]
    side_in_cap: Mapping[str, bool]
    bonus: Number
    bonus_table: Source | None
    bonus_pays: Pays | None
    bonus_in_cap: bool
    meter: Meters | None


class Antes(NamedTuple):
    """What a round can take on the main game."""

    least: int
    to_finish: int
    """The least, unless it is folded."""
    most: int


_SHORT_FOR = {"bonus": "sides", "bonus_table": "side_tables", "bonus_pays": "side_pays", "bonus_in_cap": "side_in_cap"}


def _by_side(options: Mapping[str, Any], short: str, offered: Mapping[str, object]) -> dict[str, Any]:
    """One option of the side bets, such as `sides`, with its short form for the bonus folded in."""
    name = _SHORT_FOR[short]
    given = options.get(name) or {}
    if not isinstance(given, Mapping):
        raise InputError(f"{name} must map a side bet's name to its value, not {given!r}")
    values = dict(given)
    if options.get(short) is not None:
        if BONUS in values:
            raise InputError(f"{short} and {name} both give a value for the bonus: leave one out")
        values[BONUS] = options[short]
    for side in values:
        if side not in offered:
            raise InputError(f"unknown side bet {side!r}: this game has {', '.join(offered) or 'none'}")
    return values


@dataclass(frozen=True, init=False)
class HouseRules(ABC):
    """A game with its pay tables, stakes, meters and cap. The members up to `wording` are the game's to give."""

    family: ClassVar[str]
    """The name of its package and of its command."""

    sheet: PaySheet
    """The pay tables and the maximum payout, with every replacement made."""
    ante: Fraction
    offered: tuple[Wager, ...]
    """Each side bet that has a table, staked or not, in the order that they are paid."""

    def __init__(self, table: Source = "standard", **options: Unpack[HouseOptions]) -> None:
        refuse_unknown(options, HouseOptions, "the rules take")
        catalog = self.catalog
        stakes, tables, pays, in_cap = (_by_side(options, short, catalog.sides) for short in _SHORT_FOR)
        cap, staked = options.get("max_payout", "table"), [side for side in stakes if stakes[side] not in (0, "0")]
        sheet = catalog.compose(table, options.get("pays"), tables, pays, cap, staked, options)
        vars(self).update(sheet=sheet, ante=amount(options.get("ante", DEFAULT_ANTE), "the ante"))
        offered = []
        for name in catalog.sides:
            stake = amount(stakes.get(name, 0), f"the {name}", zero=True)
            if name in sheet.sides:
                side = self.side_bet(name)
                counted = yes_or_no(in_cap.get(name, side.in_cap), f"{name}_in_cap")
                offered.append(replace(side, stake=stake, in_cap=counted))
            elif stake:
                raise InputError(f"{sheet.name} has no {name} section: give a {name} table with a {name} stake")
        vars(self).update(offered=tuple(offered))
        book = self.meter_book
        readings = {} if (meter := options.get("meter")) is None else book.read(meter, "the meter", dollars)
        vars(self).update(offered=tuple(book.with_meters(side, readings) for side in offered))
        for side in self.sides:
            self._check_meters(side)

    @property
    @abstractmethod
    def catalog(self) -> Catalog:
        """Names the game, and reads its pay tables."""

    @property
    @abstractmethod
    def seen(self) -> tuple[int, ...]:
        """How many cards of the deal are face up at each decision. The player's own come first."""

    @property
    @abstractmethod
    def dealt(self) -> int:
        """The most cards that a round takes."""

    @property
    @abstractmethod
    def antes(self) -> Antes: ...

    @property
    @abstractmethod
    def main_wagers(self) -> tuple[Wager, ...]:
        """The one named "main" first. It takes the bets, and any ante that is not one of the others."""

    @abstractmethod
    def ending_name(self, ending: Ending) -> str:
        """Its row in the return table."""

    def side_bet(self, name: str) -> Wager:
        """A side bet of the sheet, not yet staked."""
        return Wager(name, name.capitalize(), self.sheet.sides[name])

    @property
    def jokers(self) -> int:
        return 0

    @property
    def words(self) -> Mapping[str, str]:
        """The players' own word for a move, where they have one."""
        return {}

    @property
    def stated_meters(self) -> Mapping[str, Sequence[Meter]]:
        """What the game says of each side bet's meters."""
        return {}

    @property
    def source(self) -> str:
        """Where the game is stated, for a message."""
        return self.title

    def followed_rows(self, wager: Wager) -> dict[int, int]:
        """For each row of a wager's table that takes its pay from the main table, the row that it follows."""
        return {}

    @abstractmethod
    def wording(self) -> "Wording[Any]": ...

    @classmethod
    def checked(cls, rules: Self | None) -> Self:
        """A caller's rules, which must be of this family. None stands for the standard ones."""
        return given_or_standard(cls, cls.family, rules)

    @property
    def title(self) -> str:
        return self.catalog.game

    def spoken(self, move: str) -> str:
        return self.words.get(move, move)

    @property
    def wagers(self) -> tuple[Wager, ...]:
        """All that are made, in the order that they are paid."""
        return *self.main_wagers, *self.sides

    @cached_property
    def settlement(self) -> Settlement:
        return self.settlement_with({})

    def settlement_with(self, odds: Mapping[str, Sequence[Fraction]]) -> Settlement:
        """`odds` replaces the net odds of every row of a wager's table."""
        mains, sides = self.main_wagers, self.sides
        all_odds = [odds.get(wager.name) or self.net_odds(wager) for wager in (*mains, *sides)]
        return Settlement(mains, sides, all_odds, self.cap_in_antes, self.antes.most, self.ending_name)

    def net_odds(self, wager: Wager) -> list[Fraction]:
        """The net result of each row of a staked wager, for each unit staked."""
        meters = self.meters if wager.meters else {}
        return [row.net(wager.stake, meters) for row in wager.table.rows]

    @property
    def table(self) -> PayTable:
        return self.sheet.main_table()

    @property
    def sides(self) -> tuple[Wager, ...]:
        """The side bets that are made."""
        return tuple(side for side in self.offered if side.stake)

    @property
    def stakes(self) -> dict[str, Fraction]:
        """The stake of each side bet on offer."""
        return {side.name: side.stake for side in self.offered}

    @property
    def max_payout(self) -> Fraction | None:
        return self.sheet.max_payout

    @property
    def cap_in_antes(self) -> Fraction | None:
        return self.max_payout and self.max_payout / self.ante

    @property
    def bonus(self) -> Fraction:
        return self.stakes.get(BONUS, Fraction(0))

    @property
    def bonus_table(self) -> PayTable:
        return self.sheet.side_table(BONUS)

    @property
    def bonus_in_cap(self) -> bool:
        return all(side.in_cap for side in self.offered if side.name == BONUS)

    @property
    def meter_book(self) -> MeterBook:
        return MeterBook(self.stated_meters, self.sheet.sides, [side.name for side in self.sides])

    @property
    def meter_names(self) -> tuple[str, ...]:
        """The meters that any side bet on offer pays shares of."""
        return tuple(dict.fromkeys(meter.name for side in self.offered for meter in side.meters))

    @property
    def meters(self) -> dict[str, Fraction]:
        """The dollars on each meter that is known."""
        return {one.name: one.amount for side in self.offered for one in side.meters if one.amount is not None}

    @property
    def priced(self) -> list[Wager]:
        """The side bets on offer, but for those that pay from a meter that is not known."""
        return [side for side in self.offered if self.meters.keys() >= set(side.table.meters)]

    @property
    def readings(self) -> dict[str, Fraction]:
        """As `meters`, by their full names, which no change of stakes alters."""
        book, known = self.meter_book, self.meters
        return {
            str(key): known[book.name(key)] for keys in book.keys.values() for key in keys if book.name(key) in known
        }

    def meters_of(self, side: str) -> dict[str, Meter]:
        """A side bet's meters, by the names that its table was written with."""
        meters = next(bet.meters for bet in self.offered if bet.name == side)
        return dict(zip(self.sheet.sides[side].meters, meters, strict=True))

    def _check_meters(self, side: Wager) -> None:
        for name, meter in self.meters_of(side.name).items():
            if meter.amount is None:
                named = "" if meter.name == METER else f"{meter.name}="
                key = f"side.{meter.shared_with or side.name}.{'meter' if name == METER else f'meters.{name}'}"
                raise InputError(
                    f"{self.source}, side.{side.name}.pays: a row pays a share of a meter whose amount is not "
                    f"known: give it as in --meter {named}100000, or as amount under [{key}]"
                )

    def derived(self, make: Callable[[Self], Made]) -> Made:
        """`make(self)`, worked out once for these rules."""
        found: dict[object, Any] = vars(self).setdefault("_derived", {})
        if make not in found:
            found[make] = make(self)
        return found[make]  # type: ignore[no-any-return]

    def __getstate__(self) -> dict[str, Any]:
        # What is derived may hold kernels' objects, and is quick to make again.
        return {one.name: getattr(self, one.name) for one in fields(self)}

    def with_row_pays(self, pays: Iterable[Pay], wager: str = MAIN) -> Self:
        """These rules with a new pay for every row of one wager's table, those that push or lose included."""
        if wager == MAIN:
            return self.replace(table=replace(self.sheet, main=self.table.with_row_pays(pays)))
        sides = {**self.sheet.sides, wager: self.sheet.side_table(wager).with_row_pays(pays)}
        return self.replace(table=replace(self.sheet, sides=sides))

    def _arguments(self) -> dict[str, Any]:
        """What makes these rules again, given to the game's constructor."""
        in_cap = {side.name: side.in_cap for side in self.offered}
        stakes = {"ante": self.ante, "sides": self.stakes, "meter": self.readings or None}
        return {"table": self.sheet, "side_in_cap": in_cap, **stakes}

    def replace(self, **changes: Any) -> Self:
        """These rules, with some of the constructor's arguments changed."""
        if changes.get("max_payout") == "table" or not isinstance(changes.get("table", self.sheet), PaySheet):
            raise InputError("replace keeps the table as it was changed: make new Rules to start from a table")
        kept = self._arguments()
        for short, name in _SHORT_FOR.items():
            if short in changes:
                kept.get(name, {}).pop(BONUS, None)
        constructor: Callable[..., Self] = type(self)
        return constructor(**(kept | changes))


Rules = TypeVar("Rules", bound=HouseRules)
