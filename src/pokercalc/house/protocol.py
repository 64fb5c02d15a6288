"""What a family of house games gives. All that is done with one is written once on this, in `calls` and the faces."""

import random
from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from fractions import Fraction
from functools import partial
from typing import TYPE_CHECKING, Any, Generic, NamedTuple, TypeVar, Unpack

from pokercalc.cards import Cards
from pokercalc.core.workers import Run
from pokercalc.errors import IllegalMoveError
from pokercalc.house.advice import HandAdvice, Situation
from pokercalc.house.offers import refusal
from pokercalc.house.returns import GameReturns
from pokercalc.house.round import HouseRound, close_decisions
from pokercalc.house.rules import Rules
from pokercalc.house.wagers import Wager
from pokercalc.paytable import Pay
from pokercalc.report.result import Reportable

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pokercalc.core.dealing import Dealer
    from pokercalc.house.batches import BatchAdvice
    from pokercalc.house.hindsight import Hindsight

Solved = TypeVar("Solved", bound=GameReturns)


class Seen(Run, total=False):
    """The cards that the player knows of."""

    exposed: int | Iterable[int]
    """The community cards that are known from the start, by their places in the deal."""
    dead: Cards
    """Out of the deck for good."""


class Played(Seen, total=False):
    """The default is best play."""

    strategy: Callable[..., str | int] | str | None
    """In a stud game: "chart", "points" or a function."""
    stand_on: str | None
    """In Mulligan: the weakest hand that stands, such as "AK954"."""


class Conditions(Played, total=False):
    shared: int
    """How many of the other players' cards are seen."""


class Change(NamedTuple):
    """A decision that versions of a game play differently."""

    situation: str
    actions: tuple[str, ...]
    """The best action in each version."""
    probability: Fraction
    """How often it comes up in a round, in the version where that is most often."""


class Family(ABC, Generic[Rules, Solved]):
    """Games that one solver serves. Only the abstract members must be given; the rest are for speed or for extras."""

    round_type: type[HouseRound[Rules]]
    chooser = ""
    """The argument of its `Rules` that picks a game. A value of it is a variant."""

    @abstractmethod
    def analyze(self, rules: Rules, **conditions: Unpack[Conditions]) -> Solved:
        """Count how the deals end. It gets only the conditions that it offers."""

    @abstractmethod
    def advise(self, situation: Situation[Rules]) -> HandAdvice:
        """The worth of each action that the player's money covers."""

    @abstractmethod
    def best_ev(self, rules: Rules, most_wagered: int) -> Fraction:
        """What perfect play averages, in antes a round, with at most so many of them on the main game."""

    @abstractmethod
    def row_counts(self, rules: Rules, side: Wager) -> Sequence[int]:
        """How many hands of a staked side bet's cards each row of its table takes."""

    # Its games, and what they can do

    @property
    def name(self) -> str:
        return self.round_type.rules_type.family

    def built_in(self) -> Mapping[str, Any]:
        """The variant of each built-in game, by the name of its command."""
        return {self.name: None}

    def rules(self, variant: Any = None, **options: Any) -> Rules:
        return self.round_type.rules_type(**options, **({} if variant is None else {self.chooser: variant}))

    def start(self, variant: Any = None, **options: Any) -> Rules:
        """As `rules`, but a game that has no standard rules is given some to start from."""
        return self.rules(variant, **options)

    def offers(self, variant: Any = None) -> frozenset[str]:
        """What one game, or by default any, has of the features in `offers.SUBJECTS`, and its own arguments."""
        return frozenset({"design"})

    def objection(self, feature: str, rules: Rules) -> str:
        """Why these rules cannot have a feature that the family offers, if they cannot."""
        return ""

    def require(self, feature: str, rules: Rules) -> None:
        if (reason := self.objection(feature, rules)) or feature not in self.offers():
            raise refusal(feature, rules, reason)

    # What it may do better

    def advise_many(self, rules: Rules, hands: "NDArray[Any]", bets: Any, dead: tuple[int, ...]) -> "BatchAdvice":
        from pokercalc.house.batches import OneByOne

        return OneByOne(Situation(rules, (), dead, bets), hands, self.advise)

    def sweep(self, rules: Rules, wager: str, tables: Sequence[tuple[Pay, ...]]) -> list[Fraction]:
        """The round's EV under best play, for each set of pays of one wager's rows."""
        return [self.analyze(rules.with_row_pays(pays, wager)).ev for pays in tables]

    def hindsight(self, rules: Rules) -> "Hindsight[Rules]":
        from pokercalc.house.hindsight import Hindsight

        return Hindsight(self.round_type, rules)

    def drill(self, rules: Rules, shuffler: random.Random) -> Iterator[HouseRound[Rules]]:
        """Rounds without end, each stopped at a close decision."""
        return close_decisions(partial(self.round_type.deal, shuffler, rules), self.advice_at, shuffler)

    def advice_at(self, dealt: HouseRound[Rules], most_wagered: int | None = None) -> HandAdvice:
        if dealt.over:
            raise IllegalMoveError("the round is over")
        return self.advise(Situation(dealt.rules, dealt.cards, bets=dealt.played, most_wagered=most_wagered))

    def count_ahead(self, solved: Solved, **conditions: Unpack[Conditions]) -> None:
        """Make, while progress is shown, any further long count that the report of this analysis will ask for."""

    def check_seats(self, rules: Rules, seats: int, dead: Cards) -> None:
        """Refuse too many seats before a long count, and not after it."""

    def changes(self, versions: Sequence[Solved]) -> Sequence[Change] | None:
        """The decisions that versions play differently, or None if theirs cannot be matched."""
        return None

    # What it may offer

    def dealer(self, exact: Solved) -> "tuple[Dealer, Sequence[Fraction]]":
        """For "simulate": what deals rounds that are played in this way, and the net result of each of its counts."""
        raise refusal("simulate", exact.rules)

    def ev_table(self, rules: Rules, **options: Any) -> Reportable:
        raise refusal("ev", rules)

    def chart(self, rules: Rules, **seen: Any) -> Reportable:
        raise refusal("chart", rules)

    def estimate(self, rules: Rules, **sampling: Any) -> Reportable:
        """For "shared": the edge from samples of the shared cards."""
        raise refusal("shared", rules)

    def game_file(self, rules: Rules) -> str:
        """For "game": the rules as a game file."""
        raise NotImplementedError
