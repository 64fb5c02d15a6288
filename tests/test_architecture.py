"""Imports run one way, and the library never prints."""

import re
from pathlib import Path

import pytest

SOURCE = Path(__file__).parents[1] / "src" / "pokercalc"
GAMES = [path.parent.name for path in SOURCE.glob("*/rules.py")]
LAYERS = [
    ["errors", "_lazy", "defaults", "exact", "distribution", "workers", "walk", "_cards", "cards", "_shoe"],
    ["_eval", "_batch", "batch", "hands", "evaluation"],
    ["report"],
    [
        "paytable",
        "house",
        "house_report",
        "advice",
        "returns",
        "sidebet",
        "simulation",
        "risk",
        "comparison",
        "coach",
        "stakes",
        "bench",
    ],
    GAMES,
    ["cli", "__main__"],
]
LAYER_OF = {name: depth for depth, names in enumerate(LAYERS) for name in names}
FILES = [path for path in SOURCE.rglob("*.p*") if path.suffix != ".pyc" and path != SOURCE / "__init__.py"]


def part_of(path):
    return path.relative_to(SOURCE).parts[0].partition(".")[0]


def imported_parts(path):
    text = re.sub(r"import \(([^)]*)\)", lambda names: "import " + " ".join(names[1].split()), path.read_text("utf-8"))
    assert not re.search(r"^ *(from \.|c?import pokercalc)", text, re.MULTILINE), "write: from pokercalc.x import y"
    found = set()
    for dotted, names in re.findall(r"^ *from pokercalc\.?(\w*)\S* c?import (.*)", text, re.MULTILINE):
        found |= (
            {dotted} if dotted else {name.split()[0] for name in names.split(",") if name.strip()} & LAYER_OF.keys()
        )
    return found


@pytest.mark.parametrize("part", sorted({part_of(path) for path in FILES}))
def test_imports_run_one_way(part):
    imported = {other for path in FILES if part_of(path) == part for other in imported_parts(path)} - {part}
    assert [other for other in imported if LAYER_OF[other] > LAYER_OF[part] or {other, part} <= set(GAMES)] == []


def test_only_its_own_package_and_command_name_a_game():
    assert len(GAMES) >= 3
    for game in GAMES:
        users = {path.relative_to(SOURCE).as_posix() for path in FILES if game in imported_parts(path)}
        assert users
        assert [name for name in users if not name.startswith((game, f"cli/commands/{game}"))] == []


def test_the_library_never_prints():
    library = [path for path in FILES if part_of(path) != "cli"]
    assert [path for path in library if re.search(r"\bprint\(|import click|sys\.std", path.read_text("utf-8"))] == []
