"""A hole card's likelihood, by Bayes' rule over every way of playing that ends with the up-cards seen."""

from collections import Counter
from functools import cache
from itertools import permutations, product


def lean(gain, doubt):
    return (1 + gain / (doubt**2 + gain**2) ** 0.5) / 2


class Drawer:
    """Plays for `score(hole, up)`, on ranks alone. Rejected cards stay in the deck. `up` is a sorted tuple."""

    def __init__(self, score, pool, doubts):
        self.score, self.pool, self.doubts, self.known = score, pool, doubts, {}
        self.redraw, self.rejects = cache(self.redraw), cache(self.rejects)

    def chances(self, hole, up):
        left = {rank: count - (hole, *up).count(rank) for rank, count in enumerate(self.pool)}
        total = sum(count for count in left.values() if count > 0)
        return {rank: count / total for rank, count in left.items() if count > 0}

    def worth(self, hole, *up):
        key = hole, tuple(sorted(up))
        if key not in self.known:
            if len(up) == 4:
                self.known[key] = self.score(*key)
            else:
                redraw, offers = self.redraw(hole, up), self.chances(hole, up).items()
                self.known[key] = sum(chance * max(self.worth(hole, *up, rank), redraw) for rank, chance in offers)
        return self.known[key]

    def redraw(self, hole, up):
        draws = self.chances(hole, up).items()
        return sum(chance * max(self.worth(hole, *up, rank), self.worth(rank, *up, hole)) for rank, chance in draws)

    def keeps(self, hole, up, offer):
        return lean(self.worth(hole, *up, offer) - self.redraw(hole, up), self.doubts[len(up)])

    def rejects(self, hole, up, offer=None):
        offers = self.chances(hole, up) if offer is None else {offer: 1}
        return sum(chance * (1 - self.keeps(hole, up, rank)) for rank, chance in offers.items())

    def shows(self, hole, up, drawn):
        return lean(self.worth(hole, *up, drawn) - self.worth(drawn, *up, hole), self.doubts[len(up)])

    def paths(self, hole, up, steps):
        """Yield the final hole rank and the likelihood of each way to take these (card, move, rejected) steps."""
        if not steps:
            yield hole, 1
            return
        (card, move, rejected), *later = steps
        if move == "keep":
            ways = [(hole, self.keeps(hole, up, card))]
        elif move == "show-new":
            ways = [(hole, self.rejects(hole, up, rejected) * self.shows(hole, up, card))]
        else:
            news = range(13) if hole == card else ()
            ways = [(new, self.rejects(hole, up, rejected) * (1 - self.shows(hole, up, new))) for new in news]
        for down, chance in ways:
            for final, rest in self.paths(down, (*up, card), later):
                yield final, chance * rest

    def likelihoods(self, up, draws=None):
        if draws is None:
            moves = list(product(["keep", "show-new", "show-hole"], repeat=len(up)))
            stories = [list(zip(order, way, [None] * 4, strict=False)) for order in permutations(up) for way in moves]
        else:
            stories = [[(card, *draw) for card, draw in zip(up, draws, strict=True)]]
        total = Counter()
        for story, first in product(stories, range(13)):
            for final, chance in self.paths(first, (), story):
                total[final] += chance
        return [total[rank] for rank in range(13)]

    def finals(self, hole, up):
        """The chance of each final (hole, up)."""
        if len(up) == 4:
            return {(hole, tuple(sorted(up))): 1}
        ends, rejects = Counter(), self.rejects(hole, up)
        for rank, chance in self.chances(hole, up).items():
            shows = self.shows(hole, up, rank)
            ways = [(hole, rank, self.keeps(hole, up, rank) + rejects * shows), (rank, hole, rejects * (1 - shows))]
            for down, shown, part in ways:
                for end, rest in self.finals(down, (*up, shown)).items():
                    ends[end] += chance * part * rest
        return ends
