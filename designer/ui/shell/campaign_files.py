"""Which campaign the window has open: new, open, recent, restore, and the lock on its file."""

from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QMenu, QMessageBox, QWidget

from designer import paths
from designer.campaign.campaign import SUFFIX, Campaign
from designer.campaign.create import create_campaign, open_or_create
from designer.model.errors import Refusal
from designer.rules.registry import DEFAULT_RULESET, RULESETS
from designer.sim.progress import Progress
from designer.store.backup_folder import Backup, backups_of, refuse_a_backup
from designer.store.lock import WindowLock
from designer.store.restoring import restore
from designer.store.watched_file import Replaced
from designer.ui.kit.commands import add_item
from designer.ui.kit.dialogs import confirm, message_box, refusals_shown, show_refusal
from designer.ui.kit.file_dialogs import ask_file_to_open, ask_file_to_save
from designer.ui.kit.jobs import Job
from designer.ui.kit.text import no_mnemonic
from designer.ui.preferences import Preferences
from designer.ui.rules.held_file import read_held, write_held
from designer.ui.shell.auto_backup import AutoBackup
from designer.ui.shell.restore_dialog import RestoreDialog

_KINDS = f"Hardpoint campaigns (*{SUFFIX})"


class CampaignFiles(QObject):
    #: With the `Campaign`, or None. The one before is still open while this is heard.
    switched = Signal(object)
    #: A few words for the status bar.
    said = Signal(str)

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self.campaign: Campaign | None = None
        self.backups = AutoBackup(window)
        #: A warning that has outlived the window.
        self.last_words: QMessageBox | None = None
        #: By resolved path: the open campaign's, and that of one being opened or restored.
        self._locks: dict[Path, WindowLock] = {}
        self._refused: Path | None = None
        self._window, self._preferences = window, preferences
        self.switched.connect(self.backups.follow)
        self.backups.said.connect(self.said)

    def open_at_start(self, chosen: Path | None) -> None:
        """Open the campaign asked for, else the last used, else a first one with a sample fleet."""
        recent = self._preferences.recent_campaigns()
        path = chosen or (recent[0] if recent else paths.default_campaign())
        with refusals_shown(self._window):
            # A known file that has gone is reported: an empty one would look like lost work.
            if not path.exists() and (chosen or not recent) and not backups_of(path):
                open_or_create(path, with_sample=True).close()
            self.open(path)

    def ask_to_create(self, ruleset: str = "", *, with_sample: bool = False) -> None:
        """Ask where to put a new campaign. Unless told, its ruleset is that of the open one."""
        ruleset = ruleset or (self.campaign.ruleset if self.campaign else DEFAULT_RULESET)
        create = partial(self.create, ruleset=ruleset, with_sample=with_sample)
        # An existing file is refused, never replaced, so the dialog must not offer to.
        game = RULESETS[ruleset].about.name
        title, name = f"New {game} campaign", f"{game} campaign{SUFFIX}"
        ask_file_to_save(self._window, title, _KINDS, name, create, may_replace=False)

    def ask_to_open(self) -> None:
        folder = self.campaign.path.parent if self.campaign else paths.home()
        ask_file_to_open(self._window, "Open campaign", _KINDS, self.open, folder)

    def ask_to_restore(self, path: Path | None = None) -> None:
        """Offer a campaign's backups to restore.

        Unless told which: the open campaign, or else the last that would not open.
        """
        path = path or (self.campaign.path if self.campaign else self._refused)
        if path is None:
            raise Refusal("Open the campaign whose backup you want, even if it is damaged.")
        dialog = RestoreDialog(self._window, path, partial(self._restore, path))
        dialog.restoring.finished.connect(partial(self._restored, path))
        dialog.restoring.failed.connect(lambda _: self._not_restored(path))
        dialog.open()

    def fill_recent(self, menu: QMenu) -> None:
        for path in self._preferences.recent_campaigns():
            add_item(menu, no_mnemonic(str(path)), partial(self.open, path))

    def create(
        self, path: Path, ruleset: str = DEFAULT_RULESET, *, with_sample: bool = False
    ) -> None:
        create_campaign(path, ruleset, with_sample=with_sample).close()
        self.open(path)

    def open(self, path: Path) -> None:
        """Open a campaign in the window.

        If it is refused, the campaign that was open stays open.
        """
        if self.campaign and self.campaign.is_the_file_at(path):
            return
        refuse_a_backup(path)
        try:
            if path.is_file():
                self._lock(path)
            self._open_or_offer_backups(path)
        finally:
            self._release_spare_locks()

    def close(self) -> None:
        self._switch(None)
        self._release_spare_locks()

    def _open_or_offer_backups(self, path: Path) -> None:
        try:
            campaign = Campaign.open(path)
        except Refusal as refusal:
            self._refused = path
            if not backups_of(path):
                raise
            restoring = partial(self.ask_to_restore, path)
            confirm(self._window, str(refusal), "Restore a backup…", restoring)
        else:
            self._switch(campaign)
            self._preferences.remember_campaign(campaign.path)

    def _restore(self, path: Path, backup: Backup, job: Job) -> None:
        """Close the campaign and restore the backup.

        The views, the undo steps and the handle all go first. The lock stays held.
        """
        if self.campaign:
            self.campaign.check_file()
        self._lock(path)
        if (old := self.campaign) and old.path.resolve() == path.resolve():
            self.campaign = None
            self.switched.emit(None)
            old.close_without_backup()
        job.start_in_thread(_restoring(path, backup))

    def _restored(self, path: Path, report: str) -> None:
        with refusals_shown(self._window):
            self.open(path)
            self.said.emit(report)

    def _not_restored(self, path: Path) -> None:
        """Recover from a failed restore.

        The dialog gives the reason. The file is as it was, so go back to it if it opens.
        """
        with suppress(Refusal):
            if not self.campaign:
                self._switch(Campaign.open(path))
        self._release_spare_locks()

    def _switch(self, campaign: Campaign | None) -> None:
        old, self.campaign = self.campaign, campaign
        if campaign:
            campaign.on_replaced = partial(self._tell_of_replacement, campaign)
        self.switched.emit(campaign)
        if old and campaign:
            if old.close_for_backup(self._warn):
                self.backups.back_up_closed(old.path)
        elif old:
            # The program is ending. Its window need not stand frozen while the backup is made.
            self._window.hide()
            old.close(self._warn)

    def _tell_of_replacement(self, campaign: Campaign, replaced: Replaced) -> None:
        """Tell the user that the file was replaced.

        The campaign has moved to the copy that was kept of it, with its views and undo steps.
        """
        path, kept = replaced.path, replaced.kept
        write_held(kept, read_held(path))
        # Even when quitting: the next start must not open the other version as if it were this.
        self._preferences.remember_campaign(kept)
        if campaign is not self.campaign:
            self._warn(str(replaced))
            return
        with refusals_shown(self._window):
            self._lock(kept)
        self._release_spare_locks()
        self._window.setWindowTitle(self._window.windowTitle().replace(path.stem, kept.stem, 1))
        text = f"{replaced}\n\nThis window now works in that copy."
        box = message_box(self._window, text, QMessageBox.Icon.Warning)
        stay = box.addButton("Carry on in my version", QMessageBox.ButtonRole.RejectRole)
        box.setDefaultButton(stay)
        if path.exists():
            other = box.addButton("Open the other version", QMessageBox.ButtonRole.AcceptRole)
            other.clicked.connect(lambda: self._open_or_say_why_not(path))
        box.open()
        # A key that was meant for the window can dismiss the message unread.
        self.said.emit(f"{path.name} was moved or replaced. You are now working in {kept}")

    def _open_or_say_why_not(self, path: Path) -> None:
        with refusals_shown(self._window):
            self.open(path)

    def _warn(self, text: str) -> None:
        if self.campaign:
            show_refusal(self._window, text)
        else:
            # With no parent, it keeps the program running until it has been read.
            self.last_words = message_box(None, text, QMessageBox.Icon.Warning)
            self.last_words.show()

    def _lock(self, path: Path) -> None:
        if path.resolve() not in self._locks:
            self._locks[path.resolve()] = WindowLock(path)

    def _release_spare_locks(self) -> None:
        needed = self.campaign and self.campaign.path.resolve()
        for path in self._locks.keys() - {needed}:
            self._locks.pop(path).release()


def _restoring(path: Path, backup: Backup) -> Iterator[Progress[str]]:
    kept = restore(path, backup.path)
    report = f"Restored the backup of {backup.made:%d %b %Y, %H:%M}."
    yield Progress(1, f"{report} The file that it replaced is kept as {kept}" if kept else report)
