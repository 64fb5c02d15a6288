"""Actions as people type them."""

import numbers
from collections.abc import Sequence

from pokercalc.core.styles import listed
from pokercalc.errors import InputError


def _as_bet(word: str) -> str:
    """The name of the bet that "3", "3x", "x3" or "bet 3x" means, or else the word itself."""
    antes = word.removeprefix("bet").removeprefix("raise").replace("×", "x").replace(" ", "")
    antes = antes.removesuffix("x") if antes.endswith("x") else antes.removeprefix("x")
    return f"{int(antes)}x" if antes.isascii() and antes.isdigit() and len(antes) < 10 else word


def match_action(typed: object, actions: Sequence[str]) -> str | None:
    """The one of `actions` that is meant, if any. No antes at all is a check where that is allowed, or else a fold."""
    if isinstance(typed, bool) or not isinstance(typed, str | numbers.Integral):
        return None
    word = _as_bet(" ".join(str(typed).lower().split()))
    if word == "0x":
        word = "check" if "check" in actions else "fold"
    return next((action for action in actions if action.lower() == word), None)


def read_action(typed: object, actions: Sequence[str], name: str = "the action") -> str:
    """Read 1, "1", "1x" or "Fold" as one of `actions`."""
    action = match_action(typed, actions)
    if action is None:
        raise InputError(f"{name} must be {listed(actions, 'or')}, not {typed!r:.60}")
    return action
