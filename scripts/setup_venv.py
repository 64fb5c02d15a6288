"""Make .venv and build pokercalc into it, unless that is up to date. An argument names an extra, such as `test`."""

import os
import sys

# This runs before every ./run, so it imports no more than it needs to see that all is well.
ROOT = os.path.dirname(os.path.dirname(os.path.abspath(__file__)))
VENV = os.path.join(ROOT, ".venv")
PROGRAMS = os.path.join(VENV, "Scripts" if os.name == "nt" else "bin")
COMPILED = (".pyx", ".pxd", ".h")


def stamp(extra: str) -> str:
    return os.path.join(VENV, f"installed[{extra}]" if extra else "installed")


def is_current(extra: str) -> bool:
    inputs = [os.path.join(ROOT, "pyproject.toml"), os.path.join(ROOT, "setup.py")]
    for folder, subfolders, names in os.walk(os.path.join(ROOT, "src")):
        subfolders[:] = [name for name in subfolders if name != "__pycache__"]
        inputs += [os.path.join(folder, name) for name in names if name.endswith(COMPILED)]
    return os.path.exists(stamp(extra)) and max(map(os.path.getmtime, inputs)) <= os.path.getmtime(stamp(extra))


def build(extra: str) -> None:
    import shutil
    import subprocess

    def run(*command: str) -> None:
        if subprocess.run(command, cwd=ROOT, stdin=subprocess.DEVNULL, stdout=sys.stderr).returncode:
            sys.exit("pokercalc could not be built. It needs Python 3.11 or later, and a C compiler.")

    print("Building pokercalc in .venv; this takes a few minutes.", file=sys.stderr, flush=True)
    if not shutil.which("pip", path=PROGRAMS):
        run(sys.executable, "-m", "venv", VENV)
    python = os.path.join(PROGRAMS, "python")
    run(python, "-m", "pip", "install", "--quiet", "--editable", f".[{extra}]" if extra else ".")
    # An editable install leaves the sources uncompiled, which would slow every start.
    run(python, "-m", "compileall", "-q", "src")
    for path in stamp(extra), stamp(""):
        with open(path, "w") as file:
            file.write("The time of this file is that of the last build.\n")


if __name__ == "__main__":
    wanted = sys.argv[1] if sys.argv[1:] else ""
    if not is_current(wanted):
        build(wanted)
