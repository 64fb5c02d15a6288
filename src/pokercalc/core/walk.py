"""The sum of many independent rounds, as a random walk on whole numbers, in floating point.

The sum's distribution is a convolution power, taken by FFT. The chance of ever falling to a level comes from
Spitzer's identity, which gives its generating function over the number of rounds; one coefficient of that is read off
by Abate and Whitt's inversion. Neither assumes a normal curve. Chances are right to within ERROR.
"""

import math
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray
from scipy import fft

from pokercalc.errors import InputError

ERROR = 1e-6
MOST_POINTS = 2**24

_TAIL = 1e-11
_ALIASING = 1e-9
_EULER_WEIGHTS = np.array([math.comb(12, at) for at in range(13)]) / 2**12


class Walk:
    def __init__(self, chances: Mapping[int, float]) -> None:
        """`chances` gives the chance of each size of step."""
        self.steps = list(chances)
        self.chances = np.array(list(chances.values()))

    def _reach(self, rounds: int, direction: int) -> int:
        """How far the walk gets, up (1) or down (-1), but for a negligible chance: Chernoff's bound."""
        steps = direction * np.array(self.steps, float)
        longest = steps.max()
        if longest <= 0:
            return 0
        tilts = np.geomspace(1e-6, 500, 400) / longest
        growth = np.log(np.exp(np.outer(tilts, steps)) @ self.chances).clip(min=0)
        return math.ceil(float(min(rounds * longest, ((rounds * growth - math.log(_TAIL)) / tilts).min())))

    def _circle(self, rounds: int) -> tuple[int, NDArray[np.float64]]:
        """How far down the walk gets, and one step laid on a circle so long that its ends never meet."""
        down, up = self._reach(rounds, -1), self._reach(rounds, 1)
        if down + up >= MOST_POINTS:
            raise InputError(
                f"the session has more than {MOST_POINTS:,} possible results: use fewer hands or rounder stakes"
            )
        step = np.zeros(fft.next_fast_len(down + up + 1, real=True))
        np.add.at(step, [size % len(step) for size in self.steps], self.chances)
        return down, step

    def ends(self, rounds: int) -> tuple[int, NDArray[np.float64]]:
        """The lowest place that is listed, and the chance of ending at each place from there up."""
        down, step = self._circle(rounds)
        return -down, np.roll(fft.irfft(fft.rfft(step) ** rounds, len(step)), down).clip(min=0)

    def chance_of_falling(self, depth: int, rounds: int) -> float:
        """The chance of being `depth` or more below the start after any one of the rounds."""
        if depth > self._reach(rounds, -1):
            return 0.0
        down, step = self._circle(2 * rounds)
        spectrum = fft.ifft(step, norm="forward")
        size = min(len(step), fft.next_fast_len(down + 1))

        def lasting(z: complex) -> float:
            """The real part of the sum over n of z**n times the chance of lasting n rounds."""
            rest = 1 - z * spectrum
            # The logarithm by its parts: NumPy's complex one is several times slower.
            logarithm = np.log(np.abs(rest)) + 1j * np.angle(rest)
            falls = -fft.ifft(logarithm, overwrite_x=True)[: down + 1]
            falls[0] = -falls[1:].sum()
            lowest_point = fft.ifft(np.exp(fft.fft(falls, size)), overwrite_x=True)
            return float((lowest_point[:depth].sum() / (1 - z)).real)

        # Past the fastest oscillation that outlasts the session, the terms alternate smoothly,
        # and Euler's averaging finds their sum early.
        outlasting = spectrum[np.abs(spectrum) > _ALIASING ** (1 / rounds)]
        rough_terms = rounds * np.abs(np.angle(outlasting)).max() / np.pi
        radius = _ALIASING ** (0.5 / rounds)
        sums, guesses, total = [], [], 0.0
        for at in range(rounds + 1):
            term = (-1) ** at * lasting(radius * np.exp(1j * np.pi * at / rounds)) / (rounds * radius**rounds)
            total += term / 2 if at in (0, rounds) else term
            sums.append(total)
            if at >= rough_terms + len(_EULER_WEIGHTS):
                guesses.append(float(_EULER_WEIGHTS @ sums[-len(_EULER_WEIGHTS) :]))
                if len(guesses) >= 4 and np.ptp(guesses[-4:]) < ERROR / 100:
                    total = guesses[-1]
                    break
        return min(max(1 - total, 0.0), 1.0)
