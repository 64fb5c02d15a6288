"""How a workbook derives a round's results from the pay tables, the stakes and the cap."""

from collections.abc import Callable, Mapping, Sequence
from fractions import Fraction
from typing import NamedTuple

from pokercalc.core import styles
from pokercalc.house.returns import Outcome
from pokercalc.house.rules import HouseRules
from pokercalc.house.wagers import after_cap
from pokercalc.paytable import PayTable, Prize
from pokercalc.report import Column, Table

ANTE = "{wagers/stake/0}"
CAP = f"{{/max_payout}}/{ANTE}"


class PaidBet(NamedTuple):
    """A part of the main game's wager, and the row of a pay table that settles it."""

    table: str
    """The key of the pay table in the report."""
    row: int
    pay: Fraction
    antes: int


def paid_by_table(table: PayTable, outcome: Outcome) -> list[PaidBet]:
    """The whole wager at the odds of the row that the outcome is named for, or else of the one row with its odds."""
    rows = [(at, row) for at, row in enumerate(table.rows) if row.pay == outcome.pay]
    named = [(at, row) for at, row in rows if outcome.hand.lower().endswith(row.hand.lower())]
    found = named or (rows if len(rows) == 1 else [])
    if not found or outcome.pay is None:
        return []
    return [PaidBet("pay_table", found[0][0], outcome.pay, outcome.wager)]


class Formulas:
    """Each formula is given only if it reproduces the exact result. Otherwise the result stays a plain number."""

    def __init__(
        self, rules: HouseRules, paid_by: Callable[[Outcome], Sequence[PaidBet]], meters: Mapping[str, Fraction]
    ) -> None:
        self.rules, self._paid_by, self._meters = rules, paid_by, meters
        self._sides = rules.sides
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
            if isinstance(row.pay, Prize) and row.pay.meter in (None, *meters)
        }
        self._bets: dict[tuple[str, int], Sequence[PaidBet]] = {}

    def _paid(self, outcome: Outcome) -> Sequence[PaidBet]:
        ending = outcome.hand, outcome.wager
        if ending not in self._bets:
            self._bets[ending] = self._paid_by(outcome)
        return self._bets[ending]

    def pay(self, outcome: Outcome) -> str | None:
        own = (bet for bet in self._paid(outcome) if bet.table == "pay_table" and bet.pay == outcome.pay)
        return next((f"{{pay_table/pay/{bet.row}}}" for bet in own), None)

    def main_net(self, outcome: Outcome, net: Fraction) -> str | None:
        bets = self._paid(outcome)
        if len(bets) == 1 and bets[0].antes == outcome.wager and self.pay(outcome):
            result, formula = bets[0].pay * outcome.wager, "{wager}*{pay}"
        elif bets:
            result = sum((bet.pay * bet.antes for bet in bets), Fraction(0))
            formula = "+".join(f"{bet.antes}*{{{bet.table}/pay/{bet.row}}}" for bet in bets)
        else:
            return "-{wager}" if net == -outcome.wager else None
        if after_cap([(result, True)], self._cap) != [net]:
            return None
        return f"MIN({formula},{CAP})" if self._cap else formula

    def prize_tables(self) -> list[Table]:
        """The inputs behind the pays that are sums of money, if there are any."""
        meters = [prize.meter for prize in self._prizes.values()]

        def same_meter(row: int) -> str | None:
            first = meters.index(meters[row])
            return f"{{prizes/meter/{first}}}" if first < row else None

        columns = [
            Column("wager", "Wager"),
            Column("hand", "Hand"),
            Column("dollars", "Fixed sum", styles.money),
            Column("share", "Share of the meter", styles.percent(2)),
            Column("meter", "On the meter", styles.money, same_meter),
            Column("paid", "Paid", styles.money, "{dollars}+{share}*{meter}"),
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
        earlier = ["main", *(other.name for other in self._sides[:at] if other.in_cap)]
        room = CAP + "".join(f"-MAX({{{name}_net}},0)" for name in earlier)
        return f"MIN({won},{room})"
