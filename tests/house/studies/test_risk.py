import random
from fractions import Fraction
from itertools import accumulate

import numpy as np
import pytest

from pokercalc import mississippi, mulligan
from pokercalc.core.distribution import Distribution
from pokercalc.errors import InputError
from pokercalc.house.returns import GameReturns
from pokercalc.house.settlement import Outcome
from pokercalc.house.studies.risk import session_risk
from pokercalc.house.studies.walks import ruin, walk
from pokercalc.house.studies.walks.ruin import chance_of_falling
from pokercalc.house.studies.walks.walk import Walk

from oracles.sessions import after_rounds


def risk_of(counts, **options):
    outcomes = [Outcome("", 1, None, Fraction(net), count) for net, count in counts.items()]
    return session_risk(lambda: GameReturns(outcomes, mulligan.Rules(ante=5)), **options)


@pytest.mark.parametrize("seed", range(25))
def test_short_sessions_match_brute_force(seed):
    draw = random.Random(seed)
    counts = {Fraction(draw.randint(-8, 12), draw.choice([1, 1, 2])): draw.randint(1, 9) for _ in range(seed % 5 + 1)}
    one_round, hands, bankroll = Distribution(counts), draw.randint(1, 12), draw.randint(1, 90)
    risk = risk_of(counts, hands=hands, bankroll=bankroll, result=10)
    chances = {5 * result: Fraction(count, one_round.total) for result, count in counts.items()}
    totals = dict(sorted(after_rounds(chances, hands).items()))
    assert risk.expected_result == sum(total * chance for total, chance in totals.items())
    assert risk.chance_ahead == pytest.approx(sum(chance for total, chance in totals.items() if total > 0), abs=1e-9)
    assert risk.risk_of_ruin == pytest.approx(1 - sum(after_rounds(chances, hands, bankroll).values()), abs=1e-7)
    at_least = sum(chance for total, chance in totals.items() if total >= 10)
    assert risk.chance_of_at_least(10) == pytest.approx(at_least, abs=1e-9)
    for percent in 5, 50, 99:
        reached = (
            total for total, share in zip(totals, accumulate(totals.values()), strict=True) if 100 * share >= percent
        )
        assert risk.percentile(percent) == next(reached)
    assert sum(chance for _, _, chance in risk.bands(16)) > 0.99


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
        {-4: 0.1, -1: 0.5, 1: 0.4},
        {-2: 0.45, 4: 0.55},
    ],
)
@pytest.mark.parametrize(("depth", "rounds"), [(1, 70), (20, 300), (290, 300), (60, 1500), (900, 2500)])
def test_ruin_in_long_sessions_matches_stepping(chances, depth, rounds):
    # fallen[x] is the chance of ruin from x above the floor; past the end of the array it cannot happen in time.
    size = 4 * rounds + depth
    fallen = np.zeros(size)
    for _ in range(rounds):
        padded = np.concatenate([np.ones(4), fallen, np.zeros(900)])
        fallen = sum(chance * padded[4 + step : 4 + step + size] for step, chance in chances.items())
    assert chance_of_falling(Walk(chances), depth, rounds).value == pytest.approx(fallen[depth - 1], abs=1e-6)


@pytest.mark.parametrize(
    ("results", "more", "cause"),
    [
        ({1: 1}, {"hands": 0}, "hands"),
        ({1: 1}, {"hands": 5, "bankroll": "-1"}, "bankroll"),
        ({Fraction(1, 10**9): 1, -1: 1}, {"hands": 5}, "rounder stakes"),
        ({1: 1}, {"result": "lots"}, "result"),
        ({1: 1}, {"hand": 5}, "hand"),
    ],
)
def test_bad_sessions_are_refused(results, more, cause):
    with pytest.raises(InputError, match=cause):
        risk_of(results, **more)


def test_options_are_checked_before_the_game_is_solved():
    with pytest.raises(InputError, match="hands"):
        session_risk(lambda: pytest.fail("solved"), hands=0)


@pytest.mark.parametrize("most_points", [2**24, 2**16], ids=["uneven stakes", "a meter in cents"])
def test_a_fine_jackpot_is_within_the_stated_error(most_points, monkeypatch):
    monkeypatch.setattr(walk, "MOST_POINTS", most_points)
    counts = {-1: 60_000, 1: 39_990, Fraction(1234567, 1000): 10}
    risk = risk_of(counts, hands=12, bankroll=20)
    chances = {5 * net: Fraction(count, 100_000) for net, count in counts.items()}
    assert (risk.error > 1e-6) == (most_points < 2**24)
    totals = after_rounds(chances, 12)
    for result in 0, 30, 6160, 6167.5, 6170, 12_000:
        above = sum(chance for total, chance in totals.items() if total > result)
        assert risk.chance_above(result) == pytest.approx(above, abs=risk.error)
    assert risk.risk_of_ruin == pytest.approx(1 - sum(after_rounds(chances, 12, 20).values()), abs=1e-7)


@pytest.mark.parametrize("jackpot", ["6.789", "31.007", "400.001"])
@pytest.mark.parametrize("bankroll", [20, Fraction("22.5")])
def test_ruin_with_odd_cents_is_within_the_stated_error(jackpot, bankroll, monkeypatch):
    monkeypatch.setattr(ruin, "_QUICK_POINTS", 500)
    counts = {-2: 50_000, 1: 49_700, Fraction(jackpot): 300}
    risk = risk_of(counts, hands=30, bankroll=bankroll)
    chances = {int(5000 * net): count / 100_000 for net, count in counts.items()}
    lasting = sum(after_rounds(chances, 30, 1000 * bankroll).values())
    assert risk.risk_of_ruin == pytest.approx(1 - lasting, abs=risk.ruin_error)
    assert risk.ruin_error < 1e-3


@pytest.mark.slow
def test_a_real_meter_reading_has_the_risk_of_a_round_one_beside_it():
    def risk_at(meter):
        return mississippi.risk(
            mississippi.Rules(ante=10, sides={"progressive": 1}, meter=meter), hands=1000, bankroll=1000
        )

    risk = risk_at("123456.78")
    assert (risk.risk_of_ruin, risk.ruin_error) == (pytest.approx(risk_at(123_450).risk_of_ruin, abs=1e-6), 1e-6)
