"""The figures of a whole table. Seats share the community cards, so their results are not independent.

All that the variance needs beyond one seat's figures is the mean product of two seats' results. For given community
cards the kernel sums it exactly over every pair of hands, and lists the hands that get the largest payout. The
community cards are all counted, or if too many, sampled.
"""

import random
import statistics
from collections import defaultdict
from collections.abc import Iterator, Sequence
from fractions import Fraction
from functools import reduce
from itertools import islice
from math import comb, hypot, perm
from operator import add
from typing import NamedTuple, TypeAlias

from pokercalc.core.distribution import Estimate
from pokercalc.core.workers import run_chunks
from pokercalc.errors import InputError
from pokercalc.house.returns import GameReturns, TableFigures
from pokercalc.stud.counts.winners import Winners
from pokercalc.stud.kernels._player import Playback
from pokercalc.stud.trees.setting import Setting
from pokercalc.stud.trees.strategy import Strategy, play_strategy

MOST_HANDS_PLAYED = 6 * 10**8
MOST_COMMUNITIES = 10**6
_HANDS_IN_A_CHUNK = 2 * 10**6
_BATCHES = 100
_ROUNDS_DEALT = 10_000

Community: TypeAlias = tuple[int, ...]


class _Shared(NamedTuple):
    """The mean product of two seats' results, and the rest as in `TableFigures`."""

    product: Fraction | Estimate
    payout_chance: Fraction | Estimate | None
    most_paid: int | None


class _Table:
    def __init__(self, setting: Setting, strategy: Strategy | None, seat: GameReturns, seats: int) -> None:
        solution, betting = play_strategy(strategy, setting)
        game = setting.rules.game
        self._player, self._alike, self._wilds = Playback(solution), solution.tree.alike_suits, game.wilds
        self._deck = [card for card in game.deck if card not in setting.dead]
        self._common = solution.tree.shape.dealt - game.hole
        left = len(self._deck) - self._common
        self._hands = comb(left, game.hole)
        self._pairs = self._hands * comb(left - game.hole, game.hole) * setting.payoffs.unit**2
        """Divides one community's sum of products to give their mean, in antes squared."""
        if self._hands * setting.rules.settlement.largest >= 2**63:
            raise InputError("the pays and stakes are too large or too finely divided to count a whole table exactly")
        self._seating = left, game.hole, seats
        self._seats, self._payout_chance = seats, seat.largest_payout.probability
        largest = seat.largest_payout.dollars / setting.rules.ante
        self._marks = setting.payoffs.marks(largest, self._player.leaves, betting)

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

    def _count(self, communities: Sequence[Community], ways: int, out_of: int, seed: int) -> tuple[int, Winners]:
        """Each stands for `ways` of all the communities. The seed is fixed, so that a report can be made again."""
        products, paid_hands = self._player.pair_products(communities, self._marks)
        winners, dealer = Winners(*self._seating), random.Random(seed)
        deals = _ROUNDS_DEALT / float(self._payout_chance * self._hands * out_of)
        for hands in paid_hands:
            winners.add(hands, ways, deals, dealer)
        return ways * products, winners

    def counted(self) -> _Shared | None:
        """None if there is too much to count."""
        most = min(MOST_COMMUNITIES, MOST_HANDS_PLAYED // self._hands)
        by_ways: dict[int, list[Community]] = defaultdict(list)
        for cards, ways in islice(self._communities(), most + 1):
            by_ways[ways].append(cards)
        if sum(map(len, by_ways.values())) > most:
            return None
        step, out_of = max(_HANDS_IN_A_CHUNK // self._hands, 1), perm(len(self._deck), self._common)
        chunks = [(alike[at : at + step], ways) for ways, alike in by_ways.items() for at in range(0, len(alike), step)]
        counts = list(run_chunks(lambda at: self._count(*chunks[at], out_of, at), range(len(chunks))))
        product = Fraction(sum(products for products, _ in counts), self._pairs * out_of)
        winners: Winners = reduce(add, (winners for _, winners in counts))
        most_paid = winners.most_paid if winners.most_paid == self._seats or not winners.unmatched else None
        return _Shared(product, winners.rounds_paid(winners.rounds_per_seat_paid) * Fraction(1, out_of), most_paid)

    def sampled(self) -> _Shared:
        size = max(min(MOST_COMMUNITIES, MOST_HANDS_PLAYED // self._hands) // 3 // _BATCHES, 1)

        def count_batch(batch: int) -> tuple[int, Winners]:
            dealer = random.Random(batch)
            communities = [tuple(dealer.sample(self._deck, self._common)) for _ in range(size)]
            return self._count(communities, 1, size * _BATCHES, _BATCHES + batch)

        counts = list(run_chunks(count_batch, range(_BATCHES)))
        means = [products / (self._pairs * size) for products, _ in counts]
        product = Estimate.of_mean(statistics.fmean(means), statistics.pvariance(means), _BATCHES)
        batches = [winners for _, winners in counts]
        most_paid = self._seats if any(batch.most_paid == self._seats for batch in batches) else None
        return _Shared(product, self._sampled_payout_chance(batches), most_paid)

    def _sampled_payout_chance(self, batches: Sequence[Winners]) -> Estimate | None:
        """How many seats are paid is known exactly, so the sample gives only the rounds for each seat paid."""
        whole: Winners = reduce(add, batches)
        if not whole.seats_paid:
            return None
        per_seat = whole.rounds_per_seat_paid
        paid = [batch.rounds_paid(per_seat) for batch in batches]
        rounds = [one.value if isinstance(one, Estimate) else float(one) for one in paid]
        ratio = sum(rounds) / float(whole.seats_paid)
        spread = hypot(*(one - ratio * batch.seats_paid for one, batch in zip(rounds, batches, strict=True)))
        error = hypot(spread, sum(one.error for one in paid if isinstance(one, Estimate))) / whole.seats_paid
        return Estimate(ratio, error) * (self._seats * self._payout_chance)


def table_figures(setting: Setting, strategy: Strategy | None, seat: GameReturns, seats: int) -> TableFigures:
    """`seat` has the returns of one of them."""
    room = (setting.deck.bit_count() - setting.payoffs.shape.dealt) // setting.rules.game.hole + 1
    if seats > room:
        raise InputError(f"the deck has cards for {room} seats of this game, not {seats}")
    table, pairs = _Table(setting, strategy, seat, seats), seats * (seats - 1)
    product, payout_chance, most_paid = table.counted() or table.sampled()
    rest = seats * seat.variance - pairs * seat.ev**2
    if isinstance(product, Estimate):
        variance = Estimate(float(rest) + pairs * product.value, pairs * product.error)
        return TableFigures(variance, payout_chance, most_paid)
    return TableFigures(rest + pairs * product, payout_chance, most_paid)
