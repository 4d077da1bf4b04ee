"""Which campaign the window has open: new, open, recent, and the lock on its file."""

from functools import partial
from pathlib import Path

from PySide6.QtCore import QObject, Signal
from PySide6.QtWidgets import QFileDialog, QMenu, QWidget

from designer import paths
from designer.campaign.campaign import SUFFIX, Campaign
from designer.campaign.founding import create_campaign, open_or_create
from designer.store.lock import WindowLock
from designer.ui.kit.commands import add_item
from designer.ui.kit.dialogs import ask_file_to_open, ask_file_to_save, refusals_shown
from designer.ui.kit.text import no_mnemonic
from designer.ui.shell.preferences import Preferences

_KINDS = f"Hardpoint campaigns (*{SUFFIX})"


class CampaignFiles(QObject):
    #: With the `Campaign`, or None. The one before is still open while this is heard.
    switched = Signal(object)

    def __init__(self, window: QWidget, preferences: Preferences) -> None:
        super().__init__(window)
        self.campaign: Campaign | None = None
        self._lock: WindowLock | None = None
        self._window, self._preferences = window, preferences

    def open_at_start(self, chosen: Path | None) -> None:
        """The one asked for, else the last used, else a first one with a sample fleet."""
        recent = self._preferences.recent_campaigns()
        path = chosen or (recent[0] if recent else paths.default_campaign())
        with refusals_shown(self._window):
            # A remembered file that has gone is reported: an empty one would look like lost work.
            if not path.exists() and (chosen or not recent):
                open_or_create(path, with_sample=True).close()
            self.open(path)

    def ask_to_create(self) -> None:
        dialog = ask_file_to_save(
            self._window, "New campaign", _KINDS, f"New campaign{SUFFIX}", self.create
        )
        # An existing file is refused, never replaced, so the dialog must not offer to.
        dialog.setOption(QFileDialog.Option.DontConfirmOverwrite)

    def ask_to_open(self) -> None:
        folder = self.campaign.path.parent if self.campaign else paths.home()
        ask_file_to_open(self._window, "Open campaign", _KINDS, self.open, folder)

    def fill_recent(self, menu: QMenu) -> None:
        for path in self._preferences.recent_campaigns():
            add_item(menu, no_mnemonic(str(path)), partial(self.open, path))

    def create(self, path: Path) -> None:
        create_campaign(path).close()
        self.open(path)

    def open(self, path: Path) -> None:
        """If it is refused, the campaign that was open stays open."""
        if self.campaign and self.campaign.path.resolve() == path.resolve():
            return
        lock = WindowLock(path)
        try:
            campaign = Campaign.open(path)
        except BaseException:
            lock.release()
            raise
        self._switch(campaign, lock)
        self._preferences.remember_campaign(campaign.path)

    def close(self) -> None:
        self._switch(None, None)

    def _switch(self, campaign: Campaign | None, lock: WindowLock | None) -> None:
        old, old_lock = self.campaign, self._lock
        self.campaign, self._lock = campaign, lock
        self.switched.emit(campaign)
        if old and old_lock:
            old.close()
            old_lock.release()
