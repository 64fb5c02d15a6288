"""Decisions across all starting hands, gathered into classes of hands that play alike."""

from collections.abc import Iterable
from fractions import Fraction
from math import factorial, perm
from typing import NamedTuple

from pokercalc.cards import Cards
from pokercalc.core.advice import Advice, best_of
from pokercalc.stud.analyses.naming import BY_RANK, Namer
from pokercalc.stud.analyses.solving import Setting, setting_of, solve
from pokercalc.stud.engine._tree import Tree
from pokercalc.stud.rules import Rules


class Decision(NamedTuple):
    """A class of hands at one street, with one wager so far."""

    street: int
    """Its index, from 0."""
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
    """
    return street_decisions(setting_of(rules, exposed, dead), street, plain)


def street_decisions(setting: Setting, street: int, plain: bool = False) -> list[Decision]:
    game, betting, solution = setting.rules.game, setting.betting(), setting.solve()
    known, tree = betting.known[street], setting.plain_tree() if plain else solution.tree
    if tree is solution.tree:
        spots = [(node, slot, reach, worths) for node, slot, reach, _, worths in solution.spots(street, False)]
    else:
        spots = solution.pooled_spots(street, solution.tree.classes_in(tree, known))

    namer, hole_orders = Namer(setting.rules, tree), factorial(game.hole)
    told_apart = namer.tells_hole_apart(known)
    orders = factorial(known - game.hole) if told_apart else factorial(known) // hole_orders
    actions, scale = game.streets[street].actions, solution.scale(street)
    deals = perm(setting.deck.bit_count(), known) // hole_orders
    rows, named, hand, cards, ways = [], -1, "", tuple[int, ...](), 0
    for node, number, reach, worths in spots:
        if node != named:
            named, cards, ways = node, tree.example(node), tree.ways(node) // hole_orders
            hand = namer.name(node, cards)
        _, bets, wager, decides = betting.slots[number]
        if decides:
            counts = ways // orders, ways, reach // hole_orders, deals
            rows.append(Decision(street, hand, cards, bets, wager, actions, worths, scale, *counts))
    if known < tree.shape.dealt:
        rows.sort(key=lambda decision: decision.hand.translate(BY_RANK))
    return rows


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
    game, settlement, betting, deck = setting.rules.game, setting.settlement, setting.betting(), setting.deck
    if setting.exposed:
        holes = setting.holes()
        solutions = (solve(settlement, Tree(settlement.shape, deck, hole), betting) for hole, _ in holes)
        spots = [one.spots(0, True) for one in solutions]
    else:
        solution = setting.solve()
        spots = [[spot] for spot in solution.spots(0, True)]
        holes = [(solution.tree.example(node), reach) for ((node, _, reach, _, _),) in spots]
    scale = settlement.unit * perm(deck.bit_count() - betting.known[0], settlement.shape.dealt - betting.known[0])
    found = []
    for (hole, ways), of_hole in zip(holes, spots, strict=True):
        plays, worth = [0] * len(game.streets[0].actions), 0
        for _, _, reach, move, worths in of_hole:
            plays[move] += reach
            worth += reach * worths[move]
        shares = tuple(Fraction(count, sum(plays)) for count in plays)
        found.append(Start(hole, ways // factorial(game.hole), Fraction(worth, sum(plays) * scale), shares))
    return found
