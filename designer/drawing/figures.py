"""Paints the figures on the firing range, each with its chance or its wound."""

import math
from collections.abc import Collection
from functools import cache, lru_cache

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QImage, QPainter, QPainterPath, QTransform

from designer.drawing.ink import Ink, washed
from designer.drawing.strokes import around, cross_out, pen, polygon, saved
from designer.firing_range.interface import Forecast, Shot, ShotRules
from designer.firing_range.scene import Scene

#: In pixels: the smallest that a figure is drawn, and the smallest that is written on.
_LEAST_SIZE, _LEAST_FOR_WORDS = 3, 15
#: Room around a base for its outline.
_MARGIN = 2
#: The share of a base's width that its label may fill, so that neighbours' labels stand apart.
_LABEL_SHARE = 0.75
#: How far down a figure its shoulders begin. Its label is written on its chest.
_SHOULDERS = 0.36


def whole_percent(chance: float) -> str:
    """A chance as a whole percentage. Rounding never makes a chance look impossible or certain."""
    if chance < 0.005:
        return "<1" if chance > 0 else ""
    return str(min(99, round(100 * chance))) if chance < 1 - 1e-9 else "100"


def label_font(usual: QFont, text: str, size: float) -> QFont:
    """The usual font, narrowed if the text would crowd a base of this size."""
    font, width = QFont(usual), QFontMetricsF(usual).horizontalAdvance(text)
    if width > _LABEL_SHARE * size:
        font.setStretch(int(100 * _LABEL_SHARE * size / width))
    return font


def paint_figures(
    painter: QPainter,
    rules: ShotRules,
    scene: Scene,
    view: QTransform,
    ink: Ink,
    forecast: Forecast | None,
    selected: Collection[int],
    landed: Shot | None,
) -> None:
    size = max(_LEAST_SIZE, rules.figure_size * view.m11())
    legible = size >= _LEAST_FOR_WORDS
    density = painter.device().devicePixelRatioF()
    seen = painter.clipBoundingRect()
    with saved(painter):
        font = QFont(painter.font())
        font.setPixelSize(round(max(9, min(15, 0.42 * size))))
        fitting = cache(lambda text: label_font(font, text, size))
        for index, figure in enumerate(scene.figures):
            box = around(view.map(QPointF(*figure.place)), size, size)
            if not seen.intersects(box):
                continue
            harm = landed.harms.get(index) if landed else None
            looks = (rules.square_bases, index in selected, bool(harm))
            base = _base(round(size, 1), density, ink, *looks)
            painter.drawImage(box.topLeft() - QPointF(_MARGIN, _MARGIN), base)
            if not legible:
                continue
            box.setTop(box.top() + _SHOULDERS * size)
            if harm and harm.fallen:
                cross_out(painter, around(box.center(), 0.4 * size, 0.4 * size), ink.page, 2)
                continue
            if harm:
                text, colour = f"−{harm.damage}", ink.page
                painter.setFont(font)
                _paint_tag(painter, box.center(), text, ink)
            elif landed:
                text, colour = str(index + 1), ink.faint
            else:
                chance = float(forecast.hurt[index]) if forecast else 0
                text, colour = whole_percent(chance) or rules.mark(figure), ink.text
            if not harm:
                painter.setFont(fitting(text))
            painter.setPen(QColor(colour))
            painter.drawText(box.adjusted(-9, 0, 9, 0), Qt.AlignmentFlag.AlignCenter, text)


@lru_cache(maxsize=32)
def _base(
    size: float, density: float, ink: Ink, square: bool, chosen: bool, harmed: bool
) -> QImage:
    """The picture of a figure, head and shoulders, on its base.

    Painted once and stamped, since hundreds of smoothed shapes would slow a drag.
    """
    side, legible = math.ceil((size + 2 * _MARGIN) * density), size >= _LEAST_FOR_WORDS
    image = QImage(side, side, QImage.Format.Format_ARGB32_Premultiplied)
    image.setDevicePixelRatio(density)
    image.fill(0)
    box = QRectF(_MARGIN + 0.5, _MARGIN + 0.5, size - 1, size - 1)
    # It lets the heat map show through.
    wash = washed(ink.page, 0.8) if legible else washed(ink.faint, 0.6)
    with QPainter(image) as painter:
        painter.setRenderHint(QPainter.RenderHint.Antialiasing)
        if legible:
            painter.setPen(pen(washed(ink.faint, 0.25), 1))
            (painter.drawRect if square else painter.drawEllipse)(box)
        painter.setPen(pen(ink.accent, 2 if legible else 1) if chosen else pen(ink.faint, 1))
        body, head = _outline(box)
        painter.setBrush(QColor(ink.bad) if harmed else wash)
        painter.drawPath(body)
        painter.setBrush(QColor(ink.bad if harmed else ink.accent if chosen else ink.faint))
        painter.drawEllipse(head)
    return image


def _outline(box: QRectF) -> tuple[QPainterPath, QRectF]:
    """A figure's body and head, as large as fit the box."""
    body = QPainterPath(QPointF(0.07, 0.94))
    body.cubicTo(0.04, 0.5, 0.14, _SHOULDERS, 0.5, _SHOULDERS)
    body.cubicTo(0.86, _SHOULDERS, 0.96, 0.5, 0.93, 0.94)
    body.closeSubpath()
    placed = QTransform(box.width(), 0, 0, box.height(), box.left(), box.top())
    return placed.map(body), placed.mapRect(QRectF(0.36, 0.06, 0.28, 0.28))


def _paint_tag(painter: QPainter, centre: QPointF, text: str, ink: Ink) -> None:
    """Paint a figure's tag. A wound may be wider than the figure that took it."""
    metrics = painter.fontMetrics()
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(ink.bad))
    painter.drawRoundedRect(
        around(centre, metrics.horizontalAdvance(text) + 6, metrics.height()), 4, 4
    )


def banners(rules: ShotRules, scene: Scene, view: QTransform) -> list[tuple[QRectF, list[int]]]:
    """The handle that each formation is dragged by, and its members."""
    found = []
    for members in scene.formations().values():
        x, y = min((scene.place_of(index) for index in members), key=lambda place: place[::-1])
        foot = view.map(QPointF(x, y - rules.figure_size / 2))
        found.append((QRectF(foot.x() - 3, foot.y() - 21, 19, 20), members))
    return found


def paint_banner(painter: QPainter, box: QRectF, ink: Ink, chosen: bool) -> None:
    x, y = box.left() + 3, box.top()
    painter.setPen(pen(ink.accent if chosen else ink.text, 2.5 if chosen else 1.2))
    painter.setBrush(QColor(ink.series[2]))
    painter.drawLine(QPointF(x, y), QPointF(x, box.bottom()))
    painter.drawPolygon(
        polygon(((x, y), (x + 15, y), (x + 11, y + 5), (x + 15, y + 10), (x, y + 10)))
    )
