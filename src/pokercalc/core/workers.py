"""Run independent chunks of a long job on any `concurrent.futures.Executor`."""

import os
from collections import deque
from collections.abc import Callable, Iterator, Sequence
from contextlib import ExitStack, contextmanager
from contextvars import ContextVar
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, TypeAlias, TypedDict, TypeVar

if TYPE_CHECKING:
    from concurrent.futures import Executor, Future

Chunk = TypeVar("Chunk")
Result = TypeVar("Result")

Progress: TypeAlias = Callable[[int, int], None]
"""Called with the number of chunks done and the number in all."""

Pool: TypeAlias = "Executor | None"
"""None is a thread for each core."""


class Run(TypedDict, total=False):
    """The keyword arguments that every long call takes."""

    executor: Pool
    progress: Progress | None


MOST_THREADS = 1024

# Enough to keep a cluster busy, while memory does not grow with the job.
_CHUNKS_IN_FLIGHT = 512

_check: ContextVar[Callable[[], None]] = ContextVar("check", default=lambda: None)


@contextmanager
def stoppable(check: Callable[[], None]) -> Iterator[None]:
    """Long work in this block calls `check` often, which may raise to stop it: Ctrl-C reaches only the main thread."""
    token = _check.set(check)
    try:
        yield
    finally:
        _check.reset(token)


def checkpoint() -> None:
    """A place where `stoppable` work can stop."""
    _check.get()()


def run_of(options: Run) -> Run:
    """Just those two, of a call's keyword arguments."""
    return Run(executor=options.get("executor"), progress=options.get("progress"))


def core_count() -> int:
    return len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else os.cpu_count() or 1


def thread_pool(most: int = MOST_THREADS) -> "Executor":
    """A thread for each core, up to `most`. More would gain nothing, and all their chunks would outlast a Ctrl-C."""
    from concurrent.futures import ThreadPoolExecutor

    return ThreadPoolExecutor(min(most, core_count()), initializer=_check.set, initargs=(_check.get(),))


class _Task(Generic[Result]):
    """One chunk's work. If it is sent to another process, it is sealed, so that different code there cannot run it."""

    def __init__(self, call: Callable[[], Result]) -> None:
        self.call = call

    def __call__(self) -> Result:
        return self.call()

    def __reduce__(self) -> tuple[Any, ...]:
        import pickle

        from pokercalc.core.remote import seal

        return partial, (pickle.loads, seal(self.call))


class _Done(Generic[Result]):
    """Dask pickles this whole. A bare dict it would take apart, and give back its named tuples as plain ones."""

    def __init__(self, work: Callable[[Chunk], Result], chunk: Chunk) -> None:
        self.result = work(chunk)


def run_chunks(
    work: Callable[[Chunk], Result],
    chunks: Sequence[Chunk],
    executor: Pool = None,
    progress: Progress | None = None,
) -> Iterator[Result]:
    """Yield `work(chunk)` for each chunk, in order; by default on a thread for each core.

    Ctrl-C, or an exception from `progress` or a checkpoint, stops the job once the chunks that are running end. So
    each should last well under a second.
    """
    pending: deque[Future[_Done[Result]]] = deque()
    with ExitStack() as stack:
        if executor is None:
            executor = stack.enter_context(thread_pool())
        try:
            for done in range(len(chunks)):
                for ahead in range(done + len(pending), min(done + _CHUNKS_IN_FLIGHT, len(chunks))):
                    pending.append(executor.submit(_Task(partial(_Done, work, chunks[ahead]))))
                result = pending.popleft().result().result
                checkpoint()
                if progress:
                    progress(done + 1, len(chunks))
                yield result
        finally:
            for future in pending:
                future.cancel()
