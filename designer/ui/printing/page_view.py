"""Pages one under another. Only those in sight are painted, however many there are."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt, Signal
from PySide6.QtGui import QColor, QKeyEvent, QPainter, QPaintEvent, QPixmap, QResizeEvent
from PySide6.QtWidgets import QAbstractScrollArea

from designer.drawing.ink import PAPER
from designer.drawing.sheets.pages import Page
from designer.drawing.sheets.painting import paint_page
from designer.ui.kit.theme import ink

_GAP = 12


class PageView(QAbstractScrollArea):
    #: The page in the middle of the view is another, or there are other pages.
    turned = Signal()

    def __init__(self) -> None:
        super().__init__()
        self.pages: Sequence[Page] = ()
        #: The pages on show, kept so that scrolling does not paint them again.
        self._painted: dict[int, QPixmap] = {}
        self._whole_page = False
        self._page_width = self._step = 1
        self.setAccessibleName("Preview")
        self.setMinimumSize(320, 240)
        # A bar that came and went would change the width that the pages are fitted to.
        self.setVerticalScrollBarPolicy(Qt.ScrollBarPolicy.ScrollBarAlwaysOn)
        self.verticalScrollBar().setSingleStep(40)
        self.verticalScrollBar().valueChanged.connect(self.turned)

    @property
    def current(self) -> int:
        middle = self.verticalScrollBar().value() + min(self._step, self.viewport().height()) // 2
        return min(middle // self._step, len(self.pages) - 1)

    def show_pages(self, pages: Sequence[Page]) -> None:
        self.pages = pages
        self._fit()

    def show_whole_page(self, whole: bool) -> None:
        self._whole_page = whole
        self._fit()

    def turn(self, pages: int) -> None:
        self.verticalScrollBar().setValue((self.current + pages) * self._step)

    def resizeEvent(self, event: QResizeEvent) -> None:
        self._fit()

    def keyPressEvent(self, event: QKeyEvent) -> None:
        if event.key() in (Qt.Key.Key_Home, Qt.Key.Key_End):
            self.turn(len(self.pages) * (-1 if event.key() == Qt.Key.Key_Home else 1))
        else:
            super().keyPressEvent(event)

    def paintEvent(self, event: QPaintEvent) -> None:
        view, top = self.viewport().rect(), self.verticalScrollBar().value()
        with QPainter(self.viewport()) as painter:
            painter.fillRect(view, QColor(ink().rule))
            first, last = top // self._step, (top + view.height()) // self._step
            on_show = range(first, min(last + 1, len(self.pages)))
            self._painted = {n: self._painted.get(n) or self._picture(n) for n in on_show}
            for number, picture in self._painted.items():
                left, y = (view.width() - self._page_width) // 2, number * self._step + _GAP - top
                painter.drawPixmap(left, y, picture)

    def _picture(self, number: int) -> QPixmap:
        sheet, density = QRectF(0, 0, self._page_width, self._step - _GAP), self.devicePixelRatioF()
        picture = QPixmap((sheet.size() * density).toSize())
        picture.setDevicePixelRatio(density)
        picture.fill(QColor(PAPER.page))
        with QPainter(picture) as painter:
            paint_page(painter, self.pages[number], sheet)
        return picture

    def _fit(self) -> None:
        bar, view = self.verticalScrollBar(), self.viewport()
        place, self._painted = bar.value() / self._step, {}
        if self.pages:
            tallness = self.pages[0].paper.height / self.pages[0].paper.width
            self._page_width = view.width() - 2 * _GAP
            if self._whole_page:
                self._page_width = min(self._page_width, int((view.height() - 2 * _GAP) / tallness))
            self._step = int(self._page_width * tallness) + _GAP
        length = len(self.pages) * self._step
        bar.setRange(0, max(0, length + _GAP - min(view.height(), self._step + _GAP)))
        bar.setPageStep(self._step if self._whole_page else view.height())
        bar.setValue(round(place * self._step))
        view.update()
        self.turned.emit()
