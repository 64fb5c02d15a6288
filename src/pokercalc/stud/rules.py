"""The rules in force: a game with its pay tables, stakes, meters and cap."""

from collections.abc import Callable, Iterable, Mapping
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from functools import partial
from typing import Any, Self, TypeAlias, TypeVar, Unpack

from pokercalc.core.defaults import given_or_standard
from pokercalc.core.exact import Number, amount
from pokercalc.errors import InputError
from pokercalc.house.rules import HouseOptions, HouseRules
from pokercalc.house.wagers import SideBet
from pokercalc.paytable import METER, Catalog, Pay, Pays, PaySheet, PayTable, Source
from pokercalc.paytable.building import repriced
from pokercalc.paytable.names import ANYTHING_ELSE
from pokercalc.stud.game import Game, Meter, SideTerms
from pokercalc.stud.gamefile.reading import GameSource, load_game

DEFAULT_GAME = "mississippi"

Meters: TypeAlias = Number | Mapping[str, Number]
"""The dollars on the one meter, or on each by its name."""

Made = TypeVar("Made")


@dataclass(frozen=True, init=False)
class Rules(HouseRules):
    game: Game
    meters: Mapping[str, Fraction] = field(hash=False)
    """The dollars on each meter that is known."""

    def __init__(
        self,
        game: GameSource = DEFAULT_GAME,
        *,
        table: Source | None = None,
        meter: Meters | None = None,
        ante_pays: Pays | None = None,
        blind_pays: Pays | None = None,
        **options: Unpack[HouseOptions],
    ) -> None:
        """`table` and `pays` are those of the bets, and of the ante wherever it has no pay of its own."""
        game = load_game(game)
        outside_cap = frozenset(side.name for side in game.sides if not side.in_cap)
        super().__init__(game.catalog, game.sheet if table is None else table, outside_cap, **options)
        if game.ante_changes:
            game = game.with_ante_changes(self.table, dict(game.ante_changes), "the ante's pays")
        if ante_pays is not None:
            game = _with_ante_pays(game, self.table, ante_pays)
        if blind_pays is not None:
            game = replace(game, blind_table=_repriced(game, game.blind_table, blind_pays, "blind"))
        in_file = {one.name: one.amount for side in game.sides for one in side.meters if one.amount is not None}
        vars(self).update(game=game, meters={name: in_file[name] for name in in_file if name in self.meter_names})
        if meter is not None:
            given = by_meter(meter, self.meter_names, "the meter", dollars, _meters_of(self.sides))
            vars(self).update(meters={**self.meters, **given})
        for side in self.sides:
            self._check_meters(side)

    @property
    def catalog(self) -> Catalog:
        return self.game.catalog

    @property
    def meter_names(self) -> tuple[str, ...]:
        """The meters that any side bet on offer pays shares of."""
        return _meters_of(self.offered)

    def _check_meters(self, side: SideBet) -> None:
        for name in side.table.meters:
            if name not in self.meters:
                named = "" if name == METER else f"{name}="
                key = "meter" if name == METER else f"meters.{name}"
                raise InputError(
                    f"{self.game.source}, side.{side.name}.pays: a row pays a share of a meter whose amount is not "
                    f"known: give it as in --meter {named}100000, or as amount under [side.{side.name}.{key}]"
                )

    def side_results(self, side: SideBet) -> tuple[Fraction, ...]:
        """The net result of each row of a staked side bet, for each unit staked."""
        return tuple(row.net(side.stake, self.meters) for row in side.table.rows)

    def as_game(self) -> Game:
        """The game that has these tables, this cap and these meters as its own. Stakes are not part of a game."""
        sheet = PaySheet(self.game.sheet.name, self.table, dict(self.sheet.sides), self.max_payout)
        return replace(self.game, sheet=sheet, sides=tuple(map(self._terms_in_force, self.offered)))

    def _terms_in_force(self, side: SideBet) -> SideTerms:
        terms = self.game.side(side.name)
        known = {meter.name: meter for meter in terms.meters}
        meters = [replace(known.get(name, Meter(name)), amount=self.meters.get(name)) for name in side.table.meters]
        return replace(terms, in_cap=side.in_cap, meters=tuple(one for one in meters if one != Meter(one.name)))

    def derived(self, make: Callable[[Self], Made]) -> Made:
        """`make(self)`, worked out once for these rules."""
        found: dict[object, Any] = vars(self).setdefault("_derived", {})
        if make not in found:
            found[make] = make(self)
        return found[make]  # type: ignore[no-any-return]

    def __getstate__(self) -> dict[str, Any]:
        # What is derived may hold kernels' objects, and is quick to make again.
        return {one.name: getattr(self, one.name) for one in fields(self)}

    def with_row_pays(self, pays: Iterable[Pay]) -> Self:
        """These rules with a new pay for every row of the main table, those that push or lose included."""
        return self.replace(table=replace(self.sheet, main=self.table.with_row_pays(pays)))

    def _arguments(self) -> dict[str, Any]:
        return super()._arguments() | {"game": self.game, "meter": self.meters or None}

    def replace(self, **changes: Any) -> Self:
        if "game" in changes:
            raise InputError("replace keeps the game: make new Rules for another")
        return super().replace(**changes)


def write_game(rules: Rules) -> str:
    """The rules as a game file that stands alone, and reads back as `rules.as_game()`."""
    from pokercalc.stud.gamefile.writing import game_text

    return game_text(rules_or_default(rules).as_game())


def _meters_of(sides: Iterable[SideBet]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name for side in sides for name in side.table.meters))


def dollars(value: Number, name: str) -> Fraction:
    return amount(value, name, zero=True)


def by_meter(
    given: Meters,
    known: tuple[str, ...],
    what: str,
    read: Callable[[Number, str], Fraction],
    likely: tuple[str, ...] = (),
) -> dict[str, Fraction]:
    """A figure for each named meter. A lone figure is for the only meter that is `known`, or the only `likely` one."""
    if not known:
        raise InputError(f"{what} has no effect: no side bet here pays a share of a meter")
    if not isinstance(given, Mapping):
        if len(likely := likely or known) > 1:
            raise InputError(f"there are several meters, {', '.join(likely)}: name each, as in {likely[0]}={given}")
        return {likely[0]: read(given, what)}
    found = {}
    for name, value in given.items():
        if (meter := str(name).strip().lower().removesuffix(f" {METER}")) not in known:
            raise InputError(f"unknown meter {name!r}: the pay tables name {', '.join(known)}")
        found[meter] = read(value, what)
    return found


def _with_ante_pays(game: Game, main: PayTable, pays: Pays) -> Game:
    """An ante that follows the main table goes on doing so in the rows that stay alike."""
    table = _repriced(game, game.ante_table, pays, "ante")
    if not game.ante_changes:
        return replace(game, ante_table=table)
    changes = {row.hand: row.pay for row in table.rows if row not in main.rows and row.hand != ANYTHING_ELSE}
    follows = changes and table.rows[0] in main.rows and table.rows[-1].pay == main.rows[-1].pay
    return replace(game, ante_table=table, ante_changes=tuple(changes.items()) if follows else ())


def _repriced(game: Game, table: PayTable | None, pays: Pays, wager: str) -> PayTable:
    if table is None:
        lack = "has no blind" if wager == "blind" else "pays its ante by the main table"
        raise InputError(f"the {wager} pays have no effect: {game.name} {lack}")
    return repriced(table, pays, game.own_spec, f"{wager} pays")


rules_or_default = partial(given_or_standard, Rules)
