from array import array

MOST_SCORE: int

class Solver:
    def __new__(cls, scores: array[int], pool: int, hands: list[tuple[int, ...]], suits: bool) -> Solver: ...
    @property
    def worths(self) -> list[int]: ...
