"""What every simulation shares: seeds, and rounds dealt in chunks that each have their own stream."""

import random
from collections.abc import Callable, Sequence
from functools import partial
from typing import TypeAlias, Unpack

from pokercalc.core.exact import whole_number
from pokercalc.core.workers import Run, run_chunks

MOST_ROUNDS = 10**13

Dealer: TypeAlias = Callable[[int, int, int], Sequence[int]]
"""Takes a seed, a stream and a number of rounds; deals them and counts each way that they ended."""


def choose_seed(seed: int | None) -> int:
    """Check a seed, or draw one that is short enough to type again."""
    return random.SystemRandom().randrange(10**9) if seed is None else whole_number(seed, "the seed", 0, 2**64 - 1)


def check_rounds(rounds: int) -> int:
    """One round alone has no standard error."""
    return whole_number(rounds, "the number of rounds", 2, MOST_ROUNDS)


def _deal_stream(dealer: Dealer, seed: int, rounds: int, chunk_rounds: int, stream: int) -> Sequence[int]:
    return dealer(seed, stream, min(chunk_rounds, rounds - stream * chunk_rounds))


def deal_rounds(dealer: Dealer, rounds: int, seed: int, chunk_rounds: int = 1 << 20, **run: Unpack[Run]) -> list[int]:
    """Add up the dealer's counts. Each chunk has its own stream, so the number of threads changes nothing."""
    work = partial(_deal_stream, dealer, seed, rounds, chunk_rounds)
    totals: list[int] = []
    for counts in run_chunks(work, range(-(-check_rounds(rounds) // chunk_rounds)), **run):
        totals = [total + count for total, count in zip(totals, counts, strict=True)] if totals else list(counts)
    return totals
