"""Sessions followed one round at a time."""

from collections import Counter


def after_rounds(chances, rounds, bankroll=None):
    """The chance of each total. With a bankroll, sessions that lose it all drop out."""
    totals = {0: 1}
    for _ in range(rounds):
        moved = Counter()
        for total, chance in totals.items():
            for step, step_chance in chances.items():
                if bankroll is None or total + step > -bankroll:
                    moved[total + step] += chance * step_chance
        totals = moved
    return totals
