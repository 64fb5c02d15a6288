"""One drawing of a table. A game makes it, and the terminal and the browser both render it."""

from collections.abc import Collection, Mapping, Sequence
from fractions import Fraction
from typing import Literal, NamedTuple


class ShownHand(NamedTuple):
    title: str
    cards: Sequence[int | None]
    """None is a card face down."""
    note: str = ""
    minor: bool = False
    out: bool = False
    """Folded or thrown away."""
    wild: Collection[int] = ()
    remark: str = ""
    """Why it was dealt."""
    place: int = 0
    """Text tells the hands in this order."""
    label: str = ""
    """Its name in text, if that is not its title."""
    ranked: bool = False
    """Whether text gives its best cards first, and names the poker hand that they make."""


class Spot(NamedTuple):
    """A place for chips."""

    name: str
    stake: Fraction
    side: bool = False
    due: bool = False
    """The bet that is being decided."""


class StreetAhead(NamedTuple):
    name: str
    bets: Sequence[str]


class Scene(NamedTuple):
    """All that a face is told of a round, and so only what the player may see."""

    rows: Sequence[Sequence[ShownHand]]
    """The player's own is the last."""
    spots: Sequence[Spot] = ()
    prompt: str = ""
    results: Sequence[str] = ()
    summary: str = ""
    """Names the decision in a list of mistakes."""
    prices: Mapping[str, str] = {}
    """What a move costs, where its name does not say."""
    ahead: Sequence[StreetAhead] = ()
    """The streets whose bets can be placed at once."""
    example: str = ""
    """Of those bets as they are typed."""
    layout: Literal["list", "line", "seats"] = "list"
    """In text: a line for each hand, all on one line, or a line for each seat with its hole card apart."""

    @property
    def hands(self) -> list[ShownHand]:
        return [hand for row in self.rows for hand in row]

    @property
    def sentences(self) -> list[str]:
        return [*(hand.remark for hand in self.hands if hand.remark), *self.results]
