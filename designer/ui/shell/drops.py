"""Files dropped on the window: a campaign is opened, and anything else is imported."""

from collections.abc import Callable
from pathlib import Path

from PySide6.QtCore import QEvent, QObject, Qt, QTimer
from PySide6.QtGui import QDropEvent
from PySide6.QtWidgets import QApplication, QWidget

from designer.campaign.campaign import SUFFIX
from designer.model.errors import Refusal
from designer.ui.kit.dialogs import refusals_shown
from designer.ui.shell.campaign_files import CampaignFiles
from designer.ui.shell.campaign_pages import CampaignPages
from designer.ui.workspace import Workspace


class FileDrops(QObject):
    def __init__(
        self, window: QWidget, files: CampaignFiles, pages: Callable[[], CampaignPages | None]
    ) -> None:
        super().__init__(window)
        self._window, self._files, self._pages = window, files, pages
        window.setAcceptDrops(True)
        window.installEventFilter(self)

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.Show and watched is self._window:
            # The native window hears of a drop before any text box, which would type out the path.
            self._window.windowHandle().installEventFilter(self)
        if not isinstance(event, QDropEvent) or QApplication.activeModalWidget():
            return False
        paths = [Path(url.toLocalFile()) for url in event.mimeData().urls() if url.isLocalFile()]
        if not paths:
            return False
        # Never a move, after which a file manager would delete the original.
        event.setDropAction(Qt.DropAction.CopyAction)
        event.accept()
        if event.type() == QEvent.Type.Drop:
            # Not at once: the program that the files came from is waiting for the drop to end.
            QTimer.singleShot(0, self, lambda: self._take(paths))
        return True

    def ask_to_import(self) -> None:
        from designer.ui.sharing import imports

        imports.ask_for(self._window, self._workspace())

    def _take(self, paths: list[Path]) -> None:
        from designer.ui.sharing import imports

        with refusals_shown(self._window):
            if all(path.suffix != SUFFIX for path in paths):
                imports.take_files(self._window, self._workspace(), paths)
            elif len(paths) == 1:
                self._files.open(paths[0])
            else:
                raise Refusal("A campaign is opened, not imported, so drop it on its own.")

    def _workspace(self) -> Workspace:
        if not (pages := self._pages()):
            raise Refusal("Open a campaign, or make a new one, to import into.")
        return pages.workspace
