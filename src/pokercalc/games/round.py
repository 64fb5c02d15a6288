"""One round of a game from a file."""

from pokercalc.games.betting import betting_of
from pokercalc.games.game import bets_of
from pokercalc.games.rules import Rules
from pokercalc.house.round import HouseRound
from pokercalc.house.settlement import Ending
from pokercalc.house.wagers import FOLD


class Round(HouseRound[Rules]):
    """Its cards are the hole cards, then the community cards in order, then any extra card of a side bet."""

    rules_type = Rules

    @property
    def bets(self) -> tuple[int, ...]:
        """In antes, one for each street so far."""
        return bets_of(self.played)

    @property
    def moves(self) -> tuple[str, ...]:
        game = self.rules.game
        return (
            () if FOLD in self.played or not game.decides_after(self.bets) else game.streets[len(self.played)].actions
        )

    @property
    def committed(self) -> int:
        betting = betting_of(self.rules.game)
        return betting.committed[betting.slot_after(self.bets)]

    def _ending(self) -> Ending:
        rows = tuple([table.row(self._deal) for table in self.rules.judged])
        wagered = len(self.rules.game.posted) + sum(self.bets)
        return Ending(rows, wagered, (FOLD,), len(self.bets)) if FOLD in self.played else Ending(rows, wagered)
