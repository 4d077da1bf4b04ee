"""The rail down the window's left edge, with an icon and a name for each view."""

from PySide6.QtCore import QRectF, QSize, Qt
from PySide6.QtGui import QCursor, QKeyEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QSizePolicy, QTabBar

from designer.drawing.ink import DARK, washed
from designer.ui.kit.flat_style import rounded
from designer.ui.kit.icons import paint_icon
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink
from designer.ui.shell.pages import PAGES

#: The rail is dark in both themes, so that the eye finds it first.
_NAVY, _NIGHT = "#16324f", "#151b22"
_ICON, _INSET = 22, 4
_STEPS: dict[int, int] = {Qt.Key.Key_Up: -1, Qt.Key.Key_Down: 1}


class Navigation(QTabBar):
    def __init__(self) -> None:
        super().__init__()
        self.setAccessibleName("Views")
        self.setShape(QTabBar.Shape.RoundedWest)
        self.setExpanding(False)
        self.setUsesScrollButtons(False)
        self.setSizePolicy(QSizePolicy.Policy.Fixed, QSizePolicy.Policy.Preferred)
        for number, page in enumerate(PAGES, start=1):
            self.setTabToolTip(self.addTab(page.title), tip(f"{page.purpose} (Ctrl+{number})"))

    def tabSizeHint(self, index: int) -> QSize:
        metrics = self.fontMetrics()
        widest = max(metrics.horizontalAdvance(page.title) for page in PAGES)
        return QSize(widest + 4 * _INSET, _ICON + metrics.height() + 20)

    def minimumTabSizeHint(self, index: int) -> QSize:
        return self.tabSizeHint(index)

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if step := _STEPS.get(event.key()):
            self.setCurrentIndex(self.currentIndex() + step)
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        pointed = self.tabAt(self.mapFromGlobal(QCursor.pos())) if self.underMouse() else -1
        with QPainter(self) as painter:
            rounded(painter, self.rect(), _NIGHT if ink() is DARK else _NAVY, radius=8)
            painter.setOpacity(1 if self.isEnabled() else 0.4)
            for index, page in enumerate(PAGES):
                box = QRectF(self.tabRect(index)).adjusted(_INSET, _INSET, -_INSET, 0)
                chosen = index == self.currentIndex() and self.isEnabled()
                if chosen:
                    keyed = self.hasFocus() and self.window().testAttribute(
                        Qt.WidgetAttribute.WA_KeyboardFocusChange
                    )
                    rounded(painter, box, DARK.accent, DARK.text if keyed else DARK.accent, 6)
                elif index == pointed:
                    rounded(painter, box, washed(DARK.text, 0.14), radius=6)
                colour = _NIGHT if chosen else DARK.text
                place = QRectF(box.center().x() - _ICON / 2, box.top() + 7, _ICON, _ICON)
                paint_icon(painter, page.icon, place, colour)
                painter.setPen(colour)
                words = box.adjusted(-_INSET, _ICON + 6, _INSET, 0)
                painter.drawText(words, Qt.AlignmentFlag.AlignCenter, page.title)
