"""Mississippi Stud: the names of `pokercalc.stud`, whose default game it is, and three of its own."""

from typing import TYPE_CHECKING, Any, Unpack

from pokercalc import stud
from pokercalc.house.rules import BONUS, HouseOptions
from pokercalc.paytable import Pays, ReadingOptions, Source
from pokercalc.stud.charts.point_count import points as points


class Rules(stud.Rules):
    """The rules of a stud game, with the game fixed and the table first."""

    def __init__(self, table: Source = "standard", **options: Unpack[HouseOptions]) -> None:
        super().__init__("mississippi", table=table, **options)

    def _arguments(self) -> dict[str, Any]:
        return {name: value for name, value in super()._arguments().items() if name != "game"}


def analyze_bonus(
    table: Source = "standard", *, pays: Pays | None = None, **reading: Unpack[ReadingOptions]
) -> "stud.SideAnalysis":
    """The 3 Card Bonus on its own, per unit staked."""
    return stud.analyze_side(BONUS, table=table, pays=pays, **reading)


if TYPE_CHECKING:
    from pokercalc.stud import *  # type: ignore[assignment]  # noqa: F403
else:
    __all__ = [*stud.__all__, "analyze_bonus", "points"]

    def __getattr__(name: str) -> object:
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        return globals().setdefault(name, getattr(stud, name))

    def __dir__() -> list[str]:
        return __all__
