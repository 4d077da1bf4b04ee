"""A heat map's colours and its key. More is darker on a light page, and brighter on a dark one."""

from functools import lru_cache

import numpy as np
from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QImage, QLinearGradient, QPainter

from designer.drawing.ink import DARK, Ink, washed
from designer.drawing.strokes import around, pen, write
from designer.firing_range.heat import Heat

_ON_LIGHT = ("#fdf0b8", "#fdc968", "#f68a3a", "#d6402a")
_ON_DARK = ("#3b2a5c", "#8c2f6b", "#dd5a3a", "#fdc040")
_KEY_WIDTH, _KEY_HEIGHT = 190, 48


def _ramp(ink: Ink) -> list[QColor]:
    return [QColor(colour) for colour in (_ON_DARK if ink is DARK else _ON_LIGHT)]


@lru_cache(maxsize=4)
def heat_image(heat: Heat, ink: Ink) -> QImage:
    """The heat map as a picture.

    The scale is the square root of the share of the peak, so that small chances still show.
    """
    ramp, levels = _ramp(ink), np.linspace(0, 1, 256)
    stops = np.linspace(0, 1, len(ramp))
    channels = np.array([(c.red(), c.green(), c.blue(), 255) for c in ramp]).T
    colours = np.stack([np.interp(levels, stops, each) for each in channels], axis=1)
    colours[0] = 0
    shares = np.sqrt(heat.chances / heat.chances.max())
    pixels = colours.astype(np.uint8)[np.ceil(shares * 255).astype(int)]
    rows, columns = shares.shape
    image = QImage(pixels.data, columns, rows, 4 * columns, QImage.Format.Format_RGBA8888)
    return image.convertToFormat(QImage.Format.Format_ARGB32_Premultiplied)


def paint_key(painter: QPainter, heat: Heat, corner: QPointF, ink: Ink) -> None:
    """Paint the heat map's key. `corner` is the key's bottom left."""
    box = QRectF(corner.x(), corner.y() - _KEY_HEIGHT, _KEY_WIDTH, _KEY_HEIGHT)
    painter.setPen(pen(ink.rule, 1))
    painter.setBrush(washed(ink.page, 0.92))
    painter.drawRoundedRect(box, 4, 4)
    write(painter, box.adjusted(4, 2, -4, -31), "Chance the shot lands here", ink.text, 11)
    bar = box.adjusted(20, 19, -24, -19)
    gradient, ramp = QLinearGradient(bar.topLeft(), bar.topRight()), _ramp(ink)
    for index, colour in enumerate(ramp):
        gradient.setColorAt(index / (len(ramp) - 1), colour)
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(gradient)
    painter.drawRect(bar)
    for share in (0, 0.5, 1):
        chance = 100 * share**2 * float(heat.chances.max())
        place = QPointF(bar.left() + share * bar.width(), bar.bottom() + 9)
        text = f"{chance:.1f}%" if 0 < chance < 10 else f"{chance:.0f}%"
        write(painter, around(place, 46, 14), text, ink.text, 11)
