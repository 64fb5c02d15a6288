"""One side bet on its own, and the figures of a progressive."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field, replace
from fractions import Fraction
from functools import cached_property
from typing import Any, NamedTuple, Unpack

from pokercalc.core.defaults import refuse_unknown
from pokercalc.core.exact import Number, amount, whole_number
from pokercalc.errors import InputError
from pokercalc.house.meters import MeterBook, Meters, dollars, read_share
from pokercalc.house.protocol import Family
from pokercalc.house.returns import MOST_SEATS, Returns, side_outcomes
from pokercalc.house.rules import HouseRules, Rules
from pokercalc.house.wagers import Meter, Wager
from pokercalc.paytable import PayRow, Pays, PaySheet, PayTable, Prize, ReadingOptions, Source
from pokercalc.paytable.catalog import STANDARD
from pokercalc.report.result import Report

METER_STEP = 10_000


class SideOptions(ReadingOptions, total=False):
    """`meter`, `seed` and `contribution` each take one figure, or one for each meter by its name."""

    table: Source | None
    pays: Pays | None
    stake: Number | None
    meter: Meters | None
    seed: Meters | None
    contribution: Meters | None
    seats: int
    """It counts the player, who is paid envy on the hands of the others."""


class Jackpot(NamedTuple):
    """A row that pays a share of a meter."""

    hand: str
    prize: Prize
    probability: Fraction


@dataclass(frozen=True, repr=False)
class SideAnalysis(Returns):
    """Figures are per unit staked, with no cap and no fold. A return includes the stake, where that comes back.

    The outcomes, and so the variance and the hit rate, are those of the player's own hand. `ev` adds any envy.
    Only `long_run_return` counts the folds that lose the bet.
    """

    family: Family[Any, Any] = field(compare=False)
    rules: HouseRules
    """The game with this bet alone made."""
    sheet: PaySheet
    """Where the table came from."""
    meters: Mapping[str, Meter]
    seats: int = 1

    @property
    def side(self) -> Wager:
        return self.rules.sides[0]

    @property
    def table(self) -> PayTable:
        return self.sheet.side_table(self.side.name)

    @property
    def stake(self) -> Fraction:
        return self.side.stake

    def _chances(self) -> Iterable[tuple[PayRow, Fraction]]:
        rows = zip(self.table.rows, self.outcomes, strict=True)
        return ((row, Fraction(outcome.count, self.deals)) for row, outcome in rows)

    @property
    def envy_per_seat(self) -> Fraction:
        """What each other seat adds to the return."""
        return sum((row.envy * chance for row, chance in self._chances()), Fraction(0)) / self.stake

    @property
    def envy_return(self) -> Fraction:
        return self.envy_per_seat * (self.seats - 1)

    @property
    def ev(self) -> Fraction:
        return self.distribution.mean + self.envy_return

    @property
    def jackpots(self) -> list[Jackpot]:
        prizes = [(row.hand, row.pay, chance) for row, chance in self._chances() if isinstance(row.pay, Prize)]
        return [Jackpot(hand, prize, chance) for hand, prize, chance in prizes if prize.meter]

    def gain(self, meter: str, dollars: Number = METER_STEP) -> Fraction:
        """What so many more dollars on a meter add to the return."""
        shares = (one.prize.share * one.probability for one in self.jackpots if one.prize.meter == meter)
        return sum(shares, Fraction(0)) * amount(dollars, "the sum", zero=True) / self.stake

    def meter_return(self, meter: str) -> Fraction:
        return self.gain(meter, 1) * (self.meters[meter].amount or 0)

    @property
    def fixed_return(self) -> Fraction:
        """The return of the rows that no meter pays, without envy."""
        return 1 + self.distribution.mean - sum(map(self.meter_return, self.meters))

    def break_even(self, meter: str) -> Fraction | None:
        """The dollars on a meter from which the bet favours the player, the others staying as they are."""
        if not (gain := self.gain(meter, 1)):
            return None
        return max((self.meters[meter].amount or 0) - self.ev / gain, Fraction(0))

    @property
    def break_even_meter(self) -> Fraction | None:
        """None unless the bet has just one meter."""
        return self.break_even(*self.meters) if len(self.meters) == 1 else None

    @cached_property
    def _paid_chances(self) -> list[tuple[PayRow, Fraction]]:
        """How often each row settles the bet, under best play."""
        if not self.side.lost_on_fold:
            return list(self._chances())
        played = self.family.analyze(self.rules).wagers[self.side.name]
        counts = {total.hand: total.combinations for total in played.hands}
        return [(row, Fraction(counts.get(row.hand, 0), played.deals)) for row in self.table.rows]

    def reset_chance(self, meter: str) -> Fraction:
        """The chance that a bet takes the whole of a meter, which then starts again from its seed."""
        whole = Prize(share=Fraction(1), meter=meter)
        return sum((chance for row, chance in self._paid_chances if row.pay == whole), Fraction(0))

    @property
    def long_run_return(self) -> Fraction | None:
        """None unless each meter has a seed and a contribution."""
        if not self.meters or not all(meter.is_funded for meter in self.meters.values()):
            return None
        total, empty = Fraction(0), dict.fromkeys(self.meters, Fraction(0))
        for row, chance in self._paid_chances:
            total += chance * (1 + row.net(self.stake, empty) + row.envy * (self.seats - 1) / self.stake)
        for name, meter in self.meters.items():
            total += meter.long_run_return(self.reset_chance(name), self.stake)
        return total

    def report(self) -> Report:
        from pokercalc.house.reports.sidebet import side_report

        return side_report(self)


def side_alone(family: Family[Rules, Any], rules: Rules, name: str, **options: Unpack[SideOptions]) -> SideAnalysis:
    refuse_unknown(options, SideOptions, "a side bet takes")
    if name not in rules.catalog.sides:
        raise InputError(f"unknown side bet {name!r}: {rules.title} has {', '.join(rules.catalog.sides) or 'none'}")
    if (source := options.get("table")) is None:
        source = rules.sheet if name in rules.sheet.sides else STANDARD
    reading: Any = {key: value for key, value in options.items() if key in ReadingOptions.__annotations__}
    sheet = rules.catalog.side_table(name, source, options.get("pays"), **reading)
    rules = _made_alone(rules, name, sheet.side_table(name), options.get("stake"), options.get("meter"))
    (side,), seats = rules.sides, options.get("seats", 1)
    if whole_number(seats, "the number of seats", 1, MOST_SEATS) > 1 and not any(row.envy for row in side.table.rows):
        raise InputError(f"the number of seats has no effect: the {name} pays no envy")
    meters = _meters(rules, name, options.get("seed"), options.get("contribution"))
    return SideAnalysis(side_outcomes(rules, side, family.row_counts(rules, side)), family, rules, sheet, meters, seats)


def _made_alone(rules: Rules, name: str, table: PayTable, stake: Number | None, meter: Meters | None) -> Rules:
    book = MeterBook(rules.stated_meters, {name: table}, [name])
    readings = {str(key): rules.readings[str(key)] for key in book.keys[name] if str(key) in rules.readings}
    if meter is not None:
        readings |= {str(key): value for key, value in book.read(meter, "the meter", dollars).items()}
    return rules.replace(
        table=replace(rules.sheet, sides={name: table}),
        sides={name: amount((rules.stakes.get(name) or 1) if stake is None else stake, "the stake")},
        side_in_cap={bet.name: bet.in_cap for bet in rules.offered if bet.name == name},
        meter=readings or None,
    )


def _meters(rules: HouseRules, side: str, seed: Meters | None, contribution: Meters | None) -> dict[str, Meter]:
    book = rules.meter_book
    seeds = {} if seed is None else book.read(seed, "the seed", dollars)
    shares = {} if contribution is None else book.read(contribution, "the contribution", read_share)
    meters = {
        one.name: replace(one, seed=seeds.get(key, one.seed), contribution=shares.get(key, one.contribution))
        for key, one in zip(book.keys[side], rules.sides[0].meters, strict=True)
    }
    if seeds or shares:
        for one in meters.values():
            if not one.is_funded:
                lacking = "seed" if one.seed is None else "contribution"
                whose = f" of the {one.name} meter" if len(meters) > 1 else ""
                raise InputError(f"the long-run return also needs the {lacking}{whose}")
        if sum(one.contribution or 0 for one in meters.values()) > 1:
            raise InputError("the contributions add up to more than the whole stake")
    return meters
