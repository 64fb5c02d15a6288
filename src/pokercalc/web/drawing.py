"""Cards, chips and plots, worked out as far as a template needs to draw them."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pokercalc.cards import DECK, RANK_WORDS, RANKS, card_name
from pokercalc.report import Plot
from pokercalc.report.scene import Scene

_SUITS = ("clubs", "diamonds", "hearts", "spades")
_CHIPS = (500, 100, 25, 5, 1)
_TALLEST_STACK = 6


class CardFace(NamedTuple):
    name: str
    rank: str
    suit: str
    spoken: str


def card_face(card: int) -> CardFace:
    if card not in DECK:
        return CardFace(card_name(card), "Jk", "joker", "joker")
    rank, suit = divmod(card, len(_SUITS))
    index = RANKS[rank].replace("T", "10")
    return CardFace(card_name(card), index, _SUITS[suit], f"{RANK_WORDS[rank]} of {_SUITS[suit]}")


def cards_in_text(cards: Sequence[int]) -> str:
    """As in "10♥ K♠". The variation selector keeps a phone from drawing the suit as an emoji."""
    return " ".join(f"{card_face(card).rank}{'♣♦♥♠'[card % 4]}\ufe0e" for card in cards)


def spoken(scene: Scene) -> str:
    """For a screen reader."""
    shown = [(hand.title, [card_face(card).spoken for card in hand.cards if card is not None]) for hand in scene.hands]
    return " ".join(
        [*(f"{title}: {', '.join(cards)}." for title, cards in shown if cards), *scene.sentences, scene.prompt]
    )


def chips(stake: Fraction) -> list[int]:
    """The chips of a stack, from the bottom up."""
    stack = []
    for chip in _CHIPS:
        count, stake = divmod(stake, chip)
        stack += [chip] * min(count, _TALLEST_STACK)
    return stack[:_TALLEST_STACK]


@dataclass(frozen=True)
class Axis:
    low: float
    high: float
    step: float

    @classmethod
    def over(cls, values: Sequence[float], ticks: int, *, snug: bool = False) -> "Axis":
        """Ticks fall on round numbers. Unless the axis is `snug`, so do its ends."""
        low, high = min(values), max(values)
        if math.isclose(low, high, abs_tol=1e-9):
            high = low + 1
        rough = (high - low) / ticks
        scale = 10.0 ** math.floor(math.log10(rough))
        step = next(factor * scale for factor in (1, 2, 5, 10, 20) if factor * scale >= rough)
        if all(value == int(value) for value in values):
            step = max(step, 1)
        if snug:
            return cls(low, high, step)
        return cls(math.floor(low / step) * step, math.ceil(high / step) * step, step)

    def place(self, value: float) -> float:
        """In percent of the axis."""
        return round(100 * (value - self.low) / (self.high - self.low), 2)

    @property
    def ticks(self) -> list[tuple[float, str]]:
        numbers = range(math.ceil(self.low / self.step - 1e-9), math.floor(self.high / self.step + 1e-9) + 1)
        return [(self.place(number * self.step), f"{number * self.step:,.10g}") for number in numbers]


class Frame(NamedTuple):
    x: Axis
    y: Axis
    bar_width: float
    """In percent of the x axis."""


def frame(plot: Plot) -> Frame:
    xs = [x for series in plot.series for x in series.x]
    ys = [y for series in plot.series for y in series.y]
    spacing = 0.0
    if plot.kind == "bar":
        spacing = xs[1] - xs[0] if len(xs) > 1 else 1
        xs += [min(xs) - spacing / 2, max(xs) + spacing / 2]
        ys.append(0)
    x = Axis.over([*xs, *plot.marks.values()], 6, snug=True)
    return Frame(x, Axis.over(ys, 5), x.place(x.low + 0.86 * spacing))
