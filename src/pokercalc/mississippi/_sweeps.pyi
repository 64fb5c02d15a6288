from collections.abc import Container, Iterable, Sequence

from pokercalc.mississippi._solver import Game

def count_shared(
    game: Game,
    hole: Sequence[int],
    deck: int,
    exposed: Container[int],
    groups: Sequence[Sequence[tuple[int, int, int]]],
    size: int,
) -> dict[tuple[int, int, int], int]: ...
def sample_shared(
    game: Game, hole: Sequence[int], deck: int, exposed: Container[int], size: int, seed: int, stream: int, samples: int
) -> tuple[float, float]: ...
def total_worths(
    game: Game, holes: Iterable[tuple[Sequence[int], int]], deck: int, payoff_sets: list[list[int]]
) -> list[int]: ...
