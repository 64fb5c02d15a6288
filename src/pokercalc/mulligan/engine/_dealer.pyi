from array import array

def count_endings(
    size: int,
    dealer_stands_on: int,
    actions: bytes,
    exceptions: array[int],
    bands: bytes,
    seed: int,
    stream: int,
    rounds: int,
) -> list[int]: ...
