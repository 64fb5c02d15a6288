"""The return table of a house game: every way that a round can end, and the figures that follow."""

import math
from collections import Counter
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING, NamedTuple, Self, cast

from pokercalc.core.distribution import Distribution, Estimate
from pokercalc.core.exact import Number, amount, whole_number
from pokercalc.errors import InputError
from pokercalc.house import volatility
from pokercalc.house.offers import refusal
from pokercalc.house.rules import HouseRules
from pokercalc.house.settlement import Outcome
from pokercalc.house.wagers import MAIN, Meter, Wager
from pokercalc.paytable import Pay, PayTable, Prize
from pokercalc.report.result import Figure, Heading, Report, Reportable

if TYPE_CHECKING:
    from pokercalc.house.reports.par_sheet.sheet import Particulars

HANDS_PER_HOUR = 40
MOST_SEATS = 12
MOST_ANTES = 50
USUAL_ANTES = (5, 10, 15, 25, 50, 100, 200, 500)


class HandTotal(NamedTuple):
    """All the outcomes of one name."""

    hand: str
    pay: Pay | None
    combinations: int
    contribution: Fraction
    """This hand's part of the expected result."""


@dataclass(frozen=True)
class Returns(Reportable):
    """Exact figures of a game, per ante."""

    outcomes: Sequence[Outcome]

    @cached_property
    def distribution(self) -> Distribution:
        """The net result of one round."""
        return Distribution.tally((outcome.net, outcome.count) for outcome in self.outcomes)

    @cached_property
    def deals(self) -> int:
        return sum(outcome.count for outcome in self.outcomes)

    @property
    def ev(self) -> Fraction:
        return self.distribution.mean

    @property
    def house_edge(self) -> Fraction:
        """The expected loss per ante."""
        return -self.ev

    @property
    def variance(self) -> Fraction:
        return self.distribution.variance

    @property
    def standard_deviation(self) -> float:
        return math.sqrt(self.variance)

    @cached_property
    def average_wager(self) -> Fraction:
        """The mean total wager on the main game, in antes."""
        return Fraction(sum(outcome.wager * outcome.count for outcome in self.outcomes), self.deals)

    @property
    def side_stake(self) -> Fraction:
        """Any side bets whose results are part of the outcomes, in antes."""
        return Fraction(0)

    @property
    def element_of_risk(self) -> Fraction:
        """The expected loss per unit wagered, side bets included."""
        return self.house_edge / (self.average_wager + self.side_stake)

    @cached_property
    def return_to_player(self) -> Fraction:
        """What comes back, stakes included, per unit wagered."""
        return 1 - self.element_of_risk

    @property
    def hit_rate(self) -> Fraction:
        """The chance of a net win."""
        return self.distribution.chance_of_sign(1)

    @property
    def volatility_index(self) -> float:
        """Half the width of the 90% limits on one round's result, by the normal curve."""
        return volatility.score(volatility.INDEX_CONFIDENCE) * self.standard_deviation

    def limits(self, rounds: int, confidence: Number = 95) -> volatility.Limits:
        """The limits on the return to player after so many rounds, by the normal curve. `confidence` is in percent."""
        wagered = self.average_wager + self.side_stake
        return volatility.limits(self.distribution, self.return_to_player, wagered, rounds, confidence)

    @property
    def normal_from(self) -> int:
        """The number of rounds below which the normal curve is a poor guide."""
        return volatility.normal_from(self.distribution)

    @cached_property
    def hands(self) -> list[HandTotal]:
        """The return table with one row for each hand."""
        alike: dict[str, list[Outcome]] = {}
        for outcome in self.outcomes:
            alike.setdefault(outcome.hand, []).append(outcome)
        totals = []
        for hand, outcomes in alike.items():
            won = Fraction(sum(outcome.net * outcome.count for outcome in outcomes), self.deals)
            deals = sum(outcome.count for outcome in outcomes)
            totals.append(HandTotal(hand, self._pay_of(outcomes[0]), deals, won))
        return totals

    def _pay_of(self, outcome: Outcome) -> Pay | None:
        return outcome.pay


@dataclass(frozen=True, repr=False)
class WagerReturns(Returns):
    """One wager's part of a round, under the cap and the strategy in force, per its own stake."""

    name: str
    stake: Fraction
    """In money. The main game's stake is the ante."""
    table: PayTable

    def _pay_of(self, outcome: Outcome) -> Pay | None:
        """An outcome has only odds, where a side bet's row may have a prize."""
        prizes = (row.pay for row in self.table.rows if row.hand == outcome.hand and isinstance(row.pay, Prize))
        return next(prizes, outcome.pay)


class Payout(NamedTuple):
    dollars: Fraction
    probability: Fraction


class TableFigures(NamedTuple):
    """What goes by the cards that the seats share."""

    variance: Fraction | Estimate
    """Of the sum of the seats' results in one round, in antes squared."""
    payout_chance: Fraction | Estimate | None
    """That a round pays one seat or more the largest payout. None if it is too rare to estimate."""
    most_paid: int | None
    """The most seats that one round can pay it to, if that is known."""


class MeterReturn(NamedTuple):
    """What one meter adds to a side bet's return, per unit staked."""

    side: Wager
    meter: Meter
    now: Fraction
    long_run: Fraction | None
    """None without a seed and a contribution."""


class CapCost(NamedTuple):
    """What the cap takes at one ante, the side bets' stakes staying as they are."""

    ante: Fraction
    house_edge: Fraction
    """Of the main game, per ante."""
    cost: Fraction
    """In antes a round, over all the wagers."""

    @property
    def dollars(self) -> Fraction:
        return self.cost * self.ante


@dataclass(frozen=True, repr=False)
class GameReturns(Returns):
    """The returns of a whole round under some rules and some way of playing."""

    rules: HouseRules

    def under(self, rules: HouseRules) -> "GameReturns":
        """The same way of playing, with the same cards seen, under other rules. Best play is solved afresh."""
        raise NotImplementedError

    def heading(self) -> Heading:
        """The rules in force, and the way of playing."""
        return self.rules.wording().heading()

    def particulars(self) -> "Particulars | None":
        """What the game adds to the return report."""
        return None

    def strategy_figure(self) -> Figure | None:
        """A picture of best play, for a document or a page."""
        return None

    def report(self) -> Report:
        return self.par_sheet().report()

    @property
    def cap_binds(self) -> bool:
        """False if the largest wager and the best pays together stay within the cap, or there is none."""
        return self.rules.settlement.cap is not None

    @cached_property
    def uncapped(self) -> Self:
        """The same game with no cap, best play being solved afresh."""
        return cast(Self, self.under(self.rules.replace(max_payout=None))) if self.cap_binds else self

    def table_figures(self, seats: int) -> TableFigures:
        """Every seat makes the same wagers and plays alike."""
        seats = whole_number(seats, "the number of seats", 1, MOST_SEATS)
        return TableFigures(self.variance, self.largest_payout.probability, 1) if seats == 1 else self._seated(seats)

    def _seated(self, seats: int) -> TableFigures:
        """For two seats or more."""
        raise refusal("seats", self.rules)

    def table_variance(self, seats: int) -> Fraction | Estimate:
        """The variance, in antes squared, of the sum of the seats' results in one round."""
        return self.table_figures(seats).variance

    @property
    def side_stake(self) -> Fraction:
        return sum(self.rules.stakes.values()) / self.rules.ante

    @property
    def cap_cost(self) -> Fraction:
        """What the cap takes from the player, in antes a round."""
        return self.uncapped.ev - self.ev

    @cached_property
    def wagers(self) -> Mapping[str, WagerReturns]:
        """The main game, as "main", and each side bet that is made. Their results add up to the round's."""
        unit, (main, *sides) = self._results
        wagers = {
            MAIN: WagerReturns(_main_outcomes(self.outcomes, main, unit), MAIN, self.rules.ante, self.rules.table)
        }
        for at, (side, results) in enumerate(zip(self.rules.sides, sides, strict=True)):
            outcomes = _staked_outcomes(self.outcomes, at, side, results, unit * side.stake / self.rules.ante)
            wagers[side.name] = WagerReturns(outcomes, side.name, side.stake, side.table)
        return wagers

    @cached_property
    def _results(self) -> tuple[int, list[list[int]]]:
        """A unit, and for each wager its result in each outcome, in 1/unit antes. There can be thousands."""
        rounds = [outcome.net.as_integer_ratio() for outcome in self.outcomes]
        places = range(len(self.rules.sides))
        sides = [[outcome.sides[at].net.as_integer_ratio() for outcome in self.outcomes] for at in places]
        unit = math.lcm(*{denominator for ratios in (rounds, *sides) for _, denominator in ratios})
        whole = [[above * (unit // below) for above, below in ratios] for ratios in (rounds, *sides)]
        main = [net - sum(of_sides) for net, *of_sides in zip(*whole, strict=True)]
        return unit, [main, *whole[1:]]

    @cached_property
    def payouts(self) -> list[Fraction]:
        """For each outcome, the winnings of all the wagers that win, in antes."""
        unit, (main, *sides) = self._results
        won = [net + one.netted * unit if one.netted else net for net, one in zip(main, self.outcomes, strict=True)]
        paid = [sum(result for result in of_wagers if result > 0) for of_wagers in zip(won, *sides, strict=True)]
        in_antes = {payout: Fraction(payout, unit) for payout in set(paid)}
        return [in_antes[payout] for payout in paid]

    @cached_property
    def largest_payout(self) -> Payout:
        """The most that one player is paid in a round, over all the wagers that win, and its chance."""
        paid = Distribution.tally(zip(self.payouts, (outcome.count for outcome in self.outcomes), strict=True))
        most = max(paid.counts)
        return Payout(most * self.rules.ante, Fraction(paid.counts[most], self.deals))

    def theoretical_win(self, rounds: Number = 1, seats: int = 1) -> Fraction:
        """What the house expects to win, in money, if every seat plays these stakes in this way, less any envy.

        A meter costs the house its seeds and contributions, whatever it shows. Without those it counts as it stands.
        """
        seats = whole_number(seats, "the number of seats", 1, MOST_SEATS)
        from_a_seat = self.house_edge * self.rules.ante - sum(self.envy(seats).values())
        from_a_seat += sum(
            (one.now - one.long_run) * one.side.stake for one in self.meter_returns if one.long_run is not None
        )
        return from_a_seat * amount(rounds, "the number of rounds") * seats

    @cached_property
    def meter_returns(self) -> list[MeterReturn]:
        """For each meter of each side bet that is made, under the cap and the strategy in force."""
        found = []
        for side in self.rules.sides:
            for meter in side.meters:
                prizes = [
                    (one.pay.share, Fraction(one.combinations, self.deals), one.contribution)
                    for one in self.wagers[side.name].hands
                    if isinstance(one.pay, Prize) and one.pay.meter == meter.name
                ]
                # A prize is the whole return, and so 1 more than the net result.
                now = sum((chance + net for _, chance, net in prizes), Fraction(0))
                resets = sum((chance for share, chance, _ in prizes if share == 1), Fraction(0))
                long_run = meter.long_run_return(resets, side.stake) if meter.is_funded else None
                found.append(MeterReturn(side, meter, now, long_run))
        return found

    def envy(self, seats: int) -> dict[str, Fraction]:
        """For each side bet with envy, the money that the other seats' hands pay one player in an average round."""
        others, found = whole_number(seats, "the number of seats", 1, MOST_SEATS) - 1, {}
        for side in self.rules.sides:
            if prizes := {row.hand: row.envy for row in side.table.rows if row.envy}:
                paid = sum(prizes.get(one.hand, 0) * one.combinations for one in self.wagers[side.name].hands)
                found[side.name] = Fraction(paid * others, self.deals)
        return found

    def cap_costs(self, antes: Iterable[Number] = USUAL_ANTES) -> list[CapCost]:
        """Solve the game afresh at each ante."""
        if self.rules.max_payout is None:
            raise InputError("the cap's cost needs a cap: these rules have no maximum payout")
        if isinstance(antes, str) or not isinstance(antes, Iterable):
            raise InputError(f"the antes must be a sequence of sums, such as [5, 25, 100], not {antes!r}")
        stakes = sorted({amount(ante, "the ante") for ante in antes})
        whole_number(len(stakes), "the number of antes", 1, MOST_ANTES)
        games = (self if ante == self.rules.ante else self.under(self.rules.replace(ante=ante)) for ante in stakes)
        return [CapCost(game.rules.ante, game.wagers[MAIN].house_edge, game.cap_cost) for game in games]

    def par_sheet(
        self,
        *,
        seats: int | None = None,
        hands_per_hour: Number = HANDS_PER_HOUR,
        antes: Iterable[Number] | None = None,
    ) -> "ParSheet":
        """This game's report for a casino's table. `seats` adds its variance, and `antes` the cap's cost at each."""
        pace = amount(hands_per_hour, "the number of hands an hour")
        taken = whole_number(1 if seats is None else seats, "the number of seats", 1, MOST_SEATS)
        costs = [] if antes is None else self.cap_costs(antes)
        table = self.table_figures(taken)
        variance = None if seats is None else table.variance
        return ParSheet(self, taken, pace, variance, costs, table.payout_chance, table.most_paid)


@dataclass(frozen=True, eq=False, repr=False)
class ParSheet(Reportable):
    """A game at a table where every seat plays the same stakes in the same way."""

    game: GameReturns
    seats: int
    hands_per_hour: Fraction
    table_variance: Fraction | Estimate | None
    """In antes squared; None unless the seats were given."""
    cap_costs: Sequence[CapCost]
    payout_chance: Fraction | Estimate | None
    most_paid: int | None
    """As in `TableFigures`."""

    def report(self) -> Report:
        from pokercalc.house.reports.par_sheet.sheet import par_sheet_report

        return par_sheet_report(self)

    @property
    def win_per_round(self) -> Fraction:
        return self.game.theoretical_win(1, self.seats)

    @property
    def win_per_hour(self) -> Fraction:
        return self.game.theoretical_win(self.hands_per_hour, self.seats)

    @property
    def envy_per_round(self) -> Fraction:
        """What the house pays the whole table in envy, in money."""
        return sum(self.game.envy(self.seats).values(), Fraction(0)) * self.seats

    @property
    def edges_with_envy(self) -> dict[str, Fraction]:
        """The house edge at this table of each side bet that has envy."""
        wagers, envy = self.game.wagers, self.game.envy(self.seats)
        return {name: wagers[name].house_edge - paid / wagers[name].stake for name, paid in envy.items()}

    @property
    def hours_between_payouts(self) -> Fraction | Estimate | None:
        """Between the rounds in which the largest payout goes to any seat."""
        return self._per_paying_round(1 / self.hands_per_hour)

    @property
    def average_table_payout(self) -> Fraction | Estimate | None:
        """What the seats that get the largest payout are paid together in such a round, in money."""
        dollars, probability = self.game.largest_payout
        return self._per_paying_round(dollars * probability * self.seats)

    def _per_paying_round(self, per_round: Fraction) -> Fraction | Estimate | None:
        if (chance := self.payout_chance) is None:
            return None
        return (chance.inverse() if isinstance(chance, Estimate) else 1 / chance) * per_round

    def swing(self, rounds: Number = 1) -> float | Estimate:
        """The standard deviation of the whole table's result over so many rounds, in money."""
        variance = self.game.variance if self.table_variance is None else self.table_variance
        scaled = variance * (amount(rounds, "the number of rounds") * self.game.rules.ante**2)
        return scaled.root() if isinstance(scaled, Estimate) else math.sqrt(scaled)

    @property
    def independent_swing(self) -> float:
        """What one round's swing would be if the seats shared no cards."""
        return math.sqrt(self.game.variance * self.seats) * float(self.game.rules.ante)


def side_outcomes(rules: HouseRules, side: Wager, counts: Sequence[int]) -> list[Outcome]:
    """Of a staked side bet on its own, per unit staked, from the hands that each of its rows takes."""
    rows = zip(side.table.rows, rules.net_odds(side), counts, strict=True)
    return [
        Outcome(row.hand, 1, None if isinstance(row.pay, Prize) else row.pay, net, count, rows=(at,))
        for at, (row, net, count) in enumerate(rows)
    ]


def edges_alone(rules: HouseRules, row_counts: Callable[[Wager], Sequence[int]]) -> dict[str, Fraction]:
    """The house edge, with no cap and whatever the play, of each side bet on offer whose meters are known."""
    bets = (replace(side, stake=side.stake or Fraction(1)) for side in rules.priced)
    return {bet.name: Returns(side_outcomes(rules, bet, row_counts(bet))).house_edge for bet in bets}


def _main_outcomes(rounds: Sequence[Outcome], results: Sequence[int], unit: int) -> list[Outcome]:
    counts: Counter[tuple[str, int, int]] = Counter()
    for outcome, result in zip(rounds, results, strict=True):
        counts[outcome.hand, outcome.wager, result] += outcome.count
    examples, outcomes = {outcome.hand: outcome for outcome in rounds}, []
    for (hand, wager, net), count in counts.items():
        one = examples[hand]
        outcomes.append(Outcome(hand, wager, one.pay, Fraction(net, unit), count, rows=one.rows, results=one.results))
    return outcomes


def _staked_outcomes(
    rounds: Sequence[Outcome], at: int, side: Wager, results: Sequence[int], stake: Fraction
) -> list[Outcome]:
    """The table's hands in its order, then other endings such as a fold. `stake` is in the unit of `results`."""
    counts: Counter[tuple[str, int]] = Counter()
    for outcome, result in zip(rounds, results, strict=True):
        counts[outcome.sides[at].hand, result] += outcome.count
    places = {row.hand: place for place, row in enumerate(side.table.rows)}
    pays = {row.hand: row.pay for row in side.table.rows if isinstance(row.pay, Fraction)}
    in_order = sorted(counts, key=lambda ending: (places.get(ending[0], len(places)), -ending[1]))
    return [
        Outcome(hand, 1, pays.get(hand), net / stake, counts[hand, net], rows=(places.get(hand),))
        for hand, net in in_order
    ]
