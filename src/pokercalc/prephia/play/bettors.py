"""How players bet: the solver's rule, and a mixed field of those who follow it, passive players and bluffers.

A player keeps to one style, so what it did in earlier rounds and deals says how far its last bets can be believed.
"""

from collections.abc import Mapping, Sequence
from math import inf
from operator import mul
from typing import NamedTuple

from pokercalc.cards import RANKS
from pokercalc.prephia.round import Bettor, Reputation

# Multiples of an even share of the pot.
_BET_ABOVE, _RAISE_ABOVE = 1.1, 1.3

Chances = Mapping[str, float]
"""How readily each move is made, in proportion to the others that are allowed."""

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


def chances_by_share(shares: Sequence[float], bettor: Bettor, move: str, errors: Sequence[float]) -> list[float]:
    """For each share of the pot, the chance that a player who bets by it makes this move.

    Its own estimate is the share times any one of `errors`.
    """
    judged = [betting_moves_for([share * error for share in shares], bettor) for error in errors]
    return [moves.count(move) / len(moves) for moves in zip(*judged, strict=True)]


class Clue(NamedTuple):
    bettor: Bettor
    move: str
    called_for: Sequence[float]
    """By the rank of the player's final hole card, the chance that the hand called for this move."""


class Style(NamedTuple):
    part_of_field: float
    by_hand: float
    """How often a move is the one that the hand calls for. Otherwise it is made by habit."""
    habit: Chances

    def likelihoods(self, clues: Sequence[Clue]) -> list[float]:
        chances = [1.0] * len(RANKS)
        for bettor, move, called_for in clues:
            by_habit = self.habit.get(move, 0) / sum(self.habit.get(other, 0) for other in bettor.moves)
            anyway = (1 - self.by_hand) * by_habit
            chances = [old * (self.by_hand * fit + anyway) for old, fit in zip(chances, called_for, strict=True)]
        return chances


STYLES = (
    Style(part_of_field=0.35, by_hand=0.98, habit=_AT_RANDOM),
    Style(part_of_field=0.53, by_hand=0.02, habit=_PASSIVELY),
    Style(part_of_field=0.06, by_hand=0.6, habit=_BY_RAISING),
    Style(part_of_field=0.03, by_hand=0.02, habit=_BY_BETTING),
    Style(part_of_field=0.03, by_hand=0.02, habit=_BY_RAISING),
)


STRANGER: Reputation = tuple(
    tuple(
        early.part_of_field * (_CHANGE_OF_STYLE * last.part_of_field + (1 - _CHANGE_OF_STYLE) * (early is last))
        for early in STYLES
    )
    for last in STYLES
)


def last_styles(reputation: Reputation, earlier: Sequence[Clue]) -> list[list[float]]:
    """By style and rank of hole card: the chance of a player's earlier moves, and of that style in the last round."""
    by_rank = list(zip(*(style.likelihoods(earlier) for style in STYLES), strict=True))
    return [[sum(map(mul, by_early_style, chances)) for chances in by_rank] for by_early_style in reputation]


def likelihoods(styles: Sequence[Sequence[float]], last: Sequence[Clue]) -> list[float]:
    """By rank of hole card, the chance of all of a player's moves. `styles` is from `last_styles`."""
    by_style = [map(mul, earlier, style.likelihoods(last)) for style, earlier in zip(STYLES, styles, strict=True)]
    return [sum(chances) for chances in zip(*by_style, strict=True)]


def revised(
    reputation: Reputation, earlier: Sequence[Clue], last: Sequence[Clue], holes: Sequence[float]
) -> Reputation:
    """By Bayes' rule, after one deal's moves. `holes` weighs each rank of hole card, by the cards alone."""
    early_fits = [list(map(mul, holes, style.likelihoods(earlier))) for style in STYLES]
    last_fits = [style.likelihoods(last) for style in STYLES]
    weights = [
        [chance * sum(map(mul, early_fit, last_fit)) for chance, early_fit in zip(chances, early_fits, strict=True)]
        for chances, last_fit in zip(reputation, last_fits, strict=True)
    ]
    scale = (1 - _FORGETTING) / sum(map(sum, weights))
    return tuple(
        tuple(scale * weight + _FORGETTING * chance for weight, chance in zip(learned, prior, strict=True))
        for learned, prior in zip(weights, STRANGER, strict=True)
    )
