"""One decision of a house game: what is known at it, and what each action is worth."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Generic, NamedTuple

from pokercalc.cards import Cards
from pokercalc.core.advice import Advice
from pokercalc.house.rules import HouseRules, Rules
from pokercalc.report.result import Report, Reportable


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
