"""Two players' last betting round and declaration, as one zero-sum game.

Method. The sequence form (von Stengel, 1996): a plan gives, for each rank of hole card, the chance of making each
sequence of one's own moves. One linear programme holds the opener's safest plan, and its dual the other's. It is first
solved against opponents who now and then move at random, and then from there without them, so that of the many
equilibria it finds one that also answers mistakes well.

Precision. Doubles. The exploitability is measured afterwards, by best replies to the strategies as they are returned.
Sums are in pots, and less half a pot, so that one player's gain is the other's loss.
"""

from collections.abc import Sequence
from functools import cached_property
from typing import NamedTuple

import numpy as np

from pokercalc.prephia.kernels.showdown.lines import DECISIONS, Line, bets_paid, moves_after
from pokercalc.prephia.kernels.showdown.programme import Floats, Programme
from pokercalc.prephia.kernels.showdown.shares import ByRank, Contender
from pokercalc.prephia.rules import Side

_TREMBLE = 1e-3
_TOLERANCE = 1e-10
_NEVER = 1e-8
"""A chance below this is rounding."""


class _Choice(NamedTuple):
    parent: int
    sequences: slice


class _Sequences:
    """One player's sequences, numbered so that each comes after its parent. Number 0 is the empty one."""

    def __init__(self, player: int) -> None:
        self.player, self.count = player, 1
        self.numbers: dict[Line, int] = {}
        self.choices: dict[Line, _Choice] = {}
        for line in DECISIONS[player]:
            moves = moves_after(line)
            self.choices[line] = _Choice(self.last(line), slice(self.count, self.count + len(moves)))
            self.numbers |= {(*line, move): self.count + at for at, move in enumerate(moves)}
            self.count += len(moves)

    def last(self, line: Line) -> int:
        """The sequence that ends with this player's last bet in the line."""
        own = range(self.player, len(line), 2)
        return self.numbers[line[: own[-1] + 1]] if own else 0

    def plan(self, chances: Floats) -> Floats:
        """From the chance of each move to that of each sequence. Both are by sequence and then rank."""
        plan = chances.copy()
        for parent, sequences in self.choices.values():
            plan[sequences] *= plan[parent]
        return plan

    def random_plan(self) -> Floats:
        chances = np.ones(self.count)
        for _, sequences in self.choices.values():
            chances[sequences] /= sequences.stop - sequences.start
        return self.plan(chances)

    def constraints(self) -> Floats:
        """The first row sets the empty sequence. In each other, a choice's sequences add up to their parent."""
        matrix = np.zeros((1 + len(self.choices), self.count))
        matrix[0, 0] = 1
        for row, (parent, sequences) in enumerate(self.choices.values(), 1):
            matrix[row, parent], matrix[row, sequences] = -1, 1
        return matrix


_PLAYERS = _Sequences(0), _Sequences(1)


def _stakes(bet: float) -> tuple[Floats, dict[Side, Floats]]:
    """By both players' sequences: what the opener wins by a fold, and what is at stake if both declare one side."""
    first, second = _PLAYERS
    folds = np.zeros((first.count, second.count))
    showdowns = {side: folds.copy() for side in Side}
    for line in {*DECISIONS[0], *DECISIONS[1]}:
        moves, player = moves_after(line), len(line) % 2
        stake = 0.5 + bet * bets_paid(line, player)
        if "fold" in moves:
            folds[first.last((*line, "fold")), second.last((*line, "fold"))] = stake if player else -stake
        for side in showdowns.keys() & moves:
            showdowns[side][first.numbers[*line, side], second.numbers[*line, side]] = stake
    return folds, showdowns


class BettingGame:
    """Player 0 opens. `bet` is in pots. Arrays are by sequence, and then by the ranks of which a card is unseen."""

    def __init__(self, players: Sequence[Contender], unseen: ByRank, bet: float) -> None:
        self._ranks = ranks = [rank for rank, count in enumerate(unseen) if count]
        self._bet, counts = bet, np.array(unseen, float)[ranks]
        weights = [np.array(player.weights, float)[ranks] for player in players]
        self._weights = [weight / weight.max() for weight in weights]
        self._pairs = (np.outer(counts, counts) - np.diag(counts)) / 16
        folds, showdowns = _stakes(bet)
        payoffs = np.kron(folds, self._pairs)
        for side, stakes in showdowns.items():
            first, second = (np.array(player.strengths[side])[ranks] for player in players)
            payoffs += np.kron(stakes, self._pairs * np.sign(first[:, None] - second))
        self._payoffs = payoffs, -payoffs.T
        self._random = [np.outer(_PLAYERS[at].random_plan(), self._weights[at]) for at in (0, 1)]
        plans = self._safest_plans()
        self._chances = [self._chances_of(at, plans[at], plans[1 - at]) for at in (0, 1)]

    def _safest_plans(self) -> list[Floats]:
        """The variables are the opener's plan times its weights, then a bound on its worth at each of the other's
        choices. The other's plan is the dual of the rows that hold those bounds."""
        ranks, payoffs = len(self._ranks), self._payoffs[0]
        own, other = (np.kron(player.constraints(), np.eye(ranks)) for player in _PLAYERS)
        (sequences, replies), bounds = payoffs.shape, len(other)
        matrix = np.block([[-payoffs.T, other.T], [own, np.zeros((len(own), bounds))]])
        least = np.r_[np.zeros(sequences), np.full(bounds, -np.inf)]
        tolerances = {"primal_feasibility_tolerance": _TOLERANCE, "dual_feasibility_tolerance": _TOLERANCE}
        programme = Programme(matrix, least, np.full(len(least), np.inf), **tolerances)
        starts = np.r_[self._weights[0], np.zeros(len(own) - ranks)]
        gains = np.r_[self._weights[1], np.zeros(bounds - ranks)]
        for tremble in _TREMBLE, 0:
            costs = -np.r_[tremble * payoffs @ self._random[1].ravel(), gains]
            slack = tremble * self._random[0].ravel() @ payoffs
            solution, duals = programme.solve(costs, np.r_[np.full(replies, -np.inf), starts], np.r_[slack, starts])
        return [plan.clip(0).reshape(-1, ranks) for plan in (solution[:sequences], -duals[:replies])]

    def _best_worths(self, player: int, other_plan: Floats) -> Floats:
        """What each sequence wins with best play from there on, against a plan that includes its weights."""
        worths: Floats = (self._payoffs[player] @ other_plan.ravel()).reshape(-1, len(self._ranks))
        for parent, sequences in reversed(_PLAYERS[player].choices.values()):
            worths[parent] += worths[sequences].max(axis=0)
        return worths

    def _chances_of(self, player: int, plan: Floats, other_plan: Floats) -> Floats:
        """The chance of each move. Where the plan never comes, the move is the best reply."""
        worths = self._best_worths(player, other_plan + _NEVER * self._random[1 - player])
        chances = np.ones_like(plan)
        for _, sequences in _PLAYERS[player].choices.values():
            made = np.where(plan[sequences] > _NEVER * self._weights[player], plan[sequences], 0)
            best = np.eye(len(made))[:, worths[sequences].argmax(axis=0)]
            made = np.where(made.any(axis=0), made, best)
            chances[sequences] = made / made.sum(axis=0)
        return chances

    def _plan(self, player: int, chances: Floats) -> Floats:
        plan: Floats = _PLAYERS[player].plan(chances) * self._weights[player]
        return plan

    @cached_property
    def ceilings(self) -> list[float]:
        """What each player's best reply takes, in pots. The game's value to a player is at most that."""
        deals = self._weights[0] @ self._pairs @ self._weights[1]
        replies = [self._best_worths(at, self._plan(1 - at, self._chances[1 - at]))[0] for at in (0, 1)]
        return [0.5 + float(worths @ weights / deals) for worths, weights in zip(replies, self._weights, strict=True)]

    def mix(self, player: int, rank: int, line: Line) -> dict[str, float]:
        chances = self._chances[player][_PLAYERS[player].choices[line].sequences, self._ranks.index(rank)]
        return dict(zip(moves_after(line), chances.tolist(), strict=True))

    def reaches(self, player: int, rank: int, line: Line) -> bool:
        """Whether the player ever makes its own moves of this line, with this rank."""
        return all(self.mix(player, rank, line[:at])[line[at]] for at in range(player, len(line), 2))

    def worths(self, player: int, rank: int, line: Line) -> tuple[dict[str, float], bool]:
        """In pots, what each move takes less what it still puts in; and whether the other's moves were all its own.

        A move that the other never makes is taken to say nothing of its hole card.
        """
        other, column = 1 - player, self._ranks.index(rank)
        chances, expected = self._chances[other].copy(), True
        reach = self._pairs[column] * self._weights[other]
        for at in range(other, len(line), 2):
            sequence = _PLAYERS[other].last(line[: at + 1])
            if not reach @ chances[sequence]:
                chances[sequence], expected = 1, False
            reach = reach * chances[sequence]
        worths = self._best_worths(player, self._plan(other, chances))[_PLAYERS[player].choices[line].sequences, column]
        sunk = 0.5 + self._bet * bets_paid(line, player)
        return dict(zip(moves_after(line), (worths / reach.sum() + sunk).tolist(), strict=True)), expected
