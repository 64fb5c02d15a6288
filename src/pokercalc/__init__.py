"""Exact analysis of casino poker games.

The evaluator is here; each game is a subpackage: `stud`, `mississippi`, `mulligan` and `prephia`.
"""

from pokercalc._cards import parse_cards
from pokercalc._eval import strength
from pokercalc.core.lazy import lazy_names
from pokercalc.errors import CardError, IllegalMoveError, InputError, PayTableError

__all__ = [
    "CardError",
    "Category",
    "Hand",
    "IllegalMoveError",
    "InputError",
    "PayTableError",
    "__version__",
    "cards",
    "evaluate",
    "evaluate_many",
    "hands",
    "mississippi",
    "mulligan",
    "parse_cards",
    "prephia",
    "strength",
    "stud",
]

TYPE_CHECKING = False

if TYPE_CHECKING:
    from pokercalc import cards, hands, mississippi, mulligan, prephia, stud
    from pokercalc.core.version import __version__
    from pokercalc.evaluator.batch import evaluate_many
    from pokercalc.evaluator.hand import Hand, evaluate
    from pokercalc.hands import Category
else:
    __getattr__, __dir__ = lazy_names(
        __name__,
        {
            "": "cards hands mississippi mulligan prephia stud",
            "core.version": "__version__",
            "evaluator.batch": "evaluate_many",
            "evaluator.hand": "Hand evaluate",
            "hands": "Category",
        },
    )
