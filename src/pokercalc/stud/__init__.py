"""Stud games against a pay table, each solved exactly from its game file."""

from typing import TYPE_CHECKING

from pokercalc.core.lazy import lazy_names

if TYPE_CHECKING:
    from pokercalc.games.files.reading import (
        built_in_games as built_in_games,
        built_in_text as built_in_text,
        load_game as load_game,
        read_game as read_game,
    )
    from pokercalc.games.game import Game as Game
    from pokercalc.games.round import Round as Round
    from pokercalc.games.rules import Rules as Rules, write_game as write_game
    from pokercalc.house.advice import HandAdvice as HandAdvice
    from pokercalc.house.batches import BatchAdvice as BatchAdvice
    from pokercalc.house.studies.design.search import Design as Design
    from pokercalc.house.studies.sidebet import SideAnalysis as SideAnalysis
    from pokercalc.stud.analysis import Analysis as Analysis
    from pokercalc.stud.charts.charting import Chart as Chart, chart as chart
    from pokercalc.stud.counts.sampling import SharedEstimate as SharedEstimate, estimate_shared as estimate_shared
    from pokercalc.stud.family import (
        advise as advise,
        advise_many as advise_many,
        analyze as analyze,
        analyze_side as analyze_side,
        audit as audit,
        compare as compare,
        design as design,
        risk as risk,
        simulate as simulate,
    )
    from pokercalc.stud.trees.strategy import Strategy as Strategy
    from pokercalc.stud.worths.ev_tables import EvTable as EvTable, ev_table as ev_table
else:
    __getattr__, __dir__ = lazy_names(__name__)
