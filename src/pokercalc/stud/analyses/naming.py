"""Names for the classes of hands in a tree."""

from collections.abc import Sequence
from functools import lru_cache

from pokercalc.cards import RANKS, SUITS, card_name
from pokercalc.stud.engine._tree import Tree
from pokercalc.stud.engine.shapes import wild_cards
from pokercalc.stud.game import Game
from pokercalc.stud.rules import Rules
from pokercalc.stud.settlement import settlement_of

_SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
_LETTERS = [*RANKS, "*"]
"""A joker is written as a star among ranks."""

BY_RANK = str.maketrans("*" + RANKS[::-1], "ABCDEFGHIJKLMN")
"""Translated by this, names sort from the highest hand down."""


def situation(game: Game, street: int, hand: str, wager: int) -> str:
    return f"{game.street_name(street)}: {hand}" + (f", {wager} wagered" if street else "")


@lru_cache(maxsize=4096)
def _ranks(cards: tuple[int, ...]) -> str:
    return "".join([_LETTERS[card // 4] for card in sorted(cards, reverse=True)])


class Namer:
    """Gives each node of a layer a name of its own, except that hands whose suits no longer differ may share one."""

    def __init__(self, rules: Rules, tree: Tree) -> None:
        self._game, self._tree, self._settlement = rules.game, tree, settlement_of(rules)
        self._wilds, self._alike = wild_cards(rules.game), tree.alike_suits
        self._sides = rules.sides if tree.shape is self._settlement.shape else ()
        self._places = [rules.game.side_places(rules.game.side(side.name).cards) for side in self._sides]
        self._community_bet = any(places.start for places in self._places)
        self._simple_suits = tree.shape.dealt == 5 and len(set(self._alike)) == 1

    def tells_hole_apart(self, known: int) -> bool:
        """Whether a class is a set of hole cards with a set of community cards, rather than one set."""
        return any(places != range(len(places)) or len(places) < known for places in self._places)

    def name(self, node: int, cards: tuple[int, ...]) -> str:
        game, live = self._game, self._tree.live_suits(node)
        if len(cards) == self._tree.shape.dealt:
            leaf = self._tree.leaf(node)
            return " / ".join([self._settlement.hand_name(leaf), *self._settlement.side_hands(leaf)])
        if self._community_bet and game.hole < len(cards) < game.size:
            return self._split_name(cards[: game.hole], cards[game.hole :], live)
        if len(cards) == game.hole == 2 and len(set(self._alike)) == 1:
            return self._two_card_name(cards)
        return self._whole_name(cards, live) + self._decided(cards)

    def _naturals(self, cards: Sequence[int]) -> list[int]:
        return [card for card in cards if not self._wilds >> card & 1] if self._wilds else list(cards)

    def _two_card_name(self, cards: tuple[int, ...]) -> str:
        """AKs, AKo or AA."""
        ranks = _ranks(cards)
        if ranks[0] == ranks[1] or len(self._naturals(cards)) < 2:
            return ranks
        return ranks + ("s" if cards[0] % 4 == cards[1] % 4 else "o")

    def _suit_word(self, suit: int) -> str:
        alike = [_SUIT_WORDS[other] for other in range(4) if self._alike[other] == self._alike[suit]]
        return "suited" if len(alike) == 4 else "/".join(alike)

    def _whole_name(self, cards: tuple[int, ...], live: int) -> str:
        """The ranks, and then those of each suit that still matters: "AK7 suited", or "AK72 (A72 suited)"."""
        naturals, draws = self._naturals(cards), []
        for suit in range(4):
            of_suit = tuple([card for card in naturals if card % 4 == suit]) if live >> suit & 1 else ()
            if of_suit and len(of_suit) == len(naturals):
                return f"{_ranks(cards)} {self._suit_word(suit)}"
            if of_suit:
                draws.append(f"{_ranks(of_suit)} {self._suit_word(suit)}")
        draws.sort(key=lambda draw: draw.translate(BY_RANK))
        return f"{_ranks(cards)} ({', '.join(draws)})" if draws else _ranks(cards)

    def _split_name(self, hole: tuple[int, ...], community: tuple[int, ...], live: int) -> str:
        """As in "AsKh + 72 spades". Where several suits can matter, each card has its suit, or x if it is idle."""
        if not self._simple_suits:
            return f"{self._with_suits(hole, live)} + {self._with_suits(community, live)}"
        naturals = self._naturals(community)
        if not naturals:
            suits = "wild"
        elif not live >> naturals[0] % 4 & 1 or len({card % 4 for card in naturals}) > 1:
            suits = "mixed"
        elif any(card % 4 == naturals[0] % 4 for card in self._naturals(hole)):
            suits = _SUIT_WORDS[naturals[0] % 4]
        else:
            suits = "another suit"
        held = "".join(map(card_name, sorted(hole, reverse=True)))
        return f"{held} + {_ranks(community)} {suits}"

    def _with_suits(self, cards: tuple[int, ...], live: int) -> str:
        matters = {card for card in self._naturals(cards) if live >> card % 4 & 1}
        return "".join(
            _LETTERS[card // 4] + (SUITS[card % 4] if card in matters else "x") for card in sorted(cards, reverse=True)
        )

    def _decided(self, cards: tuple[int, ...]) -> str:
        """The rows of the side bets that are settled by some of the cards."""
        words = []
        for at, (side, places) in enumerate(zip(self._sides, self._places, strict=True)):
            if places.stop <= len(cards) and len(places) < len(cards):
                words.append(f"; {side.name}: {self._settlement.side_row(at, cards).hand}")
        return "".join(words)
