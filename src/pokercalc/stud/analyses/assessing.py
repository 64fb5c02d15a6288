"""One call for the edge of a game, exact or estimated."""

from collections.abc import Iterable
from typing import TYPE_CHECKING

from pokercalc.cards import Cards
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.stud.analyses.analysis import Analysis, analyze
from pokercalc.stud.rules import Rules
from pokercalc.stud.solver.strategy import Strategy

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from pokercalc.stud.analyses.sampling import SharedEstimate


def analyze_or_estimate(
    rules: Rules | None = None,
    *,
    strategy: Strategy | str | None = None,
    exposed: int | Iterable[int] = (),
    shared: int = 0,
    dead: Cards = (),
    samples: int | None = None,
    seed: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> "Analysis | SharedEstimate":
    """`analyze`, or with a number of `samples` of the shared cards, `estimate_shared`."""
    if samples is None:
        if seed is not None:
            raise InputError("--seed needs --samples: an exact report has nothing random in it")
        return analyze(
            rules, strategy=strategy, exposed=exposed, shared=shared, dead=dead, executor=executor, progress=progress
        )
    if strategy not in (None, "optimal"):
        raise InputError("--samples cannot be combined with --strategy: each sample is played at its best")
    from pokercalc.stud.analyses.sampling import estimate_shared

    return estimate_shared(
        rules,
        shared=shared,
        samples=samples,
        exposed=exposed,
        dead=dead,
        seed=seed,
        executor=executor,
        progress=progress,
    )
