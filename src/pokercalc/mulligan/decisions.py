"""The one decision: advice on a hand, and the EVs of every hand."""

import itertools
from collections.abc import Iterable, Iterator, Sequence
from contextlib import closing
from dataclasses import dataclass
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple, Unpack

from pokercalc import strength as strength_of
from pokercalc.cards import Cards, card_bits
from pokercalc.core.defaults import refuse_unknown
from pokercalc.core.workers import Run
from pokercalc.house.advice import HandAdvice, Situation
from pokercalc.house.offers import refusal
from pokercalc.mulligan.counts.values import Valued, value_starts, value_strengths
from pokercalc.mulligan.rules import MULLIGAN, RAISED, STAND, Rules, check_hand, dead_cards
from pokercalc.mulligan.starts import Start
from pokercalc.mulligan.strengths import all_strengths
from pokercalc.mulligan.thresholds import hand_name
from pokercalc.report.result import Report, Reportable

TOO_MANY_HANDS = "needs the EVs of every first hand, and seven cards have six million"


@lru_cache(maxsize=16)
def _evs(rules: Rules, hand: tuple[int, ...], dead: int) -> dict[str, Fraction]:
    """Kept, since a coach asks about one hand several times."""
    (value,) = value_starts(rules, [Start(card_bits(hand), strength_of(hand), 1)], dead)
    return {STAND: value.stand, MULLIGAN: value.mulligan}


def weigh(situation: Situation[Rules]) -> HandAdvice:
    rules, hand, dead, _, _, most_wagered = situation
    check_hand(len(hand), rules.cards)
    advice = HandAdvice(dict(_evs(rules, hand, dead_cards(dead, rules.cards))), rules, hand, dead)
    return advice.among([STAND]) if most_wagered and most_wagered < RAISED else advice


class HandEv(NamedTuple):
    hand: str
    combinations: int
    stand: Fraction
    mulligan: Fraction
    best: str


@dataclass(frozen=True, repr=False)
class EvTable(Reportable):
    """The EVs of standing and of a mulligan, for every first hand."""

    rules: Rules
    rows: Sequence[HandEv]
    """The best hand first."""
    by_ranks: bool
    dead: int
    """As bits."""

    def report(self) -> Report:
        from pokercalc.mulligan.reports.decisions import ev_report

        return ev_report(self)


def _averaged(values: Iterable[Valued], size: int) -> Iterator[HandEv]:
    for strength, group in itertools.groupby(values, lambda value: value.start.strength):
        classes = list(group)
        hands = sum(value.start.hands for value in classes)
        stand = Fraction(sum(value.stand * value.start.hands for value in classes), hands)
        mulligan = Fraction(sum(value.mulligan * value.start.hands for value in classes), hands)
        actions = {value.best for value in classes}
        yield HandEv(
            hand_name(strength, size),
            hands,
            stand,
            mulligan,
            "by suits" if actions == {STAND, MULLIGAN} else actions.pop(),
        )


def ev_table(rules: Rules | None = None, *, by_ranks: bool = False, dead: Cards = (), **run: Unpack[Run]) -> EvTable:
    """Both EVs for every first hand, up to the names of the suits; or averaged over the suits, flushes apart."""
    refuse_unknown(run, Run, "ev_table takes")
    rules = Rules.checked(rules)
    if not rules.variant.by_classes:
        raise refusal("ev", rules, f"{TOO_MANY_HANDS}: advise gives those of any one")
    missing = dead_cards(dead, rules.cards)
    # Closing drops the chunks still queued, if Ctrl-C comes between two of them.
    with closing(value_strengths(rules, all_strengths(rules.size)[::-1], missing, **run)) as values:
        if by_ranks:
            return EvTable(rules, list(_averaged(values, rules.size)), True, missing)
        rows = [HandEv(one.start.name, one.start.hands, one.stand, one.mulligan, one.best) for one in values]
    return EvTable(rules, rows, False, missing)
