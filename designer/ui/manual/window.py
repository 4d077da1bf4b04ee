"""The manual, read offline in a window of its own."""

import re
from dataclasses import dataclass
from pathlib import Path

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QDesktopServices, QKeySequence
from PySide6.QtWidgets import QLineEdit, QWidget

from designer import paths
from designer.model.collation import search_key
from designer.ui.kit.commands import button_for, command
from designer.ui.kit.dialogs import show_refusal
from designer.ui.kit.layout import column, panel, row, splitter
from designer.ui.kit.objects import descendants
from designer.ui.kit.screen import keep_on_screen
from designer.ui.kit.tables.table import Column, Table
from designer.ui.manual.page import ManualPage

FIRST_PAGE = "first-ship.md"
_Key = QKeySequence.StandardKey


@dataclass(frozen=True)
class Topic:
    path: Path
    text: str

    @property
    def title(self) -> str:
        return self.text.partition("\n")[0].lstrip("# ")


def topics() -> list[Topic]:
    """The manual's pages: the first, then those that it links to in its order, then any others."""
    pages = {path.name: path.read_text("utf-8") for path in sorted(paths.MANUAL.glob("*.md"))}
    linked = re.findall(r"\]\(([^)#]+)", pages[FIRST_PAGE])
    names = dict.fromkeys([FIRST_PAGE, *linked, *pages])
    return [Topic(paths.MANUAL / name, pages[name]) for name in names if name in pages]


class ManualWindow(QWidget):
    def __init__(self, parent: QWidget) -> None:
        super().__init__(parent, Qt.WindowType.Window)
        self.setWindowTitle("Hardpoint manual")
        self.resize(1060, 660)
        keep_on_screen(self)
        self._topics = topics()
        #: Pages with how far each was scrolled, the nearest last.
        self._behind: list[tuple[Path, int]] = []
        self._ahead: list[tuple[Path, int]] = []
        self.page = ManualPage()
        self.search = QLineEdit()
        self.search.setAccessibleName("Search the manual")
        self.search.setPlaceholderText("Search the manual")
        self.search.setClearButtonEnabled(True)
        titles = [Column[Topic]("Topic", lambda topic: topic.title, wide=True)]
        self.contents = Table("Contents", titles, "No page has those words. Try fewer.")
        self.contents.horizontalHeader().hide()
        self._back = command(self, "Back", lambda: self._step(self._behind, self._ahead), _Key.Back)
        self._forward = command(
            self, "Forward", lambda: self._step(self._ahead, self._behind), _Key.Forward
        )
        command(self, "Search", self.search.setFocus, _Key.Find)
        command(self, "Close", self.close, "Esc")
        steps = row(button_for(self._back), button_for(self._forward))
        left = panel(column(steps, self.search, self.contents))
        self.setLayout(column(splitter("", (left, 230), (self.page, 820)), margin=6))
        self.page.anchorClicked.connect(lambda link: self.follow(link, self.page.path))
        self.contents.picked.connect(self._show_picked)
        self.search.textChanged.connect(self._filter)
        self.search.returnPressed.connect(self._find_next)
        self.page.show_page(self._topics[0].path)
        self._filter()
        self.page.setFocus()

    def follow(self, link: QUrl, on_page: Path) -> None:
        if link.scheme() in ("http", "https"):
            QDesktopServices.openUrl(link)
            return
        path = (on_page.parent / link.path()).resolve() if link.path() else on_page
        if path.suffix == ".md" and path.is_file():
            self._go_to(path, link.fragment())
        else:
            show_refusal(self, f"{link.toString()} is not a page of the manual.")

    def _go_to(self, path: Path, anchor: str = "") -> None:
        self._behind.append(self._place())
        self._ahead.clear()
        self.page.show_page(path, anchor)
        self._show_place()

    def _step(self, source: list[tuple[Path, int]], destination: list[tuple[Path, int]]) -> None:
        destination.append(self._place())
        path, scrolled = source.pop()
        self.page.show_page(path)
        self.page.verticalScrollBar().setValue(scrolled)
        self._show_place()

    def _place(self) -> tuple[Path, int]:
        return self.page.path, self.page.verticalScrollBar().value()

    def _show_place(self) -> None:
        self._back.setEnabled(bool(self._behind))
        self._forward.setEnabled(bool(self._ahead))
        self.contents.select(lambda topic: topic.path == self.page.path)

    def _show_picked(self) -> None:
        if topic := self.contents.current():
            self._go_to(topic.path)
            self.page.find(self.search.text().strip())

    def _filter(self) -> None:
        wanted = search_key(self.search.text().strip())
        self.contents.show_rows(
            [each for each in self._topics if wanted in " ".join(search_key(each.text).split())]
        )
        self._show_place()

    def _find_next(self) -> None:
        """Find the words further down this page, or else on the next page that has them."""
        wanted, rows = self.search.text().strip(), list(self.contents.rows)
        if wanted and rows and not self.page.find(wanted):
            current = self.contents.current()
            self._go_to(rows[(rows.index(current) + 1) % len(rows) if current else 0].path)
            self.page.find(wanted)


def show_manual(window: QWidget) -> ManualWindow:
    """Bring the window's one manual to the front."""
    manual = next(iter(descendants(window, ManualWindow)), None) or ManualWindow(window)
    manual.show()
    manual.raise_()
    manual.activateWindow()
    return manual
