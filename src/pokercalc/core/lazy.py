"""Public names that load on first use, so that a command or a script pays only for what it calls."""

import sys
from importlib import import_module

# Type checkers go by this name, and importing `typing` for it would treble the cost of importing pokercalc.
TYPE_CHECKING = False

if TYPE_CHECKING:
    from collections.abc import Callable


def _exports(path: str) -> dict[str, str]:
    """The home of each name that a file imports as `NAME as NAME`."""
    import ast

    with open(path, "rb") as file:
        imports = [node for node in ast.walk(ast.parse(file.read())) if isinstance(node, ast.ImportFrom)]
    return {one.name: str(node.module) for node in imports for one in node.names if one.asname == one.name}


def lazy_names(package: str) -> "tuple[Callable[[str], object], Callable[[], list[str]]]":
    """A package's `__getattr__` and `__dir__`, from the imports that it shows to type checkers and linters."""
    namespace = vars(sys.modules[package])
    homes: dict[str, str] = {}

    def names() -> list[str]:
        if not homes:
            homes.update(_exports(namespace["__file__"]))
        return sorted(homes)

    def load(name: str) -> object:
        if name == "__all__":
            return names()
        if name not in names():
            raise AttributeError(f"module {package!r} has no attribute {name!r}")
        is_module = homes[name] == package
        namespace[name] = import_module(f"{package}.{name}") if is_module else getattr(import_module(homes[name]), name)
        return namespace[name]

    return load, lambda: sorted({*namespace, *names()})
