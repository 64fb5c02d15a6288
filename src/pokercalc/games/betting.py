"""The betting of a game as a table of slots, apart from the cards."""

from collections.abc import Hashable, Sequence
from dataclasses import replace
from functools import lru_cache
from typing import NamedTuple

from pokercalc.errors import InputError
from pokercalc.games.game import Game, Street

MOST_SLOTS = 5000
MOST_MOVES = 11


class Slot(NamedTuple):
    """Where the betting stands before a street, or after the last. Ways of getting there that play alike share one."""

    street: int
    bets: tuple[int, ...]
    """One way to get here."""
    wagered: int
    """The antes put up so far, the compulsory ones included."""
    decides: bool
    """False after the last street, and once the raises are used up."""


class Betting:
    """A round that ends in a slot before the last street's end was folded there."""

    def __init__(
        self,
        streets: tuple[Street, ...],
        raises: int | None,
        compulsory: int,
        known: tuple[int, ...],
        by_history: bool,
        most_wagered: int | None,
    ) -> None:
        """`known` is the number of cards known at each street. `by_history` keeps each way of betting apart.

        `most_wagered` is all that the player can put on the main game, in antes.
        """
        self.streets, self.known = streets, known
        self._raises, self._compulsory, self._by_history = raises, compulsory, by_history
        self.slots = [Slot(0, (), compulsory, True)]
        self.moves: list[tuple[int, ...]] = []
        """For each slot, where its actions lead. A fold leads to the slot itself."""
        for street in range(len(streets)):
            self._add_street(street)
        self.played = range(len(self.moves), len(self.slots))
        """The slots of rounds that are played to the end, the smallest wager first."""
        self.last_wagered = tuple(self.slots[slot].wagered for slot in self.played)
        self.committed = [slot.wagered for slot in self.slots]
        """For each slot, the least wager that the round can end with. A street with no fold forces a bet."""
        for number, moves in reversed(list(enumerate(self.moves))):
            self.committed[number] = min(self.committed[after] for after in moves)
        self.covered = [self._covered(number, most_wagered) for number in range(len(self.moves))]
        """For each slot, the places of the actions that the player's money covers."""

    def _covered(self, slot: int, most_wagered: int | None) -> list[int]:
        """A slot beyond the player's money is never reached. It keeps its cheapest moves, as a solver needs one."""
        most = self.last_wagered[-1] if most_wagered is None else max(most_wagered, self.committed[slot])
        return [at for at, after in enumerate(self.moves[slot]) if self.committed[after] <= most]

    def _add_street(self, index: int) -> None:
        street, first = self.streets[index], len(self.slots)
        before = range(len(self.moves), first)
        longer = [
            [(*slot.bets, bet) for bet in (street.bets if slot.decides else (0,))]
            for slot in self.slots[before.start :]
        ]
        examples = {self._state(bets): bets for choices in reversed(longer) for bets in choices}
        if first + len(examples) > MOST_SLOTS:
            raise InputError(f"this game has too many ways of betting to follow: the limit is {MOST_SLOTS:,}")
        numbers = {}
        for bets in sorted(examples.values(), key=lambda bets: (sum(bets), bets)):
            numbers[self._state(bets)] = len(self.slots)
            decides = len(bets) < len(self.streets) and sum(map(bool, bets)) != self._raises
            self.slots.append(Slot(index + 1, bets, self._compulsory + sum(bets), decides))
        for number, choices in zip(before, longer, strict=True):
            fold = [number] if street.fold and self.slots[number].decides else []
            self.moves.append((*fold, *(numbers[self._state(bets)] for bets in choices)))

    def _state(self, bets: tuple[int, ...]) -> Hashable:
        if len(bets) == len(self.streets):
            return sum(bets)
        if self._by_history:
            return bets
        return sum(bets), self._raises and sum(map(bool, bets))

    def slot_after(self, bets: Sequence[int]) -> int:
        """The bets must be open to the player, one for each street so far."""
        slot = 0
        for street, bet in zip(self.streets, bets, strict=False):
            slot = self.moves[slot][street.fold + street.bets.index(bet)]
        return slot


_kept = lru_cache(maxsize=64)(Betting)


def _without_middle_bets(street: Street) -> Street:
    """A check is kept beside the smallest bet, since it uses no raise."""
    return replace(street, bets=tuple(sorted({*street.bets[: 1 + (0 in street.bets)], street.bets[-1]})))


def betting_of(
    game: Game,
    exposed: Sequence[int] = (),
    by_history: bool = False,
    extremes: bool = False,
    most_wagered: int | None = None,
) -> Betting:
    """`exposed` are the places of the community cards that are known from the start.

    `extremes` leaves out the middle bets. With no cap a worth is convex in the wager, so best play never makes them.
    """
    streets = tuple(map(_without_middle_bets, game.streets)) if extremes else game.streets
    known = tuple([seen + sum(place > seen for place in exposed) for seen in game.seen])
    return _kept(streets, game.raises, len(game.posted), known, by_history, most_wagered)
