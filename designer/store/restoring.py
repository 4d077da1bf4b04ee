"""Putting a backup in a campaign's place. What stood there is always kept."""

import os
import shutil
from contextlib import ExitStack, closing
from pathlib import Path

from designer.model.errors import Refusal
from designer.store.atomic_file import journal_of, put_in_place, scratch_in
from designer.store.backup_folder import Occasion, next_backup
from designer.store.backups import add_backup, copy_verified, one_at_a_time, share_mode
from designer.store.checking import inspect_file
from designer.store.connection import NOTHING_CHANGED, UnusableFile, explained, raw_connection


def check_backup(backup: Path) -> dict[str, int]:
    """How many fleets, ships and designs it holds, or a refusal if it could not be restored."""
    inspect_file(backup, thorough=True)
    with explained(backup, "read"), closing(raw_connection(backup)) as raw:
        return {
            table: raw.execute(f"SELECT count(*) FROM {table}").fetchone()[0]
            for table in ("fleet", "ship", "design")
        }


def restore(campaign: Path, backup: Path) -> Path | None:
    """Replace a campaign with a backup.

    Gives where the replaced file is kept. Close this program's own connections first.
    """
    campaign = campaign.resolve()
    with one_at_a_time, explained(campaign, "restore"), scratch_in(campaign.parent) as scratch:
        # Checked by itself first, so that its damage is not reported as the campaign's.
        inspect_file(backup)
        copy_verified(backup, scratch)
        with ExitStack() as writers_held_off:
            kept = _keep(campaign, writers_held_off)
            if os.name == "nt":
                # Windows will not replace a file that is open, whether here or in another program.
                writers_held_off.close()
            journal_of(campaign).unlink(missing_ok=True)
            put_in_place(scratch, campaign)
    return kept


def _keep(campaign: Path, writers_held_off: ExitStack) -> Path | None:
    if not campaign.exists():
        return None
    if not os.access(campaign, os.W_OK):
        raise Refusal(f"Cannot restore {campaign}: the file is read-only.{NOTHING_CHANGED}")
    try:
        inspect_file(campaign)
        raw = writers_held_off.enter_context(closing(raw_connection(campaign)))
        # Nothing that another program writes may fall between this backup and the renaming.
        raw.execute("BEGIN IMMEDIATE")
        return add_backup(campaign, Occasion.RESTORE).path
    except UnusableFile:
        return _keep_bytes(campaign)


def _keep_bytes(campaign: Path) -> Path:
    kept = next_backup(campaign, Occasion.UNUSABLE).path
    kept.parent.mkdir(exist_ok=True)
    for source, target in ((campaign, kept), (journal_of(campaign), journal_of(kept))):
        if source.exists():
            with scratch_in(kept.parent) as scratch:
                share_mode(source, scratch)
                shutil.copyfile(source, scratch)
                put_in_place(scratch, target)
    return kept
