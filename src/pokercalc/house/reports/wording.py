"""A house game in words and as a drawing, for every report and both faces."""

from abc import ABC, abstractmethod
from collections.abc import Collection, Sequence
from typing import Generic, NamedTuple

from pokercalc.cards import card_names
from pokercalc.core.styles import money
from pokercalc.house.advice import HandAdvice
from pokercalc.house.reports.rules import meter_title, own_table_in_words, stakes_in_words
from pokercalc.house.round import View
from pokercalc.house.rules import Rules
from pokercalc.house.settlement import WagerLine
from pokercalc.house.wagers import FOLD, MAIN, Wager
from pokercalc.paytable import PaySheet, Prize, format_odds
from pokercalc.paytable.reports.table import sheet_text
from pokercalc.report import Heading, Report
from pokercalc.report.advice import advice_report
from pokercalc.report.scene import Scene, Spot


class Term(NamedTuple):
    """A rule of the game's own that the browser lets a user edit."""

    field: str
    label: str
    text: str
    argument: str
    """Of the game's `Rules`."""


class Wording(ABC, Generic[Rules]):
    """A game gives `description` and `draw`, and may put the rest in its own words."""

    caveat = ""
    """On the rules that the browser starts from."""
    question = "Your hand"
    hand_field = "hole", "Your cards"
    """The name and the label of the Advisor's field for the player's own cards."""

    def __init__(self, rules: Rules) -> None:
        self.rules = rules

    @abstractmethod
    def description(self) -> str:
        """How the game is dealt, played and paid."""

    @abstractmethod
    def draw(self, view: View) -> Scene:
        """The table before the deal, at a decision or after the round."""

    def own_terms(self) -> Sequence[Term]:
        return ()

    def side_terms(self, side: Wager) -> str:
        """It ends a sentence that names the bet."""
        return f"is lost on a {side.instead[0][0]}" if side.instead else "is paid however the round ends"

    def heading(self) -> Heading:
        rules, own = self.rules, self.rules.main_wagers[1:]
        table, *stakes = stakes_in_words(rules, {side.name: self.side_terms(side) for side in rules.sides})
        meters = {meter_title(name): money(rules.meters[name]) for side in rules.sides for name in side.table.meters}
        envied = [side.name for side in rules.sides if any(row.envy for row in side.table.rows)]
        assumptions = [
            table,
            *(own_table_in_words(rules, wager) for wager in own),
            *stakes,
            *(f"The {meter} stands at {dollars}." for meter, dollars in meters.items()),
            *(f"Envy on the {name} is counted only in the figures for a table of several seats." for name in envied),
        ]
        variants = [*map(" ".join, meters.items()), *(f"{wager.name} at {wager.table.pays}" for wager in own)]
        return Heading(rules.title, assumptions, variants)

    def side_alone(self, side: Wager, long_run: bool) -> tuple[str, str]:
        """The name and the terms of a side bet in its own report, which may have a long-run return."""
        return side.title, "Paid on its own cards alone."

    def hand(self, cards: Sequence[int]) -> str:
        return card_names(cards)

    def advice(self, advice: HandAdvice) -> Report:
        dead = [f"Dead: {card_names(advice.dead)}."] if advice.dead else []
        notes = [f"Hand: {self.hand(advice.cards)}.", *dead, *self.heading().assumptions]
        return advice_report(advice, f"{self.rules.title}: advice", notes, self.rules.ante)

    # At the table

    def felt(self, sides: Collection[str]) -> str:
        """The pay tables as plain text; of the side bets, those named."""
        rules = self.rules
        wagers = *rules.main_wagers[1:], *(side for side in rules.offered if side.name in sides)
        tables = {wager.name: wager.table for wager in wagers}
        return sheet_text(PaySheet(rules.sheet.name, rules.table, tables, rules.max_payout)).rstrip()

    def excuse(self, move: str) -> str:
        """Why the player is not asked, when the bankroll covers only this move."""
        if move == FOLD:
            return "Your bankroll does not cover another bet, so you fold."
        return f"Your bankroll does not cover a larger bet, so your move is {self.rules.spoken(move)}."

    def side_spots(self) -> list[Spot]:
        return [Spot(side.title, side.stake, side=True) for side in self.rules.offered]

    def results(self, view: View) -> list[str]:
        """A sentence for each wager; none while the round is on."""
        if not view.lines:
            return []
        count = len(self.rules.main_wagers)
        mains, sides = view.lines[:count], view.lines[count:]
        if FOLD in view.played:
            sentences = [f"You folded {money(sum(line.stake for line in mains))}."]
        else:
            sentences = self.main_results(mains, view)
        sentences += [self.side_result(line, view) for line in sides]
        if self.rules.max_payout and any(line.capped for line in view.lines):
            sentences.append(f"Winnings are capped at {money(self.rules.max_payout)}.")
        return sentences

    def main_results(self, lines: Sequence[WagerLine], view: View) -> list[str]:
        return [
            self.paid("Your hand" if one.wager.name == MAIN else f"The {one.wager.name}", one, view) for one in lines
        ]

    def side_result(self, line: WagerLine, view: View) -> str:
        return self.paid(f"The {line.wager.name}", line, view)

    def paid(self, subject: str, line: WagerLine, view: View) -> str:
        if line.row is None and FOLD in view.played:
            return f"{subject} is lost with the fold: {money(line.stake)}."
        if isinstance(line.pay, Prize):
            result = f"pays {line.pay} for your {money(line.stake)}"
        elif line.pay > 0:
            result = f"pays {format_odds(line.pay)} on {money(line.stake)}"
        else:
            result = f"loses {money(-line.pay * line.stake)}" if line.pay else "pushes"
        return f"{subject} {result}: {self.paid_hand(line, view)}." if line.row else f"{subject} {result}."

    def paid_hand(self, line: WagerLine, view: View) -> str:
        return line.row.hand if line.row else ""
