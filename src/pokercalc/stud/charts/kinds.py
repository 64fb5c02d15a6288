"""Kinds of hand that a player can name, and the points of their cards."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from pokercalc.cards import ACE, DECK, RANKS
from pokercalc.core.exact import common_unit
from pokercalc.games.rules import Rules
from pokercalc.hands import pair_strengths
from pokercalc.paytable import MAIN, PUSH
from pokercalc.paytable.names import ANYTHING_ELSE

STRAIGHTS = (frozenset({ACE, 0, 1, 2, 3}), *(frozenset(range(low, low + 5)) for low in range(9)))
WILD, MADE, PAIR, DRAW = range(4)
"""The tiers of kinds. Wild cards come first, or a reader would take a hand with one for a pair."""

_MOST_POINTS = 10
_TEN = RANKS.index("T")
_GAPS = {2: ("three gaps", "two gaps", "one gap", "no gap"), 3: ("two gaps", "one gap", "no gap")}
_NO_DRAW = "no straight draw"
_DRAWS = {
    4: (_NO_DRAW, "inside straight draw", "open-ended straight draw"),
    5: (_NO_DRAW, "inside straight draw", "open-ended or double inside straight draw"),
}
"""By the number of cards, and then of the ranks that fill a straight."""
_WILDS = ("", "one wild card", "two wild cards", "three or more wild cards")
_MADE = {
    "four of a kind": (4,),
    "full house": (3, 2),
    "flush": None,
    "straight": None,
    "three of a kind": (3,),
    "two pair": (2, 2),
}


class Kind(NamedTuple):
    """Kinds sort as a chart lists them. A hand may fit the words of a later kind, but never of an earlier one."""

    tier: int
    order: tuple[int, ...]
    words: tuple[str, ...]
    """Each narrows the one before it."""
    scores: bool = False
    """Whether the points of the cards count."""


def straights_with(ranks: Iterable[int]) -> list[frozenset[int]]:
    """The straights that cards of these ranks can all be part of."""
    held = list(ranks)
    return [straight for straight in STRAIGHTS if straight.issuperset(held)] if len(set(held)) == len(held) else []


def rank_runs(values: Sequence[object], wild: int | None = None) -> list[tuple[str, list[int]]]:
    """Runs of natural ranks that have one value, highest first: their name, and their ranks."""
    naturals = [rank for rank in range(ACE, -1, -1) if rank != wild]
    runs = [list(ranks) for _, ranks in groupby(naturals, values.__getitem__)]
    return [("-".join(RANKS[rank] for rank in sorted({ranks[-1], ranks[0]})), ranks) for ranks in runs]


class Sorter:
    """Sorts the cards that a player knows. A card scores by what pairing it returns, and by its rank's live cards."""

    def __init__(self, rules: Rules, dead: Sequence[int] = (), stress: int = 0) -> None:
        """`stress` is how many more times a pair's winnings count, beside its return."""
        self.rules = rules.replace(sides={})
        game = self.rules.game
        pairs = [pair_strengths(rank, rank)[-1] for rank in range(len(RANKS))]
        odds = [[wager.table.row_for(pair).odds for wager in self.rules.wagers] for pair in pairs]
        returns = [sum(pay + 1 + stress * max(pay, PUSH) for pay in pays) for pays in odds]
        gone = Counter(card // 4 for card in dead)
        worths = [
            Fraction(0 if rank == game.wild else one * max(3 - gone[rank], 0)) for rank, one in enumerate(returns)
        ]
        step = max(common_unit(worths), max(worths) / _MOST_POINTS) or 1
        self.points = tuple(math.ceil(worth / step) for worth in worths)
        alike = list(zip(self.points, returns, strict=True))
        self._pairs = tuple(
            (rank, Kind(PAIR, (-ranks[0],), (f"pair of {name}",), scores=True))
            for name, ranks in rank_runs(alike, game.wild)
            for rank in ranks
        )

    def __call__(self, cards: Sequence[int]) -> tuple[Kind, int]:
        """A hand's kind and its points."""
        game = self.rules.game
        if len(cards) == game.size:
            return self._whole_hand(cards), 0
        naturals = [card for card in cards if card in DECK and card // 4 != game.wild]
        ranks, suits = tuple(sorted([card // 4 for card in naturals])), [card % 4 for card in naturals]
        suited = max(map(suits.count, suits), default=0)
        kind = _kind(ranks, suited, len(cards) - len(naturals), game.size, self._pairs)
        return kind, sum([self.points[rank] for rank in ranks]) if kind.scores else 0

    def _whole_hand(self, cards: Sequence[int]) -> Kind:
        """It goes by the rows that pay it, since the solver tells whole hands apart by nothing else."""
        places, words = [], []
        for wager, table in zip(self.rules.wagers, self.rules.judged, strict=True):
            places.append(table.row(cards))
            row, label = wager.table.rows[places[-1]], "" if wager.name == MAIN else f"{wager.name}: "
            words.append(label + ("not in the table" if row.hand == ANYTHING_ELSE else row.hand.lower()))
        return Kind(MADE, tuple(places), tuple(words))


@lru_cache(maxsize=16_384)
def _kind(ranks: tuple[int, ...], suited: int, wilds: int, size: int, pairs: tuple[tuple[int, Kind], ...]) -> Kind:
    """`suited` is the number of natural cards in the longest suit."""
    if wilds:
        return _wild_kind(ranks, suited, min(wilds, len(_WILDS) - 1), size)
    counts = Counter(ranks).most_common()
    shape = tuple(count for _, count in counts if count > 1)
    if shape == (2,):
        return dict(pairs)[counts[0][0]]
    if shape:
        return _made(next(name for name, made in _MADE.items() if made == shape))
    if len(ranks) == 5 and (suited == 5 or straights_with(ranks)):
        return _made("flush" if suited == 5 else "straight")
    if suited == len(ranks) > 2 and ranks[0] >= _TEN:
        return Kind(DRAW, (0,), (f"{'three' if suited == 3 else 'four'} to a royal flush",), scores=True)
    order, words = _draw(ranks, suited, 0, size)
    return Kind(DRAW, (1, *order), words or ("any card",), scores=True)


def _wild_kind(ranks: tuple[int, ...], suited: int, wilds: int, size: int) -> Kind:
    name = _WILDS[wilds]
    if wilds > 1:
        return Kind(WILD, (-wilds,), (name,))
    if len(set(ranks)) < len(ranks):
        return Kind(WILD, (0,), (name, "natural pair or better"))
    if suited == 4:
        return Kind(WILD, (1,), (name, "four suited"))
    if len(ranks) == 4 and straights_with(ranks):
        return Kind(WILD, (2,), (name, "four to a straight"))
    order, words = _draw(ranks, suited, wilds, size)
    return Kind(WILD, (3, *order), (name, *words), scores=True)


def _made(name: str) -> Kind:
    return Kind(MADE, (list(_MADE).index(name),), (name,))


def _draw(ranks: tuple[int, ...], suited: int, wilds: int, size: int) -> tuple[tuple[int, int], tuple[str, ...]]:
    """What unpaired natural cards draw to: by their suits, and then by their ranks."""
    if len(ranks) < 2:
        return (0, 0), ()
    if len(ranks) == 5:
        flush_draw, suits = (1, "four to a flush") if suited == 4 else (0, "no flush draw")
    elif size == 6 and len(ranks) == 4 and suited == 3:
        flush_draw, suits = 1, "three suited"
    else:
        flush_draw, suits = (2, "suited") if suited == len(ranks) else (0, "unsuited")
    if len(ranks) < 4:
        ways = len(straights_with(ranks))
        straights = _GAPS[len(ranks)][ways - 1] if ways else _NO_DRAW
    elif wilds:
        ways = any(len(straight.intersection(ranks)) == 3 for straight in STRAIGHTS)
        straights = "three to a straight" if ways else _NO_DRAW
    else:
        missing = {straight.difference(ranks) for straight in STRAIGHTS}
        ways = min(sum(len(lacking) == 1 for lacking in missing), 2)
        straights = _DRAWS[len(ranks)][ways]
    return (-flush_draw, -ways), (suits, straights)
