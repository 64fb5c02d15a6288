"""The lines of betting between two players. Player 0 opens."""

from collections.abc import Iterator

from pokercalc.prephia.rules import Side, betting_moves

Line = tuple[str, ...]

SIDES = tuple(side.value for side in Side)


def _bets_made(line: Line) -> int:
    return sum(move in ("bet", "raise") for move in line)


def moves_after(line: Line) -> tuple[str, ...]:
    """Nothing after a fold, and the two sides once the betting is closed."""
    if "fold" in line:
        return ()
    return SIDES if "call" in line or line == ("check", "check") else betting_moves(_bets_made(line))


def bets_paid(line: Line, player: int) -> int:
    own_turns = range(player, len(line), 2)
    return _bets_made(line[: own_turns[-1] + 1]) if own_turns else 0


def _decisions(player: int, line: Line = ()) -> Iterator[Line]:
    moves = moves_after(line)
    if moves == SIDES or (moves and len(line) % 2 == player):
        yield line
    if moves != SIDES:
        for move in moves:
            yield from _decisions(player, (*line, move))


DECISIONS = tuple(_decisions(0)), tuple(_decisions(1))
"""For each player, the lines after which it moves, each before those that follow from it."""
