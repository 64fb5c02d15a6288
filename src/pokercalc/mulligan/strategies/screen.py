"""Decide most first hands by their ranks alone, with proof.

Without its flush terms a count depends only on the ranks of the first hand, and is quick for all of them at once.
`slack` bounds what those terms can add. Where the bounds on the two EVs do not overlap, no suits can change the
decision. All bounds are whole numbers of deals, rounded outward.
"""

import itertools
import math
from array import array
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

from pokercalc import strength as strength_of
from pokercalc.hands import hand_counts
from pokercalc.mulligan.counts.contest import Contest, contest_of
from pokercalc.mulligan.counts.decks import Decks, deal_count, hands_by_strength
from pokercalc.mulligan.counts.events import Event, HandEvent, Product
from pokercalc.mulligan.counts.values import mulligan_worth
from pokercalc.mulligan.kernels._sweep import weighted_sums
from pokercalc.mulligan.rules import STAND, Result, Rules
from pokercalc.mulligan.starts import card_codes, examples
from pokercalc.mulligan.strengths import Runs

_MOST_PRODUCTS = 100


@cache
def _strengths_of_ranks(size: int, *, suited: bool) -> list[int]:
    """Of each set of different ranks. The sets rise in the same order whether they are suited or not."""
    flushes = itertools.combinations(range(0, 52, 4), size)
    return sorted(strength_of(clubs if suited else (clubs[0] + 1, *clubs[1:])) for clubs in flushes)


def _ranks_in(runs: Runs, size: int, *, suited: bool) -> int:
    """A bit for each set of different ranks whose strength is in the runs."""
    strengths = _strengths_of_ranks(size, suited=suited)
    return sum((1 << bisect_left(strengths, stop)) - (1 << bisect_left(strengths, start)) for start, stop in runs)


@lru_cache(maxsize=256)
def _flush_effect(holding: HandEvent, size: int, deck: int) -> tuple[Fraction, Fraction, Fraction]:
    """Upper bounds on three chances: that flushes undo a holding, that they make it, and of the holding either way.

    The last is given any three other hands, and the first two any first hand. The deck has this many cards.
    """
    plain, suited = (_ranks_in(holding.runs, size, suited=flush) for flush in (False, True))
    made, undone, kept = (4 * ranks.bit_count() for ranks in (suited & ~plain, plain & ~suited, plain & suited))
    hands = undone + sum(sum(hand_counts(size)[start:stop]) for start, stop in holding.runs)
    first, second, third = (math.comb(deck - size * dealt, size) for dealt in (1, 2, 3))
    share = min(Fraction(hands, third), Fraction(1))
    if holding.hands == 1:
        return Fraction(undone, first), Fraction(made, first), share
    # One of the two is a flush, and the other takes the same ranks from the three suits that are left.
    either = Fraction(2 * (made + undone + kept) * 3**size, first * second)
    return either, either, share


def slack(event: Event, size: int, deck: int = 52) -> tuple[int, int]:
    """The least and most deals that flush terms add to an event's count.

    Reading flushes in one holding at a time changes a product only where they affect it and the others hold.
    """
    effects = {holding: _flush_effect(holding, size, deck) for holding in set().union(*event.terms)}
    least = most = Fraction(0)
    for product, weight in event.terms.items():
        for at, holding in enumerate(product):
            others = min((effects[other][2] for other in product[:at] + product[at + 1 :]), default=1)
            changes = -weight * others * effects[holding][0], weight * others * effects[holding][1]
            least, most = least + min(changes), most + max(changes)
    deals = deal_count(deck - size, size, 3)
    return math.floor(least * deals), math.ceil(most * deals)


def _beside(hand: int, dead: int) -> int:
    """The dead cards, and other cards of the hand's ranks."""
    for card in card_codes(hand & dead):
        hand |= next(1 << other for other in range(card - card % 4, 52) if not (hand | dead) >> other & 1)
    return hand | dead


class _Bounds:
    """What is known of each strength's first hands in one game, whatever it pays.

    Threads share it with no lock: each entry is a true bound whichever of them wrote it last.
    """

    def __init__(self, size: int, dead: int) -> None:
        self._size, self._dead, self._deck = size, dead, 52 - dead.bit_count()
        self.deals = deal_count(self._deck - size, size, 3)
        hands = hands_by_strength(size, dead)
        self.strengths = [strength for strength, count in enumerate(hands) if count]
        # Of the deals in which the dealer ends below a strength, and at or below it.
        self.floors, self.ceilings = [0] * len(hands), [self.deals] * len(hands)
        self._narrowed: dict[int, set[int]] = {}
        self._products: dict[Product, array[int]] = {}

    def _decks(self, strengths: Sequence[int]) -> Decks:
        hands, dead = map(examples(self._size).__getitem__, strengths), self._dead
        return Decks([_beside(hand, dead) for hand in hands] if dead else hands, self._size, flushes=False)

    def count(self, event: Event) -> tuple[dict[int, int], tuple[int, int]]:
        """Each strength's count with no flush terms, and their slack."""
        products = self._products = self._products if len(self._products) < _MOST_PRODUCTS else {}
        if new := [product for product in event.terms if product not in products]:
            decks = self._decks(self.strengths)
            products.update({product: decks.count_product(product) for product in new})
        counts = weighted_sums(len(self.strengths), [(weight, products[key]) for key, weight in event.terms.items()])
        return dict(zip(self.strengths, counts, strict=True)), slack(event, self._size, self._deck)

    def narrow(self, contest: Contest, middle: int, strengths: Sequence[int]) -> None:
        """One count, at the middle, is a ceiling for the weaker hands and a floor for the others."""
        done = self._narrowed.setdefault(middle, set())
        if not (new := [strength for strength in strengths if strength not in done]):
            return
        event = contest.dealer_below(middle)
        least, most = slack(event, self._size, self._deck)
        for strength, count in zip(new, self._decks(new).count(event), strict=True):
            if strength < middle:
                self.ceilings[strength] = min(self.ceilings[strength], count + most)
            else:
                self.floors[strength] = max(self.floors[strength], count + least)
        done.update(new)


@lru_cache(maxsize=4)
def _bounds(size: int, dealer_stands_on: int, dead: int) -> _Bounds:
    return _Bounds(size, dead)


def screen(rules: Rules, dead: int = 0) -> tuple[list[int], list[int]]:
    """The strengths that surely stand, and those in doubt. The rest surely take a mulligan, or cannot be dealt."""
    contest, worth, bounds = contest_of(rules), mulligan_worth(rules), _bounds(rules.size, rules.dealer_stands_on, dead)
    mulligans, (least, most) = bounds.count(worth.event)
    floors, ceilings = bounds.floors, bounds.ceilings
    standing: list[int] = []
    doubtful: list[int] = []

    for band in rules.bands(STAND):
        nets = [rules.net(STAND, band.start, result) for result in Result]
        unit = math.lcm(*(net.denominator for net in nets))
        lose, tie, win = (int(net * unit) * worth.scale for net in nets)
        # Standing is worth lose * deals + (tie - lose) * (at or below) + (win - tie) * below.
        base, rise, fall = lose * bounds.deals, tie - lose + max(win - tie, 0), max(tie - win, 0)
        surely, maybe = most * unit - base, least * unit - base
        pending = [(band, [strength for strength in band if strength in mulligans])]
        while pending:
            span, candidates = pending.pop()
            unsure = []
            for strength in candidates:
                floor, ceiling, mulligan = floors[strength], ceilings[strength], mulligans[strength] * unit
                if rise * floor - fall * ceiling - mulligan > surely:
                    standing.append(strength)
                elif rise * ceiling - fall * floor - mulligan > maybe:
                    unsure.append(strength)
            if len(span) == 1 or not unsure:
                doubtful += unsure
                continue
            half = len(span) // 2
            bounds.narrow(contest, span[half], unsure)
            weaker = bisect_left(unsure, span[half])
            pending += [(span[:half], unsure[:weaker]), (span[half:], unsure[weaker:])]
    return sorted(standing), sorted(doubtful)
