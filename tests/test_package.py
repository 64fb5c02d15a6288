"""What a bare `import pokercalc` gives, and what it does not load."""

import subprocess
import sys
from importlib.metadata import version

import pytest

import pokercalc


def printed(code):
    return subprocess.check_output([sys.executable, "-c", f"import pokercalc, sys; print({code})"], text=True).strip()


def test_documented_names_need_no_other_import():
    shown = printed("pokercalc.hands.category_of(7462, 5), pokercalc.cards.card_name(51), pokercalc.__version__")
    assert shown == f"royal flush As {version('pokercalc')}"


def test_every_public_name_loads():
    assert [name for name in pokercalc.__all__ if not hasattr(pokercalc, name)] == []


def test_importing_loads_no_heavy_library():
    assert printed("{'numpy', 'click', 'importlib.metadata'} & set(sys.modules)") == "set()"


@pytest.mark.parametrize("game", ["mississippi", "mulligan", "stud"])
def test_an_unknown_rule_is_bad_input(game):
    with pytest.raises(pokercalc.InputError, match="foo"):
        getattr(pokercalc, game).Rules().replace(foo=1)
