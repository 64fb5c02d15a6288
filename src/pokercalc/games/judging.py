"""Which row of a pay table a hand reaches. With wild cards it is the best-paying row that the hand can make."""

from collections.abc import Sequence
from fractions import Fraction
from functools import cache, lru_cache
from typing import NamedTuple

from pokercalc.errors import InputError
from pokercalc.games._judge import Judge
from pokercalc.games.game import Game
from pokercalc.hands import two_card_strength
from pokercalc.house.wagers import Wager
from pokercalc.paytable import FIVE_OF_A_KIND, FOUR_WILDS, LOSE, WILD_ROYAL, PayRow, PayTable

MOST_ROWS = 254


class Rows(NamedTuple):
    """A pay table without its pays, and the places in the deal that it is paid on."""

    places: range
    hands: tuple[tuple[range | frozenset[int], frozenset[int] | None, str | None], ...]
    """Each row's strengths, suits and special hand."""
    order: tuple[int, ...]
    """The rows in the order that the kernels number them: the best-paying first if wild cards can choose."""
    wilds: int
    """The wild cards, with a bit for each code."""

    def row(self, deal: Sequence[int]) -> int:
        """Its index in the table."""
        return self.order[judge_of(self).row(deal)]


def rows_of(game: Game, wager: Wager, odds: Sequence[Fraction]) -> Rows:
    rows = wager.table.rows
    if len(rows) > MOST_ROWS:
        raise InputError(f"a pay table may have up to {MOST_ROWS} rows, not {len(rows)}")
    order = list(range(len(rows)))
    if game.has_wilds:
        order.sort(key=odds.__getitem__, reverse=True)
    return Rows(wager.cards, tuple([(row.strengths, row.suits, row.special) for row in rows]), tuple(order), game.wilds)


@lru_cache(maxsize=64)
def judge_of(rows: Rows) -> Judge:
    size = len(rows.places)
    table = PayTable(min(size, 5), tuple(PayRow("", strengths, LOSE, suits) for strengths, suits, _ in rows.hands))
    numbers = [rows.order.index(row) for row in range(len(rows.hands))]
    by_strength = [table.row_indexes(suit).translate(bytes(numbers).ljust(256)) for suit in (0, 1, 2, 3, None)]
    special = {name: number for (_, _, name), number in zip(rows.hands, numbers, strict=True)}
    specials = [special.get(name) for name in (FIVE_OF_A_KIND, WILD_ROYAL, FOUR_WILDS)]
    two_cards = _two_card_strengths() if size == 2 else b""
    return Judge(rows.places.start, size, rows.wilds, len(numbers), by_strength, specials, two_cards)


@cache
def _two_card_strengths() -> bytes:
    """Unsuited and then suited, by the two ranks."""
    ranks = range(13)
    return bytes(two_card_strength(4 * one, 4 * other + suit) for suit in (1, 0) for one in ranks for other in ranks)
