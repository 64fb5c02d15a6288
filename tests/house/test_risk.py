import random
from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest

from pokercalc.core.distribution import Distribution
from pokercalc.core.walk import Walk
from pokercalc.errors import InputError
from pokercalc.house.risk import session_risk

from oracles.sessions import after_rounds


@pytest.mark.parametrize("seed", range(25))
def test_short_sessions_match_brute_force(seed):
    draw = random.Random(seed)
    counts = {Fraction(draw.randint(-8, 12), draw.choice([1, 1, 2])): draw.randint(1, 9) for _ in range(seed % 5 + 1)}
    one_round, hands, bankroll = Distribution(counts), draw.randint(1, 12), draw.randint(1, 90)
    risk = session_risk(None, one_round, Fraction(5), hands, bankroll)
    chances = {5 * result: Fraction(count, one_round.total) for result, count in counts.items()}
    totals = dict(sorted(after_rounds(chances, hands).items()))
    assert risk.expected_result == sum(total * chance for total, chance in totals.items())
    assert risk.chance_ahead == pytest.approx(sum(chance for total, chance in totals.items() if total > 0), abs=1e-9)
    assert risk.risk_of_ruin == pytest.approx(1 - sum(after_rounds(chances, hands, bankroll).values()), abs=1e-7)
    for percent in 5, 50, 99:
        reached = (
            total for total, share in zip(totals, accumulate(totals.values()), strict=True) if 100 * share >= percent
        )
        assert risk.percentile(percent) == next(reached)
    assert sum(row[2] for row in risk.report().parts[0].rows) == pytest.approx(1)


@pytest.mark.parametrize(
    "chances",
    [
        {-4: 0.3, -1: 0.35, 0: 0.1, 5: 0.2489, 60: 0.001, 900: 0.0001},
        {-1: 0.51, 1: 0.49},
        {-1: 0.5, 0: 0.0001, 1: 0.4999},
        {-1: 0.999, 30: 0.001},
        {-1: 0.998, 0: 0.001, 30: 0.001},
        {-1: 0.4, 0: 0.1, 2: 0.5},
        {-1: 1.0},
    ],
)
@pytest.mark.parametrize(("depth", "rounds"), [(1, 70), (20, 300), (290, 300), (60, 1500)])
def test_ruin_in_long_sessions_matches_stepping(chances, depth, rounds):
    # ruin[x] is the chance of ruin from x above the floor; past the end of the array it cannot happen in time.
    size = 4 * rounds + depth
    ruin = np.zeros(size)
    for _ in range(rounds):
        padded = np.concatenate([np.ones(4), ruin, np.zeros(900)])
        ruin = sum(chance * padded[4 + step : 4 + step + size] for step, chance in chances.items())
    assert Walk(chances).chance_of_falling(depth, rounds) == pytest.approx(ruin[depth - 1], abs=1e-6)


@pytest.mark.parametrize(
    ("results", "more", "cause"),
    [
        ({1: 1}, {"hands": 0}, "hands"),
        ({1: 1}, {"hands": 5, "bankroll": "-1"}, "bankroll"),
        ({Fraction(1, 10**9): 1, -1: 1}, {"hands": 5}, "rounder stakes"),
    ],
)
def test_bad_sessions_are_refused(results, more, cause):
    with pytest.raises(InputError, match=cause):
        session_risk(None, Distribution.tally((Fraction(a), b) for a, b in results.items()), Fraction(5), **more)
