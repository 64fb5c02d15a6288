"""A round's wagers: those of the main game, and any number of named side bets."""

from collections.abc import Collection
from dataclasses import dataclass
from fractions import Fraction

from pokercalc.paytable import MAIN as MAIN, PayTable

FOLD = "fold"
"""A move, and the result that it brings."""
ANTE = "ante"
MAIN_TITLE = "Main game"


@dataclass(frozen=True)
class Meter:
    """A progressive's jackpot, as one side bet has it. Each figure may be unknown."""

    name: str
    """As the prizes of the pay table name it."""
    amount: Fraction | None = None
    """The dollars on it."""
    seed: Fraction | None = None
    """The dollars that it starts from."""
    contribution: Fraction | None = None
    """The share of each stake that feeds it."""
    shared_with: str | None = None
    """The side bet whose meter this is, if it is another's."""

    @property
    def is_funded(self) -> bool:
        return self.seed is not None and self.contribution is not None

    def long_run_return(self, reset_chance: Fraction, stake: Fraction) -> Fraction:
        """All that goes into a meter is paid out in the end: the contributions, and a seed each time that it is won."""
        assert self.seed is not None
        assert self.contribution is not None
        return self.contribution + self.seed * reset_chance / stake


@dataclass(frozen=True)
class Wager:
    """Something staked, and how it is paid."""

    name: str
    title: str
    table: PayTable
    stake: Fraction = Fraction(0)
    """In money; 0 for a side bet that is on offer and not made. Each wager of the main game has the ante's."""
    cards: range = range(0)
    """The places in the deal, from 0, of the cards that its table goes by, if they are always the same."""
    instead: tuple[tuple[str, Fraction], ...] = ()
    """The results, such as "fold" or "tie", that set its table aside, each with the odds that it then pays."""
    in_cap: bool = True
    meters: tuple[Meter, ...] = ()
    """Those that its table pays shares of. Two bets have a meter of one name only if they share it."""

    def set_aside_by(self, results: Collection[str]) -> tuple[str, Fraction] | None:
        """The first of `instead` that is among a round's results."""
        return next((one for one in self.instead if one[0] in results), None)

    @property
    def lost_on_fold(self) -> bool:
        return self.set_aside_by([FOLD]) is not None
