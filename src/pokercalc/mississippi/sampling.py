"""A quick estimate of the edge with shared cards.

Each sample is a random set of shared cards, for which the rest of the round is solved exactly. Samples are spread
evenly over the starting hands, so the luck of the hole cards adds no error.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import TYPE_CHECKING

from pokercalc.cards import FULL_DECK
from pokercalc.core import styles
from pokercalc.core.dealing import choose_seed
from pokercalc.core.distribution import Estimate
from pokercalc.core.exact import whole_number
from pokercalc.core.workers import Progress, run_chunks
from pokercalc.errors import InputError
from pokercalc.mississippi._solver import Game
from pokercalc.mississippi._sweeps import sample_shared
from pokercalc.mississippi.deck import exposed_streets, hole_classes
from pokercalc.mississippi.rules import Rules, rules_or_default
from pokercalc.mississippi.shared import check_shared
from pokercalc.mississippi.wording import seen_cards
from pokercalc.report import Fact, Report, Summary, describe, heading
from pokercalc.report.result import Reportable

if TYPE_CHECKING:
    from concurrent.futures import Executor

LEAST_SAMPLES, MOST_SAMPLES = 1000, 10**10
_SAMPLES_IN_A_CHUNK = 50_000


@dataclass(frozen=True)
class SharedEstimate(Reportable):
    rules: Rules
    exposed: tuple[int, ...]
    shared: int
    samples: int
    seed: int
    ev: Estimate

    @property
    def house_edge(self) -> Estimate:
        return -self.ev


def _sample_chunk(
    game: Game, exposed: tuple[int, ...], shared: int, seed: int, samples: int, chunks: int, chunk: int
) -> tuple[float, float]:
    """This chunk's part of the mean and of the mean's variance. Each starting hand has equally many chunks."""
    holes = hole_classes()
    hole, count = holes[chunk % len(holes)]
    size = samples // chunks + (chunk < samples % chunks)
    mean, squares = sample_shared(game, hole, FULL_DECK, exposed, shared, seed, chunk, size)
    weight = count / math.comb(52, 2) * len(holes) / chunks
    return weight * mean, weight**2 * squares / (size - 1) / size


def estimate_shared(
    rules: Rules | None = None,
    *,
    shared: int,
    samples: int = 1_000_000,
    exposed: int | Iterable[int] = (),
    seed: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> SharedEstimate:
    """Estimate the EV of best play when `shared` cards of the other players are seen."""
    rules, streets, seed = rules_or_default(rules), exposed_streets(exposed), choose_seed(seed)
    if not check_shared(shared):
        raise InputError("samples need shared cards: without any, the exact answer is instant")
    samples = whole_number(samples, "the number of samples", LEAST_SAMPLES, MOST_SAMPLES)
    chunks = len(hole_classes()) * math.ceil(samples / len(hole_classes()) / _SAMPLES_IN_A_CHUNK)
    work = partial(_sample_chunk, rules.game, streets, shared, seed, samples, chunks)
    means, variances = zip(*run_chunks(work, range(chunks), executor, progress), strict=True)
    ev = Estimate(math.fsum(means), math.sqrt(math.fsum(variances)))
    return SharedEstimate(rules, streets, shared, samples, seed, ev)


@describe.register
def _(estimate: SharedEstimate) -> Report:
    facts = [
        Fact("house_edge", "Estimated house edge (loss per ante)", estimate.house_edge, styles.percent()),
        Fact("ev", "Estimated result (antes)", estimate.ev, styles.signed(6)),
        Fact("samples", "Samples", estimate.samples, styles.count),
        Fact("seed", "Seed", estimate.seed),
    ]
    notes = [
        *heading(estimate.rules).assumptions,
        *seen_cards(estimate.exposed, estimate.shared),
        "An estimate, ± one standard error: sets of shared cards are sampled, and each is solved exactly.",
    ]
    return Report("Mississippi Stud: estimate with shared cards", notes, [Summary("Summary", facts)])
