"""The parts that every house game's return report has."""

from fractions import Fraction

from pokercalc.house import HouseRules
from pokercalc.paytable import pay_table_part
from pokercalc.report import Fact, Part, styles
from pokercalc.returns import Returns
from pokercalc.sidebet import side_bet_outcomes


def pay_tables(rules: HouseRules, bonus_title: str) -> list[Part]:
    """The tables as they were understood."""
    parts: list[Part] = [pay_table_part(rules.table)]
    if rules.sheet.bonus:
        title = bonus_title + " (not staked)" * (not rules.bonus)
        parts.append(pay_table_part(rules.bonus_table, "bonus_table", title))
    return parts


def bonus_facts(rules: HouseRules) -> list[Fact]:
    if not rules.sheet.bonus:
        return []
    edge = Returns(side_bet_outcomes(rules.bonus_table)).house_edge
    return [Fact("bonus_house_edge", "House edge of the bonus alone (per stake)", edge, styles.percent())]


def cap_cost_fact(cost: Fraction) -> Fact:
    return Fact("cap_cost", "Cost of the cap at this ante (per ante)", cost, styles.percent())


def strategy_cost_fact(cost: Fraction) -> Fact:
    return Fact("strategy_cost", "Cost against best play (per ante)", cost, styles.percent(6))
