"""The subcommands: each module in commands/ is one, and loads only when it is asked for."""

import os
from importlib import import_module
from types import ModuleType

_FOLDER = os.path.join(os.path.dirname(__file__), "commands")


def command_names() -> list[str]:
    entries = (entry.removesuffix(".py") for entry in os.listdir(_FOLDER))
    return sorted(entry for entry in entries if entry.isalpha())


def command_module(name: str) -> ModuleType:
    return import_module(f"pokercalc.cli.commands.{name}")
