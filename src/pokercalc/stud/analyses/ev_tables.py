"""Every decision of a street, and the decisions that differ between versions of a game."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field

from pokercalc.cards import Cards
from pokercalc.core.exact import whole_number
from pokercalc.errors import InputError
from pokercalc.report.result import Reportable
from pokercalc.stud.analyses.solving import setting_of
from pokercalc.stud.analyses.spots import Decision, street_decisions
from pokercalc.stud.rules import Rules


@dataclass(frozen=True)
class EvTable(Reportable):
    rules: Rules
    street: int
    """The place in the deal of the card that comes next: 3, 4 or 5 in Mississippi Stud."""
    rows: Sequence[Decision] = field(repr=False)
    exposed: tuple[int, ...] = ()
    dead: tuple[int, ...] = ()

    @property
    def index(self) -> int:
        """The street's index, from 0."""
        return self.rules.game.seen.index(self.street - 1)

    @property
    def actions(self) -> tuple[str, ...]:
        return self.rules.game.streets[self.index].actions


def ev_table(
    street: int, rules: Rules | None = None, *, exposed: int | Iterable[int] = (), dead: Cards = ()
) -> EvTable:
    """One decision for each class of hands that play alike and each wager so far."""
    setting = setting_of(rules, exposed, dead)
    numbers = [seen + 1 for seen in setting.rules.game.seen]
    street = whole_number(street, "the street", numbers[0], numbers[-1])
    if street not in numbers:
        raise InputError(f"this game has no street {street}: its streets are {', '.join(map(str, numbers))}")
    rows = street_decisions(setting, numbers.index(street))
    return EvTable(setting.rules, street, rows, setting.exposed, setting.dead)
