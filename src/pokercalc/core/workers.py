"""Run independent chunks of a long job on any `concurrent.futures.Executor`."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack
from typing import TYPE_CHECKING, TypeAlias, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

Progress: TypeAlias = Callable[[int, int], None]
"""Called with the number of chunks done and the number in all."""

MOST_THREADS = 1024

# Enough to keep a cluster busy, while memory does not grow with the job.
_CHUNKS_IN_FLIGHT = 512


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def run_chunks(
    work: Callable[[Chunk], Result],
    chunks: Sequence[Chunk],
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Yield `work(chunk)` for each chunk, in order; by default on a thread for each core.

    Ctrl-C takes effect between chunks, so each should last well under a second.
    """
    pending: deque[Future[Result]] = deque()
    with ExitStack() as stack:
        if executor is None:
            from concurrent.futures import ThreadPoolExecutor

            executor = stack.enter_context(ThreadPoolExecutor(core_count()))
        try:
            for done in range(len(chunks)):
                for ahead in range(done + len(pending), min(done + _CHUNKS_IN_FLIGHT, len(chunks))):
                    pending.append(executor.submit(work, chunks[ahead]))
                result = pending.popleft().result()
                if progress:
                    progress(done + 1, len(chunks))
                yield result
        finally:
            for future in pending:
                future.cancel()
