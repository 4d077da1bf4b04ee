"""Making a campaign file, and opening one only if it is ours, sound and not from the future."""

import secrets
import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

from designer.model.errors import Refusal
from designer.store.connection import DamagedFile, connect, explained, raw_connection, transaction
from designer.store.schema import APPLICATION_ID, migrate, revisions

_SQLITE_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID_BYTES = slice(68, 72)


def create_file(path: Path, furnish: Callable[[Connection], None]) -> None:
    """It is built under another name, so a half-made campaign never stands at the path."""
    scratch = path.parent / f".{secrets.token_hex(8)}.part"
    with explained(path, "create"):
        path.parent.mkdir(parents=True, exist_ok=True)
        try:
            scratch.touch()
            with closing(connect(scratch)) as connection, transaction(connection, writing=True):
                connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                migrate(connection)
                furnish(connection)
            if path.exists():
                raise Refusal(f"{path} already exists. Choose another name for a new campaign.")
            scratch.rename(path)
        finally:
            scratch.unlink(missing_ok=True)


def inspect_file(path: Path) -> str:
    """The file's schema revision, or a refusal. The file is not changed."""
    with explained(path, "open"):
        # Read as bytes first: SQLite itself might write to another program's file in opening it.
        with path.open("rb") as file:
            header = file.read(100)
        if not header.startswith(_SQLITE_MAGIC):
            raise DamagedFile(f"{path} is not a Hardpoint campaign, or is damaged past reading.")
        if int.from_bytes(header[_APPLICATION_ID_BYTES]) != APPLICATION_ID:
            raise Refusal(f"{path} is not a Hardpoint campaign: it is another program's database.")
        with closing(raw_connection(path)) as raw:
            revision = _sound_revision(path, raw)
    if revision not in revisions():
        raise Refusal(f"{path} was saved by a newer Hardpoint. Update the program to open it.")
    return revision


def open_file(path: Path) -> Connection:
    revision = inspect_file(path)
    with explained(path, "open"):
        connection = connect(path)
        try:
            if revision != revisions()[-1]:
                with transaction(connection, writing=True):
                    migrate(connection)
        except BaseException:
            connection.close()
            raise
    return connection


def _sound_revision(path: Path, raw: sqlite3.Connection) -> str:
    (verdict,) = raw.execute("PRAGMA quick_check(1)").fetchone()
    if verdict != "ok":
        raise DamagedFile(f"{path} is damaged ({verdict.splitlines()[-1]}). It was left as it is.")
    stamped = raw.execute("SELECT 1 FROM sqlite_master WHERE name = 'alembic_version'").fetchone()
    found = stamped and raw.execute("SELECT version_num FROM alembic_version").fetchone()
    if not found:
        raise DamagedFile(f"{path} is damaged (it has no schema version). It was left as it is.")
    return str(found[0])
