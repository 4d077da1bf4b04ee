"""A battle's chart as a picture. It touches no widget, and so can be drawn in a thread."""

from collections.abc import Sequence
from typing import NamedTuple

from PySide6.QtCore import QRectF, QSizeF
from PySide6.QtGui import QFont, QImage, QPainter

from designer.drawing.chart.backdrop import paint_backdrop
from designer.drawing.chart.painter import ChartPainter
from designer.drawing.chart.scene import Scene
from designer.drawing.ink import Ink
from designer.drawing.strokes import fitted
from designer.model.pictures import ShipState

#: A chart is drawn at least this high, and higher for each ship in a line, and is then shrunk.
_CHART_HEIGHT, _HEIGHT_A_SHIP = 190, 30


class Canvas(NamedTuple):
    size: QSizeF
    density: float
    font: QFont
    ink: Ink


def chart_picture(chart: ChartPainter, states: Sequence[ShipState], canvas: Canvas) -> QImage:
    line = max(map(len, chart.engagement.sides))
    scale = min(1, canvas.size.height() / (_CHART_HEIGHT + _HEIGHT_A_SHIP * (line - 1)))
    frame = QRectF(0, 0, canvas.size.width() / scale, canvas.size.height() / scale)
    extent = chart.extent(each.place for each in states)
    chart.view = fitted(extent, frame.adjusted(20, 24, -20, -8))
    picture = QImage((canvas.size * canvas.density).toSize(), QImage.Format.Format_RGB32)
    picture.setDevicePixelRatio(canvas.density)
    picture.fill(canvas.ink.sea)
    with QPainter(picture) as painter:
        painter.setFont(canvas.font)
        painter.scale(scale, scale)
        paint_backdrop(painter, chart.chart, chart.view, frame, canvas.ink)
        chart.paint(painter, frame, canvas.ink, Scene(states))
    return picture
