from collections.abc import Iterable
from typing import Self, final

from pokercalc.errors import InputError
from pokercalc.games._judge import Judge

class TreeTooLargeError(InputError):
    def __init__(self, message: str = ...) -> None: ...

@final
class Shape:
    judges: tuple[Judge, ...]
    deck: int
    leaves: list[tuple[int, ...]]
    dealt: int
    def __new__(cls, hole: int, size: int, deck: int, judges: tuple[Judge, ...], suit_kinds: Iterable[int]) -> Self: ...

@final
class Tree:
    shape: Shape
    deck: int
    hole_apart: bool
    root_cards: int
    leaves_needed: int
    alike_suits: tuple[int, ...]
    def __new__(cls, shape: Shape, deck: int, hole: Iterable[int] = (), hole_apart: bool = False) -> Self: ...
    def layer(self, known: int) -> range: ...
    def example(self, node: int) -> tuple[int, ...]: ...
    def ways(self, node: int) -> int: ...
    def leaf(self, node: int) -> tuple[int, ...]: ...
    def live_suits(self, node: int) -> int: ...
    def classes_in(self, coarse: Tree, known: int) -> list[int]: ...

def hole_classes(shape: Shape, deck: int) -> list[tuple[tuple[int, ...], int]]: ...
