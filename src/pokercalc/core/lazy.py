"""Public names that load on first use, so that a command or a script pays only for what it calls."""

import sys
from importlib import import_module

# Type checkers go by this name, and importing `typing` for it would treble the cost of importing pokercalc.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable


def lazy_names(package: str, homes: dict[str, str]) -> "tuple[Callable[[str], object], Callable[[], list[str]]]":
    """A package's `__getattr__` and `__dir__`. `homes` lists the names of each module; "" lists subpackages."""
    home_of = {name: module for module, names in homes.items() for name in names.split()}
    namespace = vars(sys.modules[package])

    def load(name: str) -> object:
        if name not in home_of:
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        module = import_module(f"{package}.{home_of[name] or name}")
        namespace[name] = getattr(module, name) if home_of[name] else module
        return namespace[name]

    return load, lambda: sorted({*namespace, *home_of})
