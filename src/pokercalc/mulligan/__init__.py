"""Five-Card Mulligan, and its three-card and seven-card versions.

>>> from pokercalc import mulligan
>>> mulligan.advise("As Kd 9h 5c 3c").best
'stand'
"""

from typing import TYPE_CHECKING

from pokercalc.core.lazy import lazy_names

if TYPE_CHECKING:
    from pokercalc.mulligan.analysis import Analysis, analyze, analyze_bonus, compare, risk
    from pokercalc.mulligan.decisions import EvTable, HandAdvice, HandEv, advise, ev_table
    from pokercalc.mulligan.round import Round, close_decisions
    from pokercalc.mulligan.rules import ACTIONS, Rules
    from pokercalc.mulligan.simulation import simulate
    from pokercalc.mulligan.strategy import Strategy
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "analysis": "Analysis analyze analyze_bonus compare risk",
            "decisions": "EvTable HandAdvice HandEv advise ev_table",
            "round": "Round close_decisions",
            "rules": "ACTIONS Rules",
            "simulation": "simulate",
            "strategy": "Strategy",
        },
    )

__all__ = [
    "ACTIONS",
    "Analysis",
    "EvTable",
    "HandAdvice",
    "HandEv",
    "Round",
    "Rules",
    "Strategy",
    "advise",
    "analyze",
    "analyze_bonus",
    "close_decisions",
    "compare",
    "ev_table",
    "risk",
    "simulate",
]
