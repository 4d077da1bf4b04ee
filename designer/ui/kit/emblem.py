"""A large icon over a title, for a page that has nothing to show yet."""

from PySide6.QtCore import QRectF
from PySide6.QtGui import QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.drawing.ink import washed
from designer.drawing.strokes import around
from designer.ui.kit.flat_style import rounded
from designer.ui.kit.icons import paint_icon
from designer.ui.kit.layout import column, panel, row
from designer.ui.kit.text import label
from designer.ui.kit.theme import ink

_DISC, _ICON = 88, 44


class _Disc(QWidget):
    def __init__(self, icon: str) -> None:
        super().__init__()
        self._icon = icon
        self.setFixedSize(_DISC, _DISC)

    def paintEvent(self, event: QPaintEvent) -> None:
        box = around(QRectF(self.rect()).center(), _ICON, _ICON)
        with QPainter(self) as painter:
            rounded(painter, self.rect(), washed(ink().accent, 0.12), radius=_DISC / 2)
            paint_icon(painter, self._icon, box, ink().accent)


def emblem(icon: str, title: str) -> QWidget:
    return panel(
        column(row(None, _Disc(icon), None), row(None, label(title, "title"), None), spacing=12)
    )
