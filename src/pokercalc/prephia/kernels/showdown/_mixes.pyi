from collections.abc import Sequence

def find_mixes(
    unseen: Sequence[int], weights: Sequence[Sequence[int]], strengths: Sequence[Sequence[Sequence[int]]]
) -> tuple[list[list[float]], list[list[float]]]: ...
