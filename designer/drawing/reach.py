"""Paints a weapon's arc and range bands as a fan beside the deck plan. It is not to scale."""

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QPainter, QPainterPath, QTransform

from designer.drawing.ink import Ink, washed
from designer.drawing.strokes import around, pen, saved, write
from designer.model.pictures import Reach

#: In pixels.
_TAG_ROOM, _ROOMY_BAND, _CAPTION = 14, 22, QSizeF(122, 18)


def sector(centre: QPointF, inner: float, outer: float, start: float, end: float) -> QPainterPath:
    """Part of a ring, between angles measured clockwise."""
    sweep = (end - start) % 360 or 360
    outside, inside = (around(centre, 2 * radius, 2 * radius) for radius in (outer, inner))
    path = QPainterPath()
    path.arcMoveTo(outside, -start)
    path.arcTo(outside, -start, -sweep)
    if inner > 0:
        path.arcTo(inside, -start - sweep, sweep)
    else:
        path.lineTo(centre)
    path.closeSubpath()
    return path


def paint_reach(
    painter: QPainter,
    reach: Reach,
    centre: QPointF,
    hull: QRectF,
    frame: QRectF,
    ink: Ink,
    colour: str,
) -> None:
    """Paint a weapon's arcs and range bands.

    The bands share what room there is between the hull and the frame's edge. Where that is too
    little to label them, as it is off the bow, they are listed in the frame's corner.
    """
    labels, labelled = [f"{band.name} {band.text}" for band in reach.bands], False
    with saved(painter):
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        for start, end in reach.arcs:
            middle = start + ((end - start) % 360 or 360) / 2
            way = _roomiest_way(start, end, middle, centre, hull, frame)
            inner, outer = _way_out(centre, way, hull), _way_out(centre, way, frame)
            # A turret's tag may lie just off the hull.
            inner += min(_TAG_ROOM, max(0, outer - inner - _ROOMY_BAND * len(labels)))
            depth = min(34.0, (outer - inner) / len(reach.bands))
            for number, words in enumerate(labels):
                near, far = inner + number * depth, inner + (number + 1) * depth
                painter.setPen(pen(washed(colour, 0.45), 1))
                painter.setBrush(washed(colour, 0.26 / (number + 1)))
                painter.drawPath(sector(centre, near if number else 0, far, start, end))
                if depth >= 12:
                    spot = centre + way * ((near + far) / 2)
                    label = _label_box(painter, words, spot, way, (start, end), frame)
                    write(painter, label, words, ink.text, 11)
                    labelled = True
        if reach.arcs and not labelled:
            corner = QRectF(frame.center().x(), frame.bottom() - 20, frame.width() / 2 - 8, 18)
            right = Qt.AlignmentFlag.AlignRight
            write(painter, corner, " · ".join(labels), ink.text, 11, align=right)


def _label_box(
    painter: QPainter,
    words: str,
    spot: QPointF,
    way: QPointF,
    arc: tuple[float, float],
    frame: QRectF,
) -> QRectF:
    """Where a band's label goes: inside the arc, and clear of the captions in the corners."""
    box = around(spot, painter.fontMetrics().horizontalAdvance(words) + 8, 16)
    for edge, inward in zip(arc, (90, -90), strict=True):
        if arc[0] % 360 != arc[1] % 360 and (_toward(edge) - way).manhattanLength() < 1e-3:
            box.translate(_toward(edge + inward) * (box.width() / 2))
    if min(box.top() - frame.top(), frame.bottom() - box.bottom()) < _CAPTION.height():
        box.moveLeft(max(box.left(), frame.left() + _CAPTION.width()))
    return box


def _toward(angle: float) -> QPointF:
    return QTransform().rotate(angle).map(QPointF(1, 0))


def _roomiest_way(
    start: float, end: float, middle: float, centre: QPointF, hull: QRectF, frame: QRectF
) -> QPointF:
    """The direction in the arc that has most room for labels.

    Labels stack best straight up or down the page, so those are tried before the middle.
    """
    sweep = (end - start) % 360 or 360
    upright = [angle for angle in (270.0, 90.0) if (angle - start) % 360 <= sweep]
    ways = [_toward(angle) for angle in upright or [middle]]
    return max(ways, key=lambda way: _way_out(centre, way, frame) - _way_out(centre, way, hull))


def _way_out(centre: QPointF, way: QPointF, box: QRectF) -> float:
    """How far it is from the centre to the box's edge, going that way."""
    exits = []
    if abs(way.x()) > 1e-6:
        exits.append(((box.right() if way.x() > 0 else box.left()) - centre.x()) / way.x())
    if abs(way.y()) > 1e-6:
        exits.append(((box.bottom() if way.y() > 0 else box.top()) - centre.y()) / way.y())
    return max(0.0, min(exits))
