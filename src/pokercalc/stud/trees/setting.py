"""A game with the cards that the player sees from the start, and its solution."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from typing import NamedTuple

from pokercalc.cards import Cards, card_bits, parse_cards
from pokercalc.core.exact import whole_number
from pokercalc.core.workers import checkpoint
from pokercalc.errors import CardError, InputError
from pokercalc.games.betting import Betting, betting_of
from pokercalc.games.game import Game
from pokercalc.games.rules import Rules
from pokercalc.stud.kernels._solver import Solution
from pokercalc.stud.kernels._tree import Tree, hole_classes
from pokercalc.stud.trees.payoffs import Payoffs, payoffs_of
from pokercalc.stud.trees.shapes import streets_of, tree_of

MOST_SHARED = 10


def check_shared(shared: int) -> int:
    return whole_number(shared, "the number of shared cards", 0, MOST_SHARED)


def exposed_places(game: Game, places: int | Iterable[int]) -> tuple[int, ...]:
    """Check the places in the deal, from 1, of the community cards that are known from the start."""
    if isinstance(places, Mapping):
        raise InputError("exposed lists the cards' places here, such as (3, 5); only advise takes the cards")
    given = places if isinstance(places, Iterable) else [places]
    name = "an exposed card's place in the deal"
    checked = sorted([whole_number(place, name, game.hole + 1, game.size) for place in given])
    if len(set(checked)) < len(checked):
        raise InputError("an exposed card's place is given twice")
    return tuple(checked)


def deck_without(payoffs: Payoffs, dead: Sequence[int], shared: int = 0) -> int:
    """The live cards as a set, with a bit for each code."""
    deck, needed = payoffs.shape.deck ^ card_bits(dead), payoffs.shape.dealt + shared
    if deck.bit_count() < needed:
        raise CardError(
            f"too few cards are left to deal: the dead cards leave {deck.bit_count()}, and it takes {needed}"
        )
    return deck


class Setting(NamedTuple):
    """Checked rules and seen cards."""

    rules: Rules
    exposed: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()

    @property
    def payoffs(self) -> Payoffs:
        return payoffs_of(self.rules)

    @property
    def deck(self) -> int:
        return deck_without(self.payoffs, self.dead)

    def tree(self, hole_apart: bool = False) -> Tree:
        return tree_of(self.payoffs.shape, self.deck, hole_apart)

    def plain_tree(self, hole_apart: bool = False) -> Tree:
        """The classes of hands that the main game tells apart."""
        return tree_of(self.payoffs.plain_shape, self.deck, hole_apart)

    def holes(self) -> list[tuple[tuple[int, ...], int]]:
        """An example of each class of hole cards, with its number of ordered deals."""
        return hole_classes(self.payoffs.shape, self.deck)

    def betting(self, by_history: bool = False) -> Betting:
        return betting_of(self.rules.game, self.exposed, by_history)

    def solve(self) -> Solution:
        return solve(self.payoffs, self.tree(), self.betting())

    def solve_each_hole(self, betting: Betting) -> Iterator[tuple[tuple[int, ...], int, Solution]]:
        """As `holes`, each with its own solution, for a game whose whole tree is too large to hold."""
        payoffs, deck = self.payoffs, self.deck
        for hole, ways in self.holes():
            yield hole, ways, solve(payoffs, Tree(payoffs.shape, deck, hole), betting)


def setting_of(rules: Rules | None, exposed: int | Iterable[int] = (), dead: Cards = ()) -> Setting:
    rules = Rules.checked(rules)
    return Setting(rules, exposed_places(rules.game, exposed), parse_cards(dead, rules.game.jokers))


def solve(payoffs: Payoffs, tree: Tree, betting: Betting, *deck: int) -> Solution:
    """`deck` is the live cards and a renaming of the suits, if they are not the tree's own."""
    checkpoint()
    return Solution(
        tree, streets_of(betting), payoffs.by_leaf(tree, betting), payoffs.unit, payoffs.folds_matter, *deck
    )
