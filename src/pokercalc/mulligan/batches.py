"""The best actions for arrays of hands."""

from collections.abc import Iterable, Mapping
from functools import cached_property
from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from pokercalc.cards import CLUBS, Cards, card_names
from pokercalc.errors import CardError, InputError
from pokercalc.evaluator.batch import evaluate_many
from pokercalc.mulligan.engine.classes import table_of, whole_table
from pokercalc.mulligan.engine.solving import best_strategy
from pokercalc.mulligan.engine.values import Valued, value_starts
from pokercalc.mulligan.rules import ACTIONS, Rules, dead_cards, rules_or_default
from pokercalc.mulligan.starts import Start, alike_suits, card_codes
from pokercalc.mulligan.strategy import parse_hand

MOST_SEVEN_CARD_HANDS = 2000
_ROWS_FOR_WHOLE_TABLE = 500


def _bits(hands: NDArray[Any]) -> NDArray[np.int64]:
    bits: NDArray[np.int64] = (np.int64(1) << hands.astype(np.int64)).sum(axis=1)
    return bits


def _standard_suits(hands: NDArray[Any], dead: int) -> NDArray[np.int64]:
    """As `starts.standard_suits`, for each row."""
    bits, standard = _bits(hands), np.zeros(len(hands), np.int64)
    for suits in map(np.array, alike_suits(dead)):
        standard += (np.sort(bits[:, None] >> suits & CLUBS) << suits).sum(axis=1)
    return standard


class BatchAdvice:
    """One decision for each row of hands. The actions and the EVs are worked out when first asked for."""

    actions = ACTIONS

    def __init__(self, rules: Rules, hands: NDArray[Any], strengths: NDArray[np.uint16], dead: int) -> None:
        self.rules, self._hands, self._strengths, self._dead = rules, hands, strengths, dead

    def __len__(self) -> int:
        return len(self._hands)

    def __repr__(self) -> str:
        return f"<BatchAdvice on {len(self):,} hands of {self.rules.title}>"

    @cached_property
    def _classes(self) -> tuple[list[Start], NDArray[np.intp]]:
        """The different ones, the weakest first, and the place of each row's."""
        cards, examples, places = np.unique(_standard_suits(self._hands, self._dead), True, True)
        order = np.argsort(self._strengths[examples], kind="stable")
        starts = [Start(int(cards[at]), int(self._strengths[examples[at]]), 1) for at in order]
        return starts, np.argsort(order)[places]

    @cached_property
    def _one_by_one(self) -> list[Valued]:
        starts, places = self._classes
        values = value_starts(self.rules, starts, self._dead)
        return [values[place] for place in places]

    @cached_property
    def choices(self) -> NDArray[np.uint8]:
        """Each row's best action, as its place in `actions`. Of equal ones it is the mulligan."""
        if self.rules.cards == 7:
            return np.array([ACTIONS.index(value.best) for value in self._one_by_one], np.uint8)
        strategy = best_strategy(self.rules, self._dead)
        choices = (np.frombuffer(strategy.standing, np.uint8) ^ np.uint8(1)).take(self._strengths)
        suits_matter = np.zeros(len(strategy.standing), bool)
        suits_matter[[start.strength for start in strategy.exceptions]] = True
        rows = np.flatnonzero(suits_matter.take(self._strengths))
        exceptions = np.array([start.cards for start in strategy.exceptions], np.int64)
        choices[rows] ^= np.isin(_standard_suits(self._hands[rows], self._dead), exceptions)
        return choices

    @cached_property
    def best(self) -> NDArray[np.str_]:
        """Each row's best action, by name."""
        return np.array(ACTIONS).take(self.choices)

    @cached_property
    def ev_matrix(self) -> NDArray[np.float64]:
        """A row for each hand and a column for each action: the net result of the whole round, in antes."""
        if self.rules.cards == 7 or not len(self):
            return np.array([(value.stand, value.mulligan) for value in self._one_by_one], float).reshape(-1, 2)
        if self._dead or len(self) < _ROWS_FOR_WHOLE_TABLE:
            starts, rows = self._classes
            return table_of(self.rules, starts, self._dead).evs(self.rules).T[rows]
        table = whole_table(self.rules)
        return table.evs(self.rules).T[table.rows_of(_standard_suits(self._hands, 0))]

    @property
    def evs(self) -> Mapping[str, NDArray[np.float64]]:
        """Each action's EV for every row."""
        return dict(zip(ACTIONS, self.ev_matrix.T, strict=True))


def _hands(cards: Any, size: int) -> NDArray[Any]:
    """A copy, since it is read again later. Its codes are checked by the evaluator."""
    if hasattr(cards, "__array__") and np.asarray(cards).dtype.kind not in "OUT":
        if (shape := np.shape(cards)) == (0,):
            return np.empty((0, size), np.uint8)
        if len(shape) != 2 or shape[1] != size:
            raise CardError(f"expected a row of {size} cards for each hand, not an array of shape {shape}")
        copy: NDArray[Any] = np.array(cards, subok=True)
        return copy
    if isinstance(cards, str | bytes) or not isinstance(cards, Iterable):
        raise CardError(f"expected an array or a list of hands, not {cards!r:.60}; advise() takes one hand")
    hands = []
    for row, hand in enumerate(np.asarray(cards).tolist() if hasattr(cards, "__array__") else cards):
        try:
            hands.append(parse_hand(hand, size))
        except CardError as error:
            raise CardError(f"row {row}: {error}") from None
    return np.array(hands, np.uint8).reshape(-1, size)


def advise_many(cards: ArrayLike | Iterable[Cards], *, dead: Cards = (), rules: Rules | None = None) -> BatchAdvice:
    """Advice on an array of card codes with a row for each hand, or on a list of hands.

    The first bad row raises a CardError that gives its index. `dead` cards are out of the deck for every row.
    """
    rules = rules_or_default(rules)
    missing, hands = dead_cards(dead, rules.cards), _hands(cards, rules.cards)
    if rules.cards == 7 and len(hands) > MOST_SEVEN_CARD_HANDS:
        raise InputError(
            f"each hand of seven cards is counted on its own, so the limit is {MOST_SEVEN_CARD_HANDS:,} hands, "
            f"not {len(hands):,}"
        )
    strengths = evaluate_many(hands)
    if missing:
        gone = _bits(hands) & missing
        for row in np.flatnonzero(gone)[:1]:
            raise CardError(f"row {row}: {card_names(card_codes(int(gone[row])))} cannot be both in the hand and dead")
    return BatchAdvice(rules, np.asarray(hands), strengths, missing)
