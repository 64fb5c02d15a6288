"""Time the evaluator on this machine, and check every result that is timed."""

import platform
import time
from collections.abc import Callable, Iterator
from contextlib import suppress
from dataclasses import dataclass
from functools import partial
from itertools import combinations
from math import comb
from typing import Any, TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokercalc._eval import strength
from pokercalc.cards import DECK, card_name
from pokercalc.core.exact import whole_number
from pokercalc.evaluator.batch import Strengths, chosen_path, evaluate_many
from pokercalc.hands import category_strengths, top_strength
from pokercalc.report.result import Report, Reportable

Hands: TypeAlias = NDArray[np.uint8]
Batch: TypeAlias = Callable[[Hands, Strengths], object]

MOST_HANDS = 100_000_000
_SINGLE_CALLS = 20_000
REPEATS = 7

# The textbook counts of each category, from royal flush down to high card.
_CATEGORY_COUNTS = {
    5: [4, 36, 624, 3_744, 5_108, 10_200, 54_912, 123_552, 1_098_240, 1_302_540],
    7: [4_324, 37_260, 224_848, 3_473_184, 4_047_644, 6_180_020, 6_461_620, 31_433_400, 58_627_800, 23_294_460],
}


class WrongResultError(RuntimeError):
    """The evaluator failed a check, so its timing means nothing."""


@dataclass(frozen=True)
class Timing:
    work: str
    cards: int
    hands: int
    seconds: float


@dataclass(frozen=True)
class Benchmark(Reportable):
    cpu: str
    path: str
    threads: int
    timings: list[Timing]

    def report(self) -> Report:
        from pokercalc.evaluator.reports.bench import benchmark_report

        return benchmark_report(self)


def cpu_name() -> str:
    with suppress(OSError), open("/proc/cpuinfo", encoding="utf-8") as lines:
        for line in lines:
            if line.startswith("model name"):
                return line.partition(":")[2].strip()
    return platform.processor() or platform.machine()


def best_time(work: Callable[[], object], repeats: int = REPEATS) -> float:
    times = []
    for _ in range(repeats):
        start = time.perf_counter()
        work()
        times.append(time.perf_counter() - start)
    # A coarse clock may not tick at all.
    return max(min(times), time.get_clock_info("perf_counter").resolution)


def time_each(function: Callable[[Any], object], inputs: list[Any]) -> float:
    """The seconds that a plain Python loop takes to call a function on each input."""

    def loop() -> None:
        for item in inputs:
            function(item)

    return best_time(loop)


def random_hands(count: int, size: int, seed: int | None = None) -> Hands:
    """Deal hands uniformly, by drawing cards with replacement and dropping the hands that repeat one."""
    generator = np.random.default_rng(seed)
    hands, done = np.empty((count, size), np.uint8), 0
    while done < count:
        drawn = generator.integers(52, size=(size, 1 << 16), dtype=np.uint8)
        distinct = np.logical_and.reduce([one != other for one, other in combinations(drawn, 2)])
        kept = drawn.compress(distinct, axis=1).T[: count - done]
        hands[done : done + len(kept)] = kept
        done += len(kept)
    return hands


def all_hands(size: int) -> Iterator[Hands]:
    """Yield every hand once, in order, as arrays that are each valid until the next is asked for."""
    # In this order, the sets of cards that all lie below a given card come first.
    low = np.empty((1, 0), np.uint8)
    for held in range(min(size, 5)):
        low = np.concatenate([np.insert(low[: comb(top, held)], held, top, axis=1) for top in DECK])
    if size <= 5:
        yield low
        return
    hands = np.pad(low, ((0, 0), (0, size - 5)))
    for high in combinations(DECK[5:], size - 5):
        chunk = hands[: comb(high[0], 5)]
        for place, card in enumerate(high, 5):
            chunk[:, place] = card
        yield chunk


def _check(passed: object, work: str, size: int) -> None:
    if not passed:
        raise WrongResultError(f"the evaluator gave a wrong result: {work}, {size} cards")


def _single_calls(hands: Hands) -> Iterator[Timing]:
    codes, size = hands.tolist(), hands.shape[1]
    names = [card_name(code) for code in DECK]
    expected = [max(map(strength, combinations(hand, 5))) for hand in codes]
    texts = ["".join([names[code] for code in hand]) for hand in codes]
    for work, inputs in ("one call, text", texts), ("one call, codes", codes):
        _check(list(map(strength, inputs)) == expected, work, size)
        yield Timing(work, size, len(inputs), time_each(strength, inputs))


def _random_array(batch: Batch, hands: Hands) -> Timing:
    out, size = np.zeros(len(hands), np.uint16), hands.shape[1]
    seconds = best_time(partial(batch, hands, out))
    step = len(hands) // _SINGLE_CALLS + 1
    _check(out[::step].tolist() == list(map(strength, hands[::step].tolist())), "random array", size)
    _check(np.array_equal(out, evaluate_many(hands[:, ::-1], path="portable")), "random array", size)
    return Timing("random array", size, len(hands), seconds)


def _enumeration(batch: Batch, size: int) -> Timing:
    buffer = np.ones(comb(52, 5), np.uint16)
    counts, seconds = np.zeros(top_strength(5) + 1, np.int64), 0.0
    for hands in all_hands(size):
        out = buffer[: len(hands)]
        seconds += best_time(partial(batch, hands, out), 1)
        counts += np.bincount(out, minlength=len(counts))
    found = [counts[span.start : span.stop].sum() for span in category_strengths(5).values()]
    _check(found == _CATEGORY_COUNTS[size], "all hands in order", size)
    return Timing("all hands in order", size, comb(52, size), seconds)


def run_benchmark(hands: int, threads: int = 1, path: str | None = None) -> Benchmark:
    """Time single calls, random arrays of `hands` rows, and the enumeration of all five- and seven-card hands."""
    hands = whole_number(hands, "hands", 1, MOST_HANDS)
    path = chosen_path(path)
    batch = partial(evaluate_many, threads=threads, path=path)
    dealt = random_hands(hands, 7)
    timings = [timing for size in (5, 7) for timing in _single_calls(dealt[:_SINGLE_CALLS, :size])]
    timings += [_random_array(batch, np.ascontiguousarray(dealt[:, :size])) for size in (5, 6, 7)]
    timings += [_enumeration(batch, size) for size in _CATEGORY_COUNTS]
    return Benchmark(cpu_name(), path, threads, timings)
