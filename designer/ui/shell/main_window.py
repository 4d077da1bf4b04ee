"""The main window: menus, the rail of views, and the status bar."""

from pathlib import Path

from PySide6.QtCore import QSize, Qt
from PySide6.QtGui import QCloseEvent
from PySide6.QtWidgets import QMainWindow, QWidget

from designer.campaign.campaign import Campaign
from designer.model.words import counted
from designer.ui.kit import screen
from designer.ui.kit.commands import button
from designer.ui.kit.emblem import emblem
from designer.ui.kit.keyboard.tab_order import step_focus
from designer.ui.kit.layout import column, panel, row
from designer.ui.kit.theme import theme
from designer.ui.kit.typed_work import store_all_typed_work
from designer.ui.preferences import Preferences
from designer.ui.rules.held_file import read_held
from designer.ui.shell.campaign_files import CampaignFiles
from designer.ui.shell.campaign_pages import CampaignPages
from designer.ui.shell.drops import FileDrops
from designer.ui.shell.menus import Menus
from designer.ui.shell.navigation import Navigation
from designer.ui.shell.pages import PAGES

STATUS_MILLISECONDS = 8000
_USUAL_SIZE, _LARGEST_SIZE = QSize(1280, 720), QSize(1680, 980)


class MainWindow(QMainWindow):
    def __init__(self, campaign: Path | None = None) -> None:
        super().__init__()
        self.preferences = Preferences()
        theme().choose(self.preferences.text("theme", "system"))
        self.pages: CampaignPages | None = None
        self.files = CampaignFiles(self, self.preferences)
        self.drops = FileDrops(self, self.files, lambda: self.pages)
        self.tabs = Navigation()
        titles = [page.title for page in PAGES]
        last_page = self.preferences.text("page")
        self.tabs.setCurrentIndex(titles.index(last_page) if last_page in titles else 0)
        self.tabs.currentChanged.connect(self._turn_page)
        self._body = column()
        self.setCentralWidget(panel(row(self.tabs, (self._body, 1), spacing=8)))
        self.centralWidget().setContentsMargins(6, 2, 8, 0)
        self.menus = Menus(
            self, self.tabs, self.files, self.drops, self.preferences, lambda: self.pages
        )
        self._no_campaign = self._no_campaign_page()
        self._body.addWidget(self._no_campaign, 1)
        self.statusBar().setSizeGripEnabled(False)
        if not self.restoreGeometry(self.preferences.state("geometry")):
            self._suit_screen()
        self.files.switched.connect(self._show_campaign)
        self.files.said.connect(self.say)
        self._show_campaign(None)
        self.files.open_at_start(campaign)

    def say(self, text: str) -> None:
        self.statusBar().showMessage(text, STATUS_MILLISECONDS)

    def focusNextPrevChild(self, forward: bool) -> bool:
        return step_focus(self, forward) or super().focusNextPrevChild(forward)

    def closeEvent(self, event: QCloseEvent) -> None:
        self.preferences.keep("geometry", self.saveGeometry())
        self.preferences.keep("page", self.tabs.tabText(self.tabs.currentIndex()))
        self.files.close()

    def _suit_screen(self) -> None:
        """Take the whole of a small screen, and most of a large one."""
        room = screen.room(self)
        most = (self.screen().availableSize() * 0.85).boundedTo(_LARGEST_SIZE)
        self.resize(most.expandedTo(_USUAL_SIZE).boundedTo(room))
        if self.size() != self.size().expandedTo(_USUAL_SIZE):
            self.setWindowState(Qt.WindowState.WindowMaximized)

    def _no_campaign_page(self) -> QWidget:
        heading = emblem("anchor", "No campaign is open")
        new = button("New campaign…", self.files.ask_to_create)
        existing = button("Open a campaign…", self.files.ask_to_open, primary=True)
        return panel(column(None, heading, row(None, existing, new, None), None, spacing=16))

    def _show_campaign(self, campaign: Campaign | None) -> None:
        if self.pages:
            store_all_typed_work(self)
            self.pages.put_away()
            self.pages.hide()
            self.pages.deleteLater()
        self.pages = CampaignPages(campaign, self.preferences) if campaign else None
        self._no_campaign.setVisible(not campaign)
        self.tabs.setEnabled(bool(campaign))
        self.setWindowTitle(f"{campaign.path.stem} – Hardpoint" if campaign else "Hardpoint")
        if self.pages:
            self._body.addWidget(self.pages, 1)
            self.pages.turned.connect(self._show_tab)
            self.pages.workspace.said.connect(self.say)
            self.pages.undoing.changed.connect(self.menus.update_commands)
            self._turn_page()
            if held := read_held(self.pages.workspace.campaign.path):
                self.say(f"Rules holds {counted(len(held), 'change')} that you have not applied.")
        self.menus.update_commands()

    def _turn_page(self) -> None:
        if self.pages:
            self.pages.turn_to(PAGES[self.tabs.currentIndex()].title)

    def _show_tab(self, title: str) -> None:
        self.tabs.setCurrentIndex([page.title for page in PAGES].index(title))
