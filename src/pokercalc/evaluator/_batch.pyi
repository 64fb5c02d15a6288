from typing import Any

import numpy as np
from numpy.typing import NDArray

PATHS: tuple[str, ...]
SIZES: tuple[int, ...]

def evaluate_array(cards: NDArray[np.unsignedinteger[Any]], out: NDArray[np.uint16], path: int) -> int: ...
def evaluate_objects(hands: list[Any], out: NDArray[np.uint16]) -> None: ...
