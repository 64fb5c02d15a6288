"""Sets of strengths."""

from collections.abc import Iterable
from functools import lru_cache
from typing import TypeAlias

from pokercalc.hands import top_strength

Runs: TypeAlias = tuple[tuple[int, int], ...]
"""A set of strengths, as the start and stop of each run."""


def all_strengths(size: int) -> range:
    return range(1, top_strength(min(size, 5)) + 1)


def runs_of(strengths: Iterable[int]) -> Runs:
    runs: list[tuple[int, int]] = []
    for strength in sorted(strengths):
        start = runs.pop()[0] if runs and runs[-1][1] == strength else strength
        runs.append((start, strength + 1))
    return tuple(runs)


@lru_cache(maxsize=16)
def flags(runs: Runs, size: int) -> bytes:
    """A byte for each strength, which is 1 in the runs."""
    inside = bytearray(all_strengths(size).stop)
    for start, stop in runs:
        inside[start:stop] = b"\1" * (stop - start)
    return bytes(inside)
