"""The chance that a random walk ever falls to a level, and its error.

Rounds in which a fall is out of the question are passed over. A few hundred that remain are followed one by one. For
more, Spitzer's identity gives the chance's generating function over the number of rounds, and one coefficient of that
is read off by Abate and Whitt's inversion.

Rare steps of a fine size, as a meter's cents make, are rounded up and down. The true chance lies between the two.
"""

import math
from bisect import bisect_left
from collections.abc import Iterable
from fractions import Fraction
from functools import partial
from itertools import accumulate

import numpy as np
from numpy import fft

from pokercalc.core.distribution import Estimate
from pokercalc.core.workers import Progress, run_chunks, thread_pool
from pokercalc.house.studies.walks.walk import ERROR, MOST_POINTS, NEGLIGIBLE, Floats, Walk, quick_size, too_fine

_MOST_STEPPED = 1000
_STEPPED_ON_ONE_CIRCLE = 32
_ALIASING = 1e-9
_EULER_WEIGHTS = np.array([math.comb(12, at) for at in range(13)]) / 2**12
_USUAL_TERMS = 30
_STEPS_IN_A_TERM = 15
"""About how many rounds can be followed in the time that one term of the inversion takes."""
# Each holds several long arrays.
_MOST_THREADS = 4
_QUICK_POINTS = 2**18


def chance_of_falling(walk: Walk, depth: int, rounds: int, progress: Progress | None = None) -> Estimate:
    """The chance of being `depth` or more below the start after any one of the rounds. The error is a bound."""
    rounds = _last_round_at_risk(walk, depth, rounds)
    reach = walk.reach(rounds, -1)
    if depth > reach:
        return Estimate(0.0, ERROR)
    walk, spacing = _without_jackpots(walk, reach)
    depth, reach = -(-depth // spacing), reach // spacing
    coarse = walk.usual_spacing()
    if coarse > 1:
        found = _between_roundings(walk, depth, rounds, Fraction(1, coarse), progress)
        # The gap narrows in step with the spacing.
        parts = min(math.ceil(2 * found.error / ERROR), _QUICK_POINTS * coarse // max(reach, 1))
        if found.error == ERROR or parts < min(coarse, 2):
            return found
        if parts < coarse:
            return _between_roundings(walk, depth, rounds, Fraction(parts, coarse), progress)
    return Estimate(_on_whole_numbers(walk, depth, rounds, progress), ERROR)


def _between_roundings(walk: Walk, depth: int, rounds: int, scale: Fraction, progress: Progress | None) -> Estimate:
    """Rounding up is the nearer of the two: from a round depth, it errs only after a second rounded step."""
    above, depth = walk.changed(lambda step: math.ceil(step * scale)), math.ceil(depth * scale)
    least = _on_whole_numbers(above, depth, rounds, progress)
    rounded = {step: chance for step, chance in zip(walk.steps, walk.chances, strict=True) if step * scale % 1}
    # The two differ only where the walk takes a rounded step, and then loses all that it won.
    if not rounded or min(rounded) > walk.reach(rounds, -1, min(ERROR / 10 / (rounds * sum(rounded.values())), 1)):
        return Estimate(least, ERROR)
    most = _on_whole_numbers(walk.changed(lambda step: math.floor(step * scale)), depth, rounds, progress)
    # Either is right to well within half of ERROR.
    return Estimate(least, max(ERROR / 2 + most - least, ERROR))


def _on_whole_numbers(walk: Walk, depth: int, rounds: int, progress: Progress | None) -> float:
    if depth > walk.reach(rounds, -1):
        return 0.0
    places = _checked(walk.span(rounds))
    if walk.ending_in(rounds, places)[max(1 - depth - places.start, 0) :].sum() < ERROR / 100:
        return 1.0
    safe = bisect_left(range(1, rounds), depth, key=lambda played: walk.reach(played, -1))
    rounds -= safe
    room = _room_after(walk, depth, safe, len(_checked(range(walk.reach(rounds, -1)))))
    follow = _step_by_step if rounds <= _MOST_STEPPED else _by_spitzer
    return min(max(follow(walk, room, rounds, progress or (lambda done, total: None)), 0.0), 1.0)


def _checked(places: range) -> range:
    if places.stop - places.start > MOST_POINTS:
        raise too_fine()
    return places


def _last_round_at_risk(walk: Walk, depth: int, rounds: int) -> int:
    """A walk that drifts up falls early or never."""
    tilts, growth = walk.growth[-1]
    rising = growth < 0
    if not rising.any():
        return rounds
    last = ((math.log(NEGLIGIBLE) + tilts[rising] * depth) / growth[rising]).min()
    return min(max(math.ceil(last), 1), rounds)


def _without_jackpots(walk: Walk, reach: int) -> tuple[Walk, int]:
    """No walk comes back from a win past its reach, so all those can be one size. Also gives the new unit."""
    spacing = math.gcd(*(step for step in walk.steps if step < reach))
    return walk.changed(lambda step: -(-min(step, reach) // spacing)), spacing


def _room_after(walk: Walk, depth: int, rounds: int, size: int) -> Floats:
    """`room[i]` is the chance that after the rounds it takes a loss of just `i + 1` to fall."""
    places = _checked(walk.span(rounds)) if rounds else range(1)
    chances = walk.ending_in(rounds, places) if rounds else np.ones(1)
    first = places.start + depth - 1
    kept = chances[max(-first, 0) : max(size - first, 0)]
    room = np.zeros(size)
    room[max(first, 0) :][: len(kept)] = kept
    return room


def _step_by_step(walk: Walk, room: Floats, rounds: int, progress: Progress) -> float:
    fallen, worst = 0.0, -min(walk.steps)
    for played in range(rounds):
        if played % _STEPPED_ON_ONE_CIRCLE == 0:
            size = min(walk.reach(rounds - played, -1), len(room))
            circle = walk.changed(partial(min, size)).on_circle(2 * size + worst)
            spectrum = fft.rfft(circle)
        moved = fft.irfft(fft.rfft(room[:size], len(circle)) * spectrum, len(circle))
        fallen += moved[-worst:].sum()
        room = moved[:size]
        progress(played + 1, rounds)
    return float(fallen)


def _by_spitzer(walk: Walk, room: Floats, rounds: int, progress: Progress) -> float:
    down = walk.reach(2 * rounds, -1)
    spectrum = fft.ifft(walk.on_circle(len(_checked(range(-down, walk.reach(2 * rounds, 1) + 1)))), norm="forward")
    size = min(len(spectrum), quick_size(down + 1))
    # The chance, among those still at risk, of outlasting a lowest point of each depth.
    outlasts = room[::-1].cumsum()[::-1]

    def lasting(z: complex) -> float:
        """The real part of the sum over n of z**n times the chance of lasting n rounds."""
        rest = 1 - z * spectrum
        # The logarithm by its parts: NumPy's complex one is several times slower.
        logarithm = np.log(np.abs(rest)) + 1j * np.angle(rest)
        falls = -fft.ifft(logarithm)[: down + 1]
        falls[0] = -falls[1:].sum()
        lowest_point = fft.ifft(np.exp(fft.fft(falls, size)))
        return float(((lowest_point[: len(outlasts)] * outlasts).sum() / (1 - z)).real)

    # Past the fastest oscillation that outlasts the session, the terms alternate smoothly,
    # and Euler's averaging finds their sum early.
    outlasting = spectrum[np.abs(spectrum) > _ALIASING ** (1 / rounds)]
    rough_terms = math.ceil(rounds * np.abs(np.angle(outlasting)).max() / np.pi)
    if (rough_terms + _USUAL_TERMS) * _STEPS_IN_A_TERM > rounds:
        return _step_by_step(walk, room, rounds, progress)
    radius = _ALIASING ** (0.5 / rounds)

    def term(at: int) -> float:
        whole: float = (-1) ** at * lasting(radius * np.exp(1j * np.pi * at / rounds)) / (rounds * radius**rounds)
        return whole / 2 if at in (0, rounds) else whole

    pool = thread_pool(_MOST_THREADS)
    try:
        return float(outlasts[0]) - _alternating_sum(run_chunks(term, range(rounds + 1), pool), rough_terms, progress)
    finally:
        pool.shutdown(cancel_futures=True)


def _alternating_sum(terms: Iterable[float], rough_terms: int, progress: Progress) -> float:
    sums, guesses = [], []
    for at, total in enumerate(accumulate(terms)):
        sums.append(total)
        progress(at + 1, max(rough_terms + _USUAL_TERMS, at + 2))
        if at >= rough_terms + len(_EULER_WEIGHTS):
            guesses.append(float(_EULER_WEIGHTS @ sums[-len(_EULER_WEIGHTS) :]))
            if len(guesses) >= 4 and np.ptp(guesses[-4:]) < ERROR / 100:
                return guesses[-1]
    return sums[-1]
