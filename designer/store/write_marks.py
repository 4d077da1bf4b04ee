"""Telling another Hardpoint program's write from a copy that was laid over the file.

SQLite cannot tell them apart. So each write leaves a mark in the header's `user_version`: the
time in milliseconds, offset by a number that is peculiar to the file on this disk. An older copy
bears an earlier time, and the mark of a copy that was edited elsewhere reads as a random one.
"""

import hashlib
import os
import time

_RANGE = 2**32
#: How long a commit may take, in milliseconds. A random mark passes about once in 35,000 times.
_SLACK = 30_000


class WriteMarks:
    def __init__(self, file: os.stat_result) -> None:
        identity = f"{file.st_dev}:{file.st_ino}".encode()
        self._offset = int.from_bytes(hashlib.sha256(identity).digest()[:4])
        self._latest = _now() - _SLACK

    def next(self) -> int:
        """The mark for a write that is about to be committed."""
        return _signed(max(_now(), self._latest + 1) + self._offset)

    def follow(self, mark: int, file: os.stat_result) -> bool:
        """Whether the mark was made in this very file since the last. If so, it is now the last."""
        now = _now()
        written = now + _signed(mark - self._offset - now)
        # The file's own time serves a program that has slept, and the clock a server's wrong time.
        gap = min(abs(written - now), abs(written - file.st_mtime_ns // 10**6))
        if written <= self._latest or gap > _SLACK:
            return False
        self._latest = written
        return True


def _now() -> int:
    return time.time_ns() // 10**6


def _signed(number: int) -> int:
    return (number + _RANGE // 2) % _RANGE - _RANGE // 2
