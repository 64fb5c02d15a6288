"""Prephia: a high-low home game in which each player's hole card is wild.

>>> advise("7h", "Ks 7d", offer="2c", goal="high:full-house").best
'reject'
"""

from pokercalc.prephia.analysis import Analysis, analyze
from pokercalc.prephia.decisions import CardAdvice, advise
from pokercalc.prephia.declaration import Others, Showdown, showdown
from pokercalc.prephia.hands import HandValue, evaluate
from pokercalc.prephia.players import Strategy, advice_for
from pokercalc.prephia.reports import analysis as _reports  # noqa: F401 (registers the reports)
from pokercalc.prephia.round import Phase, Round, View
from pokercalc.prephia.rules import Low, Rules, Side
from pokercalc.prephia.settlement import split_pot
from pokercalc.prephia.simulation import TableSimulation, simulate

__all__ = [
    "Analysis",
    "CardAdvice",
    "HandValue",
    "Low",
    "Others",
    "Phase",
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
    "evaluate",
    "showdown",
    "simulate",
    "split_pot",
]
