"""Compile every .pyx file under src/. POKERCALC_CHECKED=1 adds Cython's bounds and overflow checks."""

import os
from pathlib import Path

from Cython.Build import cythonize
from setuptools import Extension, setup
from setuptools.command.build_ext import build_ext

CHECKED = os.environ.get("POKERCALC_CHECKED") == "1"
SOURCE = Path("src")


class OptimisedBuild(build_ext):
    """States the flags, because a user's CFLAGS replaces Python's own. They go by the compiler: MinGW takes gcc's."""

    def build_extensions(self) -> None:
        flags = ["/O2"] if self.compiler.compiler_type == "msvc" else ["-O3", "-g" if CHECKED else "-g0"]
        for extension in self.extensions:
            extension.extra_compile_args = flags
        super().build_extensions()


extensions = [
    Extension(
        ".".join(path.relative_to(SOURCE).with_suffix("").parts),
        [path.as_posix()],
        include_dirs=["src/pokercalc"],
        depends=[header.as_posix() for header in SOURCE.rglob("*.h")],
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
    cmdclass={"build_ext": OptimisedBuild},
    options={"build_ext": {"parallel": os.cpu_count()}},
)
