"""The best actions for arrays of hands."""

from collections.abc import Iterable
from functools import cached_property, lru_cache
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokercalc.errors import InputError
from pokercalc.games.betting import MOST_MOVES, Betting
from pokercalc.games.game import Game
from pokercalc.games.streets import assumed_bet, check_bets, street_of_hand
from pokercalc.house.batches import BatchAdvice, bad_row, by_chunks, whole_numbers
from pokercalc.stud.kernels._player import Playback
from pokercalc.stud.trees.setting import Setting

_NO_CARD = 255


@lru_cache(maxsize=2)
def _solved(setting: Setting) -> tuple[Playback, list[int]]:
    """Best play, and how many classes of hands each street has."""
    solution = setting.solve()
    return Playback(solution), [len(solution.tree.layer(seen)) for seen in setting.rules.seen]


def _codes(hands: NDArray[Any]) -> NDArray[np.uint8]:
    """As the kernels take them. What is no card stays so, and does not wrap round to one."""
    if hands.dtype != np.uint8 and hands.size and not 0 <= hands.min() <= hands.max() <= _NO_CARD:
        hands = np.where((hands < 0) | (hands > 127), np.uint8(_NO_CARD), hands)
    return np.ascontiguousarray(hands, np.uint8)


def _slots(game: Game, betting: Betting, bets: object, street: int, rows: int) -> NDArray[np.int32]:
    """Where each row's earlier bets lead."""
    if isinstance(bets, str) or not isinstance(bets, Iterable) or getattr(bets, "ndim", 1) == 0:
        raise InputError(f"bets must be a sequence such as [1, 3], or an array with a row for each hand, not {bets!r}")
    given: Any = bets if hasattr(bets, "shape") else list(bets)
    if np.ndim(given[:1]) < 2:
        return np.full(rows, betting.slot_after(check_bets(game, given, street)), np.int32)
    made = whole_numbers(given, "the bets")
    if made.shape != (rows, street):
        raise InputError(f"the bets must be {rows:,} rows of {street}, not {len(made):,} of {made.shape[1]}")
    slots, wrong = np.zeros(rows, np.int32), np.zeros(rows, bool)
    decides = np.array([slot.decides for slot in betting.slots])
    moves = np.array([[*moves, *[0] * (MOST_MOVES - len(moves))] for moves in betting.moves], np.int32)
    for earlier, column in zip(game.streets, made.T, strict=False):
        places = np.searchsorted(earlier.bets[:-1], column)
        slots = moves[slots, places + earlier.fold]
        wrong |= (np.take(earlier.bets, places) != column) | ~decides[slots]
    if wrong.any():
        try:
            check_bets(game, made[wrong.argmax()].tolist(), street)
        except InputError as error:
            raise InputError(f"row {wrong.argmax()}: {error}") from None
    return slots


def _assumed_slots(game: Game, betting: Betting, street: int) -> NDArray[np.int32]:
    """For each slot before a street and each best move in it, the slot that advice assumes the play came to."""
    earlier = [slot for slot in betting.slots if slot.street < street]
    assumed = np.zeros((len(earlier), MOST_MOVES), np.int32)
    for number, slot in enumerate(earlier):
        for move, after in enumerate(betting.moves[number]):
            if slot.decides:
                after = betting.slot_after([*slot.bets, assumed_bet(game, slot.bets, move, street)])
            assumed[number, move] = after
    return assumed


class StudBatch(BatchAdvice):
    def __init__(self, setting: Setting, hands: NDArray[Any], bets: object) -> None:
        game, betting, rows = setting.rules.game, setting.payoffs.betting, len(hands)
        self._street = street = street_of_hand(game, hands.shape[1])
        super().__init__(setting.rules, game.streets[street].actions, rows)
        slots = None if bets is None else _slots(game, betting, bets, street, rows)
        self._player, classes = _solved(setting)
        self._spots_in_street = classes[street] * sum(slot.street == street for slot in betting.slots)
        self._spots, self.choices = np.empty(rows, np.int32), np.empty(rows, np.uint8)
        assumed = _assumed_slots(game, betting, street)

        def advise_rows(part: slice) -> None:
            cards, own_slots = _codes(hands[part]), None if slots is None else slots[part]
            bad = self._player.find_spots(cards, street, own_slots, assumed, self._spots[part], self.choices[part])
            if bad >= 0:
                raise bad_row(hands, part.start + bad, game.jokers, setting.dead)

        by_chunks(advise_rows, rows)

    def __getstate__(self) -> dict[str, Any]:
        # The kernel cannot travel, so the EVs are made first.
        return vars(self) | {"ev_matrix": self.ev_matrix, "_player": None}

    @cached_property
    def ev_matrix(self) -> NDArray[np.float64]:
        by_spot = np.zeros((self._spots_in_street, len(self.actions)))
        self._player.spot_evs(self._street, by_spot)
        return by_spot.take(self._spots, axis=0)
