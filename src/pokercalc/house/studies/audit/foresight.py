"""Whether a player's departures from best play are borne out by cards that had not been seen.

For a player who knows only the cards showing, the unseen ones are a random draw, whatever the player then does. So each
departure's score has a mean of exactly 0, and a fortune that is staked on the scores is a fair game. By Ville's
inequality it ever grows N-fold with a chance of at most 1/N, however badly the player plays and however often the log
is audited. That needs a past that stays fixed, so each round draws its random cards from a seed of its own.
"""

from collections.abc import Callable
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

from pokercalc.house.studies.audit.log import NO_CARD, Log

FALSE_ALARMS = 0.001

_REDEALS = 8
_SHARES_STAKED = (0.05, 0.15, 0.4, 0.9)

Seeds: TypeAlias = NDArray[np.uint64]


def _mixed(seeds: Seeds, more: NDArray[np.integer] | int) -> Seeds:
    """New seeds from these and a number, by SplitMix64."""
    bits = seeds + (np.full(len(seeds), more, np.uint64) + np.uint64(1)) * np.uint64(0x9E3779B97F4A7C15)
    for shift, factor in (30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB), (31, 1):
        bits = (bits ^ bits >> np.uint64(shift)) * np.uint64(factor)
    return bits


def round_seeds(log: Log) -> Seeds:
    """From each round's cards. Rounds that are alike in all else are numbered, so that their draws are independent."""
    seeds = np.zeros(len(log.cards), np.uint64)
    for cards in log.cards.T:
        seeds = _mixed(seeds, cards)
    order, places = np.lexsort((log.stakes_of, log.play_of, seeds)), np.arange(len(seeds))
    is_new = np.any([np.diff(key[order], prepend=key[:1]) != 0 for key in (log.stakes_of, log.play_of, seeds)], axis=0)
    seeds[order] = _mixed(seeds[order], places - np.maximum.accumulate(places * is_new))
    return seeds


def completed(cards: NDArray[np.uint8], deck: int, seeds: Seeds) -> NDArray[np.uint8]:
    """Fill each gap with a random card that its row does not hold."""
    full, draws = cards.copy(), seeds.copy()
    for place in range(full.shape[1]):
        rows = np.flatnonzero(full[:, place] == NO_CARD)
        while len(rows):
            draws[rows] = _mixed(draws[rows], _REDEALS)
            full[rows, place] = draws[rows] % np.uint64(deck)
            rows = rows[(full[rows, :place] == full[rows, place, None]).any(axis=1)]
    return full


def scores(
    cards: NDArray[np.uint8],
    seen: int,
    bolder: NDArray[np.bool_],
    favour: Callable[[NDArray[np.uint8]], NDArray[np.float64]],
    deck: int,
    seeds: Seeds,
) -> NDArray[np.float64]:
    """From -1 to 1: how much more the real cards suited each departure than other unseen cards would have.

    `bolder` tells a larger wager than the best from a smaller, and `favour` how far a deal suits one, from -1 to 1.
    """
    hidden = cards.copy()
    hidden[:, seen:] = NO_CARD
    usual = sum(favour(completed(hidden, deck, _mixed(seeds, redeal))) for redeal in range(_REDEALS)) / _REDEALS
    return np.where(bolder, 0.5, -0.5) * (favour(cards) - usual)


def chance_if_honest(all_scores: NDArray[np.float64]) -> float:
    """A bound on the chance that an honest player's scores are ever as high."""
    growths = [np.log1p(share * all_scores).sum() for share in _SHARES_STAKED]
    log_fortune = np.logaddexp.reduce(growths) - np.log(len(growths))
    return float(np.exp(-np.clip(log_fortune, 0, 700)))
