"""Five-Card Mulligan, and its three-card and seven-card versions.

>>> from pokercalc import mulligan
>>> mulligan.advise("As Kd 9h 5c 3c").best
'stand'
"""

from typing import TYPE_CHECKING

from pokercalc.core.lazy import lazy_names

if TYPE_CHECKING:
    from pokercalc.mulligan.analysis import Analysis, analyze, analyze_bonus
    from pokercalc.mulligan.auditing import audit
    from pokercalc.mulligan.batches import BatchAdvice, advise_many
    from pokercalc.mulligan.decisions import EvTable, HandAdvice, HandEv, advise, ev_table
    from pokercalc.mulligan.round import Round, close_decisions, host
    from pokercalc.mulligan.rules import ACTIONS, Rules
    from pokercalc.mulligan.simulation import simulate
    from pokercalc.mulligan.strategy import Strategy
    from pokercalc.mulligan.studies import compare, design, risk
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "analysis": "Analysis analyze analyze_bonus",
            "studies": "compare design risk",
            "auditing": "audit",
            "batches": "BatchAdvice advise_many",
            "decisions": "EvTable HandAdvice HandEv advise ev_table",
            "round": "Round close_decisions host",
            "rules": "ACTIONS Rules",
            "simulation": "simulate",
            "strategy": "Strategy",
        },
    )

__all__ = [
    "ACTIONS",
    "Analysis",
    "BatchAdvice",
    "EvTable",
    "HandAdvice",
    "HandEv",
    "Round",
    "Rules",
    "Strategy",
    "advise",
    "advise_many",
    "analyze",
    "analyze_bonus",
    "audit",
    "close_decisions",
    "compare",
    "design",
    "ev_table",
    "host",
    "risk",
    "simulate",
]
