"""Computer players. Each chooses a move from a `View` alone, so it sees only what a player may see."""

from collections.abc import Callable
from enum import StrEnum
from fractions import Fraction
from functools import lru_cache
from random import Random
from typing import TypeAlias

from pokercalc.cards import DECK, RANKS, live_cards
from pokercalc.core.advice import Advice
from pokercalc.errors import IllegalMoveError
from pokercalc.prephia.decisions import advise
from pokercalc.prephia.declaration import Showdown, showdown
from pokercalc.prephia.engine._hands import class_of
from pokercalc.prephia.engine.draws.worths import worths
from pokercalc.prephia.engine.ranking import ranking
from pokercalc.prephia.goals import read_goal, side_scores
from pokercalc.prephia.round import Phase, View
from pokercalc.prephia.rules import UP_CARDS, Low, Rules, Side

Chooser: TypeAlias = Callable[[View, Random], str]

# Multiples of an even share of the pot.
_BET_ABOVE = Fraction(11, 10)
_RAISE_ABOVE = Fraction(13, 10)

_EIGHT = RANKS.index("8")


class Strategy(StrEnum):
    SOLVER = "solver"
    KEEP_ALL = "keep-all"
    RULE_OF_THUMB = "rule-of-thumb"

    def choose(self, view: View, random: Random) -> str:
        """Return the move for the player to act. `random` is used only where the equilibrium mixes."""
        if not view.moves:
            raise IllegalMoveError("it is not this player's turn")
        return _CHOOSERS[self](view, random)


def _seen(view: View) -> list[int]:
    return [*view.dead, *(card for opponent in view.opponents for card in opponent.up)]


def _rules_now(view: View) -> Rules:
    return Rules(players=1 + len(view.opponents), low=view.rules.low)


# One showdown serves a player's whole last round of betting and the declaration.
_cached_showdown = lru_cache(maxsize=64)(showdown)


def _showdown(view: View) -> Showdown:
    opponents = tuple(opponent.up for opponent in view.opponents)
    return _cached_showdown(view.hole, view.up, opponents, dead=tuple(view.dead), rules=view.rules)


def advice_for(view: View) -> Advice:
    """The solver's advice on a card or on the declaration, playing for the pot against those still in the hand."""
    if not view.moves or view.phase is Phase.BETTING:
        raise IllegalMoveError("the solver advises the player to act, on a card or on the declaration")
    if view.phase is Phase.DECLARE:
        return _showdown(view)
    offer, drawn = (view.card, None) if view.phase is Phase.OFFER else (None, view.card)
    return advise(view.hole, view.up, offer=offer, drawn=drawn, dead=_seen(view), rules=_rules_now(view))


def money_at_issue(view: View) -> Fraction:
    """What a worth of 1 in `advice_for` stands for: the pot at the declaration, and before that one side's half."""
    return Fraction(view.pot, 1 if view.phase is Phase.DECLARE else 2)


def estimated_share(view: View) -> Fraction:
    """A guide for betting, not an exact value: the share of the pot that a hand will win if nobody else folds.

    A finished hand takes it from the showdown. Before that, the pot is divided as the squares of the players'
    expected scores are, which fits the shares won at tables of solvers. One up-card says too little: it is even.
    """
    if len(view.up) == UP_CARDS:
        return _showdown(view).ev
    if len(view.up) == 1:
        return Fraction(1, 1 + len(view.opponents))
    goal, seen = read_goal(None, _rules_now(view)), {view.hole, *view.up, *_seen(view)}
    unseen = [card for card in DECK if card not in seen]

    def outlook(holes: list[int], up: tuple[int, ...]) -> Fraction:
        scores, unit = worths(goal, live_cards(seen - {*holes, *up}), [(hole, *up) for hole in holes])
        return Fraction(sum(score**2 for score in scores), len(scores)) * unit**2

    mine = outlook([view.hole], view.up)
    return mine / (mine + sum(outlook(unseen, opponent.up) for opponent in view.opponents))


def betting_move(view: View, share: Fraction) -> str:
    """Bet or raise well above an even share. Otherwise call if the pot offers the odds."""
    standing = share * (1 + len(view.opponents))
    if "bet" in view.moves:
        return "bet" if standing > _BET_ABOVE else "check"
    if "raise" in view.moves and standing > _RAISE_ABOVE:
        return "raise"
    return "call" if share * (view.pot + view.to_call) >= view.to_call else "fold"


def _solver(view: View, random: Random) -> str:
    if view.phase is Phase.BETTING:
        return betting_move(view, estimated_share(view))
    advice = advice_for(view)
    if isinstance(advice, Showdown) and advice.equilibrium:
        return "high" if random.random() < advice.equilibrium.mine[view.hole // 4] else "low"
    return advice.best


def _stronger_side(view: View) -> str:
    hand = class_of(view.hole // 4, view.up)
    return max(Side, key=lambda side: side_scores(side, view.rules.low, 2)[hand]).value


def _keep_all(view: View, _random: Random) -> str:
    if view.phase is Phase.DECLARE:
        return _stronger_side(view)
    return next(move for move in view.moves if move in ("keep", "show-new", "check", "call"))


def _is_low(rank: int, low: Low) -> bool:
    return ranking(Side.LOW, low).height(rank) <= _EIGHT


def _fits(card: int, view: View) -> bool:
    """Whether a card helps the way that the first up-card points. With none up, any low card does."""
    ranks, low = [up // 4 for up in view.up], view.rules.low
    if ranks and not _is_low(ranks[0], low):
        return card // 4 in ranks
    return _is_low(card // 4, low) and card // 4 not in ranks


def _rule_of_thumb(view: View, random: Random) -> str:
    if view.card is not None and view.phase is Phase.OFFER:
        return "keep" if view.card // 4 == view.hole // 4 or _fits(view.card, view) else "reject"
    if view.card is not None:

        def merit(hidden: int, shown: int) -> tuple[int, bool]:
            return sum(card // 4 == hidden // 4 for card in view.up), _fits(shown, view)

        return "show-new" if merit(view.hole, view.card) >= merit(view.card, view.hole) else "show-hole"
    if "bet" in view.moves and len(view.up) == UP_CARDS:
        hand = class_of(view.hole // 4, view.up)
        if read_goal("high:straight,low:7", view.rules).scores[hand]:
            return "bet"
    return _keep_all(view, random)


_CHOOSERS: dict[Strategy, Chooser] = {
    Strategy.SOLVER: _solver,
    Strategy.KEEP_ALL: _keep_all,
    Strategy.RULE_OF_THUMB: _rule_of_thumb,
}
