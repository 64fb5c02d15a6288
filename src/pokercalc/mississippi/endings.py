"""From the kernels' counts of how rounds end to the rows of a return table."""

from collections import Counter
from collections.abc import Mapping
from typing import TypeAlias

from pokercalc.house.returns import Outcome, SideOutcome
from pokercalc.mississippi.rules import STREETS, Rules

Counts: TypeAlias = Mapping[tuple[int, int, int], int]
"""By leaf (main row * number of bonus rows + bonus row), number of bets made, and total wager."""


def outcomes(rules: Rules, counts: Counts) -> list[Outcome]:
    """Hands best first, then folds from the last street back."""
    rows = rules.table.rows
    bonus_hands = [row.hand for row in rules.bonus_table.rows] if rules.bonus else [""]
    merged: Counter[tuple[int, int, int]] = Counter()
    for (leaf, bets, wager), count in counts.items():
        row, bonus_row = divmod(leaf, len(bonus_hands))
        merged[row if bets == 3 else len(rows) + 2 - bets, -wager, bonus_row] += count
    found = []
    for (place, minus_wager, bonus_row), count in sorted(merged.items()):
        played = place < len(rows)
        hand = rows[place].hand if played else f"Fold on {STREETS[len(rows) + 5 - place]}"
        net = rules.settlement.net(place if played else None, bonus_row, -minus_wager)
        pay = rows[place].pay if played else None
        bonus_net = rules.settlement.bonus_net(place if played else None, bonus_row, -minus_wager)
        sides = (SideOutcome("bonus", bonus_hands[bonus_row], bonus_net),) if rules.bonus else ()
        found.append(Outcome(hand, -minus_wager, pay, net, count, sides))
    return found
