"""How the deals of a whole game end, under best play or a strategy."""

from collections import Counter
from math import factorial

from pokercalc.stud.kernels._tree import TreeTooLargeError
from pokercalc.stud.trees.payoffs import Counts
from pokercalc.stud.trees.setting import Setting
from pokercalc.stud.trees.strategy import Strategy, play_strategy


def count_deals(setting: Setting, strategy: Strategy | None) -> Counts:
    """Deals are counted with the community cards in order, and the hole cards not."""
    try:
        solution, betting = play_strategy(strategy, setting)
        counts = solution.endings()
    except TreeTooLargeError:
        if strategy:
            raise
        counts, betting = _count_hand_by_hand(setting), setting.betting()
    orders = factorial(setting.rules.game.hole)
    return {ending: count // orders for ending, count in setting.payoffs.endings(counts, betting).items()}


def _count_hand_by_hand(setting: Setting) -> dict[tuple[int, int], int]:
    counts: Counter[tuple[int, int]] = Counter()
    for _, ways, solution in setting.solve_each_hole(setting.betting()):
        for ending, count in solution.endings().items():
            counts[ending] += ways * count
    return counts
