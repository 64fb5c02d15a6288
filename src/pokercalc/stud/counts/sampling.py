"""A quick estimate of the edge with shared cards.

Each sample is a random set of shared cards, for which the rest of the round is solved exactly. Samples are spread
evenly over the starting hands, so the luck of the hole cards adds no error.
"""

import math
from collections.abc import Iterable
from dataclasses import dataclass
from functools import partial
from typing import NamedTuple, Unpack

from pokercalc.cards import Cards, card_bits
from pokercalc.core.dealing import choose_seed
from pokercalc.core.defaults import refuse_unknown
from pokercalc.core.distribution import Estimate
from pokercalc.core.exact import whole_number
from pokercalc.core.workers import Run, run_chunks
from pokercalc.errors import InputError
from pokercalc.games.rules import Rules
from pokercalc.report.result import Report, Reportable
from pokercalc.stud.kernels._shared import sample_shared
from pokercalc.stud.kernels._tree import Tree
from pokercalc.stud.trees.setting import Setting, check_shared, deck_without, setting_of, solve

LEAST_SAMPLES, MOST_SAMPLES = 1000, 10**10
_NODES_IN_A_CHUNK = 10**7


@dataclass(frozen=True)
class SharedEstimate(Reportable):
    """The EV of best play with shared cards, from samples of them."""

    rules: Rules
    exposed: tuple[int, ...]
    shared: int
    samples: int
    seed: int
    ev: Estimate
    dead: tuple[int, ...] = ()

    @property
    def house_edge(self) -> Estimate:
        return -self.ev

    def report(self) -> Report:
        from pokercalc.stud.reports.sampling import estimate_report

        return estimate_report(self)


class _Chunk(NamedTuple):
    stream: int
    hole: tuple[int, ...]
    samples: int
    weight: float


def _sample_chunk(setting: Setting, shared: int, seed: int, chunk: _Chunk) -> tuple[float, float]:
    """This chunk's part of the mean, and of the mean's variance."""
    payoffs, betting = setting.payoffs, setting.betting()
    tree = Tree(payoffs.shape, setting.deck, chunk.hole)
    others = [card for card in setting.rules.game.deck if card not in (*chunk.hole, *setting.dead)]
    solution = solve(payoffs, tree, betting, setting.deck ^ card_bits(others[:shared]))
    mean, squares = sample_shared(solution, chunk.hole, shared, seed, chunk.stream, chunk.samples)
    return chunk.weight * mean, chunk.weight**2 * squares / (chunk.samples - 1) / chunk.samples


def _chunks(setting: Setting, samples: int) -> list[_Chunk]:
    """Each starting hand has equally many."""
    holes, shape = setting.holes(), setting.payoffs.shape
    if samples < 2 * len(holes):
        raise InputError(f"this game takes at least {2 * len(holes):,} samples, two for each class of starting hands")
    nodes = Tree(shape, setting.deck, holes[0][0]).layer(shape.dealt).stop
    each = math.ceil(samples * nodes / len(holes) / _NODES_IN_A_CHUNK)
    count, deals = each * len(holes), sum(ways for _, ways in holes)
    return [
        _Chunk(stream, hole, samples // count + (stream < samples % count), ways / deals / each)
        for stream, (hole, ways) in enumerate(holes * each)
    ]


def estimate_shared(
    rules: Rules | None = None,
    *,
    shared: int,
    samples: int = 1_000_000,
    exposed: int | Iterable[int] = (),
    dead: Cards = (),
    seed: int | None = None,
    **run: Unpack[Run],
) -> SharedEstimate:
    """Estimate the EV of best play when `shared` cards of the other players are seen."""
    refuse_unknown(run, Run, "estimate_shared takes")
    setting, shared, seed = setting_of(rules, exposed, dead), check_shared(shared), choose_seed(seed)
    if not shared:
        raise InputError("samples need shared cards: without any, the exact answer is instant")
    deck_without(setting.payoffs, setting.dead, shared)
    samples = whole_number(samples, "the number of samples", LEAST_SAMPLES, MOST_SAMPLES)
    work = partial(_sample_chunk, setting, shared, seed)
    means, variances = zip(*run_chunks(work, _chunks(setting, samples), **run), strict=True)
    ev = Estimate(math.fsum(means), math.sqrt(math.fsum(variances)))
    return SharedEstimate(setting.rules, setting.exposed, shared, samples, seed, ev, setting.dead)
