"""Which first hands stand, and those on which strategies differ."""

import itertools
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple

from pokercalc import strength as strength_of
from pokercalc.cards import Cards, card_bits, card_names, parse_cards
from pokercalc.errors import CardError
from pokercalc.mulligan.rules import MULLIGAN, STAND, check_hand
from pokercalc.mulligan.starts import Start, alike_suits, card_codes, standard_suits, starts_of, suit_split
from pokercalc.mulligan.strengths import Runs, all_strengths, flags
from pokercalc.mulligan.thresholds import hand_name


@dataclass(frozen=True)
class StandRule:
    """Which first hands stand."""

    cards: int
    stands: Runs
    """The strengths at which most hands stand."""
    hands: tuple[int, ...] = field(repr=False, compare=False)
    """How many first hands have each strength."""
    exceptions: tuple[Start, ...] = ()
    """The classes whose suits call for the other action than their strength does."""
    dead: int = 0
    """The cards that are known to be out of the deck, as bits."""

    @property
    def size(self) -> int:
        """The scale of strengths."""
        return min(self.cards, 5)

    @cached_property
    def standing(self) -> bytes:
        """A byte for each strength, which is 1 if most of its hands stand."""
        return flags(self.stands, self.size)

    @cached_property
    def _reversed(self) -> frozenset[int]:
        return frozenset(start.cards for start in self.exceptions)

    def plays(self, start: Start) -> str:
        return STAND if self.standing[start.strength] != (start.cards in self._reversed) else MULLIGAN

    def action(self, cards: Cards) -> str:
        """Return "stand" or "mulligan" for a first hand."""
        hand = parse_cards(cards)
        check_hand(len(hand), self.cards)
        if gone := card_bits(hand) & self.dead:
            raise CardError(f"{card_names(card_codes(gone))} cannot be both in the hand and dead")
        return self.plays(Start(standard_suits(card_bits(hand), alike_suits(self.dead)), strength_of(hand), 1))

    @cached_property
    def threshold(self) -> int:
        """The threshold that plays the fewest hands otherwise. It is one past the best hand if that is "never"."""
        if len(self.stands) == 1 and self.stands[0][1] == len(self.hands):
            return self.stands[0][0]
        gains = (hands if stands else -hands for hands, stands in zip(self.hands, self.standing, strict=True))
        wrong = list(itertools.accumulate(gains))
        return 1 + wrong.index(min(wrong))


class Difference(NamedTuple):
    hands: str
    actions: tuple[str, ...]
    """In each of the strategies."""
    combinations: int


def _actions(strategies: Sequence[StandRule], start: Start) -> tuple[str, ...]:
    return tuple(strategy.plays(start) for strategy in strategies)


def _by_suits(strategies: Sequence[StandRule], strength: int) -> Iterator[Difference]:
    """Name classes by the lengths of their suits where that is enough, and otherwise card by card."""
    size = strategies[0].size
    splits: dict[str, list[Start]] = {}
    for start in starts_of(strength, size, strategies[0].dead):
        splits.setdefault(suit_split(start.cards), []).append(start)
    for split, starts in sorted(splits.items(), reverse=True):
        actions = [_actions(strategies, start) for start in starts]
        if len(set(actions)) == 1:
            name = f"{hand_name(strength, size)} with suits split {split}"
            yield Difference(name, actions[0], sum(start.hands for start in starts))
        else:
            yield from (Difference(start.name, each, start.hands) for start, each in zip(starts, actions, strict=True))


def differences(strategies: Sequence[StandRule]) -> list[Difference]:
    """The first hands that the strategies do not all play alike, the best first."""
    size, hands = strategies[0].size, strategies[0].hands
    mixed = {start.strength for strategy in strategies for start in strategy.exceptions}

    def pure(strength: int) -> tuple[int, ...] | None:
        return None if strength in mixed else tuple([strategy.standing[strength] for strategy in strategies])

    found: list[Difference] = []
    dealt = [strength for strength in reversed(all_strengths(size)) if hands[strength]]
    for standing, group in itertools.groupby(dealt, pure):
        run = list(group)
        if standing is None:
            found += (difference for strength in run for difference in _by_suits(strategies, strength))
        else:
            name = " to ".join(dict.fromkeys(hand_name(end, size) for end in (run[-1], run[0])))
            actions = tuple(STAND if stands else MULLIGAN for stands in standing)
            found.append(Difference(name, actions, sum(hands[run[-1] : run[0] + 1])))
    return [difference for difference in found if len(set(difference.actions)) > 1]
