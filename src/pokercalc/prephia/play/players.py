"""Computer players. Each chooses a move from a `View` alone, so it sees only what a player may see."""

from collections import Counter
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import accumulate
from random import Random
from typing import TypeAlias

from pokercalc.cards import RANKS
from pokercalc.core.advice import Advice
from pokercalc.errors import IllegalMoveError
from pokercalc.prephia.decisions import advise_card
from pokercalc.prephia.declaration import Showdown, advise_side
from pokercalc.prephia.goals import read_goal
from pokercalc.prephia.kernels._hands import class_of, deal_counts
from pokercalc.prephia.kernels.pot._habits import Habits
from pokercalc.prephia.kernels.pot.model import POT_STEPS, quick_habits, settle
from pokercalc.prephia.kernels.ranking import ranking
from pokercalc.prephia.last_round import MixedAdvice
from pokercalc.prephia.play.bettors import betting_moves_for
from pokercalc.prephia.play.reading import (
    contenders_of,
    endgame_advice,
    estimated_share,
    in_endgame,
    sight_of,
)
from pokercalc.prephia.round import Phase, View
from pokercalc.prephia.rules import UP_CARDS, Low, Side

Chooser: TypeAlias = Callable[[View, Random], str]

_CLOSE_CALL = 0.015
_EIGHT = RANKS.index("8")


def is_judged(view: View) -> bool:
    """Every decision has a price, but for bets outside the endgame."""
    return view.phase is not Phase.BETTING or in_endgame(view)


def _showdown(view: View) -> Showdown:
    return advise_side(view.hole, *contenders_of(view), tuple(view.dead), trails=sight_of(view).trails)


def advice_for(view: View) -> Advice:
    """The solver's advice to the player to act. Worths are shares of the pot as it stands, less any bets to come."""
    if not view.moves or not is_judged(view):
        raise IllegalMoveError("the solver advises the player to act: on a card, a declaration or a bet in the endgame")
    if in_endgame(view):
        return endgame_advice(view)
    if view.phase is Phase.DECLARE:
        return _showdown(view)
    return advise_card(sight_of(view), view.phase is Phase.OFFER, None, view.rules)


@dataclass(frozen=True)
class Hint:
    move: str
    worths: Mapping[str, Fraction]
    """As in `advice_for`. Empty for a bet that is not judged."""
    mix: Mapping[str, float]
    """How often to make each move, where that is by an equilibrium."""
    share: float | None = None
    """The estimated share of the pot behind a bet that is not judged."""


def hint_for(view: View) -> Hint:
    """What a computer player would do in this seat, with the figures behind it."""
    if view.moves and not is_judged(view):
        share = estimated_share(view)
        return Hint(betting_moves_for([share], view.bettor)[0], {}, {}, share)
    advice = advice_for(view)
    mix = advice.mix if isinstance(advice, MixedAdvice | Showdown) else {}
    return Hint(advice.best, {move: advice.actions[move] for move in view.moves}, mix)


def _first_card(view: View) -> str:
    """The exact solver would spend most of a round's time here. The quick model looks at the table if it is close."""
    card, low = view.card, view.rules.low
    assert card is not None
    gain_of = Habits.gain_of_keeping if view.phase is Phase.OFFER else Habits.gain_of_showing
    gain = gain_of(settle(view.rules.players, low).habits, view.hole, (), card)
    if abs(gain) < _CLOSE_CALL * POT_STEPS:
        sight = sight_of(view)
        gain = gain_of(quick_habits(sight.trails[1:], low, sight.hidden, (view.hole, card)), view.hole, (), card)
    take, decline = view.moves
    return take if gain >= 0 else decline


def _solver(view: View, random: Random) -> str:
    if not view.up:
        return _first_card(view)
    hint = hint_for(view)
    return random.choices(list(hint.mix), list(hint.mix.values()))[0] if hint.mix else hint.move


@cache
def _random_hands_beaten(side: Side, low: Low) -> dict[int, int]:
    """By strength: 2 for each deal of five cards that is worse, and 1 for each that is equal."""
    deals: Counter[int] = Counter()
    for strength, count in zip(ranking(side, low).strengths, deal_counts(), strict=True):
        deals[strength] += count
    strengths = sorted(deals)
    no_better = accumulate(deals[strength] for strength in strengths)
    return {strength: 2 * count - deals[strength] for strength, count in zip(strengths, no_better, strict=True)}


def _stronger_side(view: View) -> str:
    def beaten(side: Side) -> int:
        return _random_hands_beaten(side, view.rules.low)[
            ranking(side, view.rules.low).strength(view.hole // 4, view.up)
        ]

    return max(Side, key=beaten).value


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


CHOOSERS: dict[str, Chooser] = {"solver": _solver, "keep-all": _keep_all, "rule-of-thumb": _rule_of_thumb}
