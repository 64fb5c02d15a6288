"""The declaration between two players, as a zero-sum game in which each knows only the rank of their own hole card.

Method. Declaring apart splits the pot, so only agreeing
matters. Best replies are tried first, which settles most tables with pure strategies. Otherwise each player's safest
strategy is a linear programme, solved by HiGHS and rounded to fractions.

Precision. Whatever found the strategies, their value and how far they can be exploited are computed in fractions.
An exploitability of 0 proves the equilibrium.
"""

import math
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from operator import mul

from pokercalc.prephia.kernels.showdown.shares import ALL_RANKS, ByRank, Contender, Mix

Matrix = list[list[int]]

_BEST_REPLIES = 4
_DENOMINATORS = (10**2, 10**4, 10**6, 10**8)


@dataclass(frozen=True)
class Equilibrium:
    mine: tuple[Fraction, ...]
    """The chance of declaring high with each rank of hole card, from 2 to A."""
    theirs: tuple[Fraction, ...]
    value: Fraction
    """The first player's share of the pot, over all the hole cards that both could have."""
    exploitability: Fraction
    """What best replies to the two strategies would gain, together, as a share of the pot."""
    model_exploitability: Fraction
    """What the first player would give up by always declaring the better side, against the best reply to that."""


@dataclass(frozen=True)
class Duel:
    """The game from one player's seat."""

    me: Contender
    opponent: Contender
    counts: ByRank
    """The cards of each rank that the table has not seen."""

    @cached_property
    def deals(self) -> Matrix:
        """By the opponent's rank and then mine, like the margins."""
        counts, mine, theirs = self.counts, self.me.weights, self.opponent.weights
        return [[counts[m] * (counts[t] - (m == t)) * mine[m] * theirs[t] for m in ALL_RANKS] for t in ALL_RANKS]

    @cached_property
    def margins(self) -> list[Matrix]:
        """For high and for low: the deals that I win, or minus those that I lose, if we both declare that side."""
        return [
            [
                [count * ((mine > theirs) - (mine < theirs)) for count, mine in zip(row, own, strict=True)]
                for row, theirs in zip(self.deals, self.opponent.strengths[side], strict=True)
            ]
            for side, own in self.me.strengths.items()
        ]

    def _margins_by_reply(self, strategy: Mix) -> list[tuple[Fraction, Fraction]]:
        steps = math.lcm(*(high.denominator for high in strategy))
        highs = [high.numerator * steps // high.denominator for high in strategy]
        lows = [steps - high for high in highs]
        return [
            (Fraction(sum(map(mul, high, highs)), steps), Fraction(sum(map(mul, low, lows)), steps))
            for high, low in zip(*self.margins, strict=True)
        ]

    def share(self, margin: Fraction) -> Fraction:
        return (1 + Fraction(margin, sum(map(sum, self.deals)))) / 2

    def guarantee(self, strategy: Mix) -> Fraction:
        """My share of the pot against the best reply to my strategy."""
        return self.share(sum((min(margins) for margins in self._margins_by_reply(strategy)), Fraction(0)))

    def outcome(self, strategy: Mix, reply: Mix) -> Fraction:
        margins = zip(self._margins_by_reply(strategy), reply, strict=True)
        return self.share(sum((high * chance + low * (1 - chance) for (high, low), chance in margins), Fraction(0)))

    def best_reply(self, strategy: Mix, habit: Mix) -> Mix:
        """The opponent's best reply, which keeps to its habit where both sides are as good."""
        margins = zip(self._margins_by_reply(strategy), habit, strict=True)
        return [usual if high == low else int(high < low) for (high, low), usual in margins]

    def safest(self) -> Mix:
        """Maximise the sum, over the opponent's ranks, of a bound that lies under both of that rank's margins."""
        import numpy as np

        from pokercalc.prephia.kernels.showdown.programme import Programme

        # Taking the weights out of the constraints keeps the programme well scaled. Its variables are then the
        # chances times my weights, which have small denominators at a vertex.
        weights, theirs = np.array(self.me.weights, float), np.array(self.opponent.weights, float)
        high, low = np.array(self.margins, float) / np.maximum(np.outer(theirs, weights), 1)
        bound = np.eye(len(weights))
        zeros, unbounded = np.zeros(len(weights)), np.full(len(weights), np.inf)
        programme = Programme(np.block([[-high, bound], [low, bound]]), [*zeros, *-unbounded], [*weights, *unbounded])
        solution, _ = programme.solve(np.r_[zeros, -theirs], np.r_[-unbounded, -unbounded], np.r_[zeros, low @ weights])
        chances = list(zip(map(Fraction, solution[: len(weights)].clip(0, weights)), self.me.weights, strict=True))
        roundings = (
            [chance.limit_denominator(most) / (weight or 1) for chance, weight in chances] for most in _DENOMINATORS
        )
        return max(roundings, key=self.guarantee)


def solve(duel: Duel, my_habit: Mix, their_habit: Mix) -> Equilibrium:
    """The habits start the search, so a rank whose choice makes no difference tends to keep its natural side."""
    reverse = Duel(duel.opponent, duel.me, duel.counts)
    mine, theirs = my_habit, their_habit
    for _ in range(_BEST_REPLIES):
        theirs = duel.best_reply(mine, theirs)
        mine, before = reverse.best_reply(theirs, mine), mine
        if mine == before:
            break
    else:
        mine, theirs = duel.safest(), reverse.safest()
    value = duel.outcome(mine, theirs)
    gap = 1 - duel.guarantee(mine) - reverse.guarantee(theirs)
    return Equilibrium(
        tuple(map(Fraction, mine)), tuple(map(Fraction, theirs)), value, gap, value - duel.guarantee(my_habit)
    )
