"""Making a verified backup through SQLite's backup interface, on any thread."""

import shutil
import stat
import threading
import time
from contextlib import closing, suppress
from pathlib import Path

from designer.store.atomic_file import SCRATCH_PATTERN, put_in_place, scratch_in
from designer.store.backup_folder import (
    Backup,
    Occasion,
    backup_folder,
    backups_of,
    next_backup,
    surplus,
)
from designer.store.checking import inspect_file
from designer.store.connection import UnusableFile, explained, raw_connection

#: A scratch file of this age was left by a crash, and is not being written by another program.
_ABANDONED_SECONDS = 24 * 3600

#: Held for a backup or a restore, so that one that runs in the background ends before the next.
one_at_a_time = threading.RLock()


def back_up(campaign: Path, occasion: Occasion) -> Backup:
    """Make a backup, and delete those that are surplus.

    Older backups go only once the new one is verified and on the disk.
    """
    with one_at_a_time:
        backup = add_backup(campaign, occasion)
        # One that cannot be deleted now does no harm, and is tried again next time.
        with suppress(OSError):
            _thin_out(campaign)
    return backup


def add_backup(campaign: Path, occasion: Occasion) -> Backup:
    folder = backup_folder(campaign)
    with explained(campaign, "back up"):
        folder.mkdir(exist_ok=True)
        with scratch_in(folder) as scratch:
            copy_verified(campaign, scratch)
            backup = next_backup(campaign, occasion)
            put_in_place(scratch, backup.path)
    return backup


def copy_verified(source: Path, scratch: Path) -> None:
    share_mode(source, scratch)
    with closing(raw_connection(source)) as original, closing(raw_connection(scratch)) as copy:
        # The copy is flushed afterwards, so that a writer does not have to wait for the disk.
        copy.executescript("PRAGMA journal_mode = OFF; PRAGMA synchronous = OFF")
        # A read gives up if the file stays locked, where the backup itself would wait for ever.
        original.execute("BEGIN")
        original.execute("SELECT count(*) FROM sqlite_master").fetchone()
        original.backup(copy)
    try:
        inspect_file(scratch, thorough=True)
    except UnusableFile as fault:
        reason = str(fault).replace(str(scratch), str(source))
        raise UnusableFile(f"A copy failed its check: {reason}") from None


def share_mode(source: Path, scratch: Path) -> None:
    """Give a copy its original's permissions, so that it is as private."""
    # Some file systems have no modes to set.
    with suppress(OSError):
        shutil.copymode(source, scratch)
        scratch.chmod(scratch.stat().st_mode | stat.S_IWUSR)


def is_ahead_of_backups(campaign: Path) -> bool:
    """Whether it was written after its last backup, as by a program that then crashed."""
    with explained(campaign, "back up"):
        backups = backups_of(campaign)
        return not backups or campaign.stat().st_mtime > backups[0].path.stat().st_mtime


def _thin_out(campaign: Path) -> None:
    for backup in surplus(backups_of(campaign)):
        backup.path.unlink(missing_ok=True)
    for scratch in backup_folder(campaign).glob(SCRATCH_PATTERN):
        if time.time() - scratch.stat().st_mtime > _ABANDONED_SECONDS:
            scratch.unlink(missing_ok=True)
