"""Whether a file is ours, sound and not from the future. Nothing here changes it."""

import sqlite3
from contextlib import closing
from pathlib import Path

from designer.store.connection import UnusableFile, damaged, explained, raw_connection
from designer.store.row_checks import WrongRow, check_rows
from designer.store.schema import APPLICATION_ID, revisions
from designer.store.tables import Row

_SQLITE_MAGIC = b"SQLite format 3\0"
_APPLICATION_ID_BYTES = slice(68, 72)
_COLUMNS = """
    SELECT t.name, c.name, c.type FROM sqlite_master AS t, pragma_table_info(t.name) AS c
    WHERE t.type = 'table'
"""


def inspect_file(path: Path, *, thorough: bool = False) -> str:
    """The file's schema revision, or a refusal. A thorough look also holds indexes to tables.

    Not for a file that another thread is writing: closing a plain handle drops SQLite's locks.
    """
    with explained(path, "open"):
        if not path.is_file():
            raise UnusableFile(f"There is no campaign at {path}. It may have been moved.")
        _check_header(path)
        with closing(raw_connection(path)) as raw:
            raw.execute("BEGIN")
            columns = raw.execute(_COLUMNS).fetchall()
            revision = _known_revision(path, raw, columns)
            _check_pages(path, raw, "integrity_check" if thorough else "quick_check")
            _check_json(path, raw, columns)
            if revision == revisions()[-1]:
                _check_tables(path, columns)
                require_sound_rows(path, raw)
    return revision


def require_sound_rows(path: Path, raw: sqlite3.Connection) -> None:
    try:
        check_rows(raw)
    except WrongRow as fault:
        raise damaged(path, fault) from None


def _check_header(path: Path) -> None:
    """Refuse a file whose header is not a campaign's.

    As bytes, since SQLite itself might write to another program's file in opening it.
    """
    with path.open("rb") as file:
        header = file.read(100)
    if not header.startswith(_SQLITE_MAGIC):
        raise UnusableFile(f"{path} is not a Hardpoint campaign, or is damaged past reading.")
    if int.from_bytes(header[_APPLICATION_ID_BYTES]) != APPLICATION_ID:
        raise UnusableFile(f"{path} is not a Hardpoint campaign: it is another program's database.")


def _known_revision(path: Path, raw: sqlite3.Connection, columns: list[tuple[str, ...]]) -> str:
    stamped = any(column[:2] == ("alembic_version", "version_num") for column in columns)
    found = stamped and raw.execute("SELECT version_num FROM alembic_version").fetchone()
    if not found:
        raise damaged(path, "it has no schema version")
    if found[0] not in revisions():
        raise UnusableFile(f"{path} was saved by a newer Hardpoint. Update the program to open it.")
    return str(found[0])


def _check_pages(path: Path, raw: sqlite3.Connection, check: str) -> None:
    (verdict,) = raw.execute(f"PRAGMA {check}(1)").fetchone()
    if verdict != "ok":
        raise damaged(path, verdict.splitlines()[-1])


def _check_tables(path: Path, columns: list[tuple[str, ...]]) -> None:
    present = {column[:2] for column in columns}
    for table in Row.metadata.tables.values():
        for column in table.columns:
            if (table.name, column.name) not in present:
                raise damaged(path, f"it lacks {table.name}.{column.name}")


def _check_json(path: Path, raw: sqlite3.Connection, columns: list[tuple[str, ...]]) -> None:
    """Check the JSON in the rows.

    SQLite checks the shape of its pages, and not what is written in them.
    """
    for table, column, kind in columns:
        garbled = (
            f"SELECT rowid FROM {_quoted(table)} WHERE NOT json_valid(ifnull({_quoted(column)}, 0))"
        )
        if kind == "JSON" and (found := raw.execute(garbled).fetchone()):
            raise damaged(path, f"row {found[0]} of the {table} table is garbled")


def _quoted(name: str) -> str:
    return '"{}"'.format(name.replace('"', '""'))
