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
from pokercalc.hands import pair_strengths
from pokercalc.paytable import PUSH
from pokercalc.stud.rules import Rules
from pokercalc.stud.settlement import paid_row

STRAIGHTS = (frozenset({ACE, 0, 1, 2, 3}), *(frozenset(range(low, low + 5)) for low in range(9)))
MADE, PAIR, ROYAL_DRAW, DRAW = range(4)

_MOST_POINTS = 10
_TEN = RANKS.index("T")
_GAPS = {2: ("three gaps", "two gaps", "one gap", "no gap"), 3: ("two gaps", "one gap", "no gap")}
_DRAWS = ("no straight draw", "inside straight draw", "open-ended straight draw")
_WILDS = ("", "One wild card", "Two wild cards", "Three or more wild cards")
_MADE = {
    "Four of a kind": (4,),
    "Full house": (3, 2),
    "Flush": None,
    "Straight": None,
    "Three of a kind": (3,),
    "Two pair": (2, 2),
}


class Kind(NamedTuple):
    order: tuple[int, ...]
    """Sorts the best kinds first."""
    name: str

    @property
    def is_made(self) -> bool:
        return self.order[0] <= PAIR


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
        self.rules, game = rules.replace(sides={}), rules.game
        tables = [table for table in (rules.table, game.ante_table, game.blind_table) if table]
        pairs = [pair_strengths(rank, rank)[-1] for rank in range(len(RANKS))]
        odds = [[table.row_for(pair).odds for table in tables] for pair in pairs]
        returns = [sum(pay + 1 + stress * max(pay, PUSH) for pay in pays) for pays in odds]
        gone = Counter(card // 4 for card in dead)
        worths = [
            Fraction(0 if rank == game.wild else one * max(3 - gone[rank], 0)) for rank, one in enumerate(returns)
        ]
        step = max(common_unit(worths), max(worths) / _MOST_POINTS) or 1
        self.points = tuple(math.ceil(worth / step) for worth in worths)
        alike = list(zip(self.points, returns, strict=True))
        self._pairs = tuple(
            (rank, Kind((PAIR, -ranks[0]), f"Pair of {name}"))
            for name, ranks in rank_runs(alike, game.wild)
            for rank in ranks
        )

    def __call__(self, cards: Sequence[int]) -> tuple[Kind, int]:
        """A hand's kind and its points. A hand above a pair has no need of points."""
        game = self.rules.game
        if len(cards) == game.size:
            return self._whole_hand(cards), 0
        naturals = [card for card in cards if card in DECK and card // 4 != game.wild]
        ranks, suits = tuple(sorted([card // 4 for card in naturals])), [card % 4 for card in naturals]
        suited = max(map(suits.count, suits), default=0)
        kind = _kind(ranks, suited, len(cards) - len(naturals), game.size, self._pairs)
        return kind, 0 if kind.order[0] == MADE else sum([self.points[rank] for rank in ranks])

    def _whole_hand(self, cards: Sequence[int]) -> Kind:
        rules, game = self.rules, self.rules.game
        tables = [table for table in (rules.table, game.ante_table, game.blind_table) if table]
        rows = [paid_row(rules, table, cards) for table in tables]
        places = [table.rows.index(row) for table, row in zip(tables, rows, strict=True)]
        return Kind((MADE, *places), min(rows, key=lambda row: len(row.strengths)).hand)


@lru_cache(maxsize=16_384)
def _kind(ranks: tuple[int, ...], suited: int, wilds: int, size: int, pairs: tuple[tuple[int, Kind], ...]) -> Kind:
    """`suited` is the number of natural cards in the longest suit."""
    counts = Counter(ranks).most_common()
    paired = len(counts) < len(ranks)
    if wilds > 1:
        wilds = min(wilds, len(_WILDS) - 1)
        return Kind((MADE, -len(_MADE) - wilds), _WILDS[wilds])
    if wilds and paired:
        return Kind((MADE, -len(_MADE) - 1), "One wild card and a pair")
    if len(ranks) + wilds == 5 and (suited + wilds == 5 or straights_with(ranks)):
        return _made("Flush" if suited + wilds == 5 else "Straight")
    shape = tuple(count for _, count in counts if count > 1)
    if shape == (2,):
        return dict(pairs)[counts[0][0]]
    if paired:
        return _made(next(name for name, made in _MADE.items() if made == shape))
    order, words = _draw(ranks, suited, wilds, size)
    if wilds:
        return Kind((ROYAL_DRAW, -1, *order), f"{_WILDS[1]}, {words}" if words else _WILDS[1])
    if suited == len(ranks) > 2 and ranks[0] >= _TEN:
        return Kind((ROYAL_DRAW, 0), "Royal flush draw")
    return Kind((DRAW, *order), words.capitalize() or "Any card")


def _made(name: str) -> Kind:
    return Kind((MADE, list(_MADE).index(name) - len(_MADE)), name)


def _draw(ranks: tuple[int, ...], suited: int, wilds: int, size: int) -> tuple[tuple[int, int], str]:
    """What unpaired cards draw to. Of five cards, four make a draw."""
    if len(ranks) < 2:
        return (0, 0), ""
    if len(ranks) + wilds == 5:
        flush_draw, suits = (1, "four to a flush") if suited + wilds == 4 else (0, "no flush draw")
    elif size == 6 and len(ranks) == 4 and suited == 3:
        flush_draw, suits = 1, "three suited"
    else:
        flush_draw, suits = (2, "suited") if suited == len(ranks) else (0, "unsuited")
    if len(ranks) > 3:
        missing = [straight.difference(ranks) for straight in STRAIGHTS]
        ways = min(len(set().union(*(lacking for lacking in missing if len(lacking) == 1 + wilds))), 2)
        return (-flush_draw, -ways), f"{suits}, {_DRAWS[ways]}"
    ways = len(straights_with(ranks))
    return (-flush_draw, -ways), f"{suits}, {_GAPS[len(ranks)][ways - 1] if ways else _DRAWS[0]}"
