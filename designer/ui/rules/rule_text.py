"""The manual's page on a ruleset, turned to the part that explains the table on show."""

from PySide6.QtCore import Qt, QUrl
from PySide6.QtGui import QResizeEvent, QShowEvent

from designer import paths
from designer.rules.homebrew import EntryKey
from designer.ui.kit.objects import timer
from designer.ui.manual.page import ManualPage
from designer.ui.manual.window import show_manual

#: Every ruleset has this table, and it is explained once for them all.
_YARD, _YARD_PAGE = "yard", "campaigns.md"
#: Longer lines are hard to read.
_LONGEST_LINE = 860
#: A table can round a pixel or two past the line, which would bring a scroll bar.
_SLACK = 4
#: The table is painted first, so that the two together do not stall the window.
_WAIT_MILLISECONDS = 150


class RuleText(ManualPage):
    """Reads its page only once it is on show."""

    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("The rules in words")
        self.zoomOut(1)
        # A bar that came and went would change the width, and so lose the reader's place.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.setLineWrapMode(self.LineWrapMode.FixedPixelWidth)
        self._table: EntryKey | None = None
        self._is_turned = False
        # Never at once: Qt resizes a page in the midst of laying it out, and must finish first.
        self._soon = timer(self, _WAIT_MILLISECONDS, self._turn, once=True)
        self.anchorClicked.connect(self._follow)

    def show_table(self, table: EntryKey) -> None:
        if table != self._table:
            self._table, self._is_turned = table, False
            self._soon.start()

    def showEvent(self, event: QShowEvent) -> None:
        super().showEvent(event)
        self._soon.start()

    def resizeEvent(self, event: QResizeEvent) -> None:
        """Keep to the table's part, which a new width would move out of sight."""
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self._is_turned = False
            self._soon.start()

    def _turn(self) -> None:
        if self._table and self.isVisible() and not self._is_turned:
            self._is_turned = True
            self.setLineWrapColumnOrWidth(min(_LONGEST_LINE, self.viewport().width() - _SLACK))
            name = _YARD_PAGE if self._table.table == _YARD else f"{self._table.ruleset}.md"
            if paths.MANUAL / name != self.path:
                self.show_page(paths.MANUAL / name)
            self.turn_to_subject(self._table.declared.label)

    def _follow(self, link: QUrl) -> None:
        show_manual(self.window()).follow(link, self.path)
