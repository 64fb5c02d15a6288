"""Cells padded into columns of fixed-width type."""

from collections.abc import Sequence

_HEADING_MARGIN = 2


def _extra_width(text: str) -> int:
    """East Asian characters take two places, and combining marks none."""
    if text.isascii():
        return 0
    from unicodedata import combining, east_asian_width

    return sum((east_asian_width(letter) in "WF") - bool(combining(letter)) for letter in text)


def _padded_column(cells: Sequence[str], side: str, headed: bool) -> tuple[int, list[str]]:
    pad = str.ljust if side == "left" else str.rjust
    least = len(cells[0]) + _extra_width(cells[0]) + _HEADING_MARGIN if headed else 0
    if "".join(cells).isascii():
        width = max(least, *map(len, cells))
        return width, [pad(cell, width) for cell in cells]
    width = max(least, *(len(cell) + _extra_width(cell) for cell in cells))
    return width, [pad(cell, width - _extra_width(cell)) for cell in cells]


def padded(
    rows: Sequence[Sequence[str]], sides: Sequence[str], *, headed: bool = True
) -> tuple[list[int], list[tuple[str, ...]]]:
    """Each column's width, and the rows with their cells padded to it. If `headed`, the first row is the headings."""
    columns = [_padded_column(cells, side, headed) for cells, side in zip(zip(*rows, strict=True), sides, strict=True)]
    return [width for width, _ in columns], list(zip(*(cells for _, cells in columns), strict=True))
