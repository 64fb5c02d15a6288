"""Decisions across all starting hands, gathered into classes of hands that play alike."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from fractions import Fraction
from math import comb, factorial, perm

from pokercalc.cards import FULL_DECK, RANKS, card_name
from pokercalc.core.advice import Advice, best_of
from pokercalc.mississippi._solver import Solution
from pokercalc.mississippi.deck import hole_classes, hole_name
from pokercalc.mississippi.rules import ACTIONS, STREETS, Rules

_SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")


def solve_holes(rules: Rules) -> Iterator[tuple[Solution, int]]:
    """Solutions, each with the number of starting hands that it stands for."""
    return ((Solution(rules.game, hole, FULL_DECK), count) for hole, count in hole_classes())


def is_suited(cards: Iterable[int]) -> bool:
    return len({card % 4 for card in cards}) == 1


def _ranks(cards: Iterable[int]) -> str:
    return "".join([RANKS[card // 4] for card in sorted(cards, reverse=True)])


def class_name(cards: tuple[int, ...], with_bonus: bool) -> str:
    """Name the hands that play like these cards. The bonus tells community cards, and their suit, from the rest."""
    hole, community = (cards[0], cards[1]), cards[2:]
    if not community:
        return hole_name(hole)
    if not with_bonus:
        return _ranks(cards) + (" suited" if is_suited(cards) else "")
    suit = community[0] % 4
    in_hole = suit in (hole[0] % 4, hole[1] % 4)
    suits = "mixed" if not is_suited(community) else _SUIT_WORDS[suit] if in_hole else "another suit"
    return f"{card_name(hole[0])}{card_name(hole[1])} + {_ranks(community)} {suits}"


def deals_before(street: int) -> int:
    """The ways to deal the hole cards and, in order, the community cards before a street's bet."""
    return comb(52, 2) * perm(50, street - 3)


def situation(street: int, hand: str, wager: int) -> str:
    return f"{STREETS[street]}: {hand}" + (f", {wager} wagered" if street > 3 else "")


@dataclass
class Decision:
    """A class of hands at one street, with one wager so far."""

    street: int
    hand: str
    cards: tuple[int, ...]
    """An example, hole cards first."""
    wager: int
    """The ante and the earlier bets, in antes."""
    worths: tuple[int, ...]
    """The EV of each action, times `scale`."""
    scale: int
    ways: int = 0
    reach: int = 0
    """Of the `ways` to deal the class in order, those that bring the play here with this wager."""
    orders: int = 1
    """The ways to deal one hand of the class."""

    @property
    def combinations(self) -> int:
        return self.ways // self.orders

    @property
    def probability(self) -> Fraction:
        """The chance that a round meets this decision."""
        return Fraction(self.reach, deals_before(self.street))

    @property
    def advice(self) -> Advice:
        return Advice(action_evs(self.worths, self.scale))

    @property
    def best(self) -> str:
        return ACTIONS[best_of(self.worths)]


def action_evs(worths: tuple[int, ...], scale: int) -> dict[str, Fraction]:
    return {action: Fraction(worth, scale) for action, worth in zip(ACTIONS, worths, strict=True)}


def decisions(rules: Rules, street: int) -> list[Decision]:
    """The decisions of a street for the full deck, highest hands first."""
    bets, with_bonus = street - 3, bool(rules.bonus)
    orders = factorial(bets) * (1 if with_bonus else comb(bets + 2, 2))
    found: dict[tuple[str, int], Decision] = {}
    for solution, count in solve_holes(rules):
        named, hand = -1, ""
        for node, cards, wager, ways, reach, worths in solution.spots(bets, reached_only=False):
            if node != named:
                named, hand = node, class_name(cards, with_bonus)
            decision = found.get((hand, wager))
            if decision is None:
                decision = Decision(street, hand, cards, wager, worths, solution.scale(bets), orders=orders)
                found[hand, wager] = decision
            decision.ways += count * ways
            decision.reach += count * reach
    by_rank = str.maketrans(RANKS[::-1], "ABCDEFGHIJKLM")
    return sorted(found.values(), key=lambda decision: (decision.hand.translate(by_rank), decision.wager))
