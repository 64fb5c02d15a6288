"""The rules that a call runs under."""

from collections.abc import Mapping
from typing import Any, TypeVar

from pokercalc.errors import InputError

Rules = TypeVar("Rules")
_STANDARD: dict[type, Any] = {}


def given_or_standard(kind: type[Rules], game: str, rules: Rules | None) -> Rules:
    """Check that a caller's rules are this game's. None stands for the standard ones."""
    if rules is None:
        rules = _STANDARD.get(kind) or _STANDARD.setdefault(kind, kind())
    if not isinstance(rules, kind):
        raise InputError(f"rules must be a {game}.Rules, not {type(rules).__module__}.{type(rules).__name__}")
    return rules


def refuse_unknown(options: Mapping[str, object], known: type, taker: str) -> None:
    """Check keyword arguments against the TypedDict that lists them. `taker` starts the message: "risk takes"."""
    if unknown := options.keys() - known.__annotations__.keys():
        raise InputError(f"{taker} no argument {min(unknown)!r}")
