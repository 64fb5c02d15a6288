"""What a bare `import pokercalc` gives, and what it does not load."""

import subprocess
import sys
from importlib import import_module
from importlib.metadata import version
from inspect import isclass, isroutine
from pathlib import Path

import pytest

import pokercalc


def printed(code):
    return subprocess.check_output([sys.executable, "-c", f"import pokercalc, sys; print({code})"], text=True).strip()


def test_documented_names_need_no_other_import():
    shown = printed("pokercalc.hands.category_of(7462, 5), pokercalc.cards.card_name(51), pokercalc.__version__")
    assert shown == f"royal flush As {version('pokercalc')}"


@pytest.mark.parametrize("package", ["", ".stud", ".mississippi", ".mulligan", ".prephia"])
def test_every_public_name_loads_and_has_a_docstring(package):
    module = import_module(f"pokercalc{package}")
    things = {name: getattr(module, name) for name in module.__all__}
    # A dataclass with no docstring is given its signature as one.
    documented = {name for name, one in things.items() if not (one.__doc__ or f"{name}(").startswith(f"{name}(")}
    assert {name for name, one in things.items() if isroutine(one) or isclass(one)} - documented == set()
    assert {"InputError", "analyze"} & set(dir(module))


def test_the_folders_of_the_tests_are_those_of_the_source():
    tests, source = Path(__file__).parent, Path(pokercalc.__file__).parent
    folders = {path.parent.relative_to(tests) for path in tests.rglob("test_*.py")}
    assert [folder for folder in folders if not (source / folder).is_dir()] == []


def test_importing_loads_no_heavy_library():
    assert printed("{'numpy', 'click', 'importlib.metadata'} & set(sys.modules)") == "set()"


@pytest.mark.parametrize("game", ["mississippi", "mulligan", "stud"])
def test_an_unknown_rule_is_bad_input(game):
    with pytest.raises(pokercalc.InputError, match="foo"):
        getattr(pokercalc, game).Rules().replace(foo=1)
