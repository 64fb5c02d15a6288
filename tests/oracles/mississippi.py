"""Mississippi Stud played out card by card, straight from the rules."""

from collections import Counter
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cache
from itertools import combinations, permutations

from oracles.ranking import classify

STANDARD = {
    "royal flush": 500,
    "straight flush": 100,
    "four of a kind": 40,
    "full house": 10,
    "flush": 6,
    "straight": 4,
    "three of a kind": 3,
    "two pair": 2,
    "high card": -1,
}
BONUS = {"mini-royal": 100, "straight flush": 50, "three of a kind": 25, "straight": 5, "flush": 3, "pair": 1}

hand = cache(classify)


@dataclass(eq=False)
class Game:
    """The bonus stake and the cap are in antes."""

    pays: dict = field(default_factory=lambda: STANDARD)
    pairs: tuple = (-1,) * 4 + (0,) * 5 + (1,) * 4
    bonus: Fraction = 0
    cap: Fraction | None = None
    bonus_in_cap: bool = True
    exposed: tuple = ()
    strategy: object = None

    def net(self, hole, board, wager, folded):
        category, ranks = hand(frozenset(hole + board))
        main = wager * (-1 if folded else self.pairs[ranks[0]] if category == "pair" else self.pays[category])
        bonus = self.bonus * BONUS.get(hand(frozenset(board))[0], -1)
        if self.cap is None:
            return main + bonus
        if not self.bonus_in_cap:
            return min(main, self.cap) + bonus
        return min(max(main, 0) + max(bonus, 0), self.cap) + min(main, 0) + min(bonus, 0)

    def actions(self, hole, boards, bets):
        """For a fold, 1x, 2x and 3x: how many of the boards, which the player cannot tell apart, end in each way."""
        wager = 1 + sum(bets)
        fold = Counter((self.net(hole, board, wager, True), wager) for board in boards)
        return [fold, *(self.play(hole, boards, (*bets, bet)) for bet in (1, 2, 3))]

    def play(self, hole, boards, bets=()):
        """Count each net result and total wager."""
        if len(bets) == 3:
            return Counter((self.net(hole, board, 1 + sum(bets), False), 1 + sum(bets)) for board in boards)
        views = {}
        for board in boards:
            seen = tuple(card for at, card in enumerate(board) if at < len(bets) or at + 3 in self.exposed)
            views.setdefault(seen, []).append(board)
        results = Counter()
        for seen, alike in views.items():
            choices = self.actions(hole, alike, bets)
            results += choices[self.strategy(hole + seen, bets)] if self.strategy else max(choices[::-1], key=total)
        return results

    def whole(self, deck, shared=0):
        results = Counter()
        for hole in combinations(deck, 2):
            rest = [card for card in deck if card not in hole]
            for seen in combinations(rest, shared):
                results += self.play(hole, list(permutations([card for card in rest if card not in seen], 3)))
        return results


def total(results):
    return sum(net * count for (net, _), count in results.items())
