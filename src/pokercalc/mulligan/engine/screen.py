"""Decide most first hands by their ranks alone, with proof.

Without its flush terms a count depends only on the ranks of the first hand, and is quick for all of them at once.
`slack` bounds what those terms can add. Where the bounds on the two EVs do not overlap, no suits can change the
decision. All bounds are whole numbers of deals, rounded outward.
"""

import itertools
import math
from bisect import bisect_left
from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache

from pokercalc import strength as strength_of
from pokercalc.hands import hand_counts
from pokercalc.mulligan.engine.contest import Contest
from pokercalc.mulligan.engine.counting import Decks, deal_count, hands_by_strength
from pokercalc.mulligan.engine.events import Event, Holding
from pokercalc.mulligan.engine.values import mulligan_worth
from pokercalc.mulligan.rules import STAND, Result, Rules
from pokercalc.mulligan.starts import card_codes, examples
from pokercalc.mulligan.strengths import flags


@cache
def _with_and_without_flush(size: int) -> list[tuple[int, int]]:
    """The two strengths of each set of different ranks."""
    flushes = itertools.combinations(range(0, 52, 4), size)
    return [(strength_of((clubs[0] + 1, *clubs[1:])), strength_of(clubs)) for clubs in flushes]


@lru_cache(maxsize=256)
def _flush_effect(holding: Holding, size: int, deck: int) -> tuple[Fraction, Fraction, Fraction]:
    """Upper bounds on three chances: that flushes undo a holding, that they make it, and of the holding either way.

    The last is given any three other hands, and the first two any first hand. The deck has this many cards.
    """
    inside = flags(holding.runs, size)
    kinds = bytes([2 * inside[plain] + inside[suited] for plain, suited in _with_and_without_flush(size)])
    made, undone, kept = (4 * kinds.count(kind) for kind in (1, 2, 3))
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


def _bounds(event: Event, strengths: Sequence[int], size: int, dead: int) -> list[tuple[int, int]]:
    least, most = slack(event, size, 52 - dead.bit_count())
    hands = map(examples(size).__getitem__, strengths)
    decks = Decks([_beside(hand, dead) for hand in hands] if dead else hands, size, flushes=False)
    return [(count + least, count + most) for count in decks.count(event)]


def screen(rules: Rules, dead: int = 0) -> tuple[list[int], list[int]]:
    """The strengths that surely stand, and those in doubt. The rest surely take a mulligan, or cannot be dealt."""
    size, deals = rules.size, deal_count(52 - dead.bit_count() - rules.size, rules.size, 3)
    strengths = [strength for strength, hands in enumerate(hands_by_strength(size, dead)) if hands]
    contest, worth = Contest(rules), mulligan_worth(rules)
    mulligans = dict(zip(strengths, _bounds(worth.event, strengths, size, dead), strict=True))
    # For each strength, bounds on the deals in which the dealer ends below it, and at or below it.
    floors, ceilings = dict.fromkeys(strengths, 0), dict.fromkeys(strengths, deals)
    standing: list[int] = []
    doubtful: list[int] = []

    for band in rules.bands(STAND):
        nets = [rules.settle(STAND, band.start, result).net for result in Result]
        unit = math.lcm(*(net.denominator for net in nets))
        lose, tie, win = (int(net * unit) * worth.scale for net in nets)
        # Standing is worth lose * deals + (tie - lose) * (at or below) + (win - tie) * below.
        base, rise, fall = lose * deals, tie - lose + max(win - tie, 0), max(tie - win, 0)
        pending = [(band, [strength for strength in band if strength in mulligans])]
        while pending:
            span, candidates = pending.pop()
            unsure = []
            for strength in candidates:
                floor, ceiling, (least, most) = floors[strength], ceilings[strength], mulligans[strength]
                if base + rise * floor - fall * ceiling > most * unit:
                    standing.append(strength)
                elif base + rise * ceiling - fall * floor > least * unit:
                    unsure.append(strength)
            if len(span) == 1 or not unsure:
                doubtful += unsure
                continue
            # One count, at the middle, is a ceiling for the weaker hands and a floor for the others.
            half = len(span) // 2
            weaker = bisect_left(unsure, span[half])
            bounds = _bounds(contest.dealer_below(span[half]), unsure, size, dead)
            for strength, (least, most) in zip(unsure, bounds, strict=True):
                if strength < span[half]:
                    ceilings[strength] = min(ceilings[strength], most)
                else:
                    floors[strength] = max(floors[strength], least)
            pending += [(span[:half], unsure[:weaker]), (span[half:], unsure[weaker:])]
    return sorted(standing), sorted(doubtful)
