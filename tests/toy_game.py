"""A house game that the product does not know: ante, see two cards, fold or bet, and be paid on three."""

from collections import Counter
from dataclasses import dataclass
from fractions import Fraction
from functools import cache
from itertools import combinations

from pokercalc import CardError, strength
from pokercalc.hands import Category, hand_counts
from pokercalc.house.advice import HandAdvice
from pokercalc.house.protocol import Family
from pokercalc.house.reports.wording import Wording
from pokercalc.house.returns import GameReturns
from pokercalc.house.round import HouseRound
from pokercalc.house.rules import Antes, HouseRules
from pokercalc.house.settlement import Ending
from pokercalc.house.wagers import FOLD, MAIN, Wager
from pokercalc.paytable import LOSE, Catalog, PaySheet, TableSpec, build_table
from pokercalc.report.scene import Scene, ShownHand, Spot

BET = "bet"
SPEC = TableSpec(3, Category.PAIR)
PAYS = {"straight flush": 25, "three of a kind": 20, "straight": 4, "flush": 2, "pair": 1}
SHEET = PaySheet("standard", build_table(PAYS, SPEC, "toy"), {"bonus": build_table(PAYS, SPEC, "toy")}, None)


class ToyWording(Wording):
    def description(self):
        return "The player antes, sees two cards, and folds or bets one ante. Three cards are paid on both."

    def draw(self, view):
        spots = [Spot("Ante", self.rules.ante), Spot("Bet", self.rules.ante * view.played.count(BET))]
        rows = [[ShownHand("You", view.cards or [None] * 3)]]
        return Scene(rows, [*spots, *self.side_spots()], "Fold or bet?", self.results(view))


@dataclass(frozen=True, init=False)
class Rules(HouseRules):
    family = "toy"
    catalog = Catalog("Third Card", SPEC, {"bonus": SPEC}, standard=SHEET)
    seen, dealt, antes = (2,), 3, Antes(least=1, to_finish=2, most=2)

    @property
    def main_wagers(self):
        return (Wager(MAIN, "Main game", self.table, self.ante, range(3), instead=((FOLD, LOSE),)),)

    def ending_name(self, ending):
        return "Fold" if ending.results else self.table.rows[ending.rows[0]].hand

    def wording(self):
        return ToyWording(self)

    def ending(self, move, hand_strength):
        rows = tuple(wager.table.row_index(hand_strength) for wager in self.wagers)
        return Ending(rows, 1, (FOLD,)) if move == FOLD else Ending(rows, 2)


class Round(HouseRound):
    rules_type = Rules

    @property
    def moves(self):
        return () if self.played else (FOLD, BET)

    @property
    def committed(self):
        return 1 + self.played.count(BET)

    def _ending(self):
        return self.rules.ending(self.played[0], strength(self._deal))


@dataclass(frozen=True, repr=False)
class Analysis(GameReturns):
    def under(self, rules):
        return Toy().analyze(rules)


@cache
def strengths_after(hole):
    return tuple(sorted(strength([*hole, card]) for card in range(52) if card not in hole))


@cache
def classes():
    """The 50 strengths that can follow each class of hole cards, and how many holes it has."""
    return Counter(map(strengths_after, combinations(range(52), 2)))


def worths(rules, strengths, most_wagered):
    moves = (FOLD,) if most_wagered == 1 else (FOLD, BET)
    return {move: sum(rules.settlement.net(rules.ending(move, one)) for one in strengths) / 50 for move in moves}


class Toy(Family):
    round_type = Round

    def analyze(self, rules, most_wagered=None, **conditions):
        endings = Counter()
        for strengths, holes in classes().items():
            best = HandAdvice(worths(rules, strengths, most_wagered), rules, ()).best
            for one in strengths:
                endings[rules.ending(best, one)] += holes
        return Analysis(rules.settlement.outcomes(endings), rules)

    def advise(self, situation):
        rules, hole = situation.rules, situation.cards
        if len(hole) != 2:
            raise CardError(f"the decision is made on 2 cards, not {len(hole)}")
        return HandAdvice(worths(rules, strengths_after(hole), situation.most_wagered), rules, hole)

    def best_ev(self, rules, most_wagered) -> Fraction:
        return self.analyze(rules, most_wagered).ev

    def row_counts(self, rules, side):
        counts = Counter()
        for one, hands in enumerate(hand_counts(3)):
            counts[side.table.row_index(one or 1)] += hands
        return [counts[row] for row in range(len(side.table.rows))]
