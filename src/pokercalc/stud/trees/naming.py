"""Names for the classes of hands in a tree."""

from collections.abc import Sequence
from functools import cache, lru_cache

from pokercalc.cards import RANKS, SUITS, card_name
from pokercalc.games.game import Game
from pokercalc.games.rules import Rules
from pokercalc.house.settlement import Ending
from pokercalc.stud.kernels._tree import Tree
from pokercalc.stud.trees.payoffs import payoffs_of

_SUIT_WORDS = ("clubs", "diamonds", "hearts", "spades")
_LETTERS = [*RANKS, "*"]
"""A joker is written as a star among ranks."""

_BY_RANK = str.maketrans("*" + RANKS[::-1], "ABCDEFGHIJKLMN")
"""Translated by this, names sort from the highest hand down."""


def situation(game: Game, street: int, hand: str, wager: int) -> str:
    return f"{game.street_name(street)}: {hand}" + (f", {wager} wagered" if street else "")


@lru_cache(maxsize=4096)
def _ranks(cards: tuple[int, ...]) -> str:
    return "".join([_LETTERS[card // 4] for card in sorted(cards, reverse=True)])


class Namer:
    """Gives each node of a layer a name of its own."""

    def __init__(self, rules: Rules, tree: Tree) -> None:
        self._rules, self._game, self._tree, self._payoffs = rules, rules.game, tree, payoffs_of(rules)
        self._wilds, self._alike = rules.game.wilds, tree.alike_suits
        self._sides = rules.sides if tree.shape is self._payoffs.shape else ()
        self._places = [side.cards for side in self._sides]
        self._community_bet = any(places.start for places in self._places)
        self._spelt = cache(self._spell)
        self._leaves = tree.layer(tree.shape.dealt)
        self._simple_suits = tree.shape.dealt == 5 and rules.game.hole == 2 and len(set(self._alike)) == 1
        self._simple_suits &= not self._wilds

    def tells_hole_apart(self, known: int) -> bool:
        """Whether a class is a set of hole cards with a set of community cards, rather than one set."""
        return any(places != range(len(places)) or len(places) < known for places in self._places)

    def name(self, node: int, cards: tuple[int, ...]) -> str:
        game, live = self._game, self._tree.live_suits(node)
        if node in self._leaves:
            rows = self._payoffs.rows(self._tree.leaf(node))
            sides = zip(self._sides, rows[len(self._rules.main_wagers) :], strict=True)
            return " / ".join([self._main_hand(rows), *(side.table.rows[row].hand for side, row in sides)])
        if self._community_bet and game.hole < len(cards) < game.size:
            return self._split_name(cards[: game.hole], cards[game.hole :], live) + self._decided(cards)
        if len(cards) == game.hole == 2 and len(set(self._alike)) == 1:
            return self._two_card_name(cards)
        if len(cards) == game.size:
            # Only an extra card is to come, and the suits that it cannot help no longer show what the hand is.
            rows = tuple([table.row(cards) for table in self._rules.judged[: len(self._rules.main_wagers)]])
            return f"{self._whole_name(cards, live)}; {self._main_hand(rows)}{self._decided(cards)}"
        return self._whole_name(cards, live) + self._decided(cards)

    def _main_hand(self, rows: tuple[int, ...]) -> str:
        return self._rules.ending_name(Ending(rows, 0))

    def place(self, node: int, name: str) -> str | tuple[int, ...]:
        """Sorts the nodes of a layer from the highest hand down."""
        return self._tree.leaf(node) if node in self._leaves else name.translate(_BY_RANK)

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
        draws.sort(key=lambda draw: draw.translate(_BY_RANK))
        return f"{_ranks(cards)} ({', '.join(draws)})" if draws else _ranks(cards)

    def _split_name(self, hole: tuple[int, ...], community: tuple[int, ...], live: int) -> str:
        """As in "AsKh + 72 spades" or "AK + 72 mixed". In other games each card has its suit, or x if that is idle."""
        if not self._simple_suits:
            return f"{self._with_suits(hole, live)} + {self._with_suits(community, live)}"
        held, hole_suits = self._spelt(hole)
        _, suits = self._spelt(community)
        if len(suits) == 1 and suits[0] in hole_suits:
            return f"{held} + {_ranks(community)} {_SUIT_WORDS[suits[0]]}"
        return f"{_ranks(hole)} + {_ranks(community)} {'another suit' if len(suits) == 1 else 'mixed'}"

    def _spell(self, cards: tuple[int, ...]) -> tuple[str, list[int]]:
        """Cards in full, and the suits of those that are not wild."""
        return "".join(map(card_name, sorted(cards, reverse=True))), list({card % 4 for card in self._naturals(cards)})

    def _with_suits(self, cards: tuple[int, ...], live: int) -> str:
        matters = {card for card in self._naturals(cards) if live >> card % 4 & 1}
        return "".join(
            _LETTERS[card // 4] + (SUITS[card % 4] if card in matters else "x") for card in sorted(cards, reverse=True)
        )

    def _decided(self, cards: tuple[int, ...]) -> str:
        """The rows of the side bets that are settled by some of the cards."""
        words = ""
        for side, table in zip(self._sides, self._rules.judged[len(self._rules.main_wagers) :], strict=False):
            if side.cards.stop <= len(cards):
                words += f"; {side.name}: {side.table.rows[table.row(cards)].hand}"
        return words
