"""Where pay tables come from: a game's built-in ones, a user's file, or pasted text."""

import os
from dataclasses import dataclass
from functools import cache
from typing import TypeAlias

from pokercalc.errors import PayTableError
from pokercalc.exact import Number, amount
from pokercalc.paytable.reader import read_sheet
from pokercalc.paytable.table import Bet, Pays, PaySheet, PayTable

LARGEST_FILE = 64 * 1024

Source: TypeAlias = str | os.PathLike[str] | PaySheet
"""A built-in table's name, a file, the text of a table (two lines or more), or a sheet already read."""

# Left to choose among all code pages, a short file with one curly quote is taken for an exotic one.
_ENCODINGS = ["utf_8", "utf_16", "utf_16_le", "utf_16_be", "utf_32", "cp1252", "mac_roman"]


def _file_text(path: str) -> str:
    from charset_normalizer import from_bytes

    with open(path, "rb") as file:
        data = file.read(LARGEST_FILE + 1)
    if len(data) > LARGEST_FILE:
        raise PayTableError(f"{path} is larger than {LARGEST_FILE // 1024} KiB, the limit for a pay table")
    text = from_bytes(data, cp_isolation=_ENCODINGS, threshold=0.6).best()
    if text is None or "\0" in str(text):
        raise PayTableError(f"{path} is not text: save the table as CSV or plain text")
    return str(text)


@dataclass(frozen=True)
class Catalog:
    """One game's pay tables: the folder of its built-in ones, and what its two bets ask of a table."""

    folder: str
    main: Bet
    bonus: Bet

    @cache  # noqa: B019 (a catalog lasts as long as its module)
    def names(self) -> tuple[str, ...]:
        names = [name.removesuffix(".txt") for name in os.listdir(self.folder) if name.endswith(".txt")]
        return tuple(sorted(names, key=lambda name: (name.startswith("bonus"), name)))

    @cache  # noqa: B019
    def _built_in(self, name: str) -> PaySheet:
        with open(os.path.join(self.folder, f"{name}.txt"), encoding="utf-8") as file:
            return read_sheet(file.read(), name, self.main, self.bonus)

    def load(self, source: Source, for_bonus: bool = False) -> PaySheet:
        if isinstance(source, PaySheet):
            for table, bet in (source.main, self.main), (source.bonus, self.bonus):
                if table and table.size != bet.size:
                    raise PayTableError(f"{source.name} is a pay table of another game")
            return source
        if not isinstance(source, str | os.PathLike):
            raise PayTableError(f"a table is a name, a file or a table's text, not a {type(source).__name__}")
        if source in self.names():
            return self._built_in(source)
        if isinstance(source, str) and "\n" in source:
            if len(source) > LARGEST_FILE:
                raise PayTableError(f"the pasted table is larger than {LARGEST_FILE // 1024} KiB, the limit")
            return read_sheet(source, "pasted table", self.main, self.bonus, for_bonus)
        path = os.fspath(source).replace("\0", "?")
        try:
            text = _file_text(path)
        except FileNotFoundError:
            known = ", ".join(self.names())
            raise PayTableError(
                f"unknown table {path!r}: it is not a file, and the built-in ones are {known}"
            ) from None
        except OSError as error:
            raise PayTableError(f"cannot read {path}: {error.strerror}") from None
        # A file's name goes into reports, so it must be printable in any of them.
        name = "".join(letter if letter.isprintable() else "?" for letter in path)
        return read_sheet(text, name, self.main, self.bonus, for_bonus)

    def compose(
        self,
        table: Source,
        pays: Pays | None,
        bonus_table: Source | None,
        bonus_pays: Pays | None,
        max_payout: Number | None,
    ) -> PaySheet:
        """Load a sheet and make a user's replacements. `max_payout` is money, None or "none", or "table" to keep it."""
        sheet = self.load(table)
        main, side, name, cap = required(sheet, bonus=False), sheet.bonus, sheet.name, sheet.max_payout
        if pays is not None:
            main = main.with_pays(pays)
            name += " with new pays"
        if bonus_table is not None:
            other = self.load(bonus_table, for_bonus=True)
            side = required(other, bonus=True)
            if other.max_payout and not other.main and other.max_payout != cap and max_payout == "table":
                raise PayTableError(
                    f"{other.name} has a maximum payout that {name} does not: say which one caps the round"
                    " with the max-payout option, since a cap on the bonus alone is not supported"
                )
        if bonus_pays is not None:
            side = side or self.load("standard").bonus
            if side is None:
                raise PayTableError("this game has no standard bonus whose pays could be replaced: give a bonus table")
            side = side.with_pays(bonus_pays, "bonus pays")
        if max_payout is None or (isinstance(max_payout, str) and max_payout.strip().lower() == "none"):
            cap = None
        elif max_payout != "table":
            cap = amount(max_payout, "the maximum payout")
        return PaySheet(name, main, side, cap)


def required(sheet: PaySheet, *, bonus: bool) -> PayTable:
    """Return a sheet's main or bonus table, which it must have."""
    table = sheet.bonus if bonus else sheet.main
    if table is None:
        raise PayTableError(f"{sheet.name} has no {'bonus section' if bonus else 'main table, only a bonus table'}")
    return table
