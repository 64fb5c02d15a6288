"""How any number of players declare when each reads the others. See _mixes.pyx for the search."""

from collections.abc import Sequence
from fractions import Fraction
from functools import lru_cache
from typing import NamedTuple

from pokercalc.prephia.kernels.showdown._mixes import find_mixes
from pokercalc.prephia.kernels.showdown.shares import ALL_RANKS, ByRank, Contender, Mix, Prospects, all_but
from pokercalc.prephia.rules import Side

_PERCENTS = [Fraction(percent, 100) for percent in range(101)]


class Outlook(NamedTuple):
    """One player's, by the rank of the hole card."""

    highs: Mix
    shares: Sequence[float]
    """Of the pot, on the better side."""


@lru_cache(maxsize=64)
def _balance(players: tuple[Contender, ...], unseen: tuple[int, ...]) -> dict[Contender, Outlook]:
    strengths = [list(player.strengths.values()) for player in players]
    found = find_mixes(unseen, [player.weights for player in players], strengths)
    return {
        player: Outlook([_PERCENTS[round(100 * high)] for high in highs], shares)
        for player, highs, shares in zip(players, *found, strict=True)
    }


def balance(players: Sequence[Contender], unseen: ByRank) -> list[Outlook]:
    """The players are searched in one fixed order, so that every seat finds the same equilibrium."""
    outlooks = _balance(tuple(sorted(players, key=lambda player: max(player.up))), tuple(unseen))
    return [outlooks[player] for player in players]


def exploitability(players: Sequence[Contender], unseen: ByRank, mixes: Sequence[Mix]) -> Fraction:
    """The players' shares add up to the pot, so what their best replies take beyond that is their gain."""
    taken = Fraction(0)
    for at, player in enumerate(players):
        won, deals = Fraction(0), 0
        for rank in ALL_RANKS:
            prospects = Prospects.of(players, at, rank, unseen)
            if unseen[rank] and (weight := unseen[rank] * player.weights[rank] * prospects.deals):
                won += weight * max(prospects.share_of_pot(side, all_but(mixes, at)) for side in Side)
                deals += weight
        taken += won / deals
    return taken - 1
