"""The exact returns of the whole game: under best play or a strategy, and with any cards that the player sees."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING, Unpack

from pokercalc.core.workers import Run
from pokercalc.errors import InputError
from pokercalc.games.rules import Rules
from pokercalc.house.returns import GameReturns, TableFigures, edges_alone
from pokercalc.house.rules import HouseRules
from pokercalc.report.result import Figure, Heading
from pokercalc.stud.counts.deals import count_deals
from pokercalc.stud.counts.sweeps import row_counts
from pokercalc.stud.trees.payoffs import Counts
from pokercalc.stud.trees.setting import Setting, check_shared
from pokercalc.stud.trees.strategy import Mistake, Strategy, check_strategy, find_mistakes, play_strategy

if TYPE_CHECKING:
    from pokercalc.house.reports.par_sheet.sheet import Particulars
    from pokercalc.stud.trees.spots import Start


@dataclass(frozen=True, repr=False)
class Analysis(GameReturns):
    """Every way that a round of a stud game ends, and the figures that follow."""

    rules: Rules
    exposed: tuple[int, ...] = ()
    shared: int = 0
    dead: tuple[int, ...] = ()
    strategy: Strategy | None = None
    endings: Counts = field(default_factory=dict, compare=False)
    """The counts behind the outcomes."""

    @property
    def setting(self) -> Setting:
        return Setting(self.rules, self.exposed, self.dead)

    @property
    def fold_rate(self) -> Fraction:
        return Fraction(sum(outcome.count for outcome in self.outcomes if outcome.pay is None), self.deals)

    @cached_property
    def mistakes(self) -> Sequence[Mistake]:
        """Where the strategy leaves best play, the most expensive first."""
        if self.strategy is None or not self.strategy_cost:
            return []
        return find_mistakes(*play_strategy(self.strategy, self.setting), self.setting)

    @cached_property
    def strategy_cost(self) -> Fraction:
        """What the strategy loses against best play, in antes a round."""
        if self.strategy is None:
            return Fraction(0)
        return analysis_of(self.setting).ev - self.ev

    def under(self, rules: HouseRules) -> "Analysis":
        assert isinstance(rules, Rules)
        return analysis_of(self.setting._replace(rules=rules), self.strategy, self.shared)

    def heading(self) -> Heading:
        from pokercalc.stud.reports.analysis import play_heading

        return play_heading(self)

    def strategy_figure(self) -> Figure | None:
        from pokercalc.stud.reports.starts import starting_hands

        return None if self.shared else starting_hands(self)

    def particulars(self) -> "Particulars":
        from pokercalc.stud.reports.analysis import particulars

        return particulars(self)

    @property
    def largest_uncapped_ante(self) -> Fraction | None:
        """The largest ante at which the cap cuts no result, the side stakes staying as they are. None is any ante."""
        if self.rules.max_payout is None:
            return None
        settlement, limits = self.uncapped.rules.settlement, []
        for main, sides in set(map(settlement.winnings, self.uncapped.endings)):
            room = self.rules.max_payout - sides * self.rules.ante
            if room < 0:
                return Fraction(0)
            if main:
                limits.append(room / main)
        return min(limits, default=None)

    @cached_property
    def starts(self) -> "Sequence[Start]":
        """Best play of each class of hole cards, with the same dead and exposed cards."""
        from pokercalc.stud.trees.spots import starts

        return starts(self.rules, self.exposed, self.dead)

    @cached_property
    def sides_alone(self) -> Mapping[str, Fraction]:
        """With a whole deck."""
        return edges_alone(self.rules, partial(row_counts, self.rules))

    def edges_by_ante(self, antes: Iterable[Fraction]) -> list[Fraction]:
        """The house edge of the main game alone at each ante, under best play with the same dead and exposed cards."""
        versions = (self.rules.replace(ante=ante, sides={}) for ante in antes)
        return [analysis_of(self.setting._replace(rules=rules)).house_edge for rules in versions]

    def _seated(self, seats: int) -> TableFigures:
        """The community cards, and any extra card, are common."""
        from pokercalc.stud.counts.seats import table_figures

        if self.shared:
            raise InputError("the variance of a whole table cannot be combined with shared cards: leave one out")
        return table_figures(self.setting, self.strategy, self, seats)


def analysis_of(setting: Setting, strategy: Strategy | None = None, shared: int = 0, **run: Unpack[Run]) -> Analysis:
    """Only shared cards make a run long enough to use `executor` and `progress`."""
    if not (shared := check_shared(shared)):
        if strategy:
            check_strategy(strategy, setting)
        endings = count_deals(setting, strategy)
    elif strategy:
        raise InputError("a strategy cannot be combined with shared cards: it looks only at the hand and the bets")
    else:
        from pokercalc.stud.counts.shared import count_endings

        endings = count_endings(setting, shared, **run)
    outcomes = setting.rules.settlement.outcomes(endings)
    return Analysis(outcomes, setting.rules, setting.exposed, shared, setting.dead, strategy, endings)
