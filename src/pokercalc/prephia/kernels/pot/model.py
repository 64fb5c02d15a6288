"""The pot model: a final hand's share of the pot, against opponents who draw and declare as well as we do.

Method. For each size of table and kind of low, best replies are iterated until the field of final hands settles. The
habits of that field read an opponent's hole card from its up-cards and moves, and forecast its final hand. The last
card depends most on what the others show, so it is read by the scores of that very table. fit.toml holds what is
fitted to self-play, by scripts/fit_prephia.py.
"""

from array import array
from collections.abc import Sequence
from dataclasses import dataclass
from functools import cache, lru_cache
from operator import mul
from pathlib import Path
from typing import NamedTuple

from pokercalc.cards import RANKS, SUITS
from pokercalc.prephia.kernels._hands import deal_counts
from pokercalc.prephia.kernels.pot._field import Rivals, blend
from pokercalc.prephia.kernels.pot._habits import Habits
from pokercalc.prephia.kernels.ranking import ranking
from pokercalc.prephia.rules import UP_CARDS, Draw, Low, Side, Trail

POT_STEPS = 10**6
FIT_FILE = Path(__file__).with_name("fit.toml")

FULL_POOL = [len(SUITS)] * len(RANKS)
_ALL_ALIKE = [1.0] * len(RANKS)
_MEAN_WEIGHT = 200
"""A hole card's weight is 1 more than its part of this, so none has no chance."""

_SIDE_DOUBT = 0.2
"""A hand that pays about the same on both sides goes either way, as the table will suggest."""
_PACE, _SETTLED, _MOST_REPLIES = 0.4, 0.005, 60


class Fit(NamedTuple):
    doubts: list[float]
    """For each of the four cards, in shares of the pot. See `Habits`."""
    last_doubts: list[float]
    """For the last card, read against the table: if the order of the seats is not known, and if it is."""
    powers: list[float]
    """Likewise, the power to which a finished hand's likelihoods are raised: players are steadier than doubts say."""
    coefficients: list[list[float]]
    """Of a `Rivals`'s features, against opponents with none to four up-cards."""


@dataclass(frozen=True)
class Settled:
    habits: Habits
    finals: "array[float]"
    """The chance of each class of final hand."""
    highs: "array[float]"
    """The chance that each class declares high."""
    unrest: float
    """The part of its final hands that the last best reply changed."""


@cache
def fits() -> dict[int, Fit]:
    """By the number of players."""
    import tomllib

    return {int(players): Fit(**fit) for players, fit in tomllib.loads(FIT_FILE.read_text("utf-8")).items()}


@cache
def _places(low: Low) -> "list[array[int]]":
    places = []
    for side in Side:
        strengths = ranking(side, low).strengths
        place_of = {strength: place for place, strength in enumerate(sorted(set(strengths)))}
        places.append(array("H", map(place_of.__getitem__, strengths)))
    return places


@cache
def settle(players: int, low: Low) -> Settled:
    """Start from a field that keeps every card, and move it toward the best reply to itself."""
    fit, deals = fits()[players], deal_counts()
    doubts, total = [POT_STEPS * doubt for doubt in fit.doubts], sum(deals)
    finals, highs = array("d", [count / total for count in deals]), array("d", [0.5]) * len(deals)
    for reply in range(_MOST_REPLIES):
        field = Rivals([finals] * (players - 1), _places(low), highs)
        field.lean_highs(highs, _SIDE_DOUBT, _PACE)
        habits = Habits(field.scores(fit.coefficients[0], POT_STEPS), FULL_POOL, doubts)
        replies = habits.forecast((), [1 / len(RANKS)] * len(RANKS), FULL_POOL)
        if (unrest := blend(finals, replies, _PACE if reply else 1)) < _SETTLED:
            break
    return Settled(habits, finals, highs, unrest)


def _before_last(trail: Trail) -> Trail:
    return Trail(trail.up[:-1], trail.draws and trail.draws[:-1], trail.players[:-1])


def through_last(trail: Trail, low: Low, habits: Habits) -> list[float]:
    """How likely the trail is with a hole card of each rank, if its last card was drawn with these habits."""
    up, draws, players = trail
    if draws is not None:
        return habits.advance(hole_likelihoods(_before_last(trail), low), up[:-1], up[-1], *draws[-1])
    by_last_card = []
    for last in up:
        earlier = Trail(tuple(card for card in up if card != last), None, players[:-1])
        by_last_card.append(habits.advance(hole_likelihoods(earlier, low), earlier.up, last, None, None))
    return [sum(ways) for ways in zip(*by_last_card, strict=True)]


@lru_cache(maxsize=1024)
def hole_likelihoods(trail: Trail, low: Low) -> list[float]:
    return through_last(trail, low, settle(trail.players[-1], low).habits) if trail.up else _ALL_ALIKE


def use_fit(players: int, fit: Fit) -> None:
    """For fitting: play by these numbers from now on."""
    fits()[players] = fit
    for remembered in settle, hole_likelihoods, _first_forecast, read_holes:
        remembered.cache_clear()


def whole_weights(likelihoods: Sequence[float], unseen: Sequence[int]) -> tuple[int, ...]:
    mean = sum(map(mul, unseen, likelihoods)) / sum(unseen)
    return tuple(
        1 + round(_MEAN_WEIGHT * likely / mean) if count else 1
        for count, likely in zip(unseen, likelihoods, strict=True)
    )


def pool_of(cards: Sequence[int], unseen: Sequence[int]) -> list[int]:
    """By rank, the unseen cards and these."""
    pool = list(unseen)
    for card in cards:
        pool[card // 4] += 1
    return pool


def _forecast(settled: Settled, trail: Trail, low: Low, unseen: Sequence[int]) -> "array[float]":
    weights = list(map(mul, unseen, hole_likelihoods(trail, low)))
    total = sum(weights)
    return settled.habits.forecast(trail.up, [weight / total for weight in weights], pool_of(trail.up, unseen))


@lru_cache(maxsize=256)
def _first_forecast(players: int, low: Low, rank: int, move: str | None) -> "array[float]":
    """A forecast from one up-card takes longest and says least, so it overlooks the dead cards and is used again."""
    unseen = [count - (other == rank) for other, count in enumerate(FULL_POOL)]
    return _forecast(settle(players, low), Trail((4 * rank,), (Draw(move),), (players,)), low, unseen)


def field_of(opponents: Sequence[Trail], low: Low, unseen: Sequence[int]) -> Rivals:
    players = 1 + len(opponents)
    settled = settle(players, low)

    def forecast(trail: Trail) -> "array[float]":
        if len(trail.up) == 1:
            return _first_forecast(players, low, trail.up[0] // 4, trail.draws[0].move if trail.draws else None)
        return _forecast(settled, trail, low, unseen) if trail.up else settled.finals

    return Rivals(list(map(forecast, opponents)), _places(low), settled.highs)


def pot_scores(opponents: Sequence[Trail], low: Low, unseen: Sequence[int]) -> "array[int]":
    """Each class of final hand's share of the pot, in steps of 1 / POT_STEPS."""
    by_opponent = [fits()[1 + len(opponents)].coefficients[len(trail.up)] for trail in opponents]
    coefficients = [sum(each) / len(opponents) for each in zip(*by_opponent, strict=True)]
    return field_of(opponents, low, unseen).scores(coefficients, POT_STEPS)


def quick_habits(opponents: Sequence[Trail], low: Low, unseen: Sequence[int], held: Sequence[int]) -> Habits:
    """Play for the pot at this very table, by a player who holds these cards."""
    return Habits(pot_scores(opponents, low, unseen), pool_of(held, unseen), fits()[1 + len(opponents)].doubts)


def last_habits(trails: Sequence[Trail], at: int, low: Low, unseen: Sequence[int], in_turn: bool) -> Habits:
    """How one of the players drew the last card. If they are listed `in_turn`, the later ones then showed three."""
    later = trails[at + 1 :]
    if in_turn:
        unseen = pool_of([trail.up[-1] for trail in later], unseen)
        later = [_before_last(trail) for trail in later]
    scores, doubt = pot_scores([*trails[:at], *later], low, unseen), fits()[len(trails)].last_doubts[in_turn]
    return Habits(scores, pool_of(trails[at].up, unseen), [POT_STEPS * doubt] * UP_CARDS, UP_CARDS - 1)


@lru_cache(maxsize=64)
def read_holes(trails: tuple[Trail, ...], low: Low, unseen: tuple[int, ...], in_turn: bool) -> list[tuple[int, ...]]:
    """For each player with four up-cards, the weight of each card of a rank as the hole card."""
    power, readings = fits()[len(trails)].powers[in_turn], []
    for at, trail in enumerate(trails):
        likelihoods = through_last(trail, low, last_habits(trails, at, low, unseen, in_turn))
        readings.append(whole_weights([likely**power for likely in likelihoods], unseen))
    return readings
