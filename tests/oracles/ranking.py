"""Poker hands ranked straight from the rules. Keys compare as the hands do."""

from collections import Counter

FIVE = ["high card", "pair", "two pair", "three of a kind", "straight", "flush", "full house", "four of a kind"]
THREE = ["high card", "pair", "flush", "straight", "three of a kind"]
ORDER = {5: [*FIVE, "straight flush", "royal flush"], 3: [*THREE, "straight flush", "mini-royal"]}
MADE = {
    (4, 1): "four of a kind",
    (3, 2): "full house",
    (3, 1, 1): "three of a kind",
    (3,): "three of a kind",
    (2, 2, 1): "two pair",
    (2, 1, 1, 1): "pair",
    (2, 1): "pair",
}


def classify(cards):
    """The category of three or five card codes, and their ranks in the order that breaks ties."""
    groups = sorted(((count, rank) for rank, count in Counter(card // 4 for card in cards).items()), reverse=True)
    shape, ranks = zip(*groups, strict=True)
    if shape in MADE:
        return MADE[shape], ranks
    if ranks in ((12, 3, 2, 1, 0), (12, 1, 0)):
        ranks = (*ranks[1:], -1)
    straight = ranks[0] - ranks[-1] == len(cards) - 1
    flush = len({card % 4 for card in cards}) == 1
    if straight and flush:
        return ORDER[len(cards)][-1] if ranks[0] == 12 else "straight flush", ranks
    return "flush" if flush else "straight" if straight else "high card", ranks


def rank_key(cards):
    category, ranks = classify(cards)
    return ORDER[len(cards)].index(category), ranks
