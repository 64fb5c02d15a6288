"""The exact returns of the whole game: under best play or a strategy, and with any cards that the player sees."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from typing import TYPE_CHECKING

from pokercalc.cards import Cards, parse_cards
from pokercalc.core.workers import Progress
from pokercalc.errors import InputError
from pokercalc.house.returns import GameReturns
from pokercalc.house.risk import EVENING, HANDS_PER_HOUR, Risk, session_risk
from pokercalc.house.sidebet import SideReturns, side_bet_outcomes, side_table
from pokercalc.mississippi._solver import Endings, Solution
from pokercalc.mississippi.deck import deck_without, exposed_streets
from pokercalc.mississippi.endings import outcomes
from pokercalc.mississippi.rules import CATALOG, Rules, rules_or_default
from pokercalc.mississippi.shared import check_shared, count_endings
from pokercalc.mississippi.strategy import Mistake, Strategy, apply_strategy, find_strategy
from pokercalc.mississippi.symmetry import distinct_holes
from pokercalc.paytable import Pays, Source

if TYPE_CHECKING:
    from concurrent.futures import Executor

    from pokercalc.core.exact import Number


@dataclass(frozen=True, repr=False)
class Analysis(GameReturns):
    rules: Rules
    exposed: tuple[int, ...] = ()
    shared: int = 0
    dead: tuple[int, ...] = ()
    strategy: Strategy | None = None
    mistakes: Sequence[Mistake] = ()
    """Where the strategy leaves best play, the most expensive first."""

    @property
    def fold_rate(self) -> Fraction:
        return Fraction(sum(outcome.count for outcome in self.outcomes if outcome.pay is None), self.deals)

    @property
    def strategy_cost(self) -> Fraction:
        """What the strategy loses against best play, in antes a round."""
        return sum((mistake.cost for mistake in self.mistakes), Fraction(0))

    @cached_property
    def uncapped(self) -> "Analysis":
        if self.rules.settlement.cap is None:
            return self
        rules = self.rules.replace(max_payout=None)
        return analyze(rules, exposed=self.exposed, shared=self.shared, dead=self.dead, strategy=self.strategy)

    @property
    def largest_uncapped_ante(self) -> Fraction | None:
        """The largest ante at which the cap cuts no result, the bonus stake staying as it is. None is any ante."""
        rules, limits = self.rules, []
        if rules.max_payout is None:
            return None
        counted = rules.bonus_table.rows if rules.bonus and rules.bonus_in_cap else ()
        bonus_wins = {row.hand: max(row.pay, Fraction(0)) * rules.bonus for row in counted}
        for outcome in self.uncapped.outcomes:
            room = rules.max_payout - sum(bonus_wins.get(side.hand, 0) for side in outcome.sides)
            if room < 0:
                return Fraction(0)
            if outcome.pay and outcome.pay > 0:
                limits.append(room / (outcome.pay * outcome.wager))
        return min(limits, default=None)


def analyze(
    rules: Rules | None = None,
    *,
    strategy: Strategy | str | None = None,
    exposed: int | Iterable[int] = (),
    shared: int = 0,
    dead: Cards = (),
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Analysis:
    """Count every deal.

    `strategy` is "points", "chart" or a `Strategy`; the default is best play. `exposed` lists the streets (3, 4, 5)
    whose cards the player knows from the start. `shared` is the number of other players' cards seen, and only it makes
    a run long enough to use `executor` and `progress`. `dead` cards are out of the deck for good.
    """
    rules, streets, gone = rules_or_default(rules), exposed_streets(exposed), parse_cards(dead)
    shared = check_shared(shared)
    deck = deck_without(gone, 5 + shared)
    player = find_strategy(strategy, rules)
    if player and (streets or shared or gone):
        seen = "exposed" if streets else "shared" if shared else "dead"
        raise InputError(f"a strategy cannot be combined with {seen} cards: it looks only at the hand and the bets")
    if shared:
        counts = count_endings(rules, deck, streets, shared, executor, progress)
        return Analysis(outcomes(rules, counts), rules, streets, shared, gone)
    endings = Endings()
    if player:
        mistakes = apply_strategy(player, rules, endings.add)
    else:
        mistakes = []
        for hole, count in distinct_holes(rules, deck):
            endings.add(Solution(rules.game, hole, deck, streets), count)
    return Analysis(outcomes(rules, endings.found()), rules, streets, 0, gone, player, mistakes)


class Bonus(SideReturns):
    pass


def analyze_bonus(table: Source = "standard", *, pays: Pays | None = None) -> Bonus:
    """The 3 Card Bonus on its own, per unit staked."""
    pay_table, name = side_table(CATALOG.load(table, "bonus"), "bonus", pays)
    return Bonus(side_bet_outcomes(pay_table), pay_table, name)


def risk(
    rules: Rules | None = None,
    *,
    hands: int = EVENING,
    bankroll: "Number | None" = None,
    hands_per_hour: "Number" = HANDS_PER_HOUR,
    strategy: Strategy | str | None = None,
) -> Risk:
    """The distribution of a session's result, and with a bankroll the risk of ruin."""
    game = analyze(rules, strategy=strategy)
    return session_risk(game, game.distribution, game.rules.ante, hands, bankroll, hands_per_hour)
