"""Short ways to put widgets in rows, columns, cards and splitters."""

from collections.abc import Sequence

from PySide6.QtCore import QEvent, QObject, QRectF, QSize, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent, QResizeEvent
from PySide6.QtWidgets import (
    QBoxLayout,
    QFrame,
    QHBoxLayout,
    QLayout,
    QScrollArea,
    QSplitter,
    QVBoxLayout,
    QWidget,
)

from designer.ui.kit.text import label
from designer.ui.kit.theme import ink

#: A widget or layout, perhaps with its share of the spare room; None is spare room itself.
Item = QWidget | QLayout | tuple[QWidget | QLayout, int] | None
_WIDEST_UNSCROLLED, _BAR_GAP = 300, 3
#: How far a side pane shrinks on a small screen, and grows on a large one.
_LEAST_SCALE, _MOST_SCALE = 0.85, 1.45
#: A first pane at the side holds a list or a form, which gains little from more.
_MOST_FIRST_SCALE = 1.2


def row(*items: Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QHBoxLayout(), items, margin, spacing)


def column(*items: Item, margin: int = 0, spacing: int = 6) -> QBoxLayout:
    return _filled(QVBoxLayout(), items, margin, spacing)


def panel(layout: QLayout) -> QWidget:
    widget = QWidget()
    widget.setLayout(layout)
    return widget


class Card(QFrame):
    """A rounded panel in the colour of the page."""

    def paintEvent(self, event: QPaintEvent) -> None:
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.setPen(QColor(ink().rule))
            painter.setBrush(QColor(ink().page))
            painter.drawRoundedRect(QRectF(self.rect()).adjusted(0.5, 0.5, -0.5, -0.5), 6, 6)


def card(*items: Item, title: str = "") -> Card:
    made, heading = Card(), [label(title, "heading")] if title else []
    made.setLayout(column(*heading, *items, margin=8, spacing=4))
    return made


class _Scroller(QScrollArea):
    def __init__(self) -> None:
        super().__init__()
        self.verticalScrollBar().rangeChanged.connect(self._stand_off_bar)

    def _stand_off_bar(self, least: int, most: int) -> None:
        self.setViewportMargins(0, 0, _BAR_GAP * (most > least), 0)

    def minimumSizeHint(self) -> QSize:
        """Ask for the width of a narrow form, which should scroll only up and down."""
        wanted = (
            self.widget().minimumSizeHint().width() + self.verticalScrollBar().sizeHint().width()
        )
        return QSize(min(wanted + _BAR_GAP, _WIDEST_UNSCROLLED), super().minimumSizeHint().height())

    def eventFilter(self, watched: QObject, event: QEvent) -> bool:
        if event.type() == QEvent.Type.LayoutRequest:
            self.updateGeometry()
        return super().eventFilter(watched, event)


class _SnugScroller(_Scroller):
    def minimumSizeHint(self) -> QSize:
        least = super().minimumSizeHint()
        return QSize(least.width(), min(least.height(), self.sizeHint().height()))

    def sizeHint(self) -> QSize:
        content = self.widget()
        height = content.heightForWidth(self.viewport().width())
        return QSize(
            super().sizeHint().width(), height if height > 0 else content.sizeHint().height()
        )

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if event.size().width() != event.oldSize().width():
            self.updateGeometry()


def scrolling(content: QWidget, *, snug: bool = False) -> QScrollArea:
    """A snug one asks for just its content's height, and scrolls only where that cannot be had."""
    area = _SnugScroller() if snug else _Scroller()
    area.setWidget(content)
    area.setWidgetResizable(True)
    area.setFrameShape(QFrame.Shape.NoFrame)
    area.setFocusPolicy(Qt.FocusPolicy.NoFocus)
    content.setAutoFillBackground(False)
    area.viewport().setAutoFillBackground(False)
    return area


class Splitter(QSplitter):
    """Panes that share the room by themselves, until the user arranges them."""

    def __init__(self, orientation: Qt.Orientation, usual: Sequence[int]) -> None:
        super().__init__(orientation)
        self.is_arranged = False
        self._usual = usual
        self.splitterMoved.connect(self._note_arranged)

    def resizeEvent(self, event: QResizeEvent) -> None:
        super().resizeEvent(event)
        if self.is_arranged:
            return
        room = self.width() if self.orientation() == Qt.Orientation.Horizontal else self.height()
        scale = min(_MOST_SCALE, max(_LEAST_SCALE, room / sum(self._usual)))
        sizes = [round(size * scale) for size in self._usual]
        largest = sizes.index(max(sizes))
        sizes[0] = round(self._usual[0] * min(scale, _MOST_FIRST_SCALE))
        sizes[largest] = max(1, sizes[largest] + room - sum(sizes))
        self.setSizes(sizes)

    def _note_arranged(self) -> None:
        self.is_arranged = True


def splitter(name: str, *panes: tuple[QWidget, int], vertical: bool = False) -> Splitter:
    """Panes with their usual sizes; the largest takes most new room. It is remembered by name."""
    sizes = [size for _, size in panes]
    made = Splitter(Qt.Orientation.Vertical if vertical else Qt.Orientation.Horizontal, sizes)
    made.setObjectName(name)
    made.setChildrenCollapsible(False)
    made.setHandleWidth(8)
    for index, (pane, size) in enumerate(panes):
        made.addWidget(pane)
        made.setStretchFactor(index, int(size == max(sizes)))
    made.setSizes(sizes)
    return made


def empty(layout: QLayout) -> None:
    """Take every widget out of the layout and delete it."""
    while item := layout.takeAt(0):
        if widget := item.widget():
            widget.hide()
            widget.deleteLater()


def _filled(layout: QBoxLayout, items: tuple[Item, ...], margin: int, spacing: int) -> QBoxLayout:
    layout.setContentsMargins(margin, margin, margin, margin)
    layout.setSpacing(spacing)
    for item in items:
        part, stretch = item if isinstance(item, tuple) else (item, 0)
        if part is None:
            layout.addStretch(1)
        elif isinstance(part, QLayout):
            layout.addLayout(part, stretch)
        else:
            layout.addWidget(part, stretch)
    return layout
