"""A round at the table, and close decisions to practise on."""

import random
from collections.abc import Iterator

from pokercalc._eval import strength
from pokercalc.cards import DECK, Cards, parse_cards
from pokercalc.errors import CardError, IllegalMoveError
from pokercalc.mulligan.decisions import HandAdvice, advise
from pokercalc.mulligan.events import all_strengths
from pokercalc.mulligan.rules import MULLIGAN, STAND, Result, Rules, Settlement, rules_or_default, solvable
from pokercalc.mulligan.starts import card_codes, renamings, starts_of
from pokercalc.mulligan.strategy import best_strategy

# How many strengths on each side of the threshold a drill draws from, by the size of a hand.
_DRILL_REACH = {3: 20, 5: 60}


class Round:
    """One round, dealt from the top of `deck`: the player's hand, the dealer's, then any new hands in that order."""

    def __init__(self, deck: Cards, rules: Rules | None = None) -> None:
        self.rules = rules_or_default(rules)
        cards, size = parse_cards(deck), self.rules.cards
        if len(cards) < 4 * size:
            raise CardError(f"a round needs a deck of {4 * size} cards or more, not {len(cards)}")
        self._hands = (cards[at : at + size] for at in range(0, len(cards), size))
        self.player_hands = [next(self._hands)]
        self.dealer_hands: list[tuple[int, ...]] = []
        """Empty while the dealer's cards are face down."""
        self._settlement: Settlement | None = None

    @classmethod
    def deal(cls, shuffler: random.Random, rules: Rules | None = None) -> "Round":
        return cls(shuffler.sample(DECK, len(DECK)), rules)

    @property
    def settlement(self) -> Settlement:
        if not self._settlement:
            raise IllegalMoveError("the round is not over")
        return self._settlement

    def advice(self) -> HandAdvice:
        """On the first hand."""
        return advise(self.player_hands[0], rules=self.rules)

    def act(self, action: str) -> Settlement:
        """Stand or take a mulligan. The dealer then plays, and the round is settled."""
        if self._settlement:
            raise IllegalMoveError("the round is over")
        if action not in (STAND, MULLIGAN):
            raise IllegalMoveError(f"the actions are {STAND} and {MULLIGAN}, not {action!r}")
        self.dealer_hands.append(next(self._hands))
        if action == MULLIGAN:
            self.player_hands.append(next(self._hands))
        if strength(self.dealer_hands[0]) < self.rules.showdown.dealer_stands_on:
            self.dealer_hands.append(next(self._hands))
        player, dealer = strength(self.player_hands[-1]), strength(self.dealer_hands[-1])
        self._settlement = self.rules.settle(action, player, Result((player >= dealer) + (player > dealer)))
        return self._settlement


def close_decisions(shuffler: random.Random, rules: Rules | None = None) -> Iterator[HandAdvice]:
    """First hands on both sides of the best threshold, without end. The nearer to it, the more often they come."""
    rules = solvable(rules)
    threshold, reach = best_strategy(rules).threshold, _DRILL_REACH[rules.size]
    near = [one for one in all_strengths(rules.size) if threshold - reach <= one < threshold + reach]
    while True:
        starts = starts_of(shuffler.choices(near, [reach + 1 - abs(one - threshold) for one in near])[0], rules.size)
        start = shuffler.choices(starts, [start.hands for start in starts])[0]
        yield advise(card_codes(shuffler.choice(sorted(renamings(start.cards)))), rules=rules)
