"""Write a file without ever losing the old one."""

import os
import stat
from contextlib import suppress

from pokercalc.errors import InputError


def replace_file(path: str | os.PathLike[str], data: bytes) -> None:
    """Replace a file in one step, so that a failed or interrupted write leaves the old one.

    A device or a pipe is written in place. So is a file that the shell opened for us, such as the log of `>> log`.
    """
    try:
        found = os.stat(path) if os.path.exists(path) else None
        descriptor = _inherited_descriptor(found) if found else None
        if descriptor is not None:
            with open(descriptor, "wb", closefd=False) as file:
                file.write(data)
        elif found and not stat.S_ISREG(found.st_mode):
            with open(path, "wb") as file:
                file.write(data)
        else:
            _swap(os.path.realpath(path), data, found)
    except OSError as error:
        raise InputError(f"cannot write {os.fspath(path)}: {error.strerror}") from None


def _inherited_descriptor(found: os.stat_result) -> int | None:
    """The descriptor on which this process was handed that file for writing. A file has many names, but one inode."""
    if not found.st_ino:
        return None
    descriptors = sorted(map(int, os.listdir("/dev/fd"))) if os.path.isdir("/dev/fd") else [1, 2]
    for descriptor in descriptors:
        with suppress(OSError):
            if os.get_inheritable(descriptor) and os.path.samestat(found, os.fstat(descriptor)):
                # This raises if it is open for reading only.
                os.write(descriptor, b"")
                return descriptor
    return None


def _swap(target: str, data: bytes, old: os.stat_result | None) -> None:
    draft = os.path.join(os.path.dirname(target), f".pokercalc-{os.urandom(6).hex()}")
    try:
        with open(draft, "xb") as file:
            if old:
                os.chmod(draft, stat.S_IMODE(old.st_mode))
            file.write(data)
        os.replace(draft, target)
    finally:
        with suppress(FileNotFoundError):
            os.remove(draft)
