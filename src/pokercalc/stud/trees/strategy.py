"""What a given way of playing is worth, as against best play."""

from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from math import perm
from typing import TypeAlias

from pokercalc.cards import card_names
from pokercalc.core.actions import match_action
from pokercalc.core.advice import best_of
from pokercalc.errors import InputError
from pokercalc.games.betting import Betting
from pokercalc.stud.kernels._solver import Solution
from pokercalc.stud.trees.naming import Namer, situation
from pokercalc.stud.trees.setting import Setting, solve

Strategy: TypeAlias = Callable[..., str | int]
"""Takes the card codes, hole cards first, and the earlier bets; returns an action's name, or its antes.

With exposed cards it also takes `exposed`, which maps the place of each that is not turned yet to the card.

It is asked about one example of each class of hands. So it must not depend on the order of the hole cards or of the
community cards, nor on suits beyond those that can still make a flush. Some classes are asked about twice, as a check.
A strategy whose attribute `plain` is true promises more: that it does not tell hole cards from community cards, and
looks at the earlier bets only for their sum and, if raises are limited, their number. It is asked far less often.
"""

_CHECKED_EVERY = 5


@dataclass(frozen=True)
class Mistake:
    situation: str
    action: str
    best: str
    probability: Fraction
    """The chance that a round has this mistake."""
    cost: Fraction
    """In antes for each round dealt. The costs of all mistakes add up to the strategy's."""


def check_strategy(strategy: Strategy, setting: Setting) -> None:
    if setting.exposed and not _sees_exposed_cards(strategy):
        raise InputError(
            f"the {strategy_name(strategy)} strategy cannot be combined with exposed cards: "
            "it looks only at the hand and the bets"
        )


def _sees_exposed_cards(strategy: Strategy) -> bool:
    from inspect import signature

    try:
        signature(strategy).bind((), (), exposed={})
    except (TypeError, ValueError):
        return False
    return True


def strategy_name(strategy: Strategy) -> str:
    return getattr(strategy, "__name__", type(strategy).__name__.lower())


class _Asker:
    """Puts one street's questions to a strategy."""

    def __init__(self, strategy: Strategy, setting: Setting, street: int) -> None:
        self._strategy, self._game, self._setting = strategy, setting.rules.game, setting
        self._seen, self._actions = self._game.seen[street], self._game.streets[street].actions
        self._unturned = [place for place in setting.exposed if place > self._seen]
        self._moves: dict[str | int, int] = {}

    def move(self, cards: tuple[int, ...], bets: tuple[int, ...]) -> int:
        """The place of the chosen action among the street's."""
        if self._setting.exposed:
            exposed = dict(zip(self._unturned, cards[self._seen :], strict=True))
            answer = self._strategy(cards[: self._seen], bets, exposed=exposed)
        else:
            answer = self._strategy(cards, bets)
        if type(answer) in (str, int) and answer in self._moves:
            return self._moves[answer]
        action = match_action(answer, self._actions)
        if action is None:
            raise InputError(
                f"the strategy answers {answer!r} for {card_names(cards)}: an action is "
                f"{', '.join(self._actions)}, or its number of antes"
            )
        return self._moves.setdefault(answer, self._actions.index(action))

    def check_symmetry(self, cards: tuple[int, ...], bets: tuple[int, ...], move: int, turn_suits: bool) -> None:
        turn = 1 + sum(cards) % 3 if turn_suits else 0
        reordered = (*cards[: self._game.hole][::-1], *cards[self._game.hole :][::-1])
        twin = tuple(card if card >= 52 else card - card % 4 + (card + turn) % 4 for card in reordered)
        if self.move(twin, bets) != move:
            raise InputError(
                f"the strategy plays {card_names(cards)} and {card_names(twin)} differently: it must not depend on "
                "the order of the hole cards or of the community cards, nor on suits beyond whether they can "
                "still make a flush"
            )


def play_strategy(strategy: Strategy | None, setting: Setting) -> tuple[Solution, Betting]:
    """A solution that makes the strategy's moves, or for None the best ones, and the betting that it follows."""
    if strategy is None:
        return setting.solve(), setting.betting()
    in_full = not getattr(strategy, "plain", False)
    betting, classes = setting.betting(by_history=in_full), setting.plain_tree(hole_apart=in_full)
    solution = solve(setting.payoffs, setting.tree(hole_apart=in_full), betting)
    turn_suits = len(set(classes.alike_suits)) == 1 and not setting.dead
    for street, known in enumerate(betting.known):
        asker, first = _Asker(strategy, setting, street), solution.tree.layer(known).start
        class_of = solution.tree.classes_in(classes, known)
        moves: dict[tuple[int, int], int] = {}
        for node, slot in solution.reached(street):
            question = class_of[node - first], slot
            if question not in moves and betting.slots[slot].decides:
                cards, bets = classes.example(question[0]), betting.slots[slot].bets
                moves[question] = asker.move(cards, bets)
                if in_full and len(moves) % _CHECKED_EVERY == 1:
                    asker.check_symmetry(cards, bets, moves[question], turn_suits)
            solution.force(street, node, slot, moves.get(question, 0))
    return solution, betting


def find_mistakes(solution: Solution, betting: Betting, setting: Setting) -> list[Mistake]:
    """Where a solution leaves best play, the most expensive first."""
    game, tree, mistakes = setting.rules.game, setting.tree(), []
    namer = Namer(setting.rules, tree)
    name = cache(lambda node: namer.name(node, tree.example(node)))
    for street, known in enumerate(betting.known):
        class_of, first = solution.tree.classes_in(tree, known), solution.tree.layer(known).start
        reaches: Counter[tuple[int, int, int, int]] = Counter()
        losses: Counter[tuple[int, int, int, int]] = Counter()
        for node, slot, reach, move, worths in solution.spots(street):
            if loss := max(worths) - worths[move]:
                key = class_of[node - first], betting.slots[slot].wagered, move, best_of(worths)
                reaches[key] += reach
                losses[key] += reach * loss
        deals, actions = perm(setting.deck.bit_count(), known), game.streets[street].actions
        for key, reach in reaches.items():
            node, wager, move, best = key
            chance, cost = Fraction(reach, deals), Fraction(losses[key], deals * solution.scale(street))
            words = situation(game, street, name(node), wager)
            mistakes.append(Mistake(words, actions[move], actions[best], chance, cost))
    return sorted(mistakes, key=lambda mistake: (float(mistake.cost), mistake.cost), reverse=True)
