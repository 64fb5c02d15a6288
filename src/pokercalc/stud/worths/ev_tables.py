"""Every decision of a street."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field
from functools import cached_property

from pokercalc.cards import Cards
from pokercalc.core.exact import whole_number
from pokercalc.errors import InputError
from pokercalc.games.rules import Rules
from pokercalc.report.result import Report, Reportable
from pokercalc.stud.trees.setting import setting_of
from pokercalc.stud.trees.spots import Decision, Decisions


@dataclass(frozen=True)
class EvTable(Reportable):
    """The EV of each action at every decision of one street."""

    rules: Rules
    street: int
    """Counted from 0."""
    decisions: Decisions = field(repr=False, compare=False)
    exposed: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()

    @cached_property
    def rows(self) -> Sequence[Decision]:
        return self.decisions.rows()

    @property
    def actions(self) -> tuple[str, ...]:
        return self.rules.game.streets[self.street].actions

    def report(self) -> Report:
        from pokercalc.stud.reports.ev_tables import ev_report

        return ev_report(self)


def ev_table(
    street: int, rules: Rules | None = None, *, exposed: int | Iterable[int] = (), dead: Cards = ()
) -> EvTable:
    """One decision for each class of hands that play alike and each wager so far. `street` is as in "3rd street"."""
    setting = setting_of(rules, exposed, dead)
    numbers = [seen + 1 for seen in setting.rules.game.seen]
    street = whole_number(street, "the street", -(10**9), 10**9)
    if street not in numbers:
        choices = " or ".join(map(str, numbers))
        raise InputError(f"the street must be {choices}, the place of the card that comes next, not {street}")
    index = numbers.index(street)
    return EvTable(setting.rules, index, Decisions(setting, index), setting.exposed, setting.dead)
