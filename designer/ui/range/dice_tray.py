"""The dice of the last shot, each over what it was rolled for."""

from collections.abc import Sequence

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.drawing.strokes import around, pen, polygon, write
from designer.firing_range.geometry import polar
from designer.firing_range.interface import Die
from designer.ui.kit.theme import ink

_PITCH, _HEIGHT, _RADIUS = 46, 62, 17
_PIPS = {
    1: ((0, 0),),
    2: ((-1, 1), (1, -1)),
    3: ((-1, 1), (0, 0), (1, -1)),
    4: ((-1, -1), (-1, 1), (1, -1), (1, 1)),
    5: ((-1, -1), (-1, 1), (0, 0), (1, -1), (1, 1)),
    6: ((-1, -1), (-1, 0), (-1, 1), (1, -1), (1, 0), (1, 1)),
}


class DiceTray(QWidget):
    def __init__(self) -> None:
        super().__init__()
        self.dice: Sequence[Die] = ()
        self.setAccessibleName("Dice")
        self.setFixedHeight(_HEIGHT)

    def show_dice(self, dice: Sequence[Die]) -> None:
        self.dice = dice
        self.setAccessibleDescription(", ".join(f"d{d.sides} {d.purpose}: {d.face}" for d in dice))
        self.setVisible(bool(dice))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = min(_PITCH, self.width() / max(1, len(self.dice)))
        with QPainter(self) as painter:
            painter.setRenderHint(QPainter.RenderHint.Antialiasing)
            painter.scale(pitch / _PITCH, pitch / _PITCH)
            for index, die in enumerate(self.dice):
                centre = QPointF((index + 0.5) * _PITCH, _RADIUS + 2)
                _paint_die(painter, centre, die, ink().series[index % 2])
                for line, text in enumerate((f"d{die.sides}", die.purpose)):
                    box = around(centre + QPointF(0, _RADIUS + 8 + 12 * line), _PITCH, 13)
                    write(painter, box, text, ink().faint, 11)


def _paint_die(painter: QPainter, centre: QPointF, die: Die, colour: str) -> None:
    painter.setPen(pen(colour, 2))
    painter.setBrush(QColor(colour))
    face = around(centre, 1.7 * _RADIUS, 1.7 * _RADIUS)
    if die.sides == 6:
        _paint_pips(painter, face, die.face)
        return
    corners = {8: 4, 20: 6}.get(die.sides, 24)
    outline = polygon(polar(_RADIUS, 90 + 360 * n / corners) for n in range(corners))
    painter.drawPolygon(outline.translated(centre))
    write(painter, face, str(die.face), ink().page, 15, bold=True)


def _paint_pips(painter: QPainter, face: QRectF, number: int) -> None:
    painter.drawRoundedRect(face, 5, 5)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink().page))
    for x, y in _PIPS[number]:
        painter.drawEllipse(face.center() + QPointF(x, y) * 8, 2.8, 2.8)
