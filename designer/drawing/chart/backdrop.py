"""What a battle is fought on: hexes, squares, or sky and ground; and the wind."""

import math
from itertools import pairwise

from PySide6.QtCore import QLineF, QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QLinearGradient, QPainter, QPainterPath, QTransform

from designer.drawing.chart.labels import roomy_type_size
from designer.drawing.ink import DARK, Ink, washed
from designer.drawing.strokes import around, pen, polygon, saved, write
from designer.model.hex_grid import HEX_ROW
from designer.model.pictures import Chart

#: Grid lines closer than this many pixels would be a grey wash.
_FINEST = 7
#: The top of the sky, the horizon, the clouds, and the far and near hills.
_DAY = ("#a5cdf2", "#eef6fb", "#a0ffffff", "#bcd3bd", "#93b585")
_NIGHT = ("#0e1a30", "#2b4263", "#12ffffff", "#223a40", "#1a2e28")
_PRINTED = ("#ffffff", "#ffffff", "#00ffffff", "#eeeeee", "#dddddd")


def paint_backdrop(
    painter: QPainter, chart: Chart, view: QTransform, frame: QRectF, ink: Ink
) -> None:
    seen = view.inverted()[0].mapRect(frame)
    with saved(painter):
        if chart.aloft:
            _sky(painter, chart, view, frame, ink)
            _bands(painter, chart, view, frame, ink)
            return
        painter.fillRect(frame, QColor(ink.sea))
        painter.setPen(pen(ink.sea_line, 0.5 if ink.on_paper else 1))
        if chart.hexes and view.m11() >= _FINEST:
            _hexes(painter, view, seen)
        if chart.grid * view.m11() >= _FINEST:
            for x in _steps(seen.left(), seen.right(), chart.grid):
                painter.drawLine(view.map(QLineF(x, seen.top(), x, seen.bottom())))
            for y in _steps(seen.top(), seen.bottom(), chart.grid):
                painter.drawLine(view.map(QLineF(seen.left(), y, seen.right(), y)))


def paint_wind(painter: QPainter, toward: float, centre: QPointF, ink: Ink) -> None:
    """Paint a dial 44 across, with an arrow that flies with the wind."""
    painter.setPen(pen(ink.rule, 1))
    painter.setBrush(washed(ink.page, 0.85))
    painter.drawEllipse(centre, 22, 22)
    arrow = polygon(((-16, -6), (-12, 0), (-16, 6), (-9, 2), (5, 2), (3, 8), (18, 0), (3, -8)))
    arrow.append([QPointF(5, -2), QPointF(-9, -2)])
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink.faint))
    painter.drawPolygon(QTransform().translate(centre.x(), centre.y()).rotate(toward).map(arrow))


def ground_level(chart: Chart) -> float:
    """Where the hills begin: a little more than half a row below the lowest."""
    heights = sorted(y for y, _ in chart.rows)
    return heights[-1] + 0.62 * (heights[-1] - heights[-2])


def band_names_box(chart: Chart, view: QTransform, frame: QRectF) -> QRectF:
    """Where the range bands are named: over the highest altitude, and under the caption."""
    highest, next_highest, *_ = sorted(view.map(QPointF(0, y)).y() for y, _ in chart.rows)
    top = max(frame.top() + (40 if chart.caption else 4), 2 * highest - next_highest - 32)
    return QRectF(frame.left(), top, frame.width(), 29)


def _hexes(painter: QPainter, view: QTransform, seen: QRectF) -> None:
    """Paint one zigzag a row, with a short upright at each of its peaks."""
    points = []
    for x in range(math.floor(seen.left()) - 1, math.ceil(seen.right()) + 2):
        corner = (x - 0.5, -HEX_ROW / 3)
        points += [corner, (x - 0.5, HEX_ROW / 3), corner, (x, -2 * HEX_ROW / 3)]
    zigzag, scale = view.map(polygon(points)), view.m11()
    # Thousands of smoothed hairlines would cost more than all the rest of the chart.
    painter.setRenderHint(QPainter.RenderHint.Antialiasing, scale > 28)
    for row in range(math.floor(seen.top() / HEX_ROW), math.ceil(seen.bottom() / HEX_ROW) + 2):
        painter.drawPolyline(zigzag.translated(row % 2 / 2 * scale, row * HEX_ROW * scale))


def _sky(painter: QPainter, chart: Chart, view: QTransform, frame: QRectF, ink: Ink) -> None:
    top, horizon, cloud, *hills = _PRINTED if ink.on_paper else _NIGHT if ink is DARK else _DAY
    ground, ceiling = ground_level(chart), min(y for y, _ in chart.rows)
    wash = QLinearGradient(view.map(QPointF(0, ceiling - 2)), view.map(QPointF(0, ground)))
    wash.setStops([(0, QColor(top)), (1, QColor(horizon))])
    painter.fillRect(frame, wash)
    painter.setRenderHint(QPainter.RenderHint.Antialiasing)
    for number in range(-7, 8):
        # Steps of the golden ratio scatter the clouds evenly.
        centre = QPointF(number * 3.1, ceiling - 2 + (number * 0.618 % 1) * (ground - ceiling - 1))
        size = view.m11() * (0.7 + number * 0.37 % 0.5)
        painter.fillPath(_cloud(view.map(centre), size), QColor(cloud))
    painter.setPen(Qt.PenStyle.NoPen)
    seen = view.inverted()[0].mapRect(frame)
    across = [seen.left() + seen.width() * step / 80 for step in range(81)]
    for near, colour in enumerate(hills):
        ridge = [
            (
                x,
                ground
                + 0.35 * near
                - 0.22 * math.sin(x * 0.6 + 2 * near)
                - 0.1 * math.sin(x * 1.7),
            )
            for x in across
        ]
        foot = max(seen.bottom(), ground + 1)
        painter.setBrush(QColor(colour))
        painter.drawPolygon(view.map(polygon((*ridge, (seen.right(), foot), (seen.left(), foot)))))


def _cloud(centre: QPointF, size: float) -> QPainterPath:
    path = QPainterPath()
    path.setFillRule(Qt.FillRule.WindingFill)
    for x, y, along, up in ((0, 0, 1.3, 0.22), (-0.4, -0.2, 0.45, 0.3), (0.25, -0.28, 0.5, 0.4)):
        path.addEllipse(centre + QPointF(x, y) * size, along * size, up * size)
    return path


def _bands(painter: QPainter, chart: Chart, view: QTransform, frame: QRectF, ink: Ink) -> None:
    """Rule off the range bands and the altitudes, and name them at the frame's edges."""
    columns = sorted((view.map(QPointF(x, 0)).x(), name) for x, name in chart.columns)
    rows = sorted((view.map(QPointF(0, y)).y(), name) for y, name in chart.rows)
    ground = min(frame.bottom(), view.map(QPointF(0, ground_level(chart))).y())
    top = band_names_box(chart, view, frame).top() + 8
    painter.setPen(pen(washed(ink.faint, 0.3), 1, Qt.PenStyle.DashLine))
    for (left, _), (right, _) in pairwise(columns):
        painter.drawLine(QLineF((left + right) / 2, top - 8, (left + right) / 2, ground))
    for (upper, _), (lower, _) in pairwise(rows):
        middle = (upper + lower) / 2
        painter.drawLine(QLineF(frame.left(), middle, frame.right(), middle))
    width, size = painter.fontMetrics().horizontalAdvance, roomy_type_size(frame)
    crowded = any(
        right - left < width(a + b) / 2 + 4 for (left, a), (right, b) in pairwise(columns)
    )
    for number, (x, name) in enumerate(columns):
        # Where one line would be crowded, every other name drops to a second.
        lower = crowded * (min(number, len(columns) - 1 - number) % 2)
        write(painter, around(QPointF(x, top + 13 * lower), 120, size + 5), name, ink.faint, size)
    for y, name in rows:
        box = QRectF(frame.left() + 8, y - size, 120, 2 * size)
        write(painter, box, name, ink.faint, size, align=Qt.AlignmentFlag.AlignLeft)


def _steps(start: float, end: float, step: float) -> list[float]:
    return [n * step for n in range(math.ceil(start / step), math.floor(end / step) + 1)]
