"""What a table remembers of how each player bets, from one deal to the next."""

from dataclasses import replace

from pokercalc.errors import IllegalMoveError, InputError
from pokercalc.prephia.play.bettors import STRANGER
from pokercalc.prephia.play.reading import reputation_after
from pokercalc.prephia.round import Round, View
from pokercalc.prephia.rules import Rules, rules_or_default


class Memory:
    """It holds only what everyone saw, so one serves all the seats."""

    def __init__(self, rules: Rules | None = None) -> None:
        self.reputations = (STRANGER,) * rules_or_default(rules).players

    def view(self, game: Round, seat: int | None = None) -> View:
        """As `Round.view`, with each seat's reputation."""
        if game.rules.players != len(self.reputations):
            raise InputError(
                f"the memory is of {len(self.reputations)} players, and the round has {game.rules.players}"
            )
        return replace(game.view(seat), reputations=self.reputations)

    def learn(self, game: Round) -> None:
        """Take in a finished round: its moves, and the hole cards of those who declared."""
        if not game.over:
            raise IllegalMoveError("the round is not over")
        view, shown = self.view(game, 0), {seat: game.holes[seat] for seat in game.declared}
        if view.betting:
            self.reputations = tuple(reputation_after(view, seat, shown) for seat in range(len(view.seats)))

    def pass_deal(self, places: int = 1) -> None:
        """Seats count from the dealer, so when the deal moves to the left, each player's number falls."""
        places %= len(self.reputations)
        self.reputations = self.reputations[places:] + self.reputations[:places]
