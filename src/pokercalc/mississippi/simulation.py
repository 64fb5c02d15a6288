"""Deal rounds at random and settle them, as a check on the exact count."""

from collections.abc import Sequence
from functools import partial
from typing import TYPE_CHECKING

from pokercalc.core.dealing import DEFAULT_ROUNDS, check_rounds, choose_seed, deal_rounds
from pokercalc.core.workers import Progress
from pokercalc.house.returns import Returns
from pokercalc.house.simulation import Simulation
from pokercalc.mississippi import _dealer
from pokercalc.mississippi._solver import Game, Solution
from pokercalc.mississippi.analysis import analyze
from pokercalc.mississippi.endings import outcomes
from pokercalc.mississippi.rules import Rules
from pokercalc.mississippi.spots import solve_holes
from pokercalc.mississippi.strategy import Strategy, apply_strategy

if TYPE_CHECKING:
    from concurrent.futures import Executor


def _deal(
    game: Game, plan: bytes, endings: Sequence[tuple[int, int, int]], seed: int, stream: int, rounds: int
) -> list[int]:
    counts = _dealer.deal_rounds(game, plan, seed, stream, rounds)
    return [counts.get(ending, 0) for ending in endings]


def simulate(
    rules: Rules | None = None,
    *,
    rounds: int = DEFAULT_ROUNDS,
    seed: int | None = None,
    strategy: Strategy | str | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Simulation:
    """Deal rounds under best play or a strategy. A seed gives the same result on any number of threads."""
    rounds, seed = check_rounds(rounds), choose_seed(seed)
    exact = analyze(rules, strategy=strategy)
    rules = exact.rules
    solutions: list[Solution] = []
    if exact.strategy:
        apply_strategy(exact.strategy, rules, lambda one, _: solutions.append(one))
    plan = _dealer.make_plan(solutions or (solution for solution, _ in solve_holes(rules)))
    leaves = len(rules.table.rows) * (len(rules.bonus_table.rows) if rules.bonus else 1)
    endings = [
        (leaf, bets, wager) for leaf in range(leaves) for bets in range(4) for wager in range(bets + 1, 3 * bets + 2)
    ]
    counts = deal_rounds(partial(_deal, rules.game, plan, endings), rounds, seed, executor, progress)
    dealt = Returns(outcomes(rules, dict(zip(endings, counts, strict=True))))
    return Simulation(exact, seed, dealt.distribution, exact.ev)
