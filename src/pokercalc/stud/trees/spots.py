"""Decisions across all starting hands, gathered into classes of hands that play alike."""

from collections.abc import Iterable, Sequence
from contextlib import suppress
from fractions import Fraction
from functools import cache
from itertools import product
from math import factorial, perm
from typing import NamedTuple, TypeVar

from pokercalc.cards import Cards, card_names
from pokercalc.core.advice import Advice, best_of
from pokercalc.errors import InputError
from pokercalc.games.betting import betting_of
from pokercalc.games.rules import Rules
from pokercalc.house.settlement import Fractions
from pokercalc.stud.kernels._tree import TreeTooLargeError
from pokercalc.stud.trees.naming import Namer
from pokercalc.stud.trees.setting import Setting, setting_of

MOST_EVS = 5_000_000
"""In one street's decisions. They take about 1 GB."""
_MANY_WAGERS = 32

Value = TypeVar("Value")


class Decision(NamedTuple):
    """A class of hands at one street, with one wager so far."""

    hand: str
    cards: tuple[int, ...]
    """An example: the hole cards, those turned, and then any exposed ones."""
    bets: tuple[int, ...]
    """An example of the earlier bets."""
    wager: int
    """The ante, any blind and the earlier bets, in antes."""
    actions: tuple[str, ...]
    worths: tuple[int, ...]
    """The EV of each action, times `scale`."""
    scale: int
    combinations: int
    """The hands in the class."""
    ways: int
    reach: int
    deals: int
    """Of these equally likely deals, `ways` are in the class, and best play brings `reach` here with this wager."""

    @property
    def probability(self) -> Fraction:
        """The chance that a round meets this decision."""
        return Fraction(self.reach, self.deals)

    @property
    def advice(self) -> Advice:
        return Advice(
            {name: Fraction(worth, self.scale) for name, worth in zip(self.actions, self.worths, strict=True)}
        )

    @property
    def best(self) -> str:
        return self.actions[best_of(self.worths)]


def decisions(
    rules: Rules | None, street: int, exposed: int | Iterable[int] = (), dead: Cards = (), plain: bool = False
) -> list[Decision]:
    """The decisions of a street, by its index, highest hands first.

    With `plain`, the classes are those of the main game alone. Where side bets split one, its worths are means.
    And if there are very many wagers so far, only those of the least and the largest bets are kept.
    """
    return Decisions(setting_of(rules, exposed, dead), street, plain).rows()


def _each_repeated(values: Iterable[Value], times: int) -> list[Value]:
    return [value for value in values for _ in range(times)]


def _slots_of(setting: Setting, street: int, fewer: bool) -> list[int]:
    slots = setting.betting().slots
    numbers = [at for at, slot in enumerate(slots) if slot.street == street and slot.decides]
    if not fewer or len(numbers) <= _MANY_WAGERS:
        return numbers
    extremes = betting_of(setting.rules.game, setting.exposed, extremes=True)
    wagers = {slot.wagered for slot in extremes.slots if slot.street == street}
    return [at for at in numbers if slots[at].wagered in wagers]


class Decisions:
    """A street's decisions by column, which is quick even for 100,000 of them. Each class has a row for each slot."""

    def __init__(self, setting: Setting, street: int, plain: bool = False) -> None:
        game, betting, solution = setting.rules.game, setting.betting(), setting.solve()
        known, tree = betting.known[street], setting.plain_tree() if plain else solution.tree
        numbers = _slots_of(setting, street, plain)
        if len(tree.layer(known)) * len(numbers) * len(game.streets[street].actions) > MOST_EVS:
            raise InputError(
                f"{game.street_name(street)} has {len(tree.layer(known)) * len(numbers):,} decisions, too many to "
                f"list: the limit is {MOST_EVS:,} EVs"
            )
        namer, hole_orders = Namer(setting.rules, tree), factorial(game.hole)
        examples = {node: tree.example(node) for node in tree.layer(known)}
        names = {node: namer.name(node, cards) for node, cards in examples.items()}
        nodes = sorted(names, key=lambda node: namer.place(node, names[node]))

        self.actions, self.scale = game.streets[street].actions, solution.scale(street)
        self._slots = [betting.slots[number] for number in numbers]
        self._names, self._examples = [names[node] for node in nodes], [examples[node] for node in nodes]
        self._ways = [tree.ways(node) // hole_orders for node in nodes]
        self._orders = (
            factorial(known - game.hole) if namer.tells_hole_apart(known) else factorial(known) // hole_orders
        )
        self._hole_orders, self._ordered_deals = hole_orders, perm(setting.deck.bit_count(), known)
        if tree is solution.tree:
            columns = solution.columns(street, nodes, numbers)
        else:
            pools: dict[int, list[int]] = {node: [] for node in nodes}
            for node, pool in zip(solution.tree.layer(known), solution.tree.classes_in(tree, known), strict=True):
                pools[pool].append(node)
            columns = solution.pooled_columns(street, list(pools.values()), numbers)
        # A street that every round passes with its raises used up has no decision.
        self._reaches, *self._worths = columns or [[] for _ in range(1 + len(self.actions))]

    def rows(self) -> list[Decision]:
        deals = self._ordered_deals // self._hole_orders
        classes = zip(self._names, self._examples, self._ways, strict=True)
        spots = zip(product(classes, self._slots), self._reaches, zip(*self._worths, strict=True), strict=True)
        return [
            Decision(
                hand=hand,
                cards=cards,
                bets=slot.bets,
                wager=slot.wagered,
                actions=self.actions,
                worths=worths,
                scale=self.scale,
                combinations=ways // self._orders,
                ways=ways,
                reach=reach // self._hole_orders,
                deals=deals,
            )
            for ((hand, cards, ways), slot), reach, worths in spots
        ]

    def columns(self) -> dict[str, Sequence[object]]:
        """The hand, example, wager, combinations and probability, each action's EV by its name, and the best."""
        slots, in_antes, chance = len(self._slots), Fractions(self.scale), Fractions(self._ordered_deals)
        best = cache(lambda *worths: self.actions[best_of(worths)])
        return {
            "hand": _each_repeated(self._names, slots),
            "example": _each_repeated(map(card_names, self._examples), slots),
            "wager": [slot.wagered for slot in self._slots] * len(self._names),
            "combinations": _each_repeated((ways // self._orders for ways in self._ways), slots),
            "probability": list(map(chance.__getitem__, self._reaches)),
            **{
                name: list(map(in_antes.__getitem__, one)) for name, one in zip(self.actions, self._worths, strict=True)
            },
            "best": list(map(best, *self._worths)),
        }


class Start(NamedTuple):
    """A class of hole cards under best play, over all the cards that may be exposed with it."""

    cards: tuple[int, ...]
    ways: int
    """The hands in the class."""
    ev: Fraction
    plays: tuple[Fraction, ...]
    """For each action of the first street, the share of deals in which it is played."""


def starts(rules: Rules | None, exposed: int | Iterable[int] = (), dead: Cards = ()) -> list[Start]:
    setting = setting_of(rules, exposed, dead)
    game, payoffs, betting, deck = setting.rules.game, setting.payoffs, setting.betting(), setting.deck
    solution = None
    with suppress(TreeTooLargeError):
        solution = None if setting.exposed else setting.solve()
    if solution is None:
        holes = [(hole, ways, one.spots(0)) for hole, ways, one in setting.solve_each_hole(betting)]
    else:
        holes = [
            (solution.tree.example(node), reach, [(node, state, reach, move, worths)])
            for node, state, reach, move, worths in solution.spots(0)
        ]
    scale = payoffs.unit * perm(deck.bit_count() - betting.known[0], payoffs.shape.dealt - betting.known[0])
    found = []
    for hole, ways, of_hole in holes:
        plays, worth = [0] * len(game.streets[0].actions), 0
        for _, _, reach, move, worths in of_hole:
            plays[move] += reach
            worth += reach * worths[move]
        shares = tuple(Fraction(count, sum(plays)) for count in plays)
        found.append(Start(hole, ways // factorial(game.hole), Fraction(worth, sum(plays) * scale), shares))
    return found
