"""The high and low values of a hole card and four up-cards."""

from collections.abc import Sequence
from dataclasses import dataclass

from pokercalc.cards import RANKS, SUITS, Cards, card_name, parse_groups
from pokercalc.errors import CardError
from pokercalc.prephia.kernels._hands import class_of
from pokercalc.prephia.kernels.ranking import Ranking, ranking
from pokercalc.prephia.rules import UP_CARDS, Low, Rules, Side, rules_or_default
from pokercalc.report.result import Report, Reportable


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
    """A finished hand, at its best for high and for low."""

    hole: int
    up: tuple[int, ...]
    low_kind: Low
    high: BestHand
    low: BestHand

    def best(self, side: Side) -> BestHand:
        return self.high if side is Side.HIGH else self.low

    def report(self) -> Report:
        from pokercalc.prephia.reports.hands import hand_report

        return hand_report(self)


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
