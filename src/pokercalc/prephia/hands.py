"""The high and low values of a hole card and four up-cards."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache

from pokercalc.cards import ACE, RANKS, SUITS, Cards, card_name, card_names, parse_groups
from pokercalc.errors import CardError
from pokercalc.hands import Category, category_strengths
from pokercalc.prephia._hands import best_highs, best_lows, class_of
from pokercalc.prephia.rules import UP_CARDS, Low, Rules, Side, rules_or_default
from pokercalc.report import Column, Report, Table, describe
from pokercalc.report.result import Reportable

_LOW_SHAPES = {
    (2, 1, 1, 1): Category.PAIR,
    (2, 2, 1): Category.TWO_PAIR,
    (3, 1, 1): Category.THREE_OF_A_KIND,
    (4, 1): Category.FOUR_OF_A_KIND,
}


@cache
def high_categories() -> dict[Category, range]:
    """The strengths of each category, best first."""
    natural = category_strengths(5)
    first = natural[Category.ROYAL_FLUSH].stop
    return {Category.FIVE_OF_A_KIND: range(first, first + 13), **natural}


class Ranking:
    """The best hand, high or in one kind of low, of each class of final hand. See _hands.pxd for the classes."""

    def __init__(self, low: Low | None) -> None:
        self.low = low
        self.strengths, self._ranks = best_lows(low.ace_low, low.counts_straights) if low else best_highs()

    def five_ranks(self, hand: int) -> bytes:
        """The ranks of the natural cards, then those that the wild cards take."""
        return self._ranks[5 * hand : 5 * hand + 5]

    def height(self, rank: int) -> int:
        return -1 if rank == ACE and self.low and self.low.ace_low else rank

    def ranks(self, hand: int) -> list[int]:
        """The five ranks in the order that breaks ties."""
        five = self.five_ranks(hand)
        ranks = sorted(five, key=lambda rank: (five.count(rank), self.height(rank)), reverse=True)
        return [*ranks[1:], ACE] if not self.low and ranks == [ACE, 3, 2, 1, 0] else ranks

    def category(self, hand: int) -> str:
        """A high hand's category. An unpaired low is named by its top card, as "7-low"."""
        if not self.low:
            return next(category for category, span in high_categories().items() if self.strengths[hand] in span)
        ranks = self.ranks(hand)
        return _LOW_SHAPES.get(tuple(map(ranks.count, dict.fromkeys(ranks)))) or f"{RANKS[ranks[0]]}-low"

    def strength(self, wild: int, up: Sequence[int]) -> int:
        return self.strengths[class_of(wild, up)]


_ranking = cache(Ranking)


def ranking(side: Side, low: Low) -> Ranking:
    return _ranking(low if side is Side.LOW else None)


@dataclass(frozen=True)
class BestHand:
    category: str
    strength: int
    """Larger is better, for a low too. Highs follow `pokercalc.strength`, with five of a kind from 7463 to 7475."""
    ranks: str
    """The five ranks as played, in the order that breaks ties: "K-K-K-K-2"."""
    wilds: dict[str, str]
    """What each wild card stands for: a rank, with its suit in a flush."""

    def __str__(self) -> str:
        return f"{self.category}, {self.ranks}"

    @property
    def substitutions(self) -> str:
        return ", ".join(f"{card} as {meaning}" for card, meaning in self.wilds.items())


@dataclass(frozen=True)
class HandValue(Reportable):
    hole: int
    up: tuple[int, ...]
    low_kind: Low
    high: BestHand
    low: BestHand

    def best(self, side: Side) -> BestHand:
        return self.high if side is Side.HIGH else self.low


def one_card(codes: Sequence[int], name: str) -> int:
    if len(codes) != 1:
        raise CardError(f"{name} must be one card, not {len(codes)}")
    return codes[0]


def check_complete(up: Sequence[int], name: str) -> None:
    if len(up) != UP_CARDS:
        raise CardError(f"{name} must be {UP_CARDS} cards, not {len(up)}")


def _best_hand(order: Ranking, hole: int, up: Sequence[int]) -> BestHand:
    hand = class_of(hole // 4, up)
    naturals = [card for card in up if card // 4 != hole // 4]
    wilds = [hole, *(card for card in up if card not in naturals)]
    category = order.category(hand)
    suit = SUITS[naturals[0] % 4] if category.endswith("flush") else ""
    meanings = [RANKS[rank] + suit for rank in order.five_ranks(hand)[len(naturals) :]]
    ranks = "-".join(RANKS[rank] for rank in order.ranks(hand))
    return BestHand(category, order.strengths[hand], ranks, dict(zip(map(card_name, wilds), meanings, strict=True)))


def evaluate(hole: Cards, up: Cards, *, rules: Rules | None = None) -> HandValue:
    """Return the best high and the best low of a finished hand. The wild cards may differ between the two."""
    low = rules_or_default(rules).low
    holes, ups = parse_groups({"the hole": hole, "the up-cards": up})
    card = one_card(holes, "the hole")
    check_complete(ups, "the up-cards")
    return HandValue(card, ups, low, *(_best_hand(ranking(side, low), card, ups) for side in Side))


def hand_table(value: HandValue, title: str = "") -> Table:
    columns = [Column("side", "Side"), Column("category", "Hand"), Column("ranks", "Ranks")]
    columns += [Column("wilds", "Wild cards"), Column("strength", None)]
    hands = [(side, value.best(side)) for side in Side]
    rows = [(side, hand.category, hand.ranks, hand.substitutions, hand.strength) for side, hand in hands]
    return Table("hands", title, columns, rows)


@describe.register
def _(value: HandValue) -> Report:
    cards = f"Hole card {card_name(value.hole)}, up-cards {card_names(value.up)}. Low is {value.low_kind}."
    return Report("Prephia hand", [cards], [hand_table(value)])
