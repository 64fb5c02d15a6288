"""Exact analysis of casino poker games.

The evaluator is here; each game is a subpackage: `mississippi`, `mulligan` and `prephia`.
"""

from pokercalc._cards import parse_cards
from pokercalc._eval import strength
from pokercalc.errors import CardError, IllegalMoveError, InputError, PayTableError

__all__ = [
    "CardError",
    "Category",
    "Hand",
    "IllegalMoveError",
    "InputError",
    "PayTableError",
    "evaluate",
    "evaluate_many",
    "mississippi",
    "mulligan",
    "parse_cards",
    "prephia",
    "strength",
]

# Type checkers go by this name, and importing `typing` for it would treble the cost of importing pokercalc.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from pokercalc import mississippi, mulligan, prephia  # type: ignore[attr-defined, unused-ignore]
    from pokercalc.batch import evaluate_many
    from pokercalc.evaluation import Hand, evaluate
    from pokercalc.hands import Category
else:
    _HOMES = {"Category": "hands", "Hand": "evaluation", "evaluate": "evaluation", "evaluate_many": "batch"}

    def __getattr__(name: str) -> object:
        """Load a game, or a name's module, on first use."""
        if name not in __all__:
            raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
        from importlib import import_module

        module = import_module(f"{__name__}.{_HOMES.get(name, name)}")
        globals()[name] = getattr(module, name) if name in _HOMES else module
        return globals()[name]

    def __dir__() -> list[str]:
        return sorted({*globals(), *__all__})
