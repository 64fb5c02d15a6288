"""Send work to another process, which runs it only if its pokercalc is the same as ours."""

import hashlib
import pickle
import platform
import sys
from collections.abc import Callable
from functools import cache
from pathlib import Path
from typing import Any

_SOURCE_ENDINGS = (".py", ".pyx", ".pxd", ".h", ".toml", ".txt")


class DifferentCodeError(RuntimeError):
    """A worker has another copy of pokercalc, so its counts could be wrong."""


@cache
def fingerprint() -> str:
    """A digest of the package's source and data. A version would not do: every copy without git is 0.0.0."""
    root = Path(__file__).parents[1]
    sources = (path for path in root.rglob("*") if path.suffix in _SOURCE_ENDINGS and not path.name.startswith("."))
    digest = hashlib.sha256()
    for name in sorted(path.relative_to(root).as_posix() for path in sources):
        # Git may give a Windows machine other line ends.
        digest.update(name.encode() + b"\0" + (root / name).read_bytes().replace(b"\r\n", b"\n") + b"\0")
    return digest.hexdigest()[:12]


def seal(call: Callable[[], object]) -> bytes:
    """Bytes that `pickle.loads` turns into the call's result, after it has checked the code.

    Until then they are plain bytes: a scheduler needs no pokercalc, and a worker that lacks it fails the task alone.
    """
    # Dask loads cloudpickle, and its users expect a lambda to travel.
    pickler = sys.modules.get("cloudpickle", pickle)
    return pickle.dumps(_Sealed(pickler.dumps(call)))


class _Sealed:
    def __init__(self, call: bytes) -> None:
        self.call = call

    def __reduce__(self) -> tuple[Any, ...]:
        return _run_sealed, (fingerprint(), self.call)


def _run_sealed(expected: str, call: bytes) -> object:
    if fingerprint() != expected:
        raise DifferentCodeError(
            f"a worker on {platform.node()} has different pokercalc code ({fingerprint()}, not {expected})"
        )
    return pickle.loads(call)()
