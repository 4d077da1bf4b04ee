"""Small painting steps that decks, charts and sheets share."""

import re
import threading
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from functools import cache, lru_cache
from pathlib import Path

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QPainter, QPen, QPolygonF, QTransform
from PySide6.QtSvg import QSvgRenderer

from designer.drawing.ink import pale_grey
from designer.model.design import Design, Mount
from designer.model.pictures import Point
from designer.paths import RESOURCES
from designer.rules.interface import Ruleset


@contextmanager
def saved(painter: QPainter) -> Iterator[None]:
    painter.save()
    try:
        yield
    finally:
        painter.restore()


def pen(colour: str | QColor, width: float, style: Qt.PenStyle = Qt.PenStyle.SolidLine) -> QPen:
    return QPen(QColor(colour), width, style, Qt.PenCapStyle.RoundCap, Qt.PenJoinStyle.RoundJoin)


def polygon(points: Iterable[Point]) -> QPolygonF:
    return QPolygonF(_polygon(tuple(points)))


@lru_cache(maxsize=2048)
def _polygon(points: tuple[Point, ...]) -> QPolygonF:
    """Each point is slow to hand to Qt, and a hull is painted again and again."""
    return QPolygonF([QPointF(x, y) for x, y in points])


def fitted(content: QRectF, target: QRectF, most: float = float("inf")) -> QTransform:
    """Maps the content to the middle of the target, as large as fits but at most `most` times."""
    scale = max(
        1e-6, min(target.width() / content.width(), target.height() / content.height(), most)
    )
    shift = target.center() - content.center() * scale
    return QTransform(scale, 0, 0, scale, shift.x(), shift.y())


def write(
    painter: QPainter,
    box: QRectF,
    text: str,
    colour: str,
    size: float,
    *,
    bold: bool = False,
    align: Qt.AlignmentFlag = Qt.AlignmentFlag.AlignHCenter,
) -> None:
    """One line of text, `size` high in the painter's units, cut short to fit the box."""
    font = QFont(painter.font())
    font.setPixelSize(max(1, round(size)))
    font.setBold(bold)
    with saved(painter):
        painter.setFont(font)
        painter.setPen(QColor(colour))
        line = painter.fontMetrics().elidedText(text, Qt.TextElideMode.ElideRight, int(box.width()))
        painter.drawText(box, align | Qt.AlignmentFlag.AlignVCenter, line)


def around(centre: QPointF, width: float, height: float) -> QRectF:
    return QRectF(centre.x() - width / 2, centre.y() - height / 2, width, height)


def cross_out(painter: QPainter, box: QRectF, colour: str, width: float) -> None:
    painter.setPen(pen(colour, width))
    painter.drawLine(box.topLeft(), box.bottomRight())
    painter.drawLine(box.topRight(), box.bottomLeft())


def paint_weapon(
    painter: QPainter,
    rules: Ruleset,
    weapon: str,
    box: QRectF,
    facing: float = 270,
    *,
    grey: bool = False,
    aboard: tuple[Design, Mount] | None = None,
) -> None:
    """Paint a weapon's icon. With `aboard`, as it stands in that mount of that ship."""
    icon = _source(RESOURCES / "icons" / rules.about.id / f"{rules.looks.icon(weapon)}.svg", grey)
    if aboard:
        icon = rules.looks.fitted_icon(*aboard, icon)
    # Sheets and pictures are painted in other threads, which cannot share the window's.
    is_shared = threading.current_thread() is threading.main_thread()
    renderer = _renderer(icon) if is_shared else QSvgRenderer(icon.encode())
    with saved(painter):
        painter.translate(box.center())
        painter.rotate(facing + 90)
        renderer.render(painter, around(QPointF(), box.width(), box.height()))


@cache
def _renderer(icon: str) -> QSvgRenderer:
    return QSvgRenderer(icon.encode())


@cache
def _source(path: Path, grey: bool) -> str:
    def greyed(found: re.Match[str]) -> str:
        darkest = 0.45 if found[1] == "fill" else 0
        return f'{found[1]}="{pale_grey(found[2], darkest).name()}"'

    source = path.read_text("utf-8")
    return re.sub(r'(fill|stroke)="(#\w+)"', greyed, source) if grey else source
