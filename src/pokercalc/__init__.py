"""Exact analysis of casino poker games.

The evaluator is here; each game is a subpackage: `stud`, `mississippi`, `mulligan` and `prephia`.
"""

from pokercalc._cards import parse_cards as parse_cards
from pokercalc._eval import strength as strength
from pokercalc.core.lazy import lazy_names
from pokercalc.errors import (
    CardError as CardError,
    IllegalMoveError as IllegalMoveError,
    InputError as InputError,
    PayTableError as PayTableError,
)

TYPE_CHECKING = False

if TYPE_CHECKING:
    from pokercalc import (
        cards as cards,
        hands as hands,
        mississippi as mississippi,
        mulligan as mulligan,
        prephia as prephia,
        stud as stud,
    )
    from pokercalc.core.version import __version__ as __version__
    from pokercalc.evaluator.batch import evaluate_many as evaluate_many
    from pokercalc.evaluator.hand import Hand as Hand, evaluate as evaluate
    from pokercalc.hands import Category as Category
else:
    __getattr__, __dir__ = lazy_names(__name__)
