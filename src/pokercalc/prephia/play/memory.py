"""What a table remembers of how each player bets, from one deal to the next."""

from dataclasses import replace

from pokercalc.core.exact import whole_number
from pokercalc.errors import IllegalMoveError, InputError
from pokercalc.prephia.play.bettors import STRANGER
from pokercalc.prephia.play.reading import reputation_after
from pokercalc.prephia.round import Round, View
from pokercalc.prephia.rules import Rules, rules_or_default


class Memory:
    """It holds only what everyone saw, so one serves all the seats."""

    def __init__(self, rules: Rules | None = None) -> None:
        self.reputations = (STRANGER,) * rules_or_default(rules).players
        self._latest: Round | None = None

    def view(self, game: Round, seat: int | None = None) -> View:
        """As `Round.view`, with each seat's reputation."""
        if not isinstance(game, Round):
            raise InputError(f"a memory takes a prephia.Round, not {type(game).__name__}")
        if game.rules.players != (players := len(self.reputations)):
            raise InputError(f"the memory is of {players} players, and the round has {game.rules.players}")
        return replace(game.view(seat), reputations=self.reputations)

    def learn(self, game: Round) -> None:
        """Take in a finished round: its moves, and the hole cards of those who declared."""
        view, shown = self.view(game, 0), {seat: game.holes[seat] for seat in game.declared}
        if not game.over or game is self._latest:
            raise IllegalMoveError("the round is already learned" if game.over else "the round is not over")
        self._latest = game
        if view.betting:
            self.reputations = tuple(reputation_after(view, seat, shown) for seat in range(len(view.seats)))

    def pass_deal(self, places: int = 1) -> None:
        """Seats count from the dealer, so when the deal moves to the left, each player's number falls."""
        places = whole_number(places, "the number of places", -(10**9), 10**9) % len(self.reputations)
        self.reputations = self.reputations[places:] + self.reputations[:places]
