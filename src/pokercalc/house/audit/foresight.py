"""Whether a player's departures from best play are borne out by cards that had not been seen.

For a player who knows only the cards showing, the unseen ones are a random draw, whatever the player then does. So each
departure's score has a mean of exactly 0, and a fortune that is staked on the scores is a fair game. By Ville's
inequality it ever grows N-fold with a chance of at most 1/N, however badly the player plays and however often the log
is audited.
"""

from collections.abc import Callable

import numpy as np
from numpy.typing import NDArray

from pokercalc.house.audit.log import NO_CARD

FALSE_ALARMS = 0.001

_REDEALS = 8
_SHARES_STAKED = (0.05, 0.15, 0.4, 0.9)


def completed(cards: NDArray[np.uint8], deck: int, random: np.random.Generator) -> NDArray[np.uint8]:
    """Fill each gap with a random card that its row does not hold."""
    full = cards.copy()
    for place in range(full.shape[1]):
        rows = np.flatnonzero(full[:, place] == NO_CARD)
        while len(rows):
            drawn = random.integers(deck, size=len(rows), dtype=np.uint8)
            full[rows, place] = drawn
            rows = rows[(full[rows, :place] == drawn[:, None]).any(axis=1)]
    return full


def scores(
    cards: NDArray[np.uint8],
    seen: int,
    bolder: NDArray[np.bool_],
    favour: Callable[[NDArray[np.uint8]], NDArray[np.float64]],
    deck: int,
    random: np.random.Generator,
) -> NDArray[np.float64]:
    """From -1 to 1: how much more the real cards suited each departure than other unseen cards would have.

    `bolder` tells a larger wager than the best from a smaller, and `favour` how far a deal suits one, from -1 to 1.
    """
    hidden = cards.copy()
    hidden[:, seen:] = NO_CARD
    usual = sum(favour(completed(hidden, deck, random)) for _ in range(_REDEALS)) / _REDEALS
    return np.where(bolder, 0.5, -0.5) * (favour(cards) - usual)


def chance_if_honest(all_scores: NDArray[np.float64]) -> float:
    """A bound on the chance that an honest player's scores are ever as high."""
    growths = [np.log1p(share * all_scores).sum() for share in _SHARES_STAKED]
    log_fortune = np.logaddexp.reduce(growths) - np.log(len(growths))
    return float(np.exp(-np.clip(log_fortune, 0, 700)))
