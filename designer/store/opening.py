"""Making a campaign file, and opening one at the latest schema."""

from collections.abc import Callable
from contextlib import closing
from pathlib import Path

from sqlalchemy import Connection

from designer.model.errors import Refusal
from designer.store.atomic_file import journal_of, put_in_place, scratch_in
from designer.store.backup_folder import Occasion, backups_of, refuse_a_backup, retire_backups
from designer.store.backups import back_up
from designer.store.checking import inspect_file, require_sound_rows
from designer.store.connection import UnusableFile, connect, explained, raw_of, transaction
from designer.store.lock import creating_alone
from designer.store.schema import APPLICATION_ID, migrate, revisions


def create_file(path: Path, furnish: Callable[[Connection], None]) -> None:
    with explained(path, "create"):
        path = path.resolve()
        path.parent.mkdir(parents=True, exist_ok=True)
        with creating_alone(path), scratch_in(path.parent) as scratch:
            if path.exists():
                raise Refusal(f"{path} already exists. Choose another name for a new campaign.")
            with closing(connect(scratch)) as connection, transaction(connection, writing=True):
                connection.exec_driver_sql(f"PRAGMA application_id = {APPLICATION_ID}")
                migrate(connection)
                furnish(connection)
            retire_backups(path)
            journal_of(path).unlink(missing_ok=True)
            put_in_place(scratch, path)


def open_file(path: Path) -> Connection:
    try:
        if inspect_file(path) != revisions()[-1]:
            _upgrade(path)
    except UnusableFile as fault:
        if not (backups := backups_of(path)):
            raise
        raise UnusableFile(
            f"{fault}\n\nIts latest backup was made on {backups[0].made:%d %b %Y at %H:%M}. "
            "To go back to one, choose File > Restore a backup in the window."
        ) from None
    with explained(path, "open"):
        return connect(path)


def _upgrade(path: Path) -> None:
    refuse_a_backup(path)
    with explained(path, "upgrade"), closing(connect(path)) as connection:
        # SQLite alters a table by dropping it, so references are checked at the end instead.
        connection.connection.execute("PRAGMA foreign_keys = OFF")
        with transaction(connection, writing=True):
            back_up(path, Occasion.UPGRADE)
            migrate(connection)
            require_sound_rows(path, raw_of(connection))
