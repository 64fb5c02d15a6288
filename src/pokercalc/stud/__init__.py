"""Stud games against a pay table, each solved exactly from its game file."""

from typing import TYPE_CHECKING

from pokercalc.core.lazy import lazy_names

if TYPE_CHECKING:
    from pokercalc.stud.analyses.analysis import Analysis, analyze
    from pokercalc.stud.analyses.assessing import analyze_or_estimate
    from pokercalc.stud.analyses.batches import BatchAdvice, advise_many
    from pokercalc.stud.analyses.decisions import HandAdvice, advise
    from pokercalc.stud.analyses.ev_tables import EvTable, ev_table
    from pokercalc.stud.analyses.sampling import SharedEstimate, estimate_shared
    from pokercalc.stud.analyses.simulation import simulate
    from pokercalc.stud.auditing import audit
    from pokercalc.stud.charts.charting import Chart, chart
    from pokercalc.stud.game import Game
    from pokercalc.stud.gamefile.reading import built_in_games, built_in_text, load_game, read_game
    from pokercalc.stud.hosting import StudHost
    from pokercalc.stud.round import Round, close_decisions
    from pokercalc.stud.rules import Rules, write_game
    from pokercalc.stud.sidebets import SideAnalysis, analyze_side
    from pokercalc.stud.solver.strategy import Strategy
    from pokercalc.stud.studies import Design, compare, design, risk
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "analyses.analysis": "Analysis analyze",
            "analyses.assessing": "analyze_or_estimate",
            "analyses.batches": "BatchAdvice advise_many",
            "analyses.decisions": "HandAdvice advise",
            "analyses.ev_tables": "EvTable ev_table",
            "analyses.sampling": "SharedEstimate estimate_shared",
            "analyses.simulation": "simulate",
            "solver.strategy": "Strategy",
            "auditing": "audit",
            "charts.charting": "Chart chart",
            "game": "Game",
            "gamefile.reading": "built_in_games built_in_text load_game read_game",
            "hosting": "StudHost",
            "round": "Round close_decisions",
            "rules": "Rules write_game",
            "sidebets": "SideAnalysis analyze_side",
            "studies": "Design compare design risk",
        },
    )

__all__ = [
    "Analysis",
    "BatchAdvice",
    "Chart",
    "Design",
    "EvTable",
    "Game",
    "HandAdvice",
    "Round",
    "Rules",
    "SharedEstimate",
    "SideAnalysis",
    "Strategy",
    "StudHost",
    "advise",
    "advise_many",
    "analyze",
    "analyze_or_estimate",
    "analyze_side",
    "audit",
    "built_in_games",
    "built_in_text",
    "chart",
    "close_decisions",
    "compare",
    "design",
    "estimate_shared",
    "ev_table",
    "load_game",
    "read_game",
    "risk",
    "simulate",
    "write_game",
]
