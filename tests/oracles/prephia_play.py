"""Prephia's decisions and showdowns, card by card."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import permutations
from math import prod

from oracles.prephia_hands import best


class Player:
    """Best play for `score(hole, up)`. Up-cards and decks are frozensets. Ties keep, and turn up the new card."""

    def __init__(self, score, one=Fraction(1)):
        self.score, self.one = cache(score), one
        self.worth, self.finals = cache(self.worth), cache(self.finals)

    def worth(self, hole, up, deck):
        if len(up) == 4:
            return self.score(hole, up)
        return self.one * sum(max(self.offer(hole, up, card, deck - {card}).values()) for card in deck) / len(deck)

    def offer(self, hole, up, card, deck):
        draws = sum(max(self.drawn(hole, up, new, deck - {new}).values()) for new in deck)
        return {"keep": self.after(hole, up | {card}, deck), "reject": self.one * draws / len(deck)}

    def drawn(self, hole, up, card, deck):
        return {"show-new": self.after(hole, up | {card}, deck), "show-hole": self.after(card, up | {hole}, deck)}

    def after(self, hole, up, deck):
        return self.score(hole, up) if len(up) == 4 else self.worth(hole, up, deck)

    def finals(self, hole, up, deck):
        """The chance of each final (hole, up)."""
        if len(up) == 4:
            return {(hole, up): 1}
        return mixture([self.finals_after_offer(hole, up, card, deck - {card}) for card in deck])

    def finals_after_offer(self, hole, up, card, deck):
        worths = self.offer(hole, up, card, deck)
        if worths["keep"] >= worths["reject"]:
            return self.finals(hole, up | {card}, deck)
        ends = []
        for new in deck:
            worths = self.drawn(hole, up, new, deck - {new})
            down, shown = (hole, new) if worths["show-new"] >= worths["show-hole"] else (new, hole)
            ends.append(self.finals(down, up | {shown}, deck - {new}))
        return mixture(ends)


def mixture(distributions):
    total = Counter()
    for distribution in distributions:
        total.update(distribution)
    return {end: chance / Fraction(len(distributions)) for end, chance in total.items()}


def whole_game_by_ranks(score):
    """The worth of the whole game, in floats, for a score that ignores suits. Hands hold ranks."""
    final = cache(lambda hole, up: score(4 * hole, [4 * rank + at for at, rank in enumerate(up)]))
    plus = cache(lambda ranks, rank: tuple(sorted((*ranks, rank))))

    def value(hole, up, dead):
        return final(hole, up) if len(up) == 4 else worth(hole, up, dead)

    @cache
    def worth(hole, up, dead):
        left = [4 - (hole, *up, *dead).count(rank) for rank in range(13)]
        size, total, draws = sum(left), 0.0, None
        for offer in range(13):
            if left[offer]:
                gone = plus(dead, offer)
                if len(up) < 3 or draws is None:  # The last card's worth does not depend on what was rejected.
                    draws = [
                        max(value(hole, plus(up, new), gone), value(new, plus(up, hole), gone))
                        if left[new] > (new == offer and len(up) < 3)
                        else 0
                        for new in range(13)
                    ]
                    every = sum(count * draw for count, draw in zip(left, draws, strict=True))
                total += left[offer] * max(value(hole, plus(up, offer), dead), (every - draws[offer]) / (size - 1))
        return total / size

    return sum(worth(hole, (), ()) for hole in range(13)) / 13


def pot_share(hands, sides, low="ace-to-five"):
    """The first player's share of the pot, given everyone's (hole, up) and declaration."""
    keys = [best(*hand, "high" if side == "high" else low) for hand, side in zip(hands, sides, strict=True)]
    rivals = [key for key, side in zip(keys, sides, strict=True) if side == sides[0]]
    if keys[0] != (max if sides[0] == "high" else min)(rivals):
        return Fraction(0)
    return Fraction(1, rivals.count(keys[0]) * len(set(sides)))


def expected_share(hand, side, ups, unseen, declares, weights=None, low="ace-to-five"):
    """`declares(opponent, hole)` is an opponent's side, and `weights[opponent][rank]` the weight of a hole card."""
    won = total = 0
    for holes in permutations(unseen, len(ups)):
        weight = prod(weights[at][hole // 4] for at, hole in enumerate(holes)) if weights else 1
        sides = [side, *(declares(at, hole) for at, hole in enumerate(holes))]
        won += weight * pot_share([hand, *zip(holes, ups, strict=True)], sides, low)
        total += weight
    return won / total
