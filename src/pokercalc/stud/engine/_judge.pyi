from collections.abc import Iterable, Sequence

class Judge:
    count: int
    stop: int
    def __init__(
        self,
        first: int,
        size: int,
        wilds: int,
        count: int,
        by_strength: list[bytes],
        specials: Sequence[int | None],
        two_cards: bytes,
    ) -> None: ...
    def row(self, deal: Iterable[int]) -> int: ...
