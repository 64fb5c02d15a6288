"""The computer players, by name. Their play loads on first use, since every command lists the names."""

from enum import StrEnum
from random import Random
from typing import TYPE_CHECKING

from pokercalc.errors import IllegalMoveError

if TYPE_CHECKING:
    from pokercalc.prephia.round import View

DEFAULT_ROUNDS = 500
"""In a simulation of one strategy against others."""


class Strategy(StrEnum):
    """A computer player, whose `choose` gives its move."""

    SOLVER = "solver"
    KEEP_ALL = "keep-all"
    RULE_OF_THUMB = "rule-of-thumb"

    def choose(self, view: "View", random: Random) -> str:
        """Return the move for the player to act. `random` is used only where the equilibrium mixes."""
        from pokercalc.prephia.play.players import CHOOSERS

        if not view.moves:
            raise IllegalMoveError("it is not this player's turn")
        return CHOOSERS[self](view, random)
