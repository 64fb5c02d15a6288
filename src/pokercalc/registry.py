"""The house games, for the command line and the browser. A family loads only when one of its names is asked for."""

from collections.abc import Callable
from typing import TYPE_CHECKING, Any, NamedTuple, TypeAlias

if TYPE_CHECKING:
    from pokercalc.house.protocol import Family

AnyFamily: TypeAlias = "Family[Any, Any]"


def _stud() -> AnyFamily:
    from pokercalc.stud.family import FAMILY

    return FAMILY


def _mulligan() -> AnyFamily:
    from pokercalc.mulligan.family import FAMILY

    return FAMILY


FAMILIES: dict[str, Callable[[], AnyFamily]] = {"stud": _stud, "mulligan": _mulligan}
"""What loads each, by its name. One more here has every command and every page."""


class Entry(NamedTuple):
    """A built-in game, or a whole family."""

    name: str
    family: AnyFamily
    variant: Any = None
    """None if the user picks the game."""

    @property
    def title(self) -> str:
        title: str = self.family.start(self.variant).title
        return title

    @property
    def summary(self) -> str:
        return (self.variant is None and type(self.family).__doc__) or f"{self.title}."


def _games_of(family: AnyFamily) -> dict[str, Entry]:
    return {name: Entry(name, family, variant) for name, variant in family.built_in().items()}


def built_in_games() -> dict[str, Entry]:
    return {name: entry for load in FAMILIES.values() for name, entry in _games_of(load()).items()}


def find(name: str) -> Entry | None:
    for key in sorted(FAMILIES, key=lambda key: not name.startswith(key)):
        family = FAMILIES[key]()
        if entry := _games_of(family).get(name, Entry(name, family) if name == key else None):
            return entry
    return None
