"""Where pay tables come from: a game's built-in ones, a user's file, or pasted text."""

import os
from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import TypeAlias

from pokercalc.core.exact import Number, amount
from pokercalc.errors import PayTableError
from pokercalc.paytable.building import repriced
from pokercalc.paytable.reader import read_sheet
from pokercalc.paytable.table import Pays, PaySheet, TableSpec

LARGEST_FILE = 64 * 1024

Source: TypeAlias = str | os.PathLike[str] | PaySheet
"""A built-in table's name, a file, the text of a table (two lines or more), or a sheet already read."""

Lines: TypeAlias = str | Iterable[int]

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


@dataclass(frozen=True, eq=False)
class Catalog:
    """One game's pay tables: the folder of its built-in ones, and what its wagers ask of a table."""

    game: str
    """The game's name. A table whose title names another game is refused."""
    main: TableSpec
    sides: Mapping[str, TableSpec]
    folder: str | None = None
    """Holds built-in tables, each as NAME.txt."""
    standard: PaySheet | None = None
    """The game's own tables, unless the folder has them."""
    titles: Mapping[str, str] = field(default_factory=dict)
    """What people call each side bet, to know its heading."""
    based_on: str | None = None
    """The name of a game that this one extends, whose tables it takes too."""

    def __post_init__(self) -> None:
        if self.folder is None and os.path.isabs(self.game):
            vars(self).update(folder=self.game, game="Mississippi Stud" if "mississippi" in self.game else "Mulligan")

    def names(self) -> tuple[str, ...]:
        files = os.listdir(self.folder) if self.folder else []
        names = {"standard", *(name.removesuffix(".txt") for name in files if name.endswith(".txt"))}
        return tuple(sorted(names, key=lambda name: (name.startswith(tuple(self.sides)), name)))

    def _built_in(self, name: str) -> PaySheet:
        if name == "standard" and self.standard:
            return self.standard
        with open(os.path.join(self.folder or "", f"{name}.txt"), encoding="utf-8") as file:
            return read_sheet(file.read(), name, self.main, self.sides["bonus"])

    def load(self, source: Source, side: str | None = None) -> PaySheet:
        """A file of one table under no heading may be that of the `side` bet, if one is named."""
        if isinstance(source, PaySheet):
            sides = [(source.sides.get(name), spec) for name, spec in self.sides.items()]
            for table, spec in (source.main, self.main), *sides:
                if table and table.size != spec.size:
                    raise PayTableError(f"{source.name} is a pay table of another game")
            return source
        if not isinstance(source, str | os.PathLike):
            raise PayTableError(f"a table is a name, a file or a table's text, not a {type(source).__name__}")
        if source in self.names():
            return self._built_in(source)
        if isinstance(source, str) and "\n" in source:
            if len(source) > LARGEST_FILE:
                raise PayTableError(f"the pasted table is larger than {LARGEST_FILE // 1024} KiB, the limit")
            return read_sheet(source, "pasted table", self.main, self.sides["bonus"], bool(side))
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
        return read_sheet(text, name, self.main, self.sides["bonus"], bool(side))

    def compose(
        self,
        table: Source,
        pays: Pays | None,
        side_tables: Mapping[str, Source],
        side_pays: Mapping[str, Pays],
        max_payout: Number | None,
        column: object = None,
        ignore_lines: object = None,
    ) -> PaySheet:
        """Load a sheet and make a user's replacements. `max_payout` is money, None or "none", or "table" to keep it."""
        sheet = self.load(table)
        main, sides, name, cap = sheet.main_table(), dict(sheet.sides), sheet.name, sheet.max_payout
        if pays is not None:
            main = repriced(main, pays, self.main, "pays")
            name += " with new pays"
        for side, source in side_tables.items():
            other = self.load(source, side)
            sides[side] = other.side_table(side)
            if other.max_payout and not other.main and other.max_payout != cap and max_payout == "table":
                raise PayTableError(
                    f"{other.name} has a maximum payout that {name} does not: say which one caps the round"
                    f" with the max-payout option, since a cap on the {side} alone is not supported"
                )
        for side, new_pays in side_pays.items():
            old = sides.get(side) or self.load("standard").sides.get(side)
            if old is None:
                raise PayTableError(
                    f"this game has no standard {side} whose pays could be replaced: give a {side} table"
                )
            sides[side] = repriced(old, new_pays, self.sides[side], f"{side} pays")
        if max_payout is None or (isinstance(max_payout, str) and max_payout.strip().lower() == "none"):
            cap = None
        elif max_payout != "table":
            cap = amount(max_payout, "the maximum payout")
        return PaySheet(name, main, sides, cap)
