"""Deal rounds at random and settle them, as a check on the exact count."""

from fractions import Fraction
from functools import lru_cache

from pokercalc.stud.kernels._player import Playback
from pokercalc.stud.trees.setting import Setting
from pokercalc.stud.trees.strategy import Strategy, play_strategy


class StudDealer:
    """Counts dealt rounds by their net result. A worker in another process solves the game again for itself."""

    def __init__(self, setting: Setting, strategy: Strategy | None, results: tuple[Fraction, ...]) -> None:
        self._arguments = setting, strategy, results
        self._payoffs, self._places = setting.payoffs, {net: place for place, net in enumerate(results)}
        solution, self._betting = play_strategy(strategy, setting)
        self._player = Playback(solution)
        self._place_of: dict[tuple[int, int], int] = {}

    def __reduce__(self) -> tuple[object, ...]:
        return _dealer_again, self._arguments

    def __call__(self, seed: int, stream: int, rounds: int) -> list[int]:
        counts = [0] * len(self._places)
        for ending, count in self._player.deal(seed, stream, rounds).items():
            if ending not in self._place_of:
                net = self._payoffs.settlement.net(self._payoffs.ending(*ending, self._betting))
                self._place_of[ending] = self._places[net]
            counts[self._place_of[ending]] += count
        return counts


def _dealer_again(setting: Setting, strategy: Strategy | None, results: tuple[Fraction, ...]) -> StudDealer:
    return StudDealer(setting, strategy, results) if strategy else _best_dealer(setting, results)


@lru_cache(maxsize=1)
def _best_dealer(setting: Setting, results: tuple[Fraction, ...]) -> StudDealer:
    return StudDealer(setting, None, results)
