"""Print the requirements that pyproject.toml lists under `build`, `run` or an extra's name, one on each line."""

import re
import sys
import tomllib
from collections.abc import Iterator
from pathlib import Path

CONFIG = tomllib.loads((Path(__file__).parents[1] / "pyproject.toml").read_text("utf-8"))
GROUPS = {
    "build": CONFIG["build-system"]["requires"],
    "run": CONFIG["project"]["dependencies"],
    **CONFIG["project"]["optional-dependencies"],
}


def requirements(groups: list[str]) -> Iterator[str]:
    for group in groups:
        for requirement in GROUPS[group]:
            if own_extras := re.fullmatch(r"pokercalc\[(.*)]", requirement):
                yield from requirements(own_extras[1].replace(" ", "").split(","))
            else:
                yield requirement


print(*requirements(sys.argv[1:]), sep="\n")
