"""A round at the table, and close decisions to practise on."""

import random
from collections.abc import Iterator
from dataclasses import dataclass
from fractions import Fraction

from pokercalc import strength
from pokercalc.cards import DECK, Cards, parse_cards
from pokercalc.errors import CardError, IllegalMoveError
from pokercalc.mulligan.decisions import HandAdvice, advise
from pokercalc.mulligan.engine.screen import best_strategy
from pokercalc.mulligan.rules import ACTIONS, MULLIGAN, STAND, Payoff, Result, Rules, rules_or_default, solvable
from pokercalc.mulligan.starts import card_codes, renamings, starts_of
from pokercalc.mulligan.strengths import all_strengths

# How many strengths on each side of the threshold a drill draws from, by the size of a hand.
_DRILL_REACH = {3: 20, 5: 60}


@dataclass(frozen=True)
class View:
    player_hands: tuple[tuple[int, ...], ...]
    dealer_hands: tuple[tuple[int, ...], ...] = ()
    """Empty while the dealer's cards are face down."""
    settlement: Payoff | None = None


class Round:
    """One round, dealt from the top of `deck`: the player's hand, the dealer's, then any new hands in that order."""

    def __init__(self, deck: Cards, rules: Rules | None = None) -> None:
        self.rules = rules_or_default(rules)
        cards, size = parse_cards(deck), self.rules.cards
        if len(cards) < 4 * size:
            raise CardError(f"a round needs a deck of {4 * size} cards or more, not {len(cards)}")
        self._hands = tuple(cards[at : at + size] for at in range(0, 4 * size, size))
        self._view = View(self._hands[:1])

    @classmethod
    def deal(cls, shuffler: random.Random, rules: Rules | None = None) -> "Round":
        return cls(shuffler.sample(DECK, len(DECK)), rules)

    @property
    def over(self) -> bool:
        return self._view.settlement is not None

    @property
    def moves(self) -> tuple[str, ...]:
        return () if self.over else ACTIONS

    @property
    def wager(self) -> int:
        return len(self._view.player_hands)

    @property
    def settlement(self) -> Payoff:
        if self._view.settlement is None:
            raise IllegalMoveError("the round is not over")
        return self._view.settlement

    @property
    def net(self) -> Fraction:
        return self.settlement.net

    def view(self) -> View:
        return self._view

    def advice(self) -> HandAdvice:
        """On the first hand."""
        return advise(self._hands[0], rules=self.rules)

    def play(self, move: str) -> None:
        """Stand or take a mulligan. The dealer then plays, and the round is settled."""
        if self.over:
            raise IllegalMoveError("the round is over")
        if move not in ACTIONS:
            raise IllegalMoveError(f"the actions are {STAND} and {MULLIGAN}, not {move!r}")
        first, dealt, *stock = self._hands
        player_hands = (first, stock.pop(0)) if move == MULLIGAN else (first,)
        dealer_stands = strength(dealt) >= self.rules.dealer_stands_on
        dealer_hands = (dealt,) if dealer_stands else (dealt, stock.pop(0))
        player, dealer = strength(player_hands[-1]), strength(dealer_hands[-1])
        result = Result.WIN if player > dealer else Result.TIE if player == dealer else Result.LOSE
        self._view = View(player_hands, dealer_hands, self.rules.settle(move, player, result))


def close_decisions(shuffler: random.Random, rules: Rules | None = None) -> Iterator[HandAdvice]:
    """First hands on both sides of the best threshold, without end. The nearer to it, the more often they come."""
    rules = solvable(rules)
    threshold, reach = best_strategy(rules).threshold, _DRILL_REACH[rules.size]
    near = [one for one in all_strengths(rules.size) if threshold - reach <= one < threshold + reach]
    while True:
        starts = starts_of(shuffler.choices(near, [reach + 1 - abs(one - threshold) for one in near])[0], rules.size)
        start = shuffler.choices(starts, [start.hands for start in starts])[0]
        yield advise(card_codes(shuffler.choice(sorted(renamings(start.cards)))), rules=rules)
