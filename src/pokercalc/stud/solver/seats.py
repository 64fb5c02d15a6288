"""The variance of a whole table. Seats share the community cards, so their results are not independent.

All that is needed beyond one seat's figures is the mean product of two seats' results. For given community cards the
kernel sums it exactly over every pair of hands. The community cards are all counted, or if too many, sampled.
"""

import random
import statistics
from collections import defaultdict
from collections.abc import Iterator
from fractions import Fraction
from itertools import islice
from math import comb, perm
from typing import TypeAlias

from pokercalc.core.distribution import Estimate
from pokercalc.core.exact import whole_number
from pokercalc.core.workers import run_chunks
from pokercalc.errors import InputError
from pokercalc.house.returns import MOST_SEATS
from pokercalc.stud.engine._player import Playback
from pokercalc.stud.engine.shapes import wild_cards
from pokercalc.stud.solver.solving import Setting
from pokercalc.stud.solver.strategy import Strategy, play_strategy

MOST_HANDS_PLAYED = 6 * 10**8
MOST_COMMUNITIES = 10**6
_HANDS_IN_A_CHUNK = 2 * 10**6
_BATCHES = 100

Community: TypeAlias = tuple[int, ...]


class _Table:
    def __init__(self, setting: Setting, strategy: Strategy | None) -> None:
        solution, _ = play_strategy(strategy, setting)
        game = setting.rules.game
        self._player, self._alike, self._wilds = Playback(solution), solution.tree.alike_suits, wild_cards(game)
        self._deck = [card for card in game.deck if card not in setting.dead]
        self._common = solution.tree.shape.dealt - game.hole
        left = len(self._deck) - self._common
        self._hands = comb(left, game.hole)
        self._pairs = self._hands * comb(left - game.hole, game.hole) * setting.settlement.unit**2
        """Divides one community's sum of products to give their mean, in antes squared."""
        if self._hands * setting.settlement.largest >= 2**63:
            raise InputError("the pays and stakes are too large or too finely divided to count a whole table exactly")

    def _next_cards(self, cards: Community) -> list[tuple[int, int]]:
        """The cards that can come next, each with the number that it stands for."""
        seen = {card % 4 for card in cards if not self._wilds >> card & 1}
        alike: dict[tuple[int, int, bool], list[int]] = defaultdict(list)
        for card in self._deck:
            if card not in cards:
                suit = card % 4
                kind = -1 if self._wilds >> card & 1 else suit if suit in seen else self._alike[suit]
                alike[card // 4, kind, kind >= 0 and suit in seen].append(card)
        return [(group[0], len(group)) for group in alike.values()]

    def _communities(self, cards: Community = (), ways: int = 1) -> Iterator[tuple[Community, int]]:
        """The community cards in order, with suits that are alike taken as one."""
        for card, count in self._next_cards(cards):
            if len(cards) + 1 == self._common:
                yield (*cards, card), ways * count
            else:
                yield from self._communities((*cards, card), ways * count)

    def exact_product(self) -> Fraction | None:
        """None if there is too much to count."""
        most = min(MOST_COMMUNITIES, MOST_HANDS_PLAYED // self._hands)
        by_ways: dict[int, list[Community]] = defaultdict(list)
        for cards, ways in islice(self._communities(), most + 1):
            by_ways[ways].append(cards)
        if sum(map(len, by_ways.values())) > most:
            return None
        step = max(_HANDS_IN_A_CHUNK // self._hands, 1)
        chunks = [(ways, alike[at : at + step]) for ways, alike in by_ways.items() for at in range(0, len(alike), step)]
        total = sum(run_chunks(lambda chunk: chunk[0] * self._player.pair_products(chunk[1]), chunks))
        return Fraction(total, self._pairs * perm(len(self._deck), self._common))

    def sampled_product(self) -> Estimate:
        """The seed is fixed, so that a report can be made again."""
        size = max(min(MOST_COMMUNITIES, MOST_HANDS_PLAYED // self._hands) // 3 // _BATCHES, 1)

        def batch_mean(batch: int) -> float:
            dealer = random.Random(batch)
            communities = [dealer.sample(self._deck, self._common) for _ in range(size)]
            return self._player.pair_products(communities) / (self._pairs * size)

        means = list(run_chunks(batch_mean, range(_BATCHES)))
        return Estimate.of_mean(statistics.fmean(means), statistics.pvariance(means), _BATCHES)


def table_variance(
    setting: Setting, strategy: Strategy | None, seats: int, ev: Fraction, variance: Fraction
) -> Fraction | Estimate:
    """`ev` and `variance` are those of one seat."""
    seats, hole = whole_number(seats, "the number of seats", 1, MOST_SEATS), setting.rules.game.hole
    room = (setting.deck.bit_count() - setting.settlement.shape.dealt) // hole + 1
    if seats > room:
        raise InputError(f"the deck has cards for {room} seats of this game, not {seats}")
    if seats == 1:
        return variance
    table, pairs = _Table(setting, strategy), seats * (seats - 1)
    if (product := table.exact_product()) is not None:
        return seats * variance + pairs * (product - ev**2)
    sampled = table.sampled_product()
    return Estimate(float(seats * variance - pairs * ev**2) + pairs * sampled.value, pairs * sampled.error)
