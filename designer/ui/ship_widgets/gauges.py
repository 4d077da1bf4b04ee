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
        left = 0.0
        with QPainter(self) as painter:
            for gauge, (name, width) in zip(self.gauges, self.shares(), strict=True):
                line = QRectF(left, 0, width, self.fontMetrics().height())
                self._paint_gauge(painter, gauge, name, line)
                left += width + _GAP

    def shares(self) -> list[tuple[str, float]]:
        """Each gauge's name and width.

        The widths are equal if that cuts no name. Names are shortened only as a last resort.
        """
        width, count = self.fontMetrics().horizontalAdvance, max(1, len(self.gauges))
        room, names = self.width() - _GAP * (count - 1), [each.label for each in self.gauges]
        figures = [width(each.text) + _GAP for each in self.gauges]
        if sum(map(width, names)) + sum(figures) > room:
            names = [name.split()[0] for name in names]
        needs = [width(name) + figure for name, figure in zip(names, figures, strict=True)]
        if max(needs, default=0) <= room / count:
            return [(name, room / count) for name in names]
        return [(name, need * room / sum(needs)) for name, need in zip(names, needs, strict=True)]

    def _paint_gauge(self, painter: QPainter, gauge: Gauge, name: str, line: QRectF) -> None:
        over, size, align = gauge.used > gauge.room, self.fontInfo().pixelSize(), Qt.AlignmentFlag
        text, width = "⚠ " * over + gauge.text, self.fontMetrics().horizontalAdvance
        write(painter, line, text, ink().bad if over else ink().text, size, align=align.AlignRight)
        room = line.adjusted(0, 0, -width(text) - 2, 0)
        write(painter, room, name, ink().faint, size, align=align.AlignLeft)
        bar = QRectF(line.left(), line.bottom(), line.width(), _BAR)
        share = gauge.used / gauge.room if gauge.room else over
        paint_bar(painter, bar, share, ink().bad if over else ink().accent)
