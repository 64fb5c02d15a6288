"""Stud games against a pay table, each solved exactly from its game file."""

from typing import TYPE_CHECKING

from pokercalc.core.lazy import lazy_names

if TYPE_CHECKING:
    from pokercalc.stud.analyses.analysis import Analysis, analyze
    from pokercalc.stud.analyses.decisions import HandAdvice, advise
    from pokercalc.stud.analyses.ev_tables import EvTable, ev_table
    from pokercalc.stud.analyses.strategy import Strategy
    from pokercalc.stud.game import Game
    from pokercalc.stud.gamefile.reading import built_in_games, built_in_text, load_game, read_game
    from pokercalc.stud.gamefile.writing import write_game
    from pokercalc.stud.rules import Rules
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "analyses.analysis": "Analysis analyze",
            "analyses.decisions": "HandAdvice advise",
            "analyses.ev_tables": "EvTable ev_table",
            "analyses.strategy": "Strategy",
            "game": "Game",
            "gamefile.reading": "built_in_games built_in_text load_game read_game",
            "gamefile.writing": "write_game",
            "rules": "Rules",
        },
    )

__all__ = [
    "Analysis",
    "EvTable",
    "Game",
    "HandAdvice",
    "Rules",
    "Strategy",
    "advise",
    "analyze",
    "built_in_games",
    "built_in_text",
    "ev_table",
    "load_game",
    "read_game",
    "write_game",
]
