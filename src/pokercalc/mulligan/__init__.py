"""Five-Card Mulligan, and its three-card and seven-card versions.

>>> from pokercalc import mulligan
>>> mulligan.advise("As Kd 9h 5c 3c").best
'stand'
"""

from typing import TYPE_CHECKING

from pokercalc.core.lazy import lazy_names

if TYPE_CHECKING:
    from pokercalc.house.advice import HandAdvice as HandAdvice
    from pokercalc.house.batches import BatchAdvice as BatchAdvice
    from pokercalc.mulligan.analysis import Analysis as Analysis
    from pokercalc.mulligan.decisions import EvTable as EvTable, ev_table as ev_table
    from pokercalc.mulligan.family import (
        advise as advise,
        advise_many as advise_many,
        analyze as analyze,
        analyze_bonus as analyze_bonus,
        analyze_side as analyze_side,
        audit as audit,
        compare as compare,
        design as design,
        risk as risk,
        simulate as simulate,
    )
    from pokercalc.mulligan.round import Round as Round
    from pokercalc.mulligan.rules import ACTIONS as ACTIONS, Rules as Rules
else:
    __getattr__, __dir__ = lazy_names(__name__)
