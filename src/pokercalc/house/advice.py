"""One decision of a house game: what is known at it, and what each action is worth."""

from collections.abc import Iterable, Mapping, Set
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from pokercalc.cards import Cards
from pokercalc.core.advice import Advice
from pokercalc.errors import CardError
from pokercalc.house.rules import HouseRules, Rules
from pokercalc.report.result import Report, Reportable


def check_order(cards: Cards, rules: HouseRules) -> None:
    if isinstance(cards, Set) and len(cards) in rules.seen[1:]:
        raise CardError("a set has no order, and the hole cards must come first: give text or a list")


class Situation(NamedTuple, Generic[Rules]):
    """What a game is asked to advise on. `bets` and `exposed` are as the caller gave them."""

    rules: Rules
    cards: tuple[int, ...]
    dead: tuple[int, ...] = ()
    bets: Iterable[int | str] | None = None
    exposed: Mapping[int, Cards] | None = None
    most_wagered: int | None = None


@dataclass(frozen=True)
class HandAdvice(Advice, Reportable):
    """Each action's EV is the net result of the whole round, in antes, with best play from then on."""

    rules: HouseRules
    cards: tuple[int, ...]
    dead: tuple[int, ...] = ()
    bets: tuple[int, ...] = ()
    bets_assumed: bool = False
    exposed: Mapping[int, int] = field(default_factory=dict)

    def report(self) -> Report:
        return self.rules.wording().advice(self)
