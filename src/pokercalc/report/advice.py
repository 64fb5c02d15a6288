"""The report of any decision."""

from fractions import Fraction

from pokercalc.core import styles
from pokercalc.core.advice import Advice
from pokercalc.report.model import Column, Fact, Part, Report, Summary, Table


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
            Column("cost_money", "Cost", styles.cents),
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
