"""The sum of many independent rounds, as a random walk on whole numbers, in floating point.

The sum's distribution is a convolution power, taken by FFT. Nothing assumes a normal curve.
"""

import math
from collections import Counter
from collections.abc import Callable, Mapping
from functools import cached_property
from typing import NamedTuple, TypeAlias

import numpy as np
from numpy import fft
from numpy.typing import NDArray

from pokercalc.errors import InputError

Floats: TypeAlias = NDArray[np.float64]

ERROR = 1e-6
MOST_POINTS = 2**24
NEGLIGIBLE = 1e-10

_MOST_ERROR = 1e-3
_COARSE_POINTS = 2**18
_COARSE_TAIL = ERROR / 10
_RARE = 0.005


class Ends(NamedTuple):
    """`chances[i]` is the chance of ending at `lowest + i * spacing`. Any sum of them is right to within `error`."""

    lowest: int
    spacing: int
    chances: Floats
    error: float


def too_fine() -> InputError:
    return InputError(f"the session has more than {MOST_POINTS:,} possible results: use fewer hands or rounder stakes")


def quick_size(points: int) -> int:
    """A size of at least so many points whose factors are small, as an FFT likes."""
    return min(odd << (-(-points // odd) - 1).bit_length() for odd in (1, 3, 5, 9, 15, 25, 27, 45))


class Walk:
    def __init__(self, chances: Mapping[int, float]) -> None:
        """`chances` gives the chance of each size of step."""
        self.steps = list(chances)
        self.chances = np.array(list(chances.values()))

    def changed(self, change: Callable[[int], int]) -> "Walk":
        """The walk in which each step has a new size."""
        merged: Counter[int] = Counter()
        for step, chance in zip(self.steps, self.chances, strict=True):
            merged[change(step)] += chance
        return Walk(merged)

    @cached_property
    def growth(self) -> dict[int, tuple[Floats, Floats]]:
        """Up (1) and down (-1): a range of tilts, and the logarithm of a step's generating function at each."""
        found = {}
        for direction in 1, -1:
            steps = direction * np.array(self.steps, float)
            tilts = np.geomspace(1e-6, 500, 400) / max(steps.max(), 1)
            with np.errstate(divide="ignore"):
                found[direction] = tilts, np.log(np.exp(np.outer(tilts, steps)) @ self.chances)
        return found

    def reach(self, rounds: int, direction: int, chance: float = NEGLIGIBLE) -> int:
        """How far the walk gets, up (1) or down (-1), but for a small chance: Chernoff's bound."""
        tilts, growth = self.growth[direction]
        bound = ((rounds * growth.clip(min=0) - math.log(chance)) / tilts).min()
        return max(min(rounds * max(direction * step for step in self.steps), math.ceil(bound)), 0)

    def on_circle(self, points: int) -> Floats:
        """One step, laid on a circle of at least so many points."""
        circle = np.zeros(quick_size(points))
        np.add.at(circle, [step % len(circle) for step in self.steps], self.chances)
        return circle

    def _final_reach(self, rounds: int, direction: int) -> int:
        """As `reach`, for the last place alone. A drift the other way can make it negative."""
        tilts, growth = self.growth[direction]
        growth = growth.clip(min=-700)
        bound = ((rounds * growth - math.log(NEGLIGIBLE)) / tilts).min()
        return min(rounds * max(direction * step for step in self.steps), math.ceil(bound))

    def span(self, rounds: int, left_out: float = _COARSE_TAIL) -> range:
        """Where the walk ends, but for a negligible chance below and at most `left_out` above."""
        low, high = -self._final_reach(rounds, -1), self._final_reach(rounds, 1)
        coarse = (high - low) // _COARSE_POINTS
        if coarse > 8 and rounds < _COARSE_POINTS:
            # The bound is loose for jackpots. A walk whose steps are rounded up is quick to sum, and never lower.
            above = self.changed(lambda step: -(-step // coarse))
            places = range(-above._final_reach(rounds, -1), above._final_reach(rounds, 1) + 1)
            tail = above.ending_in(rounds, places)[::-1].cumsum()
            high = min(high, coarse * places[-1 - int(tail.searchsorted(left_out))])
        return range(low, high + 1)

    def ending_in(self, rounds: int, places: range) -> Floats:
        """The chance of ending at each of the places, which must include the span."""
        circle = self.on_circle(len(places))
        size, spectrum = len(circle), fft.rfft(circle)
        del circle
        # Most frequencies die out, and a complex power is slow.
        lasting = np.abs(spectrum) > 1e-20 ** (1 / rounds)
        powers = spectrum[lasting] ** rounds
        spectrum[:] = 0
        spectrum[lasting] = powers
        wrapped = fft.irfft(spectrum, size)
        del spectrum
        chances = np.roll(wrapped, -places.start % size)[: len(places)]
        return np.maximum(chances, 0, out=chances)

    def ends(self, rounds: int) -> Ends:
        places = self.span(rounds)
        if places.stop - places.start <= MOST_POINTS:
            return Ends(places.start, 1, self.ending_in(rounds, places), ERROR)
        # As with a meter that shows cents. A very large one also needs its rarest results left out.
        spacing = self._common_spacing(4 * (places.stop - places.start) / MOST_POINTS)
        finer = min(spacing, self.usual_spacing())
        for step, tail in (
            (finer, _COARSE_TAIL),
            (finer, _MOST_ERROR / 100),
            (finer, _MOST_ERROR / 4),
            (spacing, _COARSE_TAIL),
        ):
            if (ends := self._rounded_ends(rounds, step, tail)) and ends.error <= ERROR + _MOST_ERROR:
                return ends
        raise too_fine()

    def _rounded_ends(self, rounds: int, spacing: int, tail: float) -> Ends | None:
        """The true walk lies between two that are rounded down and up. None if they have too many results."""
        below, above = self.changed(lambda step: step // spacing), self.changed(lambda step: -(-step // spacing))
        places = range(below.span(rounds).start, above.span(rounds, tail).stop)
        if places.stop - places.start > MOST_POINTS:
            return None
        chances = below.ending_in(rounds, places)
        gap = float((chances - above.ending_in(rounds, places)).cumsum().max())
        return Ends(places.start * spacing, spacing, chances, ERROR + gap + 2 * (tail - _COARSE_TAIL))

    def usual_spacing(self) -> int:
        """The largest spacing of which all steps are multiples, but for some rare ones."""
        in_order = np.argsort(self.chances)
        usual = in_order[self.chances[in_order].cumsum() > _RARE]
        return math.gcd(*(self.steps[at] for at in usual)) or 1

    def _common_spacing(self, least: float) -> int:
        """A spacing of at least `least`, of which the likeliest steps are multiples."""
        spacing = 0
        for at in np.argsort(-self.chances):
            if (finer := math.gcd(spacing, self.steps[at])) >= least:
                spacing = finer
        return spacing or math.ceil(least)
