"""The figures of a par sheet: of each wager, and of the whole round."""

from dataclasses import replace
from fractions import Fraction

from pokercalc.core import styles
from pokercalc.core.distribution import Estimate
from pokercalc.house import volatility
from pokercalc.house.reports.par_sheet.formulas import result_column
from pokercalc.house.returns import GameReturns, Returns
from pokercalc.house.rules import HouseRules
from pokercalc.house.wagers import MAIN
from pokercalc.report import Column, Fact, Table

INDEX_SCORE = volatility.score(volatility.INDEX_CONFIDENCE)
_AVERAGE_WAGER = "SUMPRODUCT({rows/probability}*{rows/wager})"


def normal_from(result: str, deviation: str) -> str:
    """The formula of Cochran's rule, for a result in each row of the table "rows"."""
    third = f"SUMPRODUCT({{rows/probability}}*({result}-SUMPRODUCT({{rows/probability}}*{result}))^3)"
    return f"IF({deviation}>0,MAX(1,ROUNDUP({volatility.COCHRAN}*{third}^2/{deviation}^6,0)),1)"


def round_edge_fact(rules: HouseRules, edge: Fraction | Estimate, kind: str) -> Fact:
    """`kind` is such as "Estimated". As a share of the ante, the loss on a side bet would read as an absurd edge."""
    if rules.sides:
        return Fact("house_edge", f"{kind} loss on all wagers (antes)", edge, styles.decimal(6))
    return Fact("house_edge", f"{kind} house edge (loss per ante)", edge, styles.percent())


def wager_table(game: GameReturns, titles: dict[str, str]) -> Table:
    """`titles` names each wager for people."""
    names = list(game.wagers)

    def column(key: str, label: str | None, style: styles.Style, formula: str) -> Column:
        return Column(key, label, style, lambda row: formula.replace("RESULT", result_column(game, names[row])))

    columns = [
        Column("name", None),
        Column("title", "Wager"),
        Column("stake", "Stake", styles.money),
        column("house_edge", "House edge", styles.percent(), "-SUMPRODUCT({rows/probability}*RESULT)"),
        Column("base", "Per"),
        column("return_to_player", "Return to player", styles.percent(), "1-{house_edge}/{average_wager}"),
        column("hit_rate", "Hit rate", styles.percent(), "SUMPRODUCT({rows/probability}*(RESULT>0))"),
        column("standard_deviation", "Std. dev.", styles.decimal(4), "SQRT({variance})"),
        column("volatility_index", "Volatility", styles.decimal(2), f"{INDEX_SCORE}*{{standard_deviation}}"),
        column("ev", None, styles.signed(6), "-{house_edge}"),
        column("variance", None, styles.decimal(4), "SUMPRODUCT({rows/probability}*(RESULT-{ev})^2)"),
        Column("average_wager", None, styles.decimal(4), lambda row: "1" if row else _AVERAGE_WAGER),
        column("normal_from", None, styles.long_count, normal_from("RESULT", "{standard_deviation}")),
    ]
    rows = []
    for name, wager in game.wagers.items():
        worded = {"title": titles[name], "base": "ante" if name == MAIN else "stake"}
        rows.append([worded.get(one.key) or getattr(wager, one.key) for one in columns])
    note = (
        "Each wager's figures are under the cap and the strategy in force. House edge, standard deviation and "
        f"volatility index ({INDEX_SCORE:.3f} standard deviations) are per ante or per stake. Return to player is "
        "per unit wagered, later bets included. A hit is a net win."
    )
    return Table("wagers", "Wagers", columns, rows, note=note, role="headline", keyed=True)


def side_stakes(game: GameReturns) -> str:
    """The formula that adds the side bets, in antes, to a sum."""
    return "+SUM({wagers/stake})/{wagers/stake/0}-1" if game.rules.sides else ""


def _spaced(fraction: Fraction) -> str:
    """The spaces let a long fraction break at its stroke, and not inside a number."""
    return str(fraction).replace("/", " / ") if fraction.denominator >= 10**15 else str(fraction)


def return_facts(returns: Returns, *, side_bet: bool = False) -> list[Fact]:
    """The figures of a whole round, or of a side bet on its own. A workbook derives them from the table "rows"."""
    unit = "stake" if side_bet else "ante"
    edge = Fact("house_edge", f"House edge (loss per {unit})", returns.house_edge, styles.percent(), "-{/ev}")
    wager_label, sides = "Average wager (antes)", ""
    if isinstance(returns, GameReturns) and returns.rules.sides:
        edge = replace(round_edge_fact(returns.rules, returns.house_edge, "Expected"), formula=edge.formula)
        wager_label, sides = "Average wager without side bets (antes)", side_stakes(returns)
    per_wager = f"{{/house_edge}}/({{/average_wager}}{sides})"
    wagers = [
        Fact(
            "element_of_risk",
            "Element of risk (loss per unit wagered)",
            returns.element_of_risk,
            styles.percent(),
            per_wager,
        ),
        Fact("average_wager", wager_label, returns.average_wager, styles.decimal(4), _AVERAGE_WAGER),
    ]

    def rate(name: str, sign: int, test: str) -> Fact:
        formula = f"SUMPRODUCT({{rows/probability}}*(ROUND({{rows/net}},9){test}0))"
        chance = returns.distribution.chance_of_sign(sign)
        return Fact(f"{name}_rate", f"{name.capitalize()} rate", chance, styles.percent(), formula)

    variance = "SUMPRODUCT({rows/probability}*({rows/net}-{rows/return/total})^2)"
    deviation = f"Standard deviation ({unit}s)"
    return [
        edge,
        *([] if side_bet else wagers),
        Fact("ev", f"Expected result, exact ({unit}s)", returns.ev, _spaced, "{rows/return/total}"),
        Fact("variance", None, returns.variance, styles.decimal(4), variance),
        Fact("standard_deviation", deviation, returns.standard_deviation, styles.decimal(4), "SQRT({/variance})"),
        rate("win", 1, ">"),
        rate("push", 0, "="),
        rate("loss", -1, "<"),
    ]


def cap_cost_fact(cost: Fraction) -> Fact:
    return Fact("cap_cost", "Cost of the cap at this ante (per ante)", cost, styles.percent())


def strategy_cost_fact(cost: Fraction) -> Fact:
    return Fact("strategy_cost", "Cost against best play (per ante)", cost, styles.percent(6))
