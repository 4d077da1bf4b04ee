"""The folder of a campaign's backups: what is in it, and which of them are kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime
from enum import StrEnum
from pathlib import Path

from designer.model.errors import Refusal
from designer.model.words import unused_name

KEEP_LATEST = 20

_FOLDER_SUFFIX = ".backups"
_TIME = "%Y-%m-%d_%H%M%S"


class Occasion(StrEnum):
    CLOSING = "closing"
    INTERVAL = "interval"
    REQUEST = "request"
    UPGRADE = "before-upgrade"
    RESTORE = "before-restore"
    #: No backup, but the very bytes of a file that would not open and that a restore replaced.
    UNUSABLE = "would-not-open"


_NAME = re.compile(rf"(\d+)_([\d-]+_\d+)_({'|'.join(Occasion)})\.hardpoint")


@dataclass(frozen=True, order=True)
class Backup:
    #: Backups are ordered by this and not by the clock, which can be set back.
    number: int
    made: datetime
    occasion: Occasion
    path: Path


def backup_folder(campaign: Path) -> Path:
    """The folder of a campaign's backups.

    Beside the file and named after it, so no two campaigns can share one.
    """
    campaign = campaign.resolve()
    return campaign.with_name(campaign.name + _FOLDER_SUFFIX)


def backups_of(campaign: Path) -> list[Backup]:
    """A campaign's backups, newest first."""
    return [each for each in _files_kept(campaign) if each.occasion != Occasion.UNUSABLE]


def next_backup(campaign: Path, occasion: Occasion) -> Backup:
    number = 1 + max((each.number for each in _files_kept(campaign)), default=0)
    now = datetime.now().replace(microsecond=0)
    name = f"{number:05}_{now:{_TIME}}_{occasion}.hardpoint"
    return Backup(number, now, occasion, backup_folder(campaign) / name)


def surplus(newest_first: Sequence[Backup]) -> list[Backup]:
    """The backups to delete: all but the latest, each month's last, and those before an upgrade."""
    ordinary = [each for each in newest_first if each.occasion != Occasion.UPGRADE]
    last_of_month = {(each.made.year, each.made.month): each for each in reversed(ordinary)}
    return [each for each in ordinary[KEEP_LATEST:] if each not in last_of_month.values()]


def retire_backups(campaign: Path) -> None:
    """Move aside those of a campaign that has gone, so that a new one cannot crowd them out."""
    folder = backup_folder(campaign)
    if folder.is_dir():
        taken = (each.name.removesuffix(_FOLDER_SUFFIX) for each in folder.parent.iterdir())
        name = unused_name(f"{campaign.stem[:60]} until {datetime.now():%Y-%m-%d}", taken)
        folder.rename(folder.with_name(name + _FOLDER_SUFFIX))


def refuse_a_backup(path: Path) -> None:
    """Refuse to open a backup as a campaign.

    Work done in a backup would spoil it, and would be deleted with it in time.
    """
    path = path.resolve()
    if path.parent.name.endswith(_FOLDER_SUFFIX) and _NAME.fullmatch(path.name):
        raise Refusal(
            f"{path} is a backup. Use File > Restore a backup, "
            "or copy it to another folder and open the copy."
        )


def _files_kept(campaign: Path) -> list[Backup]:
    found = map(_from_name, backup_folder(campaign).glob("*"))
    return sorted(filter(None, found), reverse=True)


def _from_name(path: Path) -> Backup | None:
    """The backup that a file's name describes.

    None for any file that the program did not name, which is therefore never deleted.
    """
    if not (match := _NAME.fullmatch(path.name)):
        return None
    try:
        return Backup(int(match[1]), datetime.strptime(match[2], _TIME), Occasion(match[3]), path)
    except ValueError:
        return None
