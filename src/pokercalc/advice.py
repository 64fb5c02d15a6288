"""The worth of each action at one decision."""

from collections.abc import Mapping
from dataclasses import dataclass
from fractions import Fraction

from pokercalc.errors import InputError
from pokercalc.report import Column, Fact, Part, Report, Reportable, Summary, Table, styles


@dataclass(frozen=True)
class Advice(Reportable):
    actions: Mapping[str, Fraction]
    """Each action's exact worth. Of equal ones, the last is played."""

    @property
    def ties(self) -> tuple[str, ...]:
        """Every action that is worth the most, starting with the one played."""
        most = max(self.actions.values())
        return tuple(action for action in reversed(list(self.actions)) if self.actions[action] == most)

    @property
    def best(self) -> str:
        return self.ties[0]

    @property
    def ev(self) -> Fraction:
        """The worth of the best action."""
        return max(self.actions.values())

    def cost(self, action: str) -> Fraction:
        """What an action gives up against the best one."""
        if action not in self.actions:
            raise InputError(f"{action!r} is not one of the actions: {', '.join(self.actions)}")
        return self.ev - self.actions[action]


def advice_report(
    advice: Advice,
    title: str,
    assumptions: list[str],
    ante: Fraction | None,
    worth: str = "",
    style: styles.Style | None = None,
) -> Report:
    """With an ante, worths are EVs in antes and in money. Without one `worth` names them; by default, in percent."""
    order = sorted(advice.actions, key=advice.actions.__getitem__)[::-1]
    rows: list[list[object]] = [[action, advice.actions[action], advice.cost(action)] for action in order]
    if ante is None:
        style = style or styles.percent()
        columns = [Column("worth", worth, style), Column("cost", "Cost", style)]
    else:
        columns = [
            Column("ev", "EV (antes)", styles.signed(6)),
            Column("cost", "Cost (antes)", styles.decimal(6)),
            Column("ev_money", "EV", styles.signed_cents),
            Column("cost_money", "Cost", lambda cost: styles.signed_cents(cost).lstrip("+")),
        ]
        for action, row in zip(order, rows, strict=True):
            row += [advice.actions[action] * ante, advice.cost(action) * ante]
    tied = len(advice.ties) > 1
    facts = [
        Fact("best", "Best action", advice.best),
        Fact("ties", "Equally good" if tied else None, advice.ties if tied else (), ", ".join),
    ]
    parts: list[Part] = [Summary("", facts), Table("rows", "", [Column("action", "Action"), *columns], rows)]
    return Report(title, assumptions, parts, {"actions": dict(advice.actions)})
