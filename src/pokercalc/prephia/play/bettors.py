"""How players bet: the solver's rule, and a mixed field of those who follow it, passive players and bluffers.

A player keeps to one style, so what it did in earlier rounds and deals says how far its last bets can be believed.
"""

from collections.abc import Mapping, Sequence
from functools import lru_cache
from math import inf, prod
from operator import mul
from typing import NamedTuple

from pokercalc.cards import RANKS
from pokercalc.prephia.round import Bettor, Reputation

# Multiples of an even share of the pot.
_BET_ABOVE, _RAISE_ABOVE = 1.1, 1.3

Chances = Mapping[str, float]
"""How readily each move is made, in proportion to the others that are allowed."""
Clue = Sequence[Sequence[float]]
"""By style and by the rank of a player's final hole card, the chance of what it did."""

_AT_RANDOM = {"check": 1, "bet": 1, "fold": 1, "call": 1, "raise": 1}
_PASSIVELY = {"check": 1, "call": 1}
_BY_BETTING = {"bet": 1, "call": 1}
_BY_RAISING = {"bet": 1, "raise": 1, "call": 0.001}
"""It calls only when no raise is left."""
_CHANGE_OF_STYLE = 0.07
"""The chance that a player has a style of its own for the last round, where bluffs are most tempting."""
_FORGETTING = 0.02
"""The chance that a player changes its ways between two deals. It keeps any reputation from becoming certain."""


def betting_moves_for(shares: Sequence[float], bettor: Bettor) -> list[str]:
    """For each share of the pot: bet or raise well above an even share, and otherwise call if the pot offers the odds.

    A share is against everyone still in, so it is a share of the pot that they will make by calling.
    """
    even = 1 / bettor.players
    if "bet" in bettor.moves:
        return ["bet" if share > _BET_ABOVE * even else "check" for share in shares]
    raise_above = _RAISE_ABOVE * even if "raise" in bettor.moves else inf
    odds = bettor.to_call / bettor.called_pot
    return ["raise" if share > raise_above else "call" if share >= odds else "fold" for share in shares]


class Style(NamedTuple):
    part_of_field: float
    by_hand: float
    """How often a move is the one that the hand calls for. Otherwise it is made by habit."""
    habit: Chances
    instead: Mapping[str, str] = {}
    """What it does in place of a move that the hand calls for."""

    def chances(self, move: str, called_for: Mapping[str, Sequence[float]]) -> list[float]:
        by_habit = self.habit.get(move, 0) / sum(self.habit.get(other, 0) for other in called_for)
        chances = [(1 - self.by_hand) * by_habit] * len(RANKS)
        for fits in (fits for one, fits in called_for.items() if self.instead.get(one, one) == move):
            chances = [chance + self.by_hand * fit for chance, fit in zip(chances, fits, strict=True)]
        return chances


STYLES = (
    Style(part_of_field=0.35, by_hand=0.98, habit=_AT_RANDOM),
    Style(part_of_field=0.45, by_hand=0.02, habit=_PASSIVELY),
    Style(part_of_field=0.06, by_hand=0.6, habit=_BY_RAISING),
    Style(part_of_field=0.03, by_hand=0.02, habit=_BY_BETTING),
    Style(part_of_field=0.03, by_hand=0.02, habit=_BY_RAISING),
    Style(part_of_field=0.08, by_hand=0.98, habit=_AT_RANDOM, instead={"bet": "check", "raise": "call"}),
)
_NO_CLUE = [[1.0] * len(RANKS)] * len(STYLES)
STRANGER: Reputation = tuple(
    tuple(
        early.part_of_field * (_CHANGE_OF_STYLE * last.part_of_field + (1 - _CHANGE_OF_STYLE) * (early is last))
        for early in STYLES
    )
    for last in STYLES
)


def clue_of(move: str, called_for: Mapping[str, Sequence[float]]) -> Clue:
    """`called_for` has, for each move allowed and each rank of hole card, the chance that the hand called for it."""
    return [style.chances(move, called_for) for style in STYLES]


@lru_cache(maxsize=4096)
def _clue_by_votes(move: str, allowed: tuple[str, ...], votes: tuple[tuple[str, ...], ...]) -> Clue:
    return clue_of(move, {one: [of_rank.count(one) / len(of_rank) for of_rank in votes] for one in allowed})


def clue_by_share(shares: Sequence[float], bettor: Bettor, move: str, errors: Sequence[float]) -> Clue:
    """For a player who bets by its share of the pot. Its own estimate is the share times any one of `errors`."""
    judged = [betting_moves_for([share * error for share in shares], bettor) for error in errors]
    return _clue_by_votes(move, bettor.moves, tuple(zip(*judged, strict=True)))


def _together(clues: Sequence[Clue]) -> Clue:
    return [list(map(prod, zip(*of_style, strict=True))) for of_style in zip(_NO_CLUE, *clues, strict=True)]


def last_styles(reputation: Reputation, earlier: Sequence[Clue]) -> Clue:
    """The chance of a player's earlier moves, and of each style in the last round."""
    by_rank = list(zip(*_together(earlier), strict=True))
    return [[sum(map(mul, by_early_style, chances)) for chances in by_rank] for by_early_style in reputation]


def likelihoods(clues: Sequence[Clue]) -> list[float]:
    """By rank of hole card, the chance of all of a player's moves. The first clue is from `last_styles`."""
    return list(map(sum, zip(*_together(clues), strict=True)))


def revised(
    reputation: Reputation, earlier: Sequence[Clue], last: Sequence[Clue], holes: Sequence[float]
) -> Reputation:
    """By Bayes' rule, after one deal's moves. `holes` weighs each rank of hole card, by the cards alone."""
    early_fits, last_fits = _together([*earlier, [holes] * len(STYLES)]), _together(last)
    weights = [
        [chance * sum(map(mul, early_fit, last_fit)) for chance, early_fit in zip(chances, early_fits, strict=True)]
        for chances, last_fit in zip(reputation, last_fits, strict=True)
    ]
    scale = (1 - _FORGETTING) / sum(map(sum, weights))
    return tuple(
        tuple(scale * weight + _FORGETTING * chance for weight, chance in zip(learned, prior, strict=True))
        for learned, prior in zip(weights, STRANGER, strict=True)
    )
