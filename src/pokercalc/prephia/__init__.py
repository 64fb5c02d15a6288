"""Prephia: a high-low home game in which each player's hole card is wild.

>>> advise("7h", "Ks 7d", offer="2c", goal="high:full-house").best
'reject'
"""

from typing import TYPE_CHECKING

from pokercalc.core.lazy import lazy_names

if TYPE_CHECKING:
    from pokercalc.prephia.analysis import Analysis as Analysis, analyze as analyze
    from pokercalc.prephia.decisions import CardAdvice as CardAdvice, advise as advise
    from pokercalc.prephia.declaration import Showdown as Showdown, showdown as showdown
    from pokercalc.prephia.hands import HandValue as HandValue, evaluate as evaluate
    from pokercalc.prephia.last_round import Endgame as Endgame, endgame as endgame
    from pokercalc.prephia.play.host import PrephiaHost as PrephiaHost, close_decisions as close_decisions
    from pokercalc.prephia.play.memory import Memory as Memory
    from pokercalc.prephia.play.players import advice_for as advice_for, hint_for as hint_for
    from pokercalc.prephia.play.simulation import TableSimulation as TableSimulation, simulate as simulate
    from pokercalc.prephia.play.strategy import Strategy as Strategy
    from pokercalc.prephia.round import Phase as Phase, Round as Round, View as View
    from pokercalc.prephia.rules import Low as Low, Others as Others, Rules as Rules, Side as Side
    from pokercalc.prephia.settlement import split_pot as split_pot
else:
    __getattr__, __dir__ = lazy_names(__name__)
