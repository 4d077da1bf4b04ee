"""Backing up the open campaign at intervals or on request, off the GUI thread."""

from collections.abc import Iterator
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QWidget

from designer.campaign.campaign import Campaign, back_up_closed
from designer.model.errors import Refusal
from designer.sim.progress import Progress
from designer.store.backup_folder import Backup, Occasion
from designer.store.backups import back_up, is_ahead_of_backups
from designer.ui.kit.dialogs import show_refusal
from designer.ui.kit.jobs import Job
from designer.ui.kit.objects import timer

INTERVAL_MILLISECONDS = 30 * 60 * 1000


class AutoBackup(QObject):
    #: A few words for the status bar.
    said = Signal(str)

    def __init__(self, window: QWidget) -> None:
        super().__init__(window)
        self._window = window
        self._campaign: Campaign | None = None
        self._changes_at_start = 0
        self._warned = False
        self.job = Job(self)
        self.job.finished.connect(self._finished)
        self.job.failed.connect(self._failed)
        self.timer = timer(self, INTERVAL_MILLISECONDS, self._back_up_if_due, once=False)

    def follow(self, campaign: Campaign | None) -> None:
        self.job.cancel()
        self._campaign, self._warned = campaign, False
        self.timer.start()

    def back_up_now(self) -> None:
        if not self._campaign:
            raise Refusal("No campaign is open, so there is nothing to back up.")
        self._warned = False
        self.said.emit("Backing up…")
        self._start(Occasion.REQUEST, wanted=True)

    def back_up_closed(self, path: Path) -> None:
        """Back up the campaign that has been left for another."""
        job = Job(self)
        job.finished.connect(self._warn)
        job.finished.connect(job.deleteLater)
        job.start_in_thread(_backing_up_closed(path))

    def _warn(self, warning: str) -> None:
        if warning:
            show_refusal(self._window, warning)

    def _back_up_if_due(self) -> None:
        if (campaign := self._campaign) and not self.job.running:
            self._start(Occasion.INTERVAL, campaign.changes != campaign.changes_backed_up)

    def _start(self, occasion: Occasion, wanted: bool) -> None:
        if not self._campaign:
            return
        try:
            self._campaign.check_file()
        except Refusal as refusal:
            self._failed(str(refusal))
            return
        self._changes_at_start = self._campaign.changes
        self.job.start_in_thread(_backing_up(self._campaign.path, occasion, wanted))

    def _finished(self, backup: Backup | None) -> None:
        if backup and self._campaign:
            self._campaign.changes_backed_up = self._changes_at_start
            self._warned = False
            self.said.emit(f"Backed up to {backup.path}")

    def _failed(self, reason: str) -> None:
        """Report a failed backup.

        A lasting fault gets one dialog, and not another at every interval.
        """
        text = f"No backup was made. {reason}"
        self.said.emit(text)
        if not self._warned:
            self._warned = True
            show_refusal(self._window, text)


def _backing_up(path: Path, occasion: Occasion, wanted: bool) -> Iterator[Progress[Backup]]:
    if wanted or is_ahead_of_backups(path):
        yield Progress(1, back_up(path, occasion))


def _backing_up_closed(path: Path) -> Iterator[Progress[str]]:
    yield Progress(1, back_up_closed(path))
