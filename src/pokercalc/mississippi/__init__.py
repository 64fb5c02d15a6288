"""Mississippi Stud: the names of `pokercalc.stud` with the game fixed, and the points strategy."""

from typing import TYPE_CHECKING

from pokercalc import stud
from pokercalc.core.lazy import lazy_names

__all__ = [
    "ACTIONS",
    "CATALOG",
    "Analysis",
    "Chart",
    "Design",
    "EvTable",
    "HandAdvice",
    "Round",
    "Rules",
    "SharedEstimate",
    "Strategy",
    "advise",
    "advise_many",
    "analyze",
    "analyze_bonus",
    "audit",
    "chart",
    "close_decisions",
    "compare",
    "design",
    "estimate_shared",
    "ev_table",
    "points",
    "risk",
    "simulate",
    "strategy_named",
]

if TYPE_CHECKING:
    from pokercalc.mississippi.face import analyze_bonus, strategy_named
    from pokercalc.mississippi.point_count import points
    from pokercalc.mississippi.rules import ACTIONS, CATALOG, Rules
    from pokercalc.stud import (
        Analysis,
        Chart,
        Design,
        EvTable,
        HandAdvice,
        Round,
        SharedEstimate,
        Strategy,
        advise,
        advise_many,
        analyze,
        audit,
        chart,
        close_decisions,
        compare,
        design,
        estimate_shared,
        ev_table,
        risk,
        simulate,
    )
else:
    _own_name, _ = lazy_names(
        __name__,
        {
            "face": "analyze_bonus knowing_points strategy_named",
            "point_count": "points",
            "rules": "ACTIONS CATALOG Rules",
        },
    )

    def __getattr__(name: str) -> object:
        if name == "Rules" or name not in __all__ or name not in stud.__all__:
            return _own_name(name)
        found = getattr(stud, name)
        globals()[name] = _own_name("knowing_points")(found) if name in ("analyze", "risk", "simulate") else found
        return globals()[name]

    def __dir__() -> list[str]:
        return __all__
