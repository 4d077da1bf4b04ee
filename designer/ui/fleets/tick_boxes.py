"""A track as a record sheet prints it: a box a point, crossed out as points are lost."""

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QMouseEvent, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.drawing.strokes import cross_out, pen
from designer.ui.kit.forms.number_box import NumberBox
from designer.ui.kit.theme import ink

_SIDE, _PITCH, _GROUP, _GROUP_GAP, _A_LINE = 12, 15, 5, 5, 20


class TickBoxes(QWidget):
    """A track as boxes to cross out.

    It shows and sets the number in `lost`, which is how the keyboard reaches it.
    """

    def __init__(self, size: int, lost: NumberBox) -> None:
        super().__init__()
        self._size, self._lost, self._lost_before = size, lost, round(lost.value())
        self.setAccessibleName(f"Boxes for {lost.accessibleName()}")
        self.setCursor(Qt.CursorShape.PointingHandCursor)
        self.setFixedSize(
            round(self.box(_A_LINE - 1).right()) + 2, round(self.box(size - 1).bottom()) + 4
        )
        lost.valueChanged.connect(lambda: self.update())

    def box(self, index: int) -> QRectF:
        line, place = divmod(index, _A_LINE)
        left = 1.5 + place * _PITCH + place // _GROUP * _GROUP_GAP
        return QRectF(left, 5.5 + line * _PITCH, _SIDE, _SIDE)

    def mousePressEvent(self, event: QMouseEvent) -> None:
        """Cross out all up to the clicked box, or clear it if it is the last one crossed."""
        for index in range(self._size):
            if self.box(index).adjusted(-1.5, -1.5, 1.5, 1.5).contains(event.position()):
                self._lost.setValue(index if self._lost.value() == index + 1 else index + 1)
                self._lost.setFocus()
                return

    def paintEvent(self, event: QPaintEvent) -> None:
        """Paint the boxes: earlier losses shaded, as on the printed sheet, and new ones crossed."""
        lost = round(self._lost.value())
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            for index in range(self._size):
                box, old = self.box(index), index < min(lost, self._lost_before)
                if box.intersects(QRectF(event.rect())):
                    painter.fillRect(box, ink().faint if old else ink().page)
                    painter.setPen(pen(ink().faint, 1))
                    painter.drawRect(box)
                    if index < lost and not old:
                        cross_out(painter, box.adjusted(2.5, 2.5, -2.5, -2.5), ink().bad, 2)
