"""Prephia: a high-low home game in which each player's hole card is wild.

>>> advise("7h", "Ks 7d", offer="2c", goal="high:full-house").best
'reject'
"""

from typing import TYPE_CHECKING

from pokercalc.core.lazy import lazy_names

if TYPE_CHECKING:
    from pokercalc.prephia.analysis import Analysis, analyze
    from pokercalc.prephia.decisions import CardAdvice, advise
    from pokercalc.prephia.declaration import Showdown, showdown
    from pokercalc.prephia.hands import HandValue, evaluate
    from pokercalc.prephia.last_round import Endgame, endgame
    from pokercalc.prephia.play.host import PrephiaHost, close_decisions
    from pokercalc.prephia.play.memory import Memory
    from pokercalc.prephia.play.players import advice_for, hint_for
    from pokercalc.prephia.play.simulation import TableSimulation, simulate
    from pokercalc.prephia.play.strategy import Strategy
    from pokercalc.prephia.round import Phase, Round, View
    from pokercalc.prephia.rules import Low, Others, Rules, Side
    from pokercalc.prephia.settlement import split_pot
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "analysis": "Analysis analyze",
            "decisions": "CardAdvice advise",
            "declaration": "Showdown showdown",
            "hands": "HandValue evaluate",
            "last_round": "Endgame endgame",
            "play.host": "PrephiaHost close_decisions",
            "play.memory": "Memory",
            "play.players": "advice_for hint_for",
            "play.strategy": "Strategy",
            "play.simulation": "TableSimulation simulate",
            "round": "Phase Round View",
            "rules": "Low Others Rules Side",
            "settlement": "split_pot",
        },
    )

__all__ = [
    "Analysis",
    "CardAdvice",
    "Endgame",
    "HandValue",
    "Low",
    "Memory",
    "Others",
    "Phase",
    "PrephiaHost",
    "Round",
    "Rules",
    "Showdown",
    "Side",
    "Strategy",
    "TableSimulation",
    "View",
    "advice_for",
    "advise",
    "analyze",
    "close_decisions",
    "endgame",
    "evaluate",
    "hint_for",
    "showdown",
    "simulate",
    "split_pot",
]
