"""Who opens the betting, and who gets the pot. Seats count from 0, at the dealer's left."""

from collections import Counter
from collections.abc import Mapping, Sequence

from pokercalc.core.exact import LARGEST, whole_number
from pokercalc.errors import InputError
from pokercalc.prephia.rules import Side


def showing(up: Sequence[int]) -> tuple[list[int], list[tuple[int, int]]]:
    """Up-cards compare by this. It counts no wilds, straights or flushes."""
    copies = Counter(card // 4 for card in up)
    groups = sorted(((count, rank) for rank, count in copies.items()), reverse=True)
    return [count for count, _ in groups], groups


def opener(up_cards: Mapping[int, Sequence[int]]) -> int:
    """The seat with the highest hand showing; of equal ones, the first."""
    return max(sorted(up_cards), key=lambda seat: showing(up_cards[seat]))


def _deal_out(chips: int, ways: int) -> list[int]:
    """Equal parts, with the odd chips going one each to the first."""
    each, odd = divmod(chips, ways)
    return [each + (at < odd) for at in range(ways)]


def split_pot(pot: int, declared: Mapping[int, tuple[Side, int]]) -> dict[int, int]:
    """Return each winner's chips, given each seat's side and its strength on that side.

    An odd chip goes to high before low, and within a tie to the seat nearest the dealer's left.
    """
    pot = whole_number(pot, "the pot", 0, LARGEST)
    if not declared or any(side not in list(Side) for side, _ in declared.values()):
        raise InputError("a pot is split among one or more seats, each of which has declared high or low")
    contested = [side for side in Side if any(side == chosen for chosen, _ in declared.values())]
    winnings: dict[int, int] = {}
    for side, chips in zip(contested, _deal_out(pot, len(contested)), strict=True):
        best = max(hand for hand in declared.values() if hand[0] == side)
        winners = sorted(seat for seat, hand in declared.items() if hand == best)
        winnings.update(zip(winners, _deal_out(chips, len(winners)), strict=True))
    return winnings
