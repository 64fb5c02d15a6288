"""The rules of a table of Prephia."""

from dataclasses import dataclass
from enum import StrEnum
from functools import partial
from typing import NamedTuple, TypeVar

from pokercalc.core.defaults import given_or_standard
from pokercalc.core.exact import whole_number
from pokercalc.errors import InputError

UP_CARDS = 4
MOST_PLAYERS = 5
"""A player can use nine cards, so a sixth could run the deck out."""
MOST_RAISES = 3
MOST_STAKE = 10**9

Choice = TypeVar("Choice", bound=StrEnum)


class Side(StrEnum):
    """The half of the pot that a player declares for."""

    HIGH = "high"
    LOW = "low"


class Low(StrEnum):
    """How low hands are ranked."""

    ACE_TO_FIVE = "ace-to-five"
    ACE_TO_SIX = "ace-to-six"
    DEUCE_TO_SEVEN = "deuce-to-seven"

    @property
    def ace_low(self) -> bool:
        return self is not Low.DEUCE_TO_SEVEN

    @property
    def counts_straights(self) -> bool:
        return self is not Low.ACE_TO_FIVE


class Others(StrEnum):
    """Models of how the opponents declare."""

    EQUILIBRIUM = "equilibrium"
    BETTER_SIDE = "better-side"
    HIGH = "high"
    LOW = "low"


class Draw(NamedTuple):
    """How an up-card came. None stands for what is not known."""

    move: str | None
    """One of "keep", or after a rejection "show-new" or "show-hole"."""
    rejected: int | None = None


class Trail(NamedTuple):
    """What the table has seen a player do."""

    up: tuple[int, ...]
    draws: tuple[Draw, ...] | None
    """How each up-card came. None if not even their order is known."""
    players: tuple[int, ...]
    """How many were in the hand at each card."""

    @property
    def is_known(self) -> bool:
        """Whether every move is."""
        return self.draws is not None and all(draw.move for draw in self.draws)


def betting_moves(bets: int) -> tuple[str, ...]:
    """What a player may do after this many bets and raises in a round of betting."""
    if not bets:
        return ("check", "bet")
    return ("fold", "call", "raise") if bets <= MOST_RAISES else ("fold", "call")


def one_of(choices: type[Choice], value: str, name: str) -> Choice:
    try:
        return choices(value)
    except ValueError:
        raise InputError(f"unknown {name} {value!r}: choose from {', '.join(choices)}") from None


@dataclass(frozen=True, init=False)
class Rules:
    """Stakes are whole chips. Every bet and raise is of one size, by default two antes."""

    players: int
    low: Low
    ante: int
    bet: int

    def __init__(self, *, players: int = 4, low: str = Low.ACE_TO_FIVE, ante: int = 5, bet: int | None = None) -> None:
        object.__setattr__(self, "players", whole_number(players, "the number of players", 2, MOST_PLAYERS))
        object.__setattr__(self, "low", one_of(Low, low, "kind of low"))
        object.__setattr__(self, "ante", whole_number(ante, "the ante", 1, MOST_STAKE))
        size = 2 * self.ante if bet is None else whole_number(bet, "the bet", 1, 2 * MOST_STAKE)
        object.__setattr__(self, "bet", size)

    @property
    def most_at_risk(self) -> int:
        """What a hand costs a player if every round is raised to the limit."""
        return self.ante + UP_CARDS * (1 + MOST_RAISES) * self.bet


rules_or_default = partial(given_or_standard, Rules, "prephia")
