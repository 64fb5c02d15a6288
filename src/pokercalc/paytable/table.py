"""Pay tables as values."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, replace
from fractions import Fraction
from itertools import pairwise
from typing import TypeAlias

from pokercalc.errors import InputError, PayTableError
from pokercalc.exact import Number
from pokercalc.hands import Category
from pokercalc.paytable.odds import LOSE, format_odds, parse_odds
from pokercalc.report import Column, Report, Reportable, Table, describe, styles

Pays: TypeAlias = str | Iterable[Number]
"""The paying rows' odds, best hand first: "500/100/40" or a sequence."""


@dataclass(frozen=True)
class Bet:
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

    def oddities(self) -> list[str]:
        """A sentence on the first hand that pays less than a worse one, which is often a slip."""
        return [
            f"Check the table: {better.hand.lower()} pays less than {worse.hand.lower()}."
            for better, worse in pairwise(self.rows)
            if better.pay < worse.pay
        ][:1]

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
    bonus: PayTable | None
    max_payout: Fraction | None

    def as_text(self) -> str:
        """The sheet in the format that the reader takes."""
        blocks = []
        for heading, table in ("Main game", self.main), ("Bonus", self.bonus):
            if table:
                blocks.append("\n".join([heading, *(f"{row.hand:22}  {format_odds(row.pay)}" for row in table.rows)]))
        if self.max_payout:
            blocks.append(f"Maximum payout: {styles.money(self.max_payout)}")
        return "\n\n".join(blocks) + "\n"


def pay_table_part(table: PayTable, key: str = "pay_table", title: str = "Pay table") -> Table:
    """The table as it was understood, for a report."""
    columns = [Column("hand", "Hand"), Column("pay", "Pays", format_odds)]
    return Table(key, title, columns, [(row.hand, row.pay) for row in table.rows])


@describe.register
def _(sheet: PaySheet) -> Report:
    """Odds stay text here, so that every format but JSON and HTML reads back as a pay table."""
    columns = [Column("hand", "Hand"), Column("pay", "Pays")]
    parts = [
        Table(key, title, columns, [(row.hand, format_odds(row.pay)) for row in table.rows])
        for key, title, table in (("pay_table", "Main game", sheet.main), ("bonus_table", "Bonus", sheet.bonus))
        if table
    ]
    cap = [f"Maximum payout: {styles.money(sheet.max_payout)}"] if sheet.max_payout else []
    return Report("Pay table", cap, parts, {"max_payout": sheet.max_payout})
