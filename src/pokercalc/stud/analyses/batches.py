"""The best actions for arrays of hands."""

from collections.abc import Callable, Iterable, Mapping
from functools import cached_property
from typing import Any, NamedTuple

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokercalc.cards import card_name
from pokercalc.core.workers import run_chunks
from pokercalc.errors import CardError, InputError
from pokercalc.stud.analyses.decisions import assumed_bet, check_bets, street_of_hand
from pokercalc.stud.engine._player import Playback, judge_deals
from pokercalc.stud.engine.betting import MOST_MOVES, Betting
from pokercalc.stud.game import Game
from pokercalc.stud.rules import Rules, rules_or_default
from pokercalc.stud.settlement import settlement_of
from pokercalc.stud.solver.solving import Setting

_ROWS_IN_A_CHUNK = 1 << 18
_NO_CARD = 255


class _Solved(NamedTuple):
    player: Playback
    nodes: list[int]
    """How many classes of hands each street has."""


def _solved(rules: Rules) -> _Solved:
    solution = Setting(rules, (), ()).solve()
    return _Solved(Playback(solution), [len(solution.tree.layer(seen)) for seen in rules.game.seen])


def _by_chunks(work: Callable[[slice], None], rows: int) -> None:
    chunks = [slice(first, first + _ROWS_IN_A_CHUNK) for first in range(0, rows, _ROWS_IN_A_CHUNK)]
    if len(chunks) == 1:
        work(chunks[0])
    elif chunks:
        list(run_chunks(work, chunks))


class BatchAdvice:
    """One decision for each row of hands. The names and the EVs are made when first asked for."""

    def __init__(self, rules: Rules, street: int, choices: NDArray[np.uint8], spots: NDArray[np.int32]) -> None:
        self.rules, self.street, self._spots = rules, street, spots
        self.actions = rules.game.streets[street].actions
        self.choices = choices
        """Each row's best action, as its place in `actions`. Of equal ones it is the largest wager."""

    def __len__(self) -> int:
        return len(self.choices)

    def __repr__(self) -> str:
        counts = np.bincount(self.choices, minlength=len(self.actions))
        return (
            f"BatchAdvice({', '.join(f'{name}: {count:,}' for name, count in zip(self.actions, counts, strict=True))})"
        )

    @cached_property
    def best(self) -> NDArray[np.str_]:
        """Each row's best action, by name."""
        names = np.array(self.actions)
        best = np.empty(len(self), names.dtype)

        def name(rows: slice) -> None:
            np.take(names, self.choices[rows], out=best[rows], mode="clip")

        _by_chunks(name, len(self))
        return best

    @cached_property
    def ev_matrix(self) -> NDArray[np.float64]:
        """A row for each hand and a column for each action: the net result of the whole round, in antes."""
        player, nodes = self.rules.derived(_solved)
        slots = sum(slot.street == self.street for slot in settlement_of(self.rules).betting.slots)
        by_spot = np.zeros((nodes[self.street] * slots, len(self.actions)))
        player.spot_evs(self.street, by_spot)
        return by_spot.take(self._spots, axis=0)

    @property
    def evs(self) -> Mapping[str, NDArray[np.float64]]:
        """Each action's EV for every row."""
        return dict(zip(self.actions, self.ev_matrix.T, strict=True))


def _whole_numbers(values: object, name: str, error: type[InputError]) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise error(f"{name} must be rows of one length") from None
    if np.ma.is_masked(values):
        raise error(f"{name} have masked values: leave those rows out")
    if array.ndim != 2 or (array.dtype.kind not in "iu" and array.size):
        raise error(f"{name} must be a two-dimensional array of whole numbers, not {array.shape} of {array.dtype}")
    return array


def _codes(hands: NDArray[Any]) -> NDArray[np.uint8]:
    """As the kernels take them. What is no card stays so, and does not wrap round to one."""
    if hands.dtype != np.uint8 and hands.size and not 0 <= hands.min() <= hands.max() <= _NO_CARD:
        hands = np.where((hands < 0) | (hands > 127), np.uint8(_NO_CARD), hands)
    return np.ascontiguousarray(hands, np.uint8)


def _bad_row(game: Game, hands: NDArray[Any], row: int) -> CardError:
    cards = hands[row].tolist()
    for card in cards:
        if card not in game.deck:
            return CardError(f"row {row}: {card} is not a card's code, which is 0 to {game.deck[-1]}")
    twice = next(card for card in cards if cards.count(card) > 1)
    return CardError(f"row {row}: {card_name(twice)} is there twice")


def _slots(game: Game, betting: Betting, bets: object, street: int, rows: int) -> NDArray[np.int32]:
    """Where each row's earlier bets lead."""
    if isinstance(bets, str) or not isinstance(bets, Iterable) or getattr(bets, "ndim", 1) == 0:
        raise InputError(f"bets must be a sequence such as [1, 3], or an array with a row for each hand, not {bets!r}")
    given: Any = bets if hasattr(bets, "shape") else list(bets)
    if np.ndim(given[:1]) < 2:
        return np.full(rows, betting.slot_after(check_bets(game, given, street)), np.int32)
    made = _whole_numbers(given, "the bets", InputError)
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


def advise_many(cards: ArrayLike, bets: ArrayLike | None = None, *, rules: Rules | None = None) -> BatchAdvice:
    """The best action for each row of card codes, hole cards first. All rows are of one street.

    `bets` are the earlier ones in antes: one sequence for all rows, or a row for each. Without them they are those of
    best play, as in `advise`.
    """
    rules = rules_or_default(rules)
    game, betting = rules.game, settlement_of(rules).betting
    hands = _whole_numbers(cards, "the hands", CardError)
    street = street_of_hand(game, hands.shape[1])
    slots = None if bets is None else _slots(game, betting, bets, street, len(hands))
    player, assumed = rules.derived(_solved).player, _assumed_slots(game, betting, street)
    spots, choices = np.empty(len(hands), np.int32), np.empty(len(hands), np.uint8)

    def advise_rows(rows: slice) -> None:
        own_slots = None if slots is None else slots[rows]
        bad = player.find_spots(_codes(hands[rows]), street, own_slots, assumed, spots[rows], choices[rows])
        if bad >= 0:
            raise _bad_row(game, hands, rows.start + bad)

    _by_chunks(advise_rows, len(hands))
    return BatchAdvice(rules, street, choices, spots)


def endings(rules: Rules, cards: ArrayLike) -> NDArray[np.int64]:
    """A number for each row of cards, in the order of the deal. It is the same only if every table's row is.

    The rows may stop short of a whole deal. Tables whose cards are not all there are then left out.
    """
    deals = _whole_numbers(cards, "the deals", CardError)
    codes = np.empty(len(deals), np.int64)
    if (bad := judge_deals(settlement_of(rules).shape, _codes(deals), codes)) >= 0:
        raise _bad_row(rules.game, deals, bad)
    return codes


def paid_rows(rules: Rules, cards: ArrayLike) -> NDArray[np.int64]:
    """For each whole hand, the index of the main table's row that pays it."""
    order = settlement_of(rules).main_order
    return np.array(order, np.int64)[endings(rules, cards) % len(order)]
