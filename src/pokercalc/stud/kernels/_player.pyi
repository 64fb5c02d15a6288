from array import array
from collections.abc import Iterable
from typing import Self, final

import numpy as np
from numpy.typing import NDArray

from pokercalc.stud.kernels._solver import Solution
from pokercalc.stud.kernels._tree import Shape

@final
class Playback:
    slots: int
    leaves: int
    def __new__(cls, solution: Solution) -> Self: ...
    def deal(self, seed: int, stream: int, rounds: int) -> dict[tuple[int, int], int]: ...
    def pair_products(self, communities: Iterable[Iterable[int]], marks: bytes) -> tuple[int, list[array[int]]]: ...
    def find_spots(
        self,
        cards: NDArray[np.uint8],
        street: int,
        slots: NDArray[np.int32] | None,
        assumed: NDArray[np.int32],
        spots: NDArray[np.int32],
        moves: NDArray[np.uint8],
    ) -> int: ...
    def spot_evs(self, street: int, evs: NDArray[np.float64]) -> None: ...

def judge_deals(shape: Shape, cards: NDArray[np.uint8], codes: NDArray[np.int64]) -> int: ...
