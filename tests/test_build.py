"""setup.py and the set-up of .venv, without the minutes that a build takes."""

import os
import runpy
import shutil
import sys
from pathlib import Path
from types import SimpleNamespace
from unittest import mock

import pytest

ROOT = Path(__file__).parents[1]


@pytest.mark.parametrize(("compiler", "flag"), [("msvc", "/O2"), ("mingw32", "-O3"), ("unix", "-O3")])
def test_the_flags_go_by_the_compiler(compiler, flag, monkeypatch):
    # The build's own requirements are not installed for the tests.
    tools = mock.Mock(build_ext=type("build_ext", (), {"build_extensions": lambda _: None}))
    for module in "Cython.Build", "setuptools", "setuptools.command.build_ext":
        monkeypatch.setitem(sys.modules, module, tools)
    runpy.run_path(str(ROOT / "setup.py"))
    build = tools.setup.call_args.kwargs["cmdclass"]["build_ext"]()
    build.compiler, build.extensions = SimpleNamespace(compiler_type=compiler), [SimpleNamespace()]
    build.build_extensions()
    assert build.extensions[0].extra_compile_args[0] == flag


@pytest.mark.parametrize(
    ("edited", "rebuilds"),
    [("src/a/b.pyx", True), ("src/a/b.h", True), ("pyproject.toml", True), ("src/a/b.py", False)],
)
def test_only_what_is_compiled_asks_for_a_build(edited, rebuilds, tmp_path):
    for name in edited, "setup.py", "pyproject.toml", ".venv/installed", "scripts/setup_venv.py":
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).touch()
        os.utime(tmp_path / name, (1e9, 1e9))
    script = shutil.copy(ROOT / "scripts/setup_venv.py", tmp_path / "scripts")
    is_current = runpy.run_path(script)["is_current"]
    assert is_current("")
    assert not is_current("test")
    (tmp_path / edited).touch()
    assert is_current("") != rebuilds
