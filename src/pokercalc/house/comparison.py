"""Several versions of one house game, side by side."""

import re
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from fractions import Fraction
from string import ascii_uppercase
from typing import Any, TypeVar

from pokercalc.core.exact import whole_number
from pokercalc.errors import InputError
from pokercalc.house.returns import GameReturns
from pokercalc.house.rules import HouseRules
from pokercalc.report.result import Reportable

MOST_VERSIONS = len(ascii_uppercase)

Rules = TypeVar("Rules", bound=HouseRules)


@dataclass(frozen=True)
class Change:
    """A decision that the versions play differently."""

    situation: str
    actions: tuple[str, ...]
    """The best action in each version."""
    probability: Fraction
    """How often it comes up in a round, in the version where that is most often."""


@dataclass(frozen=True)
class Comparison(Reportable):
    versions: Sequence[GameReturns]
    changes: Sequence[Change]
    listed: int = 20
    """How many of the changes a report lists, the most frequent first."""


def versions_to_compare(versions: Iterable[Rules], check: Callable[[Rules], Rules], top: int) -> list[Rules]:
    """Check a comparison's arguments, before anything is solved."""
    if not isinstance(versions, Iterable) or isinstance(versions, str):
        raise InputError("a comparison takes a sequence of Rules")
    checked = [check(rules) for rules in versions]
    if not 2 <= len(checked) <= MOST_VERSIONS:
        raise InputError(f"a comparison takes 2 to {MOST_VERSIONS} tables or antes, not {len(checked)}")
    whole_number(top, "the number of changes to list", 0, 10**6)
    return checked


def version_options(tables: Sequence[str], pays: Sequence[str], antes: Sequence[str]) -> list[dict[str, Any]]:
    """The `Rules` arguments of each table at each ante. `pays` vary the first table; a lone one meets the default."""
    sheets: list[dict[str, Any]] = [{"table": table} for table in tables] or [{}]
    sheets += [sheets[0] | {"pays": one} for one in pays]
    for ante in antes:
        if re.fullmatch(r"\$?\d{1,3}(,\d{3})+", ante):
            raise InputError(f"--ante {ante} could be one ante or several: leave out the comma, or repeat --ante")
    stakes = [{"ante": ante} for text in antes for ante in text.split(",")] or [{}]
    if len(sheets) == len(stakes) == 1 and sheets[0]:
        sheets.insert(0, {})
    return [sheet | stake for sheet in sheets for stake in stakes]
