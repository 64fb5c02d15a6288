"""Mulligan as a family of house games, and the library's calls on it."""

import random
from bisect import bisect_left
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from typing import TYPE_CHECKING, Any, Unpack

from pokercalc.cards import DECK, Cards
from pokercalc.core.dealing import Dealer
from pokercalc.core.workers import run_of
from pokercalc.errors import InputError
from pokercalc.house.advice import HandAdvice, Situation
from pokercalc.house.calls import Calls
from pokercalc.house.protocol import Change, Conditions, Family
from pokercalc.house.rules import BONUS
from pokercalc.house.wagers import Wager
from pokercalc.mulligan.analysis import Analysis, analysis_of, row_counts
from pokercalc.mulligan.counts.decks import hands_by_strength
from pokercalc.mulligan.decisions import TOO_MANY_HANDS, EvTable, ev_table, weigh
from pokercalc.mulligan.round import Round
from pokercalc.mulligan.rules import RAISED, VARIANTS, Rules, check_seats, dead_cards, variant_of
from pokercalc.mulligan.starts import card_codes, random_start
from pokercalc.mulligan.strategies.dealing import dealer_of, nets_of
from pokercalc.mulligan.strategies.scoring import expected_value
from pokercalc.mulligan.strategies.solving import best_strategy, playing_strategy, threshold_strategy
from pokercalc.mulligan.strategies.strategy import differences
from pokercalc.mulligan.thresholds import parse_threshold
from pokercalc.paytable import Pay, Pays, ReadingOptions, Source

if TYPE_CHECKING:
    from numpy.typing import NDArray

    from pokercalc.house.batches import BatchAdvice
    from pokercalc.house.hindsight import Hindsight
    from pokercalc.house.studies.sidebet import SideAnalysis

MOST_SEVEN_CARD_HANDS = 2000
_OFFERS = frozenset({"stand_on", "dead", "ev", "by_ranks", "design", "simulate", "bonus", "dealer_stands_on"})


class Mulligan(Family[Rules, Analysis]):
    """Five-Card Mulligan: keep your hand, or raise for a new one."""

    round_type = Round
    chooser = "cards"

    def built_in(self) -> Mapping[str, int]:
        return {f"mulligan-{cards}": cards for cards in VARIANTS}

    def start(self, variant: int | None = None, **options: Any) -> Rules:
        if variant is None or variant_of(variant).dealer_stands_on:
            return self.rules(variant, **options)
        # The five-card bonus would pay back eight times its stake on seven cards.
        table = replace(VARIANTS[variant].catalog.load("standard"), sides={})
        return self.rules(variant, **{"table": table, "dealer_stands_on": "pair", **options})

    def offers(self, variant: int | None = None) -> frozenset[str]:
        return _OFFERS

    def objection(self, feature: str, rules: Rules) -> str:
        if feature == "design" and not rules.variant.by_classes:
            return f"{TOO_MANY_HANDS}: compare gives the edges of tables that you choose"
        return ""

    def check_seats(self, rules: Rules, seats: int, dead: Cards) -> None:
        check_seats(seats, rules, dead_cards(dead, rules.cards))

    def analyze(self, rules: Rules, **conditions: Unpack[Conditions]) -> Analysis:
        dead, given = dead_cards(conditions.get("dead", ()), rules.cards), None
        if (stand_on := conditions.get("stand_on")) is not None:
            given = threshold_strategy(rules.cards, parse_threshold(stand_on, rules.size, "the threshold"), dead)
        return analysis_of(rules, dead, given, **run_of(conditions))

    def count_ahead(self, solved: Analysis, **conditions: Unpack[Conditions]) -> None:
        """The counts behind the cost of the strategy and of the cap are long with seven cards, and are kept."""
        rules, run = solved.rules, run_of(conditions)
        if rules.variant.by_classes:
            return
        if not solved.optimal:
            expected_value(rules, best_strategy(rules, solved.strategy.dead, **run), **run)
        if solved.cap_binds:
            self.analyze(rules.replace(max_payout=None), **conditions)

    def advise(self, situation: Situation[Rules]) -> HandAdvice:
        return weigh(situation)

    def best_ev(self, rules: Rules, most_wagered: int) -> Fraction:
        """A player who cannot raise stands on every hand."""
        strategy = playing_strategy(rules) if most_wagered >= RAISED else threshold_strategy(rules.cards, 1)
        return expected_value(rules, strategy)

    def row_counts(self, rules: Rules, side: Wager) -> list[int]:
        return row_counts(side, hands_by_strength(rules.cards))

    def advise_many(self, rules: Rules, hands: "NDArray[Any]", bets: Any, dead: tuple[int, ...]) -> "BatchAdvice":
        from pokercalc.mulligan.batches import MulliganBatch

        if rules.variant.by_classes or not len(hands):
            return MulliganBatch(rules, hands, dead)
        if len(hands) > MOST_SEVEN_CARD_HANDS:
            raise InputError(
                f"each hand of seven cards is counted on its own, so the limit is {MOST_SEVEN_CARD_HANDS:,} hands, "
                f"not {len(hands):,}"
            )
        return super().advise_many(rules, hands, bets, dead)

    def sweep(self, rules: Rules, wager: str, tables: Sequence[tuple[Pay, ...]]) -> list[Fraction]:
        from pokercalc.mulligan.counts.classes import whole_table

        return list(whole_table(rules).best_evs(rules.with_row_pays(pays, wager) for pays in tables))

    def hindsight(self, rules: Rules) -> "Hindsight[Rules]":
        from pokercalc.mulligan.hindsight import MulliganHindsight

        return MulliganHindsight(Round, rules)

    def drill(self, rules: Rules, shuffler: random.Random) -> Iterator[Round]:
        """First hands on both sides of the best threshold. The nearer to it, the more often they come."""
        dealt = [strength for strength, hands in enumerate(hands_by_strength(rules.cards)) if hands]
        middle, reach = bisect_left(dealt, playing_strategy(rules).threshold), rules.variant.drill_reach
        near = range(max(middle - reach, 0), min(middle + reach, len(dealt)))
        while True:
            strength = dealt[shuffler.choices(near, [reach + 1 - abs(at - middle) for at in near])[0]]
            hand = card_codes(random_start(strength, rules.cards, shuffler).cards)
            yield Round([*hand, *(card for card in DECK if card not in hand)], rules)

    def changes(self, versions: Sequence[Analysis]) -> list[Change] | None:
        if len({version.rules.cards for version in versions}) > 1:
            return None
        strategies = [version.strategy for version in versions]
        hands = sum(strategies[0].hands)
        return [Change(one.hands, one.actions, Fraction(one.combinations, hands)) for one in differences(strategies)]

    def dealer(self, exact: Analysis) -> tuple[Dealer, list[Fraction]]:
        return dealer_of(exact.rules, exact.strategy), nets_of(exact.rules)

    def ev_table(self, rules: Rules, **options: Any) -> EvTable:
        return ev_table(rules, **options)


FAMILY = Mulligan()

_calls = Calls(FAMILY)
analyze, analyze_side, advise, advise_many = _calls.analyze, _calls.analyze_side, _calls.advise, _calls.advise_many
risk, compare, design, simulate, audit = _calls.risk, _calls.compare, _calls.design, _calls.simulate, _calls.audit


def analyze_bonus(
    table: Source = "standard", *, pays: Pays | None = None, cards: int = 5, **reading: Unpack[ReadingOptions]
) -> "SideAnalysis":
    """The bonus on its own, for a player who stands on every hand that it pays."""
    return analyze_side(BONUS, cards, table=table, pays=pays, **reading)
