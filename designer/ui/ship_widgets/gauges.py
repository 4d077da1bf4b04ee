"""Bars that show how full something is."""

from collections.abc import Sequence

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QColor, QPainter, QPaintEvent
from PySide6.QtWidgets import QWidget

from designer.drawing.strokes import pen, write
from designer.model.findings import Gauge
from designer.ui.kit.text import tip
from designer.ui.kit.theme import ink

_BAR, _GAP = 8, 12


def paint_bar(painter: QPainter, box: QRectF, share: float, colour: str) -> None:
    """Paint a bar with a rim of the page's colour, so that it shows on a selected row too."""
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    painter.setPen(pen(ink().page, 1))
    painter.setBrush(QColor(ink().rule))
    painter.drawRoundedRect(box, 3.5, 3.5)
    if share > 0:
        inner = box.adjusted(0.5, 0.5, -0.5, -0.5)
        inner.setWidth(max(4, inner.width() * min(1, share)))
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(QColor(colour))
        painter.drawRoundedRect(inner, 3, 3)


class GaugeRow(QWidget):
    """A design's gauges side by side. One that is over its limit is red, and marked."""

    def __init__(self) -> None:
        super().__init__()
        self.gauges: Sequence[Gauge] = ()
        self.setAccessibleName("Gauges")
        self.setFixedHeight(self.fontMetrics().height() + _BAR + 1)

    def show_gauges(self, gauges: Sequence[Gauge]) -> None:
        self.gauges = gauges
        lines = [f"{gauge.label}: {gauge.text}" for gauge in gauges]
        self.setAccessibleDescription(". ".join(lines))
        self.setToolTip(tip("\n".join(lines)))
        self.update()

    def paintEvent(self, event: QPaintEvent) -> None:
        pitch = (self.width() + _GAP) / max(1, len(self.gauges))
        width = self.fontMetrics().horizontalAdvance
        brief = any(width(f"{each.label} {each.text}") > pitch - _GAP for each in self.gauges)
        with QPainter(self) as painter:
            for number, gauge in enumerate(self.gauges):
                line = QRectF(number * pitch, 0, pitch - _GAP, self.fontMetrics().height())
                name = gauge.label.split()[0] if brief else gauge.label
                self._paint_gauge(painter, gauge, name, line)

    def _paint_gauge(self, painter: QPainter, gauge: Gauge, name: str, line: QRectF) -> None:
        over, size, align = gauge.used > gauge.room, self.fontInfo().pixelSize(), Qt.AlignmentFlag
        text, width = "⚠ " * over + gauge.text, self.fontMetrics().horizontalAdvance
        write(painter, line, text, ink().bad if over else ink().text, size, align=align.AlignRight)
        room = line.adjusted(0, 0, -width(text) - 2, 0)
        write(painter, room, name, ink().faint, size, align=align.AlignLeft)
        bar = QRectF(line.left(), line.bottom(), line.width(), _BAR)
        share = gauge.used / gauge.room if gauge.room else over
        paint_bar(painter, bar, share, ink().bad if over else ink().accent)
