"""The host of a session at any stud game."""

from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction

from pokercalc.play.house_host import HouseHost
from pokercalc.stud.analyses.analysis import analyze
from pokercalc.stud.game import Game
from pokercalc.stud.round import Round, View
from pokercalc.stud.rules import Rules, rules_or_default


def _owed(game: Game, made: int) -> int:
    """The antes that the later streets take from a player who has no way out of them."""
    return sum(street.bets[0] for street in game.streets[made:] if not street.fold)


class StudHost(HouseHost[Rules, View]):
    """Bets that cannot be avoided are set aside at the deal, so that the bankroll always covers some move."""

    round: Round

    def __init__(self, rules: Rules | None = None) -> None:
        rules = rules_or_default(rules)
        super().__init__(rules, Round.deal, analyze, rules.game.compulsory + _owed(rules.game, 0))
        # A progressive cannot be dealt without its meter.
        dealt = [side.name for side in rules.offered if rules.meters.keys() >= set(side.table.meters)]
        self.stakes = replace(self.stakes, sides={name: self.stakes.sides[name] for name in dealt})

    def price(self, moves: Sequence[str]) -> Fraction:
        game, made = self.rules.game, len(self.round.bets)
        set_aside = _owed(game, made) - _owed(game, made + len(moves))
        return super().price(moves) - set_aside * self.rules.ante
