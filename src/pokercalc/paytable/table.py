"""Pay tables as values."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import TypeAlias

from pokercalc.core.exact import Number
from pokercalc.errors import InputError, PayTableError
from pokercalc.hands import Category
from pokercalc.paytable.odds import LOSE, parse_odds
from pokercalc.report.result import Reportable

Pays: TypeAlias = str | Iterable[Number]
"""The paying rows' odds, best hand first: "500/100/40" or a sequence."""


@dataclass(frozen=True)
class TableSpec:
    """What a game asks of one of its pay tables."""

    size: int
    """The scale of strengths: 3 or 5 cards."""
    lowest_required: Category
    """Every hand from the best down to this one must have a row."""
    otherwise: Fraction = LOSE
    """What hands below the last row pay, unless the table says."""


@dataclass(frozen=True)
class PayRow:
    hand: str
    strengths: range
    pay: Fraction


@dataclass(frozen=True)
class PayTable:
    """Rows that cover every strength once, best hand first."""

    size: int
    rows: tuple[PayRow, ...]

    def row_index(self, strength: int) -> int:
        return next(at for at, row in enumerate(self.rows) if strength in row.strengths)

    def row_for(self, strength: int) -> PayRow:
        return self.rows[self.row_index(strength)]

    def row_indexes(self) -> bytes:
        """The row of each strength, for a kernel to look up. No hand has strength 0."""
        return b"\0" + b"".join(bytes([at]) * len(row.strengths) for at, row in reversed(list(enumerate(self.rows))))

    @property
    def pays(self) -> str:
        """The paying rows in the form that `with_pays` takes."""
        return "/".join(str(row.pay).replace("/", ":") for row in self.rows if row.pay > 0)

    def with_pays(self, pays: Pays, name: str = "pays") -> "PayTable":
        """Replace the paying rows, and keep those that push or lose."""
        if not isinstance(pays, Iterable) or isinstance(pays, Set | Mapping):
            raise PayTableError(f"{name} must be text such as {self.pays} or a sequence of odds, not {pays!r}")
        given = pays.split("/") if isinstance(pays, str) else list(pays)
        paying = [row.hand.lower() for row in self.rows if row.pay > 0]
        if len(given) != len(paying):
            raise PayTableError(
                f"{name} needs {len(paying)} values parted by slashes, like {self.pays}, "
                f"not {len(given)}: {', '.join(paying)}"
            )
        try:
            new = iter([parse_odds(odds) for odds in given])
        except InputError as error:
            raise PayTableError(f"{name}: {error}") from None
        return replace(self, rows=tuple(replace(row, pay=next(new)) if row.pay > 0 else row for row in self.rows))


@dataclass(frozen=True)
class PaySheet(Reportable):
    """What one pay-table file holds."""

    name: str
    main: PayTable | None
    sides: Mapping[str, PayTable] = field(hash=False)
    """The side bets' tables, by name."""
    max_payout: Fraction | None

    def main_table(self) -> PayTable:
        if self.main is None:
            raise PayTableError(f"{self.name} has no main table, only a {' and a '.join(self.sides)} table")
        return self.main

    def side_table(self, side: str) -> PayTable:
        if side not in self.sides:
            raise PayTableError(f"{self.name} has no {side} section")
        return self.sides[side]
