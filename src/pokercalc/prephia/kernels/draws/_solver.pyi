from array import array
from typing import final

MOST_SCORE: int

@final
class Solver:
    def __new__(cls, scores: array[int], pool: int, hands: list[tuple[int, ...]], suits: bool) -> Solver: ...
    @property
    def worths(self) -> list[int]: ...
