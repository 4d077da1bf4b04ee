"""An open campaign file that notices being replaced, and then saves the version that it held."""

import os
import sqlite3
import stat
from collections.abc import Iterator
from contextlib import closing, contextmanager, suppress
from pathlib import Path
from typing import Any, NamedTuple, NoReturn

from sqlalchemy import Connection, event

from designer import paths
from designer.model.errors import Refusal
from designer.store.connection import (
    NOTHING_CHANGED,
    explained,
    is_damage,
    raw_connection,
    raw_of,
    transaction,
)
from designer.store.mirror import Mirror, Statement
from designer.store.opening import open_file
from designer.store.write_marks import WriteMarks


class Replaced(Refusal):
    """The file is no longer the one that was opened. The version that was open is in `kept`."""

    def __init__(self, path: Path, kept: Path) -> None:
        super().__init__(
            f"{_what_happened(path)} Hardpoint has left it alone, and has saved the version that "
            f"was open, with all your changes, as {kept}"
        )
        self.path, self.kept = path, kept


class _State(NamedTuple):
    """What differs once anyone has written to the file."""

    mark: int
    data_version: int
    time_and_size: tuple[int, int]


class WatchedFile:
    """A campaign's file, watched for being replaced.

    Every transaction begins by making sure of the file, and a write ends by doing so again.
    """

    def __init__(self, path: Path) -> None:
        self.path = path
        self.connection: Connection = open_file(path)
        #: How many times another Hardpoint program has been found to have written.
        self.outside_writes = 0
        self._raw = raw_of(self.connection)
        self._statements: list[Statement] = []
        self._lost = False
        self._kept: Path | None = None
        try:
            with explained(path, "open"), transaction(self.connection, writing=False):
                self._identity = path.stat()
                self._marks = WriteMarks(self._identity)
                self._seen = self._state()
                self._marks.follow(self._seen.mark, self._identity)
                self._mirror = Mirror(self._raw)
            # Nothing may reach the file before the last look at it, however large the action.
            self._raw.execute("PRAGMA cache_spill = OFF")
        except BaseException:
            self.connection.close()
            raise
        event.listen(self.connection, "after_cursor_execute", self._note_statement, named=True)

    def close(self) -> None:
        self.connection.close()
        self._mirror.close()

    def is_at(self, path: Path) -> bool:
        with suppress(OSError):
            return not self._lost and os.path.samestat(self._identity, path.stat())
        return False

    @contextmanager
    def reading(self) -> Iterator[None]:
        with explained(self.path, "read"), self._verified(writing=False):
            yield

    @contextmanager
    def writing(self) -> Iterator[None]:
        with explained(self.path, "save to"):
            # First as a reader, since even to begin a write can put a journal beside the file.
            with self._verified(writing=False):
                self._statements.clear()
            with self._verified(writing=True):
                yield
                if not self._statements:
                    return
                mark = self._marks.next()
                self._raw.execute(f"PRAGMA user_version = {mark}")
                if not self.is_at(self.path) or self._time_and_size() != self._seen.time_and_size:
                    self._give_up()
        self._mirror.repeat(self._statements)
        self._statements.clear()
        # If it has gone this very instant, the next look will say so.
        with suppress(OSError):
            self._seen = _State(mark, self._seen.data_version, self._time_and_size())
            self._marks.follow(mark, self.path.stat())

    @contextmanager
    def _verified(self, *, writing: bool) -> Iterator[None]:
        if not self.is_at(self.path):
            self._give_up()
        # SQLite trusts its cache while a counter in the file stands, and a copy can have the same.
        self._raw.execute("PRAGMA shrink_memory")
        with transaction(self.connection, writing=writing):
            try:
                ours = self._catch_up(writing)
            except sqlite3.Error as error:
                if not is_damage(error):
                    raise
                ours = False
            if not ours:
                self._give_up()
            yield

    def _catch_up(self, writing: bool) -> bool:
        """Take in what other Hardpoint programs have written. False if anything else has."""
        state = self._state()
        if state == self._seen:
            return True
        if self._marks.follow(state.mark, self.path.stat()):
            if writing:
                # SQLite will not copy from a connection that is writing.
                with closing(raw_connection(self.path)) as reader:
                    fresh = Mirror(reader)
            else:
                fresh = Mirror(self._raw)
            self._mirror.close()
            self._mirror = fresh
            self.outside_writes += 1
        elif not self._mirror.matches(self._raw):
            return False
        self._seen = state
        return True

    def _state(self) -> _State:
        (mark,) = self._raw.execute("PRAGMA user_version").fetchone()
        (data_version,) = self._raw.execute("PRAGMA data_version").fetchone()
        return _State(mark, data_version, self._time_and_size())

    def _time_and_size(self) -> tuple[int, int]:
        found = self.path.stat()
        return found.st_mtime_ns, found.st_size

    def _note_statement(self, statement: str, parameters: Any, **_: object) -> None:
        if not statement.lstrip()[:6].upper().startswith(("SELECT", "PRAGMA", "BEGIN")):
            self._statements.append((statement, parameters))

    def _give_up(self) -> NoReturn:
        self._lost = True
        self._kept = self._kept or self._save_mirror()
        raise Replaced(self.path, self._kept)

    def _save_mirror(self) -> Path:
        """Save the copy that is kept in memory.

        Beside the campaign, or in the program's own folder if that one is gone or full.
        """
        mode = stat.S_IMODE(self._identity.st_mode) | stat.S_IWUSR
        with suppress(Refusal):
            return self._mirror.save(self.path.parent, self.path, mode)
        try:
            with explained(paths.home(), "create"):
                paths.home().mkdir(parents=True, exist_ok=True)
            return self._mirror.save(paths.home(), self.path, mode)
        except Refusal as refusal:
            reason = str(refusal).removesuffix(NOTHING_CHANGED)
            raise Refusal(
                f"{_what_happened(self.path)} The version that was open could not be saved, and "
                f"lasts only until Hardpoint closes. {reason}"
            ) from None


def _what_happened(path: Path) -> str:
    return f"{path} was moved or replaced by another program while it was open."
