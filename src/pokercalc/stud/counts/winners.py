"""How often one payout goes to any seat of a table, from the hands that get it beside each set of community cards.

With few such hands, or all of them, the chance is exact by inclusion and exclusion. With more, rounds are dealt in
which the first seat gets it: one that pays k seats counts as 1/k of a round, which is Karp and Luby's estimate.
"""

import math
import random
import statistics
from bisect import bisect_left
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import reduce
from operator import and_, neg

from pokercalc.core.distribution import Estimate

MOST_HANDS_MATCHED = 12


@dataclass
class Winners:
    """Sums over sets of community cards. A hand has a bit for each of its cards, among the `cards` that are left."""

    cards: int
    hole: int
    seats: int
    sure: int = 0
    """The communities that pay every hand."""
    matched: Counter[tuple[int, ...]] = field(default_factory=Counter)
    """Those with few winning hands, by their ways to take one, two or more that have no card in common."""
    unmatched: int = 0
    """The winning hands of the other communities."""
    dealt: list[int] = field(default_factory=list)
    """The seats that were paid in each round dealt for those."""

    def add(self, hands: Sequence[int], ways: int, deals: float, dealer: random.Random) -> None:
        """`hands` win, in falling order, beside each of `ways` communities. `deals` is the rounds to deal for each."""
        if len(hands) == math.comb(self.cards, self.hole):
            self.sure += ways
        elif hands[0] & hands[-1] and reduce(and_, hands):
            self.matched[len(hands),] += ways
        elif len(hands) <= MOST_HANDS_MATCHED:
            counts = Counter(_sizes_apart(list(hands), self.seats))
            self.matched[tuple(counts[size] for size in sorted(counts))] += ways
        else:
            self.unmatched += ways * len(hands)
            rounds = int(deals * ways * len(hands) + dealer.random())
            self.dealt += [self._deal(hands, dealer) for _ in range(rounds)]

    def _deal(self, hands: Sequence[int], dealer: random.Random) -> int:
        first = dealer.choice(hands)
        left = [1 << card for card in range(self.cards) if not first >> card & 1]
        cards = dealer.sample(left, self.hole * (self.seats - 1))
        others = (sum(cards[at : at + self.hole]) for at in range(0, len(cards), self.hole))
        return 1 + sum(hands[bisect_left(hands, -hand, key=neg) % len(hands)] == hand for hand in others)

    def __add__(self, other: "Winners") -> "Winners":
        sums = self.sure + other.sure, self.matched + other.matched, self.unmatched + other.unmatched
        return Winners(self.cards, self.hole, self.seats, *sums, self.dealt + other.dealt)

    def _seats_holding(self, hands: int) -> Fraction:
        """How many seats hold one of so many hands, on average."""
        return Fraction(self.seats * hands, math.comb(self.cards, self.hole))

    @property
    def seats_paid(self) -> Fraction:
        hands = self.unmatched + sum(ways * apart[0] for apart, ways in self.matched.items())
        return self.sure * self.seats + self._seats_holding(hands)

    @property
    def rounds_per_seat_paid(self) -> Estimate:
        """For the communities that are not matched. It lies between 1/seats and 1."""
        if len(shares := [1 / paid for paid in self.dealt]) < 2:
            return Estimate((1 + 1 / self.seats) / 2, (1 - 1 / self.seats) / 2)
        return Estimate.of_mean(statistics.fmean(shares), statistics.pvariance(shares), len(shares))

    def rounds_paid(self, per_seat: Estimate) -> Fraction | Estimate:
        """The chances that any seat is paid, added up."""
        total = Fraction(self.sure)
        for apart, ways in self.matched.items():
            deals = 1
            for taken, count in enumerate(apart):
                deals *= math.comb(self.cards - taken * self.hole, self.hole)
                total += Fraction((-1) ** taken * ways * count * math.perm(self.seats, taken + 1), deals)
        if not self.unmatched:
            return total
        rest = per_seat * self._seats_holding(self.unmatched)
        return Estimate(float(total) + rest.value, rest.error)

    @property
    def most_paid(self) -> int:
        """The most seats that a round was found to pay."""
        return self.seats if self.sure else max([*map(len, self.matched), *self.dealt], default=0)


def _sizes_apart(hands: list[int], most: int) -> list[int]:
    """The size of each set of up to `most` hands with no card in common."""
    sizes = [1] * len(hands)
    for at, hand in enumerate(hands if most > 1 else []):
        sizes += [1 + size for size in _sizes_apart([other for other in hands[:at] if not other & hand], most - 1)]
    return sizes
