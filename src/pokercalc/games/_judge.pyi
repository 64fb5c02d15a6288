from collections.abc import Iterable, Sequence
from typing import Self, final

@final
class Judge:
    count: int
    stop: int
    def __new__(
        cls,
        first: int,
        size: int,
        wilds: int,
        count: int,
        by_strength: list[bytes],
        specials: Sequence[int | None],
        two_cards: bytes,
    ) -> Self: ...
    def row(self, deal: Iterable[int]) -> int: ...
