"""Mississippi Stud and its 3 Card Bonus, solved exactly."""

from pokercalc.mississippi.analysis import Analysis, analyze, analyze_bonus, risk
from pokercalc.mississippi.charting import Chart, chart
from pokercalc.mississippi.designing import Design, design
from pokercalc.mississippi.ev_tables import EvTable, compare, ev_table
from pokercalc.mississippi.hand import HandAdvice, advise
from pokercalc.mississippi.point_count import points
from pokercalc.mississippi.rounds import Round
from pokercalc.mississippi.rules import ACTIONS, CATALOG, Rules
from pokercalc.mississippi.sampling import SharedEstimate, estimate_shared
from pokercalc.mississippi.simulating import simulate
from pokercalc.mississippi.strategy import Strategy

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
