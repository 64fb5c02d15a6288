"""A file in tables/, and the command line that makes it."""

from dataclasses import dataclass


@dataclass(frozen=True)
class Published:
    path: str
    """Under tables/. Its ending gives the format."""
    arguments: str
    slow: bool = False
    """Made and checked only by `pokercalc tables --all`."""
