"""What a round wins or loses. Every solver, simulation, audit and table settles here, in whole numbers."""

import math
from collections import Counter
from collections.abc import Callable, Mapping, Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from pokercalc.house.wagers import FOLD, Wager
from pokercalc.paytable import Pay, PayRow


class Ending(NamedTuple):
    """How a round ends, apart from the pays."""

    rows: tuple[int, ...]
    """For each wager that is made, the row of its table that the cards reach."""
    wagered: int
    """The antes put on the main game."""
    results: tuple[str, ...] = ()
    """What else happened that a wager can go by, such as "fold" or "tie"."""
    street: int = 0
    """For a fold, the decision at which it came, from 0."""


class SideOutcome(NamedTuple):
    name: str
    hand: str
    net: Fraction
    """This side bet's result in antes, after any cap."""


@dataclass(frozen=True)
class Outcome:
    """One way that a round can end, and what it pays."""

    hand: str
    """How the round ended, in words."""
    wager: int
    """The total wagered on the main game, in antes."""
    pay: Fraction | None
    """The odds that the hand pays, if any apply."""
    net: Fraction
    """The round's result in antes, after any cap and with any side bets."""
    count: int
    """The number of equally likely deals that end this way."""
    sides: tuple[SideOutcome, ...] = ()
    """How each side bet that was made ended."""
    netted: Fraction = Fraction(0)
    """What parts of the main game lose while others win, in antes: an ante may lose beside a winning blind."""
    rows: tuple[int | None, ...] = ()
    """For each wager, the row of its table that paid it, or None if a result set the table aside."""
    results: tuple[str, ...] = ()
    """As in `Ending`."""


class WagerLine(NamedTuple):
    """How one wager of a finished round was settled. Sums are money."""

    wager: Wager
    stake: Fraction
    row: PayRow | None
    pay: Pay
    net: Fraction
    capped: bool


class Fractions(dict[int, Fraction]):
    """Whole numbers over one denominator. Many outcomes share a result, and reducing it is their main cost."""

    def __init__(self, denominator: int) -> None:
        self._denominator = denominator

    def __missing__(self, numerator: int) -> Fraction:
        return self.setdefault(numerator, Fraction(numerator, self._denominator))


class Settlement:
    """Sums are counted in 1/`unit` antes, the coarsest measure that keeps each of them whole."""

    def __init__(
        self,
        mains: Sequence[Wager],
        sides: Sequence[Wager],
        odds: Sequence[Sequence[Fraction]],
        cap: Fraction | None,
        most_wagered: int,
        name: Callable[[Ending], str],
    ) -> None:
        """`odds` are the net odds of each row of each wager, `cap` is in antes, and `name` words an ending."""
        self.wagers, self.mains, self.odds, self._name = (*mains, *sides), len(mains), odds, name
        self._ante = mains[0].stake
        stakes = [Fraction(1)] * self.mains + [side.stake / self._ante for side in sides]
        staked = zip(odds[self.mains :], stakes[self.mains :], strict=True)
        nets = [*odds[: self.mains], *([pay * stake for pay in pays] for pays, stake in staked)]
        possible = [
            [*of_rows, *(pay * stake for _, pay in wager.instead), -stake]
            for of_rows, wager, stake in zip(nets, self.wagers, stakes, strict=True)
        ]

        best = [max([*of_wager, Fraction(0)]) for of_wager in possible]
        best[0] *= self.antes_on_main_table(most_wagered)
        best_in_cap = sum(net for net, wager in zip(best, self.wagers, strict=True) if wager.in_cap)
        if cap is not None and cap >= best_in_cap:
            cap = None
        self.unit = math.lcm((cap or 1).denominator, *{net.denominator for of_wager in possible for net in of_wager})
        self.cap = None if cap is None else self.whole(cap)
        """None also if no round can reach it."""
        self.nets = [[self.whole(net) for net in of_rows] for of_rows in nets]
        """By wager and row; for the main table, on each ante."""
        largest_win = sum(best) - best_in_cap + (cap or best_in_cap)
        self.largest = int(max(largest_win, most_wagered + sum(stakes[self.mains :])) * self.unit)
        """No round wins or loses more."""
        self._stakes, self._in_antes = stakes, Fractions(self.unit)
        self._set_aside: dict[tuple[str, ...], dict[int, tuple[str, Fraction, int]]] = {}

    def whole(self, antes: Fraction) -> int:
        return antes.numerator * (self.unit // antes.denominator)

    def antes_on_main_table(self, wagered: int) -> int:
        """Each other wager of the main game is one ante, and the main table pays the rest."""
        return wagered - (self.mains - 1)

    def set_aside(self, results: tuple[str, ...]) -> Mapping[int, tuple[str, Fraction, int]]:
        """By the place of each wager whose table these results set aside: the result, the odds and the net."""
        if results not in self._set_aside:
            found = {at: one for at, wager in enumerate(self.wagers) if (one := wager.set_aside_by(results))}
            nets = {at: (result, odds, self.whole(odds * self._stakes[at])) for at, (result, odds) in found.items()}
            self._set_aside[results] = nets
        return self._set_aside[results]

    def before_cap(self, ending: Ending) -> list[int]:
        """The result of each wager."""
        nets = [of_rows[row] for of_rows, row in zip(self.nets, ending.rows, strict=True)]
        if ending.results:
            for at, (_, _, net) in self.set_aside(ending.results).items():
                nets[at] = net
        nets[0] *= self.antes_on_main_table(ending.wagered)
        return nets

    def passes_cap(self, nets: Sequence[int]) -> bool:
        return self.cap is not None and sum([net for net in nets if net > 0]) > self.cap

    def paid(self, ending: Ending) -> list[int]:
        """Each wager that counts toward the cap is paid in turn from what is left of it. A loss is lost in full."""
        nets, room = self.before_cap(ending), self.cap
        if room is not None:
            for at, net in enumerate(nets):
                if net > 0 and self.wagers[at].in_cap:
                    nets[at] = min(net, room)
                    room -= nets[at]
        return nets

    def net(self, ending: Ending) -> Fraction:
        """The round's result in antes."""
        return self._in_antes[sum(self.paid(ending))]

    def payout(self, ending: Ending) -> int:
        """What the wagers that win are paid."""
        return sum([net for net in self.paid(ending) if net > 0])

    def winnings(self, ending: Ending) -> tuple[Fraction, Fraction]:
        """What counts toward the cap, in antes: of the main game, and of the side bets."""
        nets = zip(self.before_cap(ending), self.wagers, strict=True)
        counted = [max(net, 0) if wager.in_cap else 0 for net, wager in nets]
        return self._in_antes[sum(counted[: self.mains])], self._in_antes[sum(counted[self.mains :])]

    def outcome(self, ending: Ending, count: int = 1) -> Outcome:
        paid, aside, in_antes = self.paid(ending), self.set_aside(ending.results), self._in_antes
        sides = []
        for at in range(self.mains, len(paid)):
            side = self.wagers[at]
            hand = f"Lost on a {aside[at][0]}" if at in aside else side.table.rows[ending.rows[at]].hand
            sides.append(SideOutcome(side.name, hand, in_antes[paid[at]]))
        pay = aside[0][1] if 0 in aside else self.odds[0][ending.rows[0]]
        mains = paid[: self.mains]
        netted = -sum([net for net in mains if net < 0]) if max(mains) > 0 else 0
        return Outcome(
            hand=self._name(ending),
            wager=ending.wagered,
            pay=None if FOLD in ending.results else pay,
            net=in_antes[sum(paid)],
            count=count,
            sides=tuple(sides),
            netted=in_antes[netted],
            rows=tuple([None if at in aside else row for at, row in enumerate(ending.rows)]) if aside else ending.rows,
            results=ending.results,
        )

    def outcomes(self, counts: Mapping[Ending, int]) -> list[Outcome]:
        """Hands best first, then folds from the last street back. Endings that differ only in idle rows are one."""
        merged: Counter[Ending] = Counter()
        for ending, count in counts.items():
            if aside := self.set_aside(ending.results):
                rows = tuple([0 if at in aside else row for at, row in enumerate(ending.rows)])
                ending = Ending(rows, *ending[1:])
            merged[ending] += count

        def place(ending: Ending) -> tuple[object, ...]:
            return ending.results, -ending.street, ending.rows[: self.mains], -ending.wagered, ending.rows

        return [self.outcome(ending, merged[ending]) for ending in sorted(merged, key=place) if merged[ending]]

    def lines(self, ending: Ending) -> tuple[WagerLine, ...]:
        """For each wager."""
        aside, lines = self.set_aside(ending.results), []
        for at, (full, net) in enumerate(zip(self.before_cap(ending), self.paid(ending), strict=True)):
            wager = self.wagers[at]
            row = None if at in aside else wager.table.rows[ending.rows[at]]
            stake = wager.stake * (1 if at else self.antes_on_main_table(ending.wagered))
            money = self._in_antes[net] * self._ante
            lines.append(WagerLine(wager, stake, row, row.pay if row else aside[at][1], money, capped=net < full))
        return tuple(lines)
