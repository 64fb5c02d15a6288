"""Mulligan played out deal by deal, straight from the rules."""

from bisect import bisect, bisect_left
from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

import numpy as np

from oracles import ranking

key = cache(ranking.rank_key)


def without(cards, hand):
    return tuple(card for card in cards if card not in hand)


def dealer_hands(deck, size, threshold):
    """The dealer's last hand in each deal of a first and a second hand from the deck."""
    hands = Counter()
    for first in combinations(deck, size):
        for second in combinations(without(deck, first), size):
            hands[key(first) if key(first) >= key(threshold) else key(second)] += 1
    return hands


def endings(first, deck, threshold):
    """For each action, the deals of three more hands by the player's last category and the sign of the showdown."""
    size = len(first)
    counts = {"stand": Counter(), "mulligan": Counter()}
    for second in combinations(deck, size):
        for dealer, deals in dealer_hands(without(deck, second), size, threshold).items():
            for action, hand in ("stand", first), ("mulligan", second):
                counts[action][ranking.ORDER[size][key(hand)[0]], (key(hand) > dealer) - (key(hand) < dealer)] += deals
    return counts


def net(action, category, sign, pays, bonus_pays=None, bonus=0, cap=None):
    """In antes. A win that `pays` does not list pays even money."""
    wager = 1 if action == "stand" else 2
    bets = [wager * pays.get(category, 1) if sign > 0 else wager * sign]
    if bonus:
        bets.append(bonus * bonus_pays.get(category, -1) if action == "stand" else -bonus)
    won = sum(bet for bet in bets if bet > 0)
    return (won if cap is None else min(won, cap)) + sum(bet for bet in bets if bet < 0)


def ev(action, counts, **terms):
    total = sum(net(action, *ending, **terms) * deals for ending, deals in counts[action].items())
    return Fraction(total, sum(counts[action].values()))


def _seven_card_orders(cards):
    """For each set of these cards, as bits, the place of its best five among the keys; and the keys."""
    fives = {places: key(tuple(cards[at] for at in places)) for places in combinations(range(len(cards)), 5)}
    keys = sorted(set(fives.values()))
    orders, order_of = np.full(1 << len(cards), -1, np.int16), {one: at for at, one in enumerate(keys)}
    for places, one in fives.items():
        orders[sum(1 << at for at in places)] = order_of[one]
    for at in range(len(cards)):
        # A set is as good as its best subset.
        halves = orders.reshape(-1, 2, 1 << at)
        halves[:, 1] = halves.max(axis=1)
    return orders, keys


def seven_card_endings(first, deck, threshold):
    """As `endings`, for a deck of just 21 cards. Its 400 million deals are played in arrays."""
    orders, keys = _seven_card_orders(deck)
    kept_from, mine = bisect_left(keys, key(threshold)), max(map(key, combinations(first, 5)))
    rests = 2.0 ** np.array(list(combinations(range(21), 14)), np.float32)
    halves = np.array([[at in half for at in range(14)] for half in combinations(range(14), 7)], np.float32).T
    counts = {"stand": Counter(), "mulligan": Counter()}
    for rest in np.array_split(rests, 2000):
        second = orders[(1 << 21) - 1 - rest.sum(axis=1).astype(np.int32)]
        dealt = orders.take((rest @ halves).astype(np.int32))
        # Read backwards, the halves are the other seven cards.
        dealer = np.where(dealt >= kept_from, dealt, dealt[:, ::-1])
        wins, losses = (dealer < second[:, None]).sum(axis=1), (dealer > second[:, None]).sum(axis=1)
        for order, won, lost in zip(second.tolist(), wins.tolist(), losses.tolist(), strict=True):
            for sign, deals in (1, won), (-1, lost), (0, 3432 - won - lost):
                counts["mulligan"][ranking.ORDER[5][keys[order][0]], sign] += deals
        won, lost = np.count_nonzero(dealer < bisect_left(keys, mine)), np.count_nonzero(dealer >= bisect(keys, mine))
        for sign, deals in (1, won), (-1, lost), (0, dealer.size - won - lost):
            counts["stand"][ranking.ORDER[5][mine[0]], sign] += int(deals)
    return counts
