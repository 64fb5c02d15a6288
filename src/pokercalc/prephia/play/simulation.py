"""Whole tables, really dealt and played: how one strategy does against a table of another."""

from collections.abc import Iterable
from dataclasses import dataclass
from fractions import Fraction
from functools import partial
from random import Random
from typing import TYPE_CHECKING

from pokercalc.cards import DECK
from pokercalc.core.dealing import check_rounds, choose_seed, deal_rounds
from pokercalc.core.distribution import Estimate
from pokercalc.core.exact import yes_or_no
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.prephia.play.memory import Memory
from pokercalc.prephia.play.strategy import DEFAULT_ROUNDS, Strategy
from pokercalc.prephia.round import Round
from pokercalc.prephia.rules import Rules, one_of, rules_or_default
from pokercalc.report.result import Report, Reportable

if TYPE_CHECKING:
    from concurrent.futures import Executor

SITTING = 25
"""Rounds in a chunk. Players remember each other for just that long, so that no chunk waits on another."""
_SUMS = 4
"""Kept for each kind of opponent: the net, the share of the pot in millionths, and the square of each."""
_SHARE_STEPS = 10**6


@dataclass(frozen=True)
class Matchup:
    against: Strategy
    ev: Estimate
    """The player's net result of a round, in antes."""
    share: Estimate
    """The player's share of the pot."""
    exact_ev: Fraction | None
    """Known only when all play alike: it is then 0, over the seats."""


@dataclass(frozen=True)
class TableSimulation(Reportable):
    """One strategy's estimated results at a table of each kind of opponent."""

    rules: Rules
    strategy: Strategy
    betting: bool
    rounds: int
    seed: int
    matchups: tuple[Matchup, ...]

    @property
    def ev(self) -> Estimate:
        """The result against the first kind of opponent."""
        return self.matchups[0].ev

    def report(self) -> Report:
        from pokercalc.prephia.reports.simulation import simulation_report

        return simulation_report(self)


def play_out(game: Round, strategies: list[Strategy], random: Random, memory: Memory) -> None:
    while not game.over:
        game.play(strategies[game.to_act].choose(memory.view(game), random))
    # Only the solver reads bets.
    if Strategy.SOLVER in strategies:
        memory.learn(game)


def _deal(
    rules: Rules, player: Strategy, rivals: list[Strategy], betting: bool, seed: int, stream: int, rounds: int
) -> list[int]:
    random = Random(stream << 64 | seed)
    sums = [0] * (_SUMS * len(rivals))
    memories, last_seat = [Memory(rules) for _ in rivals], 0
    for _ in range(rounds):
        deck, seat, mixing = random.sample(DECK, len(DECK)), random.randrange(rules.players), random.getrandbits(64)
        for at, (rival, memory) in enumerate(zip(rivals, memories, strict=True)):
            game = Round(rules, deck=deck, betting=betting)
            memory.pass_deal(last_seat - seat)
            play_out(game, [player if other == seat else rival for other in game.in_hand], Random(mixing), memory)
            net, share = game.nets[seat], round(Fraction(_SHARE_STEPS * game.winnings.get(seat, 0), game.pot))
            for place, term in enumerate((net, net**2, share, share**2), _SUMS * at):
                sums[place] += term
        last_seat = seat
    return sums


def _estimate(total: int, squares: int, rounds: int, unit: int) -> Estimate:
    mean = Fraction(total, rounds * unit)
    return Estimate.of_mean(mean, Fraction(squares, rounds * unit**2) - mean**2, rounds)


def simulate(
    rules: Rules | None = None,
    *,
    strategy: str = Strategy.SOLVER,
    against: str | Iterable[str] = (Strategy.KEEP_ALL, Strategy.RULE_OF_THUMB),
    betting: bool = True,
    rounds: int = DEFAULT_ROUNDS,
    seed: int | None = None,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> TableSimulation:
    """Seat one player of `strategy`, at random, at a table of each strategy in `against`, and play the same decks."""
    rules, rounds, seed = rules_or_default(rules), check_rounds(rounds), choose_seed(seed)
    player, betting = one_of(Strategy, strategy, "strategy"), yes_or_no(betting, "betting")
    names = against if isinstance(against, Iterable) and not isinstance(against, str) else [against]
    rivals = list(dict.fromkeys(one_of(Strategy, name, "strategy") for name in names))
    if not rivals:
        raise InputError(f"name a strategy to play against: {', '.join(Strategy)}")
    sums = deal_rounds(
        partial(_deal, rules, player, rivals, betting), rounds, seed, SITTING, executor=executor, progress=progress
    )
    matchups = []
    for at, rival in enumerate(rivals):
        net, net_squares, share, share_squares = sums[_SUMS * at : _SUMS * (at + 1)]
        ev, won = _estimate(net, net_squares, rounds, rules.ante), _estimate(share, share_squares, rounds, _SHARE_STEPS)
        matchups.append(Matchup(rival, ev, won, Fraction(0) if rival is player else None))
    return TableSimulation(rules, player, betting, rounds, seed, tuple(matchups))
