"""Pay tables as values."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field, replace
from fractions import Fraction
from typing import NamedTuple, TypeAlias

from pokercalc.core.exact import Number
from pokercalc.errors import InputError, PayTableError
from pokercalc.hands import Category, top_strength
from pokercalc.paytable.odds import LOSE, Pay, Prize, parse_pay
from pokercalc.report.result import Report, Reportable

MAIN = "main"
"""The name of the main game among the wagers."""

Pays: TypeAlias = str | Iterable[Number | Prize] | Mapping[str, Number | Prize]
"""Every paying row, best hand first ("500/100/40" or a sequence), or some by name ("straight=5" or a mapping)."""


@dataclass(frozen=True)
class TableSpec:
    """What a game asks of one of its pay tables."""

    size: int
    """The scale of strengths: 2, 3 or 5 cards."""
    lowest_required: Category | None = None
    """Every hand from the best down to this one, and down to the last row, must have a row. With None, gaps lose."""
    otherwise: Fraction = LOSE
    """What hands with no row pay, unless the table says."""
    jokers: int = 0
    wild_rank: int | None = None
    prizes: bool = False
    """Whether the wager can pay sums of money, shares of a meter, envy and rows by suit."""

    @property
    def has_wilds(self) -> bool:
        return bool(self.jokers) or self.wild_rank is not None

    @property
    def wins_only(self) -> bool:
        """Whether the rows price a win against a dealer, so that even the worst hand is paid."""
        return self.otherwise > 0


@dataclass(frozen=True)
class PayRow:
    """Some hands, and what they pay."""

    hand: str
    strengths: range | frozenset[int]
    """A set on the two-card scale. Empty for a `special` row."""
    pay: Pay
    suits: frozenset[int] | None = None
    """The suits to which a flush-type row is limited."""
    special: str | None = None
    """A hand that takes wild cards: "five of a kind", "wild royal" or "four wilds"."""
    envy: Fraction = Fraction(0)
    """Dollars paid to each other player who has the bet."""

    @property
    def wins(self) -> bool:
        return isinstance(self.pay, Prize) or self.pay > 0

    @property
    def odds(self) -> Fraction:
        """The pay, in a table that has no prizes."""
        if isinstance(self.pay, Prize):
            raise PayTableError(f"{self.hand.lower()} pays {self.pay}, where only odds can be used")
        return self.pay

    @property
    def span(self) -> range:
        """The strengths, in a table on the three-card or five-card scale."""
        assert isinstance(self.strengths, range)
        return self.strengths

    def net(self, stake: Fraction, meters: Mapping[str, Fraction]) -> Fraction:
        """The net result for each unit of a stake in dollars."""
        return self.pay.worth(meters) / stake - 1 if isinstance(self.pay, Prize) else self.pay

    def takes(self, strength: int, suit: int | None = None) -> bool:
        return strength in self.strengths and (self.suits is None or suit in self.suits)


@dataclass(frozen=True)
class PayTable:
    """Rows, best hand first. A natural hand is paid by the first that takes it, and every hand has one.

    Rows overlap in two ways only: a row by suit comes before the row for the other suits, and a last row "Anything
    else" may span the others.
    """

    size: int
    rows: tuple[PayRow, ...]

    def row_index(self, strength: int, suit: int | None = None) -> int:
        """`suit` is that of a flush. Without it, rows by suit are passed over."""
        return next(at for at, row in enumerate(self.rows) if row.takes(strength, suit))

    def row_for(self, strength: int, suit: int | None = None) -> PayRow:
        return self.rows[self.row_index(strength, suit)]

    def row_indexes(self, suit: int | None = None) -> bytes:
        """The row of each strength, for a kernel to look up. No hand has strength 0."""
        indexes = bytearray(top_strength(self.size) + 1)
        for at, row in reversed(list(enumerate(self.rows))):
            if row.suits is not None and suit not in row.suits:
                continue
            if isinstance(row.strengths, range):
                indexes[row.strengths.start : row.strengths.stop] = bytes([at]) * len(row.strengths)
            else:
                for strength in row.strengths:
                    indexes[strength] = at
        return bytes(indexes)

    @property
    def meters(self) -> tuple[str, ...]:
        """The names of the meters that rows pay shares of."""
        return tuple(dict.fromkeys(row.pay.meter for row in self.rows if isinstance(row.pay, Prize) and row.pay.meter))

    @property
    def pays(self) -> str:
        """The paying rows in the form that `with_pays` takes."""
        return "/".join(str(row.pay).replace("/", ":") for row in self.rows if row.wins)

    def with_row_pays(self, pays: Iterable[Pay]) -> "PayTable":
        """A new pay for every row, those that push or lose included."""
        rows = tuple(replace(row, pay=parse_pay(pay)) for row, pay in zip(self.rows, pays, strict=True))
        return replace(self, rows=rows)

    def with_pays(self, pays: str | Iterable[Number | Prize], name: str = "pays") -> "PayTable":
        """Replace the paying rows, and keep those that push or lose."""
        if not isinstance(pays, Iterable) or isinstance(pays, Set | Mapping):
            raise PayTableError(f"{name} must be text such as {self.pays} or a sequence of odds, not {pays!r}")
        given = pays.split("/") if isinstance(pays, str) else list(pays)
        paying = [row.hand.lower() for row in self.rows if row.wins]
        if len(given) != len(paying):
            raise PayTableError(
                f"{name} needs {len(paying)} values parted by slashes, like {self.pays}, "
                f"not {len(given)}: {', '.join(paying)}"
            )
        try:
            new = iter([parse_pay(pay) for pay in given])
        except InputError as error:
            raise PayTableError(f"{name}: {error}") from None
        return replace(self, rows=tuple(replace(row, pay=next(new)) if row.wins else row for row in self.rows))


class StatedEdge(NamedTuple):
    """A house edge that a file gives for one of its tables."""

    table: PayTable
    percent: str
    """As it is written, since its last figure tells how far it was rounded."""


class Origin(NamedTuple):
    """What a reader of a report should know about the user's file behind it."""

    file: str
    skipped: tuple[tuple[int, str], ...] = ()
    """The number and text of each line that had no part in the tables."""
    reread: tuple[tuple[int, str], ...] = ()
    """Each line that was read as other text, with that text."""
    left_out: tuple[str, ...] = ()
    """What the file holds but does not show."""
    edges: tuple[StatedEdge, ...] = ()


@dataclass(frozen=True)
class PaySheet(Reportable):
    """What one pay-table file holds."""

    name: str
    main: PayTable | None
    sides: Mapping[str, PayTable] = field(hash=False)
    """The side bets' tables, by name."""
    max_payout: Fraction | None
    origins: tuple[Origin, ...] = field(default=(), compare=False)

    def main_table(self) -> PayTable:
        if self.main is None:
            raise PayTableError(f"{self.name} has no main table, only a {' and a '.join(self.sides)} table")
        return self.main

    def side_table(self, side: str) -> PayTable:
        if side not in self.sides:
            raise PayTableError(f"{self.name} has no {side} section")
        return self.sides[side]

    def report(self) -> Report:
        from pokercalc.paytable.reports.table import sheet_report

        return sheet_report(self)
