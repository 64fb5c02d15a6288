"""The return table and the figures that every house game's report has."""

from collections.abc import Sequence
from fractions import Fraction

from pokercalc.core import styles
from pokercalc.house.returns import Outcome, Returns
from pokercalc.house.rules import HouseRules
from pokercalc.house.sidebet import side_bet_outcomes
from pokercalc.paytable import format_odds
from pokercalc.report import (
    Column,
    Fact,
    Table,
)

_SIDES_AT = 3


def return_table(outcomes: Sequence[Outcome], *, side_bet: bool = False, title: str = "Return table") -> Table:
    """A side bet has one wager and its result is its pay, so people are not shown those columns."""
    deals = sum(outcome.count for outcome in outcomes)
    columns = [
        Column("hand", "Outcome"),
        Column("wager", None if side_bet else "Wager", styles.count),
        Column("pay", "Pays", format_odds),
        Column("net", None if side_bet else "Net", styles.short),
        Column("combinations", "Combinations", styles.count),
        Column("probability", "Probability", styles.decimal(8)),
        Column("one_in", "1 in", styles.decimal(1)),
        Column("return", "Return", styles.signed(6)),
    ]
    rows: list[list[object]] = []
    for outcome in outcomes:
        chance = Fraction(outcome.count, deals)
        shares = [chance, 1 / chance if chance else None, chance * outcome.net]
        rows.append([outcome.hand, outcome.wager, outcome.pay, outcome.net, outcome.count, *shares])
    ev = Fraction(sum(outcome.net * outcome.count for outcome in outcomes), deals)
    total = ["Total", None, None, None, deals, 1, None, ev]
    sides = [side.name for side in outcomes[0].sides]
    columns[_SIDES_AT:_SIDES_AT] = [Column(f"{name}_hand", name.capitalize()) for name in sides]
    total[_SIDES_AT:_SIDES_AT] = [None] * len(sides)
    for row, outcome in zip(rows, outcomes, strict=True):
        row[_SIDES_AT:_SIDES_AT] = [side.hand for side in outcome.sides]
    return Table("rows", title, columns, rows, total)


def return_facts(returns: Returns, *, side_bet: bool = False) -> list[Fact]:
    unit = "stake" if side_bet else "ante"
    rate = returns.distribution.chance_of_sign
    wagers = [
        Fact("element_of_risk", "Element of risk (loss per unit wagered)", returns.element_of_risk, styles.percent()),
        Fact(
            "average_wager",
            "Average wager without the bonus (antes)" if returns.side_stake else "Average wager (antes)",
            returns.average_wager,
            styles.decimal(4),
        ),
    ]
    return [
        Fact("house_edge", f"House edge (loss per {unit})", returns.house_edge, styles.percent()),
        *([] if side_bet else wagers),
        Fact("ev", f"Expected result, exact ({unit}s)", returns.ev),
        Fact("variance", None, returns.variance),
        Fact("standard_deviation", f"Standard deviation ({unit}s)", returns.standard_deviation, styles.decimal(4)),
        Fact("win_rate", "Win rate", rate(1), styles.percent()),
        Fact("push_rate", "Push rate", rate(0), styles.percent()),
        Fact("loss_rate", "Loss rate", rate(-1), styles.percent()),
    ]


def side_facts(rules: HouseRules) -> list[Fact]:
    edges = {side.name: Returns(side_bet_outcomes(side.table)).house_edge for side in rules.offered}
    return [
        Fact(f"{name}_house_edge", f"House edge of the {name} alone (per stake)", edge, styles.percent())
        for name, edge in edges.items()
    ]


def cap_cost_fact(cost: Fraction) -> Fact:
    return Fact("cap_cost", "Cost of the cap at this ante (per ante)", cost, styles.percent())


def strategy_cost_fact(cost: Fraction) -> Fact:
    return Fact("strategy_cost", "Cost against best play (per ante)", cost, styles.percent(6))
