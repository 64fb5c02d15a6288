from collections.abc import Iterable, Sequence
from typing import Self, final

from pokercalc.stud.kernels._solver import Solution
from pokercalc.stud.kernels._tree import Tree

@final
class Lanes:
    def __new__(cls, tree: Tree, flush_suit: int) -> Self: ...
    def count(
        self, solution: Solution, deck: int, groups: Sequence[Sequence[tuple[int, int, int]]], size: int
    ) -> dict[tuple[int, int], int]: ...

def sample_shared(
    solution: Solution, hole: Iterable[int], size: int, seed: int, stream: int, samples: int
) -> tuple[float, float]: ...
