"""Which meter each side bet pays from, and what tells it from those of the other bets."""

from collections.abc import Callable, Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pokercalc.core.exact import Number, amount, exact_number
from pokercalc.errors import InputError
from pokercalc.house.wagers import Meter, Wager
from pokercalc.paytable import METER, Pay, PayTable, Prize

Meters: TypeAlias = Number | Mapping[str, Number]
"""A figure for the one meter, or for each by its name."""


class MeterKey(NamedTuple):
    owner: str
    """The side bet that the meter belongs to."""
    name: str
    """As that bet's table names it."""

    def __str__(self) -> str:
        return f"{self.owner}.{self.name}"


@dataclass(frozen=True)
class _RenamedPrize(Prize):
    """Its meter has a name that no other bet's has, and it still reads as it was written."""

    written: str = ""

    def __str__(self) -> str:
        return self.written


def dollars(value: Number, name: str) -> Fraction:
    return amount(value, name, zero=True)


def read_share(value: object, name: str) -> Fraction:
    """Read "20%" or 0.2."""
    text = str(value).strip()
    share = exact_number(text.removesuffix("%"), name, small=True) / (100 if text.endswith("%") else 1)
    if not 0 <= share <= 1 or (share == 1 and not text.endswith("%")):
        raise InputError(f'{name} must be a share of the stake, such as "20%" or 0.2, not {text:.20}')
    return share


class MeterBook:
    """The meters of some side bets. Each answers to its own name, to its bet's, and to both as BET.NAME."""

    def __init__(
        self, stated: Mapping[str, Sequence[Meter]], tables: Mapping[str, PayTable], staked: Collection[str]
    ) -> None:
        """`stated` is what the game says of each side bet's meters."""
        self._stated = stated
        self.keys = {
            side: [MeterKey(self._in_file(side, name).shared_with or side, name) for name in table.meters]
            for side, table in tables.items()
        }
        self._all = list(dict.fromkeys(key for keys in self.keys.values() for key in keys))
        self._staked = {key for side in staked for key in self.keys[side]}

    def _in_file(self, side: str, name: str) -> Meter:
        return next((meter for meter in self._stated.get(side, ()) if meter.name == name), Meter(name))

    def _likeliest(self, keys: list[MeterKey]) -> list[MeterKey]:
        return [key for key in keys if key in self._staked] or keys

    def _called(self, word: str) -> list[MeterKey]:
        in_full = [key for key in self._all if str(key) == word]
        return self._likeliest(in_full or [key for key in self._all if key.name == word] or self.keys.get(word, []))

    def name(self, key: MeterKey) -> str:
        """The plainest name that means this meter alone."""
        return next((word for word in (key.name, key.owner) if self._called(word) == [key]), str(key))

    def read(self, given: Meters, what: str, read: Callable[[Number, str], Fraction]) -> dict[MeterKey, Fraction]:
        """A figure that could be for several meters is for the one whose bet is made."""
        if not self._all:
            raise InputError(f"{what} has no effect: no side bet here pays a share of a meter")
        if not isinstance(given, Mapping):
            return dict.fromkeys(self._unmistakable(self._likeliest(self._all), given), read(given, what))
        found: dict[MeterKey, Fraction] = {}
        for name, value in given.items():
            if not (keys := self._called(str(name).strip().lower().removesuffix(f" {METER}"))):
                raise InputError(f"unknown meter {name!r}: the pay tables name {', '.join(map(self.name, self._all))}")
            found |= dict.fromkeys(self._unmistakable(keys, value), read(value, what))
        return found

    def _unmistakable(self, keys: list[MeterKey], value: Number) -> list[MeterKey]:
        """Of several meters with one name, the figure is for those to which the file gives no amount."""
        if len(keys) == 1:
            return keys
        unknown = [key for key in keys if self._in_file(*key).amount is None]
        if not unknown or len({key.name for key in keys}) > 1:
            names = list(map(self.name, keys))
            raise InputError(f"there are several meters, {', '.join(names)}: name each, as in {names[0]}={value}")
        return unknown

    def with_meters(self, side: Wager, readings: Mapping[MeterKey, Fraction]) -> Wager:
        """The bet with its meters, which it and its prizes call by the names of this book."""
        meters = {}
        for key in self.keys[side.name]:
            owned, own = self._in_file(*key), self._in_file(side.name, key.name)
            meters[key.name] = replace(
                own, name=self.name(key), amount=readings.get(key, owned.amount), seed=owned.seed
            )

        def renamed(pay: Pay) -> Pay:
            if isinstance(pay, Prize) and pay.meter and meters[pay.meter].name != pay.meter:
                return _RenamedPrize(pay.dollars, pay.share, meters[pay.meter].name, str(pay))
            return pay

        if not meters:
            return side
        table = side.table.with_row_pays(renamed(row.pay) for row in side.table.rows)
        return replace(side, table=table, meters=tuple(meters.values()))
