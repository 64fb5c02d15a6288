"""The whole game for one player: the exact distribution of final hands, keeping every card or under best play.

The suits of a full deck are alike, so the first offer is taken to be a club. Each of its 13 ranks is one chunk.
"""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property, partial
from typing import TYPE_CHECKING

from pokercalc.cards import DECK, FULL_DECK, SUITS
from pokercalc.core.advice import Advice
from pokercalc.core.exact import yes_or_no
from pokercalc.core.workers import Progress, run_chunks
from pokercalc.prephia.goals import GoalText, read_goal
from pokercalc.prephia.kernels._hands import deal_counts
from pokercalc.prephia.kernels.draws.worths import play_offer
from pokercalc.prephia.kernels.goal import Goal
from pokercalc.prephia.kernels.ranking import ranking
from pokercalc.prephia.rules import Rules, Side, rules_or_default
from pokercalc.report.result import Report, Reportable

if TYPE_CHECKING:
    from concurrent.futures import Executor


@dataclass(frozen=True, repr=False)
class Analysis(Reportable):
    """How one player's hands end when its cards are played for a goal."""

    rules: Rules
    goal: Goal
    counts: Sequence[int]
    """How many equally likely deals end in each class of final hand."""
    openings: dict[tuple[int, int], Advice]
    """The first decision, by hole card and offer (always a club). Empty when every card is kept."""

    def __repr__(self) -> str:
        return f"<Prephia analysis: {self.goal.kind} {float(self.ev):.6f}>"

    @property
    def keep_all(self) -> bool:
        return not self.openings

    @cached_property
    def deals(self) -> int:
        return sum(self.counts)

    @cached_property
    def ev(self) -> Fraction:
        """The mean worth of the final hand to the goal."""
        total = sum(count * score for count, score in zip(self.counts, self.goal.scores, strict=True))
        return total * self.goal.unit / self.deals

    @cached_property
    def every_card_kept(self) -> "Analysis":
        """The same goal for a player who never rejects a card."""
        return Analysis(self.rules, self.goal, deal_counts(), {})

    @property
    def chance(self) -> Fraction | None:
        """The chance of meeting the goal; None for weights and for the pot."""
        return self.ev if self.goal.kind == "chance" else None

    def deals_by_category(self, side: Side) -> dict[str, int]:
        """Best first, without the categories that never come."""
        order = ranking(side, self.rules.low)
        deals: Counter[str] = Counter()
        for hand in sorted(range(len(self.counts)), key=order.strengths.__getitem__, reverse=True):
            if self.counts[hand]:
                deals[order.category(hand)] += self.counts[hand]
        return deals

    @property
    def highs(self) -> dict[str, Fraction]:
        return {name: Fraction(count, self.deals) for name, count in self.deals_by_category(Side.HIGH).items()}

    @property
    def lows(self) -> dict[str, Fraction]:
        return {name: Fraction(count, self.deals) for name, count in self.deals_by_category(Side.LOW).items()}

    def report(self) -> Report:
        from pokercalc.prephia.reports.analysis import analysis_report

        return analysis_report(self)


def analyze(
    rules: Rules | None = None,
    *,
    goal: GoalText = None,
    keep_all: bool = False,
    executor: "Executor | None" = None,
    progress: Progress | None = None,
) -> Analysis:
    """Count the final hands of a player who sees no other cards, and plays best for the goal or keeps every card."""
    rules = rules_or_default(rules)
    aim = read_goal(goal, rules)
    if yes_or_no(keep_all, "keep_all"):
        return Analysis(rules, aim, deal_counts(), {})
    offers = DECK[:: len(SUITS)]
    chunks = list(run_chunks(partial(play_offer, aim, FULL_DECK), offers, executor, progress))
    counts = [len(SUITS) * sum(by_offer) for by_offer in zip(*(finals for _, finals in chunks), strict=True)]
    openings = {
        (hole, offer): advice
        for offer, (decisions, _) in zip(offers, chunks, strict=True)
        for hole, advice in decisions.items()
    }
    return Analysis(rules, aim, counts, openings)
