"""How a workbook derives a round's results from the pay tables, the stakes and the cap."""

from collections.abc import Mapping
from dataclasses import replace
from fractions import Fraction
from typing import Any

from pokercalc.core import styles
from pokercalc.core.distribution import Estimate
from pokercalc.house.returns import GameReturns, Returns
from pokercalc.house.rules import HouseRules
from pokercalc.house.settlement import Outcome
from pokercalc.house.wagers import MAIN
from pokercalc.paytable import Prize
from pokercalc.report import Column, Fact, Table

ANTE = "{wagers/stake/0}"
CAP = f"{{/max_payout}}/{ANTE}"
STALE = "solve again"


def result_column(game: GameReturns, name: str) -> str:
    """The formula of a wager's result, per its own stake, in each row of the round's table."""
    if name != MAIN:
        return f"{{rows/{name}_net}}*{ANTE}/{stake_of(game, name)}"
    return "{rows/main_net}" if game.rules.sides else "{rows/net}"


def stake_of(game: GameReturns, name: str) -> str:
    return f"{{wagers/stake/{list(game.wagers).index(name)}}}"


def side_chances(name: str, hand: str) -> str:
    """The chance of each row of the round's table in which a side bet has the hand that this cell names."""
    return f"({{rows/{name}_hand}}={hand})*{{rows/probability}}"


def number(value: Fraction | Estimate | float) -> str:
    return repr(float(value.value if isinstance(value, Estimate) else value))


class AsSaved:
    """Formulas for what only the solver can find. They give way to a few words once the game is changed."""

    def __init__(self, returns: Returns, inputs: Mapping[str, Fraction] | None = None) -> None:
        """A changed pay or count shows in the mean or the variance. `inputs` are further cells, with their values."""
        saved = {"{/ev}": returns.ev, "{/variance}": returns.variance, **(inputs or {})}
        self._tests = [f"ABS({cell}-{number(value)})<{1e-11 * (1 + abs(value)):.1e}" for cell, value in saved.items()]

    @classmethod
    def of_game(cls, game: GameReturns) -> "AsSaved":
        stakes = {stake_of(game, name): wager.stake for name, wager in game.wagers.items()}
        return cls(game, stakes | ({"{/max_payout}": game.rules.max_payout} if game.rules.max_payout else {}))

    def only(self, formula: str, *tests: str) -> str:
        return f'IF(AND({",".join([*self._tests, *tests])}),{formula},"{STALE}")'

    def _held(self, value: Any) -> str | None:
        return self.only(number(value)) if isinstance(value, Fraction | Estimate) else None

    def fact(self, fact: Fact) -> Fact:
        return fact if fact.formula or not fact.label else replace(fact, formula=self._held(fact.value))

    def table(self, table: Table) -> Table:
        def held(at: int, column: Column) -> Column:
            if column.formula or column.fixed:
                return column
            return replace(column, formula=lambda row: self._held(table.rows[row][at]))

        return replace(table, columns=[held(at, column) for at, column in enumerate(table.columns)])


class Formulas:
    """They follow the rows that each outcome was settled by. A result that no cell bears on stays a plain number."""

    def __init__(self, rules: HouseRules) -> None:
        self.rules = rules
        self._sides = rules.sides
        self._meters = {meter.name: meter.amount or Fraction(0) for side in self._sides for meter in side.meters}
        self._cap = rules.cap_in_antes
        self._odds = {
            (at, row.hand): f"{{{side.name}_table/pay/{place}}}"
            for at, side in enumerate(self._sides)
            for place, row in enumerate(side.table.rows)
            if isinstance(row.pay, Fraction)
        }
        self._prizes = {
            (at, row.hand): row.pay
            for at, side in enumerate(self._sides)
            for row in side.table.rows
            if isinstance(row.pay, Prize)
        }

    def pay(self, outcome: Outcome) -> str | None:
        return None if outcome.rows[0] is None else f"{{pay_table/pay/{outcome.rows[0]}}}"

    def _capped(self, formula: str) -> str:
        return f"MIN({formula},{CAP})" if self._cap else formula

    def _parts(self, outcome: Outcome) -> list[str]:
        """The result of each wager of the main game before the cap, unless no cell bears on any."""
        settlement, odds = self.rules.settlement, []
        fixed = {at: pay for at, (_, pay, _) in settlement.set_aside(outcome.results).items()}
        if all(at in fixed and fixed[at] <= 0 for at in range(settlement.mains)):
            return []
        for at, wager in enumerate(self.rules.main_wagers):
            table = f"{wager.name}_table" if at else "pay_table"
            odds.append(number(fixed[at]) if at in fixed else f"{{{table}/pay/{outcome.rows[at]}}}")
        return [f"{settlement.antes_on_main_table(outcome.wager)}*{odds[0]}", *(f"1*{pay}" for pay in odds[1:])]

    def main_net(self, outcome: Outcome, net: Fraction) -> str | None:
        if not (parts := self._parts(outcome)):
            return "-{wager}" if net == -outcome.wager else None
        if len(parts) == 1:
            return self._capped("{wager}*{pay}")
        if not self._cap:
            return "+".join(parts)
        return "+".join([self._main_won(outcome), *(f"MIN({part},0)" for part in parts)])

    def _main_won(self, outcome: Outcome) -> str:
        """A part of the main game that loses does not offset one that wins."""
        if len(parts := self._parts(outcome)) < 2:
            return "MAX({main_net},0)" if self._sides else "MAX({net},0)"
        return self._capped("+".join(f"MAX({part},0)" for part in parts))

    def payout(self, outcome: Outcome) -> str:
        return "+".join([self._main_won(outcome), *(f"MAX({{{side.name}_net}},0)" for side in self._sides)])

    def prize_rows(self, side: str, meter: str) -> list[int]:
        """Where a side bet's shares of a meter are in the table "prizes"."""
        prizes = enumerate(self._prizes.items())
        return [row for row, ((at, _), prize) in prizes if (self._sides[at].name, prize.meter) == (side, meter)]

    def prize_tables(self) -> list[Table]:
        """The inputs behind the pays that are sums of money, if there are any."""
        meters = [prize.meter for prize in self._prizes.values()]

        def same_meter(row: int) -> str | None:
            first = meters.index(meters[row])
            return f"{{prizes/meter/{first}}}" if meters[row] and first < row else None

        def worth(row: int) -> str:
            return f"{{prizes/share/{row}}}*{{prizes/meter/{row}}}" if meters[row] else f"{{prizes/dollars/{row}}}"

        columns = [
            Column("wager", "Wager"),
            Column("hand", "Hand"),
            Column("dollars", "Fixed sum", styles.money),
            Column("share", "Share of the meter", styles.percent(2)),
            Column("meter", "On the meter", styles.money, same_meter),
            Column("paid", "Paid", styles.money, worth),
        ]
        rows = []
        for (at, hand), prize in self._prizes.items():
            meter = self._meters[prize.meter] if prize.meter else Fraction(0)
            paid = prize.dollars + prize.share * meter
            rows.append([self._sides[at].name, hand, prize.dollars, prize.share, meter, paid])
        return [Table("prizes", "Prizes", columns, rows, role="data")] if rows else []

    def side_pay(self, at: int, hand: str) -> str | None:
        """The cell with a side bet's odds on this hand."""
        return self._odds.get((at, hand))

    def side_net(self, at: int, outcome: Outcome) -> str | None:
        side, (_, hand, net) = self._sides[at], outcome.sides[at]
        stake = f"{{wagers/stake/{at + 1}}}"
        if (at, hand) in self._prizes:
            won = f"({{prizes/paid/{list(self._prizes).index((at, hand))}}}-{stake})/{ANTE}"
        elif odds := self.side_pay(at, hand):
            won = f"{odds}*{stake}/{ANTE}"
        else:
            return f"-{stake}/{ANTE}" if net * self.rules.ante == -side.stake else None
        if not (self._cap and side.in_cap):
            return won
        earlier = (f"MAX({{{other.name}_net}},0)" for other in self._sides[:at] if other.in_cap)
        return f"MIN({won},{'-'.join([CAP, self._main_won(outcome), *earlier])})"
