"""The ways in which two players may have drawn their up-cards, where the moves are not known to us but are to them."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import permutations, product
from math import fsum
from operator import mul
from random import Random

from pokercalc.prephia.kernels.pot._habits import Habits
from pokercalc.prephia.kernels.pot.model import last_habits, read_holes, through_last
from pokercalc.prephia.rules import UP_CARDS, Draw, Low, Trail

_SAMPLES = 32
_DRAWS = Draw("keep"), Draw("show-new"), Draw("show-hole")


def _completions(trail: Trail) -> Iterator[Trail]:
    """The trail with each order and each move that is not known filled in, in every way."""
    orders = permutations(sorted(trail.up)) if trail.draws is None else [trail.up]
    choices = [[draw] if draw.move else _DRAWS for draw in trail.draws or [Draw(None)] * UP_CARDS]
    for up, draws in product(orders, product(*choices)):
        yield Trail(up, draws, trail.players)


@dataclass(frozen=True)
class _Drawer:
    habits: Habits
    """For the last card."""
    holes: Sequence[int]
    """The cards of each rank that may be in the hole."""
    low: Low
    unseen: Sequence[int]

    def _chance(self, trail: Trail) -> float:
        return fsum(map(mul, self.holes, through_last(trail, self.low, self.habits)))

    def _with_rejections(self, trail: Trail, random: Random) -> Trail:
        """Name each rejected card that is not known. It stands for its rank."""
        draws = trail.draws or ()
        cards = {4 * rank: count for rank, count in enumerate(self.unseen) if count}
        for at, (move, rejected) in enumerate(draws):
            if move != "keep" and rejected is None:
                ways = [(*draws[:at], Draw(move, card), *draws[at + 1 :]) for card in cards]
                chances = [self._chance(trail._replace(draws=way)) for way in ways]
                (draws,) = random.choices(ways, list(map(mul, cards.values(), chances)))
        return trail._replace(draws=draws)

    def sample(self, trail: Trail, random: Random) -> list[Trail]:
        ways = list(_completions(trail))
        chosen = random.choices(ways, list(map(self._chance, ways)), k=_SAMPLES)
        return [self._with_rejections(way, random) for way in chosen]


def likely_readings(
    trails: Sequence[Trail], hole: int, low: Low, unseen: tuple[int, ...]
) -> Iterator[list[tuple[int, ...]]]:
    """A sample of what a table that saw every move makes of both hole cards, if the first player's has this rank."""
    # A fixed seed, so that one question has one answer.
    random, samples = Random(0), []
    for at, holes in enumerate([[int(rank == hole) for rank in range(len(unseen))], unseen]):
        drawer = _Drawer(last_habits(trails, at, low, unseen, in_turn=False), holes, low, unseen)
        samples.append(drawer.sample(trails[at], random))
    for number, pair in enumerate(zip(*samples, strict=True)):
        # Either player may have drawn first.
        step = -1 if number % 2 else 1
        yield read_holes(pair[::step], low, unseen, in_turn=True)[::step]
