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
    inside = set(strengths)
    starts = sorted([strength for strength in inside if strength - 1 not in inside])
    stops = sorted([strength + 1 for strength in inside if strength + 1 not in inside])
    return tuple(zip(starts, stops, strict=True))


def in_only_one(first: Runs, second: Runs) -> list[range]:
    """The strengths that are in one of the sets and not in the other."""
    edges = sorted(edge for run in first + second for edge in run)
    return [range(start, stop) for start, stop in zip(edges[::2], edges[1::2], strict=True) if start < stop]


def gaps(runs: Runs, size: int) -> Runs:
    """The strengths that are not in the runs."""
    return tuple((gap.start, gap.stop) for gap in in_only_one(runs, ((1, all_strengths(size).stop),)))


@lru_cache(maxsize=16)
def flags(runs: Runs, size: int) -> bytes:
    """A byte for each strength, which is 1 in the runs."""
    inside = bytearray(all_strengths(size).stop)
    for start, stop in runs:
        inside[start:stop] = b"\1" * (stop - start)
    return bytes(inside)
