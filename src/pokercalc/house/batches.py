"""Advice on arrays of hands."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import NDArray

from pokercalc.cards import card_name, parse_cards
from pokercalc.core.workers import checkpoint, run_chunks
from pokercalc.errors import CardError, InputError
from pokercalc.house.advice import HandAdvice, Situation, check_order
from pokercalc.house.rules import HouseRules

_ROWS_IN_A_CHUNK = 1 << 18


def by_chunks(work: Callable[[slice], None], rows: int) -> None:
    chunks = [slice(first, first + _ROWS_IN_A_CHUNK) for first in range(0, rows, _ROWS_IN_A_CHUNK)]
    list(run_chunks(work, chunks) if chunks[1:] else map(work, chunks))


class BatchAdvice:
    """One decision for each row of hands. The names and the EVs are made when first asked for."""

    def __init__(self, rules: HouseRules, actions: tuple[str, ...], rows: int) -> None:
        self.rules, self.actions, self._rows = rules, actions, rows

    def __len__(self) -> int:
        return self._rows

    def __repr__(self) -> str:
        return f"<BatchAdvice on {len(self):,} hands of {self.rules.title}>"

    @cached_property
    def choices(self) -> NDArray[np.uint8]:
        """Each row's best action, as its place in `actions`. Of equal ones it is the largest wager."""
        largest_first: NDArray[np.uint8] = self.ev_matrix[:, ::-1].argmax(axis=1).astype(np.uint8)
        return len(self.actions) - 1 - largest_first

    @cached_property
    def ev_matrix(self) -> NDArray[np.float64]:
        """A row for each hand and a column for each action: the net result of the whole round, in antes."""
        raise NotImplementedError

    @cached_property
    def best(self) -> NDArray[np.str_]:
        """Each row's best action, by name."""
        names, choices = np.array(self.actions), self.choices
        best = np.empty(len(self), names.dtype)

        def name(rows: slice) -> None:
            np.take(names, choices[rows], out=best[rows], mode="clip")

        by_chunks(name, len(self))
        return best

    @property
    def evs(self) -> Mapping[str, NDArray[np.float64]]:
        """Each action's EV for every row."""
        return dict(zip(self.actions, self.ev_matrix.T, strict=True))


class OneByOne(BatchAdvice):
    """For a game that has no quicker way than `advise` on each row."""

    def __init__(self, common: Situation[Any], hands: NDArray[Any], advise: Callable[..., HandAdvice]) -> None:
        each = []
        for row, cards in enumerate(hands.tolist()):
            if len(set(cards).difference(common.dead).intersection(range(52 + common.rules.jokers))) < len(cards):
                raise bad_row(hands, row, common.rules.jokers, common.dead)
            checkpoint()
            each.append(advise(common._replace(cards=tuple(cards))).actions)
        super().__init__(common.rules, tuple(each[0]) if each else ("",), len(each))
        self.ev_matrix = np.array([list(evs.values()) for evs in each], float).reshape(-1, len(self.actions))


def whole_numbers(values: object, name: str, error: type[InputError] = InputError) -> NDArray[Any]:
    try:
        array = np.asarray(values)
    except ValueError:
        raise error(f"{name} must be rows of one length") from None
    if np.ma.is_masked(values):
        raise error(f"{name} have masked values: leave those rows out")
    if array.ndim != 2 or (array.dtype.kind not in "iu" and array.size):
        raise error(f"{name} must be a two-dimensional array of whole numbers, not {array.shape} of {array.dtype}")
    return array


def read_hands(cards: Any, rules: HouseRules) -> NDArray[Any]:
    """An array of codes with a row for each hand. Only those of a list of hands are checked here."""
    if hasattr(cards, "__array__"):
        array = np.asarray(cards)
        if array.dtype.kind not in "OUT" and array.shape != (0,):
            return whole_numbers(cards, "the hands", CardError)
        cards = array.tolist()
    if isinstance(cards, str | bytes) or not isinstance(cards, Iterable):
        raise CardError(f"expected an array or a list of hands, not {cards!r:.60}; advise() takes one hand")
    hands: list[tuple[int, ...]] = []
    for row, hand in enumerate(cards):
        try:
            check_order(hand, rules)
            hands.append(parse_cards(hand, rules.jokers))
        except CardError as error:
            raise CardError(f"row {row}: {error}") from None
        if len(hands[row]) != len(hands[0]):
            raise CardError(f"row {row}: it has {len(hands[row])} cards, and the first has {len(hands[0])}")
    return np.array(hands, np.uint8) if hands else np.empty((0, rules.seen[0]), np.uint8)


def bad_row(hands: NDArray[Any], row: int, jokers: int, dead: Sequence[int] = ()) -> CardError:
    """Why a row that is not a deal is not."""
    cards, deck = hands[row].tolist(), range(52 + jokers)
    for card in cards:
        if card not in deck:
            return CardError(f"row {row}: {card} is not a card's code, which is 0 to {deck[-1]}")
        if card in dead:
            return CardError(f"row {row}: {card_name(card)} cannot be both in the hand and dead")
    twice = next(card for card in cards if cards.count(card) > 1)
    return CardError(f"row {row}: {card_name(twice)} is there twice")
