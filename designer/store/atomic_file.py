"""Building a file under another name, so that a half-made one never stands at its path."""

import os
import secrets
import sys
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

if sys.platform == "darwin":
    import fcntl

SCRATCH_PATTERN = ".*.part"


@contextmanager
def scratch_in(folder: Path) -> Iterator[Path]:
    """An empty file that is gone afterwards, unless it has been put in place."""
    scratch = folder / f".{secrets.token_hex(8)}.part"
    scratch.touch(exist_ok=False)
    try:
        yield scratch
    finally:
        scratch.unlink(missing_ok=True)
        journal_of(scratch).unlink(missing_ok=True)


def put_in_place(scratch: Path, path: Path) -> None:
    """Rename the scratch file over the path.

    Once this returns, a power cut loses neither the file's bytes nor its name, on any disk that
    can flush a folder.
    """
    _flush(scratch, os.O_RDWR)
    scratch.replace(path)
    if os.name == "posix":
        # Some shares cannot flush a folder. The file is in place by now, so that is no failure.
        with suppress(OSError):
            _flush(path.parent, os.O_RDONLY)


def journal_of(path: Path) -> Path:
    """What SQLite leaves after a crash, and would play back into any file of that name."""
    return path.with_name(f"{path.name}-journal")


def _flush(path: Path, mode: int) -> None:
    descriptor = os.open(path, mode)
    try:
        os.fsync(descriptor)
        if sys.platform == "darwin":
            # There fsync stops at the drive's own cache. Some network volumes can go no farther.
            with suppress(OSError):
                fcntl.fcntl(descriptor, fcntl.F_FULLFSYNC)
    finally:
        os.close(descriptor)
