"""Mulligan, with three, five or seven cards."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from random import Random
from typing import Any

from pokercalc import evaluate, mulligan
from pokercalc.core.workers import Progress
from pokercalc.house.comparison import Comparison
from pokercalc.house.design.search import Design
from pokercalc.house.returns import Returns
from pokercalc.mulligan import Analysis, HandAdvice, Rules
from pokercalc.mulligan.reports.analysis import decision_plot
from pokercalc.mulligan.reports.round import DEALER_REDRAWS, SEVEN_CARD_EXPECTATION, mulligan_price, payoff_words
from pokercalc.mulligan.reports.rules import game_words
from pokercalc.mulligan.round import View
from pokercalc.mulligan.rules import TITLES, catalog_of
from pokercalc.mulligan.thresholds import threshold_words
from pokercalc.paytable import Catalog
from pokercalc.play.house_host import HouseHost
from pokercalc.play.session import Drill, Session
from pokercalc.report import Plot
from pokercalc.web.fields import FormField, Typed
from pokercalc.web.games.face import DEAD, Held, Question, Scene, ShownHand, Spot, cards_wanted
from pokercalc.web.games.house import HouseFace, house_host

_SEVEN_CARD_NOTE = " No rules are published for seven cards: the pays and the dealer's rule here are only a start."


def _hands(owner: str, hands: Sequence[Sequence[int | None]]) -> list[ShownHand]:
    """The hand in play, after any that was thrown away."""
    *thrown, last = hands
    seen = [card for card in last if card is not None]
    note = evaluate(seen).description if len(seen) == len(last) else ""
    return [*(ShownHand("Thrown away", hand, minor=True, out=True) for hand in thrown), ShownHand(owner, last, note)]


class MulliganFace(HouseFace[Rules]):
    def __init__(self, cards: int, typed: Typed) -> None:
        super().__init__(typed)
        self.name, self.own_cards = TITLES[cards], cards

    @property
    def description(self) -> str:
        return game_words(self.own_cards) + (_SEVEN_CARD_NOTE if self.own_cards == 7 else "")

    @property
    def catalog(self) -> Catalog:
        return catalog_of(self.own_cards)

    @property
    def round_fields(self) -> list[FormField]:
        threshold = threshold_words(self.start.dealer_stands_on, self.start.size).removesuffix(" or better")
        return [*super().round_fields, FormField("dealer", "Dealer stands on", threshold)]

    def options_of(self, name: str, text: str) -> dict[str, Any]:
        return {"dealer_stands_on": text} if name == "dealer" else super().options_of(name, text)

    def make_rules(self, options: Mapping[str, Any]) -> Rules:
        start: dict[str, Any] = {}
        if self.own_cards == 7:
            # The five-card bonus would pay back eight times its stake on seven cards.
            start = {"table": replace(self.catalog.load("standard"), sides={}), "dealer_stands_on": "pair"}
        pasted = {"table": self.sheet} if self.sheet else {}
        return Rules(cards=self.own_cards, **{**start, **pasted, **options})

    # The Workbench

    def solve(self, rules: Rules, progress: Progress) -> Analysis:
        return mulligan.analyze(rules, progress=progress)

    def side_alone(self, rules: Rules, side: str) -> Returns:
        return mulligan.analyze_bonus(rules.sheet, cards=rules.cards)

    def strategy_figure(self, analysis: Analysis) -> Plot:
        return decision_plot(analysis)

    def compare(self, versions: Sequence[Rules], progress: Progress) -> Comparison:
        return mulligan.compare(versions, progress=progress)

    def design(self, ranges: Mapping[str, str], target: str, wager: str, progress: Progress) -> Design:
        return mulligan.design(ranges, target, self.rules, wager=wager, progress=progress)

    # The Advisor

    @property
    def questions(self) -> list[Question]:
        hand = FormField(
            "hand",
            "Your hand",
            hint=" ".join(("As", "Kd", "7h", "6c", "3c", "2d", "9s")[: self.own_cards]),
            cards=self.own_cards,
        )

        def answer(held: Held, _progress: Progress) -> HandAdvice | str:
            rules = self.rules
            return cards_wanted([hand], held) or mulligan.advise(held["hand"], dead=held["dead"], rules=rules)

        return [Question("hand", "Stand or mulligan", [hand, DEAD], answer)]

    # The Table

    def host(self) -> HouseHost[Rules, View]:
        return mulligan.host(self.rules)

    def _spots(self, ante: Fraction, sides: Mapping[str, Fraction], raised: bool = False) -> list[Spot]:
        return [Spot("Ante", ante), Spot("Raise", ante if raised else Fraction(0)), *self.side_spots(sides)]

    @property
    def _unseen(self) -> list[None]:
        return [None] * self.own_cards

    def empty_scene(self, session: Session[View]) -> Scene:
        stakes = house_host(session).stakes
        rows = [_hands(owner, [self._unseen]) for owner in ("Dealer", "You")]
        notes = [SEVEN_CARD_EXPECTATION] if self.own_cards == 7 else []
        return Scene(rows, self._spots(stakes.ante, stakes.sides), results=notes)

    def scene(self, session: Session[View]) -> Scene:
        rules, view = house_host(session).rules, session.host.view()
        if view.settlement is None:
            return self._decision(rules, session.conceal(view.player_hands[0]))
        rows = [_hands("Dealer", view.dealer_hands), _hands("You", view.player_hands)]
        results = [*([DEALER_REDRAWS] if view.dealer_hands[1:] else []), *payoff_words(rules, view.settlement)]
        return Scene(rows, self._spots(rules.ante, rules.stakes, len(view.player_hands) > 1), results=results)

    def _decision(self, rules: Rules, hand: Sequence[int | None]) -> Scene:
        rows = [_hands("Dealer", [self._unseen]), _hands("You", [hand])]
        return Scene(
            rows, self._spots(rules.ante, rules.stakes), f"Stand, or take a mulligan ({mulligan_price(rules)})?"
        )

    def drill(self, shuffler: Random) -> Drill[HandAdvice]:
        return Drill(mulligan.close_decisions(shuffler, self.rules), self.rules.ante)

    def question_scene(self, question: HandAdvice) -> Scene:
        return self._decision(self.rules, question.cards)

    def recall(self, situation: View | HandAdvice) -> ShownHand:
        cards = situation.player_hands[0] if isinstance(situation, View) else situation.cards
        return ShownHand(evaluate(cards).description, cards)
