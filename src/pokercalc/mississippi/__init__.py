"""Mississippi Stud and its 3 Card Bonus, solved exactly."""

from typing import TYPE_CHECKING

from pokercalc.core.lazy import lazy_names

if TYPE_CHECKING:
    from pokercalc.mississippi.analysis import Analysis, analyze, analyze_bonus, risk
    from pokercalc.mississippi.charting import Chart, chart
    from pokercalc.mississippi.decisions import HandAdvice, advise
    from pokercalc.mississippi.designing import Design, design
    from pokercalc.mississippi.ev_tables import EvTable, compare, ev_table
    from pokercalc.mississippi.point_count import points
    from pokercalc.mississippi.round import Round
    from pokercalc.mississippi.rules import ACTIONS, CATALOG, Rules
    from pokercalc.mississippi.sampling import SharedEstimate, estimate_shared
    from pokercalc.mississippi.simulation import simulate
    from pokercalc.mississippi.strategy import Strategy
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "analysis": "Analysis analyze analyze_bonus risk",
            "charting": "Chart chart",
            "designing": "Design design",
            "ev_tables": "EvTable compare ev_table",
            "decisions": "HandAdvice advise",
            "point_count": "points",
            "round": "Round",
            "rules": "ACTIONS CATALOG Rules",
            "sampling": "SharedEstimate estimate_shared",
            "simulation": "simulate",
            "strategy": "Strategy",
        },
    )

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
    "analyze",
    "analyze_bonus",
    "chart",
    "compare",
    "design",
    "estimate_shared",
    "ev_table",
    "points",
    "risk",
    "simulate",
]
