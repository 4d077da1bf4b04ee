"""Connecting to SQLite, and telling its faults from the program's own."""

import json
import os
import sqlite3
from collections.abc import Iterator
from contextlib import contextmanager
from functools import partial
from pathlib import Path, PurePath
from typing import cast
from urllib.parse import quote

from sqlalchemy import Connection, NullPool, create_engine, event
from sqlalchemy.exc import DBAPIError

from designer.model.errors import Refusal

#: How long to wait for another program's write to finish.
BUSY_SECONDS = 5
NOTHING_CHANGED = " Nothing was changed."

_CAUSES = {
    sqlite3.SQLITE_FULL: "the disk is full",
    sqlite3.SQLITE_READONLY: "the file or its folder is read-only",
    sqlite3.SQLITE_READONLY_DBMOVED: "it has been moved or replaced, so open it again",
    sqlite3.SQLITE_CANTOPEN: "the file or its folder is missing or read-only",
    sqlite3.SQLITE_PERM: "permission is denied",
    sqlite3.SQLITE_BUSY: "another program is holding it",
    sqlite3.SQLITE_IOERR: "the disk reported an error; it may be full or unplugged",
}
_DAMAGE = (sqlite3.SQLITE_CORRUPT, sqlite3.SQLITE_NOTADB)


class UnusableFile(Refusal):
    """The file itself is missing, damaged, foreign or newer, so trying again will not help."""


def damaged(path: Path, how: object) -> UnusableFile:
    return UnusableFile(f"{path} is damaged ({how}). It was left as it is.")


def is_damage(error: object) -> bool:
    return getattr(error, "sqlite_errorcode", 0) & 0xFF in _DAMAGE


def file_address(path: PurePath) -> str:
    """The URI that opens an existing file. A share's host stays in the path, as SQLite needs."""
    text = quote(os.fsencode(path.as_posix()), safe="/:")
    return f"file:///{text.removeprefix('/')}?mode=rw"


def raw_connection(path: Path) -> sqlite3.Connection:
    """Open a connection to SQLite.

    Never creates the file. Transactions are begun by hand, so that they cover schema changes.
    """
    address = file_address(path.absolute())
    raw = sqlite3.connect(address, timeout=BUSY_SECONDS, isolation_level=None, uri=True)
    # On macOS a plain fsync leaves the data in the drive's own cache.
    raw.execute("PRAGMA fullfsync = ON")
    raw.execute("PRAGMA foreign_keys = ON")
    return raw


def raw_of(connection: Connection) -> sqlite3.Connection:
    return cast(sqlite3.Connection, connection.connection.driver_connection)


def connect(path: Path) -> Connection:
    """Make the engine for a campaign's file.

    The rollback journal is kept, not WAL, so that the one file is always the whole campaign.
    """
    engine = create_engine(
        "sqlite://",
        creator=lambda: raw_connection(path),
        poolclass=NullPool,
        # NaN is not JSON, and the file that held it would be taken for damaged.
        json_serializer=partial(json.dumps, allow_nan=False),
    )

    @event.listens_for(engine, "begin")
    def begin(connection: Connection) -> None:
        # A writer takes its lock at once: two that both began by reading would deadlock.
        connection.exec_driver_sql("BEGIN IMMEDIATE" if connection.info.get("writing") else "BEGIN")

    return engine.connect()


@contextmanager
def transaction(connection: Connection, *, writing: bool) -> Iterator[None]:
    connection.info["writing"] = writing
    try:
        with connection.begin():
            yield
    finally:
        # A commit that failed can leave SQLite's own transaction open.
        connection.connection.rollback()


@contextmanager
def explained(path: Path, doing: str) -> Iterator[None]:
    """Turn a fault of the disk or the file into a refusal. Anything else is a bug."""
    try:
        yield
    except (DBAPIError, sqlite3.Error) as error:
        cause = error.orig if isinstance(error, DBAPIError) else error
        code = getattr(cause, "sqlite_errorcode", 0)
        if is_damage(cause):
            raise damaged(path, cause) from error
        if reason := _CAUSES.get(code) or _CAUSES.get(code & 0xFF):
            raise Refusal(f"Cannot {doing} {path}: {reason}.{NOTHING_CHANGED}") from error
        raise
    except OSError as error:
        reason = error.strerror or str(error)
        raise Refusal(f"Cannot {doing} {path}: {reason}.{NOTHING_CHANGED}") from error
