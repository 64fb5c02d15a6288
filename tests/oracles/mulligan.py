"""Mulligan played out deal by deal, straight from the rules."""

from collections import Counter
from fractions import Fraction
from functools import cache
from itertools import combinations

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
