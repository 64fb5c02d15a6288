"""Mulligan's rules in words, and its table."""

from collections.abc import Collection, Sequence

from pokercalc.cards import card_names
from pokercalc.core.styles import money
from pokercalc.evaluator.hand import evaluate
from pokercalc.house.reports.wording import Term, Wording
from pokercalc.house.round import View
from pokercalc.house.settlement import WagerLine
from pokercalc.house.wagers import Wager
from pokercalc.mulligan.rules import MULLIGAN, Rules
from pokercalc.mulligan.starts import card_codes
from pokercalc.mulligan.thresholds import threshold_words
from pokercalc.paytable import format_odds
from pokercalc.paytable.reports.table import sheet_text
from pokercalc.report import Heading
from pokercalc.report.scene import Scene, ShownHand, Spot

_REDRAW = "The dealer cannot stand on that, and takes a new hand."


def dead_words(dead: int) -> list[str]:
    return [f"Dead: {card_names(card_codes(dead))}."] if dead else []


def _shown(owner: str, cards: Sequence[int | None], place: int) -> ShownHand:
    seen = [card for card in cards if card is not None]
    if len(seen) < len(cards):
        return ShownHand(owner, cards, place=place if seen else -place)
    return ShownHand(owner, cards, evaluate(seen).description, place=place, ranked=True)


def _row(owner: str, hands: Sequence[Sequence[int | None]], place: int, remark: str = "") -> list[ShownHand]:
    """The hand in play, after any that was thrown away."""
    first, *later = (_shown(owner, hand, place) for hand in hands)
    if not later:
        return [first]
    thrown = first._replace(title="Thrown away", label=owner, note="", minor=True, out=True)
    return [thrown, later[0]._replace(remark=remark)]


class MulliganWording(Wording[Rules]):
    question = "Stand or mulligan"
    hand_field = "hand", "Your hand"
    which_cards = ""
    best_play, best_play_heading = "best play", "Best play"
    before_play: Sequence[str] = ()

    def method(self, optimal: bool) -> list[str]:
        """How the strategy of a report was found."""
        solving = (
            "The strategy is the best for this table and these stakes, under any maximum payout. Most first hands are "
            "decided by proved bounds on what suits can change; for the rest, both EVs are counted exactly for every "
            "pattern of suits. Where the two are equal, the mulligan is taken."
        )
        return [solving] if optimal else []

    def description(self) -> str:
        cards = self.rules.cards
        return (
            f"One 52-card deck{self.which_cards}. The player stands on {cards} cards, or takes a mulligan: a raise "
            f"of one ante and {cards} new cards. The higher hand wins and a tie pushes. A win pays ante and raise "
            "alike, by the player's last hand."
        )

    @property
    def _threshold(self) -> str:
        return threshold_words(self.rules.dealer_stands_on, self.rules.size)

    @property
    def _dealer_rule(self) -> str:
        otherwise = ", and otherwise takes a new hand, once" if self.rules.dealer_stands_on > 1 else ""
        return f"The dealer stands on {self._threshold}{otherwise}."

    def own_terms(self) -> list[Term]:
        return [Term("dealer", "Dealer stands on", self._threshold.removesuffix(" or better"), "dealer_stands_on")]

    def heading(self) -> Heading:
        game, stakes, _ = super().heading()
        return Heading(game, [*stakes, self._dealer_rule], [f"dealer stands on {self._threshold}"])

    def side_alone(self, side: Wager, long_run: bool) -> tuple[str, str]:
        return side.name, "Paid on the first hand if the player stands, whatever the dealer holds."

    def hand(self, cards: Sequence[int]) -> str:
        return f"{card_names(cards)} ({evaluate(cards).category})"

    def felt(self, sides: Collection[str]) -> str:
        return f"{sheet_text(self.rules.sheet)}\n{self._dealer_rule}"

    def excuse(self, move: str) -> str:
        return "Your bankroll does not cover a mulligan, so you stand."

    def draw(self, view: View) -> Scene:
        rules, size, mulligans = self.rules, self.rules.cards, view.played.count(MULLIGAN)
        cards = view.cards or (None,) * rules.dealt
        first, dealt, *stock = (cards[at : at + size] for at in range(0, rules.dealt, size))
        new = [hand for hand in stock if None not in hand]
        rows = [_row("Dealer", [dealt, *new[mulligans:]], 1, _REDRAW), _row("You", [first, *new[:mulligans]], 0)]
        spots = [Spot("Ante", rules.ante), Spot("Raise", rules.ante * mulligans), *self.side_spots()]
        price = f"raise {money(rules.ante)}{', lose the bonus' if rules.bonus else ''}"
        results = self.results(view) if view.cards else self.before_play
        prompt = f"Stand, or take a mulligan ({price})?"
        return Scene(rows, spots, prompt, results, summary=rows[-1][0].note, prices={MULLIGAN: price})

    def main_results(self, lines: Sequence[WagerLine], view: View) -> list[str]:
        (line,) = lines
        if line.row:
            return [f"You beat the dealer: {format_odds(line.pay)} on {money(line.stake)}."]
        return [f"The dealer wins your {money(line.stake)}." if line.pay else "A tie: push."]

    def side_result(self, line: WagerLine, view: View) -> str:
        if line.row and line.net != -line.stake:
            return f"Bonus, {line.row.hand.lower()}: {format_odds(line.pay)} on {money(line.stake)}."
        return f"The {money(line.stake)} bonus loses."


class SevenCardWording(MulliganWording):
    which_cards = ", and the best five cards of a hand play"
    best_play, best_play_heading = "the best threshold", "Best threshold, and not play by suits or spare cards"
    before_play = (
        "The coach is exact. A session's expected result is that of a threshold next to the best one, since perfect "
        "play of seven cards cannot be summed over every hand. The first round takes a few seconds to count it.",
    )
    caveat = "No rules are published for seven cards: the pays and the dealer's rule here are only a start."

    def method(self, optimal: bool) -> list[str]:
        return [
            "The best threshold is the best of the rules of the form 'stand on this strength or better'. Dealt rounds "
            "only rule out thresholds that trail by seven standard errors, and the rest are compared by exact counts. "
            "Play that also looks at suits and at the two spare cards, as advice on one hand does, gains a little more."
        ]
