"""What the parts of the reader share: a line, and the game that it is read for."""

from collections.abc import Mapping, Sequence
from typing import NamedTuple

from pokercalc.paytable.table import MAIN, PaySheet, PayTable, TableSpec

MENU, UNSURE = "a menu", ("a list of choices", "transparent text")
"""Places in a page. Text in the last two may or may not show."""


class Line(NamedTuple):
    number: int
    cells: Sequence[str]
    """As the user wrote them."""
    in_grid: bool = True
    """Whether an empty cell keeps its place, as it does not in text that is lined up with spaces."""
    panel: int = 0
    """Which worksheet, or which of several tables side by side."""
    place: str = ""
    """Where to find it, if its number does not say: "a text box on Sheet1"."""
    names_sheet: bool = False
    """Whether it is the name of one of several worksheets."""
    is_fringe: bool = False
    """Whether it stands where no table is looked for, so that the user must say what it is."""

    @property
    def text(self) -> str:
        return " | ".join([" ".join(words) for words in map(str.split, self.cells) if words])


class Shown(NamedTuple):
    """A file as its owner sees it."""

    lines: Sequence[Line]
    left_out: Sequence[str] = ()
    """What it holds but does not show, such as "hidden row 2"."""
    fringe: Sequence[Line] = ()
    """The text of buttons, drawings, print footers and the like, with no numbers yet."""


class Context(NamedTuple):
    games: Sequence[str]
    """The game's name, then that of a game which it extends."""
    specs: Mapping[str, TableSpec]
    """By wager, the main game first."""
    titles: Mapping[str, str]
    usual: PaySheet
    """The game's own tables."""
    side_cards: Mapping[str, str]
    own_tables: Sequence[str]
    ante_only: Sequence[str]

    @property
    def sides(self) -> list[str]:
        return [wager for wager in self.specs if wager != MAIN]

    @property
    def usual_side(self) -> str:
        """The side bet that is meant by "Bonus", if its rows do not tell."""
        return "bonus" if "bonus" in self.specs else self.sides[0]

    def usual_table(self, wager: str) -> PayTable | None:
        return self.usual.main if wager == MAIN else self.usual.sides.get(wager)

    def heading_of(self, wager: str) -> str:
        return "Main game" if wager == MAIN else self.titles.get(wager) or wager.capitalize()
