"""Options and progress display for long runs."""

import re
import sys
from collections.abc import Callable, Iterator
from contextlib import ExitStack, contextmanager
from typing import Any, TypeVar

import click

from pokercalc.core.exact import comma_list, read_whole, whole_number
from pokercalc.core.workers import MOST_THREADS, Pool, Progress, Run, thread_pool
from pokercalc.errors import InputError

Command = TypeVar("Command", bound=Callable[..., Any])
Decorator = Callable[[Callable[..., Any]], Callable[..., Any]]


def count(text: str | int) -> int:
    """The type of every option that takes a whole number: 1000000, 1,000,000 or 1e6."""
    try:
        return read_whole(text)
    except InputError as error:
        # Older versions of click drop the message of a ValueError.
        raise click.BadParameter(str(error)) from None


def is_one_sum(text: str) -> bool:
    """Whether every comma could be a mark for thousands."""
    return bool(re.fullmatch(r"\W?\d{1,3}(,\d{3})+(\.\d+)?", text))


def listed_sums(text: str, option: str) -> list[str]:
    """Read sums of money such as 5,10,25."""
    if is_one_sum(text):
        raise InputError(f"{option} {text} could be one sum or several: leave out the comma, or put a space after it")
    return [one for part in comma_list(text, option) for one in part.split() or [part]]


def given(arguments: dict[str, Any]) -> dict[str, Any]:
    """The options that the user gave, so that the library's defaults serve for the rest."""
    return {name: value for name, value in arguments.items() if value is not None}


def options(*decorators: Callable[[Any], Any]) -> Callable[[Command], Command]:
    """Bundle click options, in the order that help lists them."""

    def apply(command: Command) -> Command:
        for decorator in reversed(decorators):
            command = decorator(command)
        return command

    return apply


threads_option = click.option("--threads", type=count, metavar="N", help="Use at most N cores. Default: all.")
scheduler_option = click.option("--scheduler", metavar="ADDRESS", help="Run on the Dask cluster with this scheduler.")
seed_option = click.option("--seed", type=count, metavar="N", help="Repeats a run exactly. Default: a new one.")


def simulation_options(default_rounds: int) -> Callable[[Command], Command]:
    rounds = click.option("--rounds", type=count, metavar="N", default=default_rounds, show_default=True)
    return options(rounds, seed_option, threads_option)


@contextmanager
def _progress_bar(label: str) -> Iterator[Progress]:
    """It is made at the first news, so that an instant command does not load it."""
    with ExitStack() as stack:
        bars: list[Any] = []

        def update(done: int, total: int) -> None:
            if not bars:
                from tqdm import tqdm

                layout = "{l_bar}{bar}| {elapsed} gone, {remaining} left"
                bars.append(
                    stack.enter_context(tqdm(desc=label, bar_format=layout, leave=False, delay=0.5, smoothing=0))
                )
            bars[0].total = total
            bars[0].update(done - bars[0].n)

        yield update


@contextmanager
def long_run(label: str, threads: int | None = None, scheduler: str | None = None) -> Iterator[Run]:
    """Provide the executor that the user asked for and, on a terminal, a progress bar."""
    with ExitStack() as stack:
        executor: Pool = None
        if scheduler is not None:
            from pokercalc.cli.cluster import dask_executor

            if threads is not None:
                raise InputError("--threads cannot be combined with --scheduler: the cluster's workers set their own")
            executor = stack.enter_context(dask_executor(scheduler))
        elif threads is not None:
            executor = thread_pool(whole_number(threads, "--threads", 1, MOST_THREADS))
            stack.callback(executor.shutdown, cancel_futures=True)
        progress = stack.enter_context(_progress_bar(label)) if sys.stderr.isatty() else None
        yield Run(executor=executor, progress=progress)
