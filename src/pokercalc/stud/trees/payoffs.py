"""The settlement as the kernels take it, and their counts as endings."""

import math
from array import array
from collections import Counter
from collections.abc import Mapping, Sequence
from fractions import Fraction
from functools import cached_property
from typing import TypeAlias

from pokercalc.errors import InputError
from pokercalc.games.betting import Betting, betting_of
from pokercalc.games.judging import rows_of
from pokercalc.games.rules import Rules
from pokercalc.house.settlement import Ending
from pokercalc.house.wagers import FOLD
from pokercalc.stud.kernels._tree import Shape, Tree
from pokercalc.stud.trees.shapes import shape_of

LARGEST_RESULT = 2 * 10**13
_FOLDED = (FOLD,)

Leaf: TypeAlias = tuple[int, ...]
"""The row that pays each wager, as the kernels number them."""
Counts: TypeAlias = Mapping[Ending, int]


class Payoffs:
    def __init__(self, rules: Rules, odds: Mapping[str, Sequence[Fraction]] | None = None) -> None:
        """`odds` replaces the net odds of every row of a wager's table."""
        self.game, self.betting = rules.game, betting_of(rules.game)
        self.settlement = settlement = rules.settlement_with(odds) if odds else rules.settlement
        self.unit = settlement.unit
        self.tables = [rows_of(self.game, *one) for one in zip(settlement.wagers, settlement.odds, strict=True)]
        self.shape = shape_of(self.game, self.tables)
        self.folds_matter = not all(wager.lost_on_fold for wager in settlement.wagers)
        """Whether the cards that come after a fold still decide something."""
        self._by_wagers: dict[tuple[int, ...], bytes] = {}
        # The solver adds a result up over every way to complete the hole cards.
        deals = math.perm(len(self.game.deck) - self.game.hole, self.shape.dealt - self.game.hole)
        if settlement.largest > (limit := min(LARGEST_RESULT, 2**62 // deals)):
            raise InputError(
                "the pays and stakes are too large or too finely divided to count exactly: a round's result, "
                f"in the unit that makes every result whole, may be up to {limit:,}"
            )

    @cached_property
    def plain_shape(self) -> Shape:
        """The shape of the main game alone."""
        return shape_of(self.game, self.tables[: self.settlement.mains])

    def rows(self, leaf: Leaf) -> tuple[int, ...]:
        """As the tables number them."""
        if not self.game.has_wilds:
            return leaf
        return tuple([table.order[row] for table, row in zip(self.tables, leaf, strict=False)])

    def ending(self, leaf: int, slot: int, betting: Betting) -> Ending:
        """From a kernel's numbers of a leaf and of the last slot."""
        rows, last = self.rows(self.shape.leaves[leaf]), betting.slots[slot]
        return (
            Ending(rows, last.wagered) if slot in betting.played else Ending(rows, last.wagered, _FOLDED, last.street)
        )

    def endings(self, counts: Mapping[tuple[int, int], int], betting: Betting) -> Counts:
        endings: Counter[Ending] = Counter()
        for (leaf, slot), count in counts.items():
            endings[self.ending(leaf, slot, betting)] += count
        return endings

    def _played_nets(self, rows: tuple[int, ...], wagers: Sequence[int]) -> list[int]:
        """The result of a played round at each wager, the largest last. Short of the cap it is linear in the wager."""
        settlement = self.settlement
        top = settlement.before_cap(Ending(rows, wagers[-1]))
        if settlement.passes_cap(top):
            return [sum(settlement.paid(Ending(rows, wagered))) for wagered in wagers]
        net, on_each_ante = sum(top), settlement.nets[0][rows[0]]
        return [net - on_each_ante * (wagers[-1] - wagered) for wagered in wagers]

    def by_leaf(self, tree: Tree, betting: Betting) -> bytes:
        """The side bets' result after a fold, then the round's at each last wager."""
        wagers, settlement = betting.last_wagered, self.settlement
        payoffs = self._by_wagers.get(wagers, b"")
        done = len(payoffs) // 8 // (1 + len(wagers))
        if done < tree.leaves_needed:
            more = array("q")
            for rows in map(self.rows, self.shape.leaves[done:]):
                more.append(sum(settlement.paid(Ending(rows, len(self.game.posted), _FOLDED))[settlement.mains :]))
                more.extend(self._played_nets(rows, wagers))
            payoffs = self._by_wagers[wagers] = payoffs + more.tobytes()
        return payoffs

    def marks(self, payout: Fraction, leaves: int, betting: Betting) -> bytes:
        """By leaf and slot: whether the wagers that win pay just this, in antes."""
        ways = [(slot.wagered, () if at in betting.played else _FOLDED) for at, slot in enumerate(betting.slots)]
        wanted, marks = self.settlement.whole(payout), bytearray()
        for rows in map(self.rows, self.shape.leaves[:leaves]):
            paid = {way: self.settlement.payout(Ending(rows, *way)) for way in set(ways)}
            marks.extend([paid[way] == wanted for way in ways])
        return bytes(marks)


def payoffs_of(rules: Rules) -> Payoffs:
    return rules.derived(Payoffs)
