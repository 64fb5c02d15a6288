"""Compile every .pyx file under src/. POKERCALC_CHECKED=1 adds Cython's bounds and overflow checks."""

import os
import sys
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup

CHECKED = os.environ.get("POKERCALC_CHECKED") == "1"
SOURCE = Path("src")

extensions = [
    Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=["src/pokercalc"],
        depends=[header.as_posix() for header in SOURCE.rglob("*.h")],
        # Stated here because a user's CFLAGS replaces Python's own optimisation flags.
        extra_compile_args=["/O2"] if sys.platform == "win32" else ["-O3", "-g" if CHECKED else "-g0"],
    )
    for path in sorted(SOURCE.rglob("*.pyx"))
]

setup(
    ext_modules=cythonize(
        extensions,
        build_dir="build/checked" if CHECKED else "build/release",
        include_path=["src"],
        compiler_directives={
            "language_level": 3,
            "boundscheck": CHECKED,
            "initializedcheck": CHECKED,
            "overflowcheck": CHECKED,
            "auto_pickle": False,
            "wraparound": False,
            "cdivision": True,
        },
    ),
    options={"build_ext": {"parallel": os.cpu_count()}},
)
