"""`evaluate`: a hand's value in a form that people read and programs compare."""

from functools import total_ordering
from itertools import combinations

from pokercalc._eval import strength
from pokercalc.cards import ACE, RANK_WORDS, Cards, card_name, parse_cards, rank_plural
from pokercalc.errors import CardError
from pokercalc.hands import Category, category_of

# Each category's words. The fields are the ranks that lead the hand, and any others are listed as kickers.
_WORDING = {
    Category.HIGH_CARD: "{one[0]} high",
    Category.PAIR: "pair of {many[0]}",
    Category.TWO_PAIR: "two pair, {many[0]} and {many[1]}",
    Category.THREE_OF_A_KIND: "three of a kind, {many[0]}",
    Category.STRAIGHT: "straight, {one[0]} high",
    Category.FLUSH: "flush, {one[0]} high",
    Category.FULL_HOUSE: "full house, {many[0]} full of {many[1]}",
    Category.FOUR_OF_A_KIND: "four of a kind, {many[0]}",
    Category.STRAIGHT_FLUSH: "straight flush, {one[0]} high",
    Category.ROYAL_FLUSH: "royal flush",
    Category.MINI_ROYAL: "mini-royal",
}
_RUNS = (Category.STRAIGHT, Category.STRAIGHT_FLUSH, Category.ROYAL_FLUSH, Category.MINI_ROYAL)


@total_ordering
class Hand:
    """An evaluated hand. Hands compare as they would at a showdown, so two that tie are equal."""

    # Not a dataclass, whose import takes longer than all of the evaluator's.
    __slots__ = ("_codes", "_size", "_strength")

    def __init__(self, cards: Cards) -> None:
        self._codes = parse_cards(cards)
        self._strength = strength(self._codes)
        self._size = min(len(self._codes), 5)

    @property
    def strength(self) -> int:
        """From 1 to 7462, or to 741 for three cards; larger is better."""
        return self._strength

    @property
    def category(self) -> Category:
        return category_of(self._strength, self._size)

    @property
    def cards(self) -> tuple[str, ...]:
        """The names of all the cards, as given."""
        return tuple(map(card_name, self._codes))

    @property
    def best(self) -> tuple[str, ...]:
        """The names of the five (or three) cards that play, most important first."""
        return tuple(map(card_name, self._best_codes()))

    @property
    def description(self) -> str:
        """The hand in words, with every rank that can break a tie."""
        ranks = list(dict.fromkeys(code // 4 for code in self._best_codes()))
        words, wording = [RANK_WORDS[rank] for rank in ranks], _WORDING[self.category]
        made = wording.format(one=words, many=[rank_plural(rank) for rank in ranks])
        kickers = [] if self.category in _RUNS else words[wording.count("{") :]
        if not kickers:
            return made
        *others, last = kickers
        return f"{made}, with {', '.join(others)} and {last}" if others else f"{made}, with {last} kicker"

    def _best_codes(self) -> list[int]:
        best = next(cards for cards in combinations(self._codes, self._size) if strength(cards) == self._strength)
        ranks = [code // 4 for code in best]
        ordered = sorted(best, key=lambda code: (ranks.count(code // 4), code), reverse=True)
        ace_is_low = self.category in _RUNS and ACE in ranks and 0 in ranks
        return [*ordered[1:], ordered[0]] if ace_is_low else ordered

    def __eq__(self, other: object) -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        return (self._size, self._strength) == (other._size, other._strength)

    def __lt__(self, other: "Hand") -> bool:
        if not isinstance(other, Hand):
            return NotImplemented
        if self._size != other._size:
            raise CardError("a three-card hand cannot be ranked against a five-card hand")
        return self._strength < other._strength

    def __hash__(self) -> int:
        return hash((self._size, self._strength))

    def __repr__(self) -> str:
        return f"<Hand {' '.join(self.best)}: {self.description}>"

    def __str__(self) -> str:
        return self.description


def evaluate(cards: Cards) -> Hand:
    """Evaluate 3, 5, 6 or 7 cards, given as text such as "As Kd 10h 7c 2s" or as card codes."""
    return Hand(cards)
