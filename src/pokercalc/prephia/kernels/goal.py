"""What the solver plays for."""

from array import array
from dataclasses import dataclass, field
from fractions import Fraction
from typing import Literal


@dataclass(frozen=True)
class Goal:
    kind: Literal["chance", "weights", "pot"]
    description: str
    unit: Fraction
    scores: "array[int]" = field(repr=False, hash=False)
    """The worth of each class of final hand, in units."""
    needs_suits: bool
