"""Cells padded into columns of fixed-width type."""

from collections.abc import Sequence

_HEADING_MARGIN = 2


def _extra_width(text: str) -> int:
    """East Asian characters take two places, and combining marks none."""
    if text.isascii():
        return 0
    from unicodedata import combining, east_asian_width

    return sum((east_asian_width(letter) in "WF") - bool(combining(letter)) for letter in text)


def padded(cells: Sequence[str], side: str, *, headed: bool = True) -> tuple[int, list[str]]:
    """A column's width, and its cells padded to it. If `headed`, the first cell is the heading."""
    pad = str.ljust if side == "left" else str.rjust
    extra = {cell: _extra_width(cell) for cell in set(cells)}
    least = len(cells[0]) + extra[cells[0]] + _HEADING_MARGIN if headed else 0
    width = max(least, *(len(cell) + more for cell, more in extra.items()))
    filled = {cell: pad(cell, width - more) for cell, more in extra.items()}
    return width, list(map(filled.__getitem__, cells))
