"""Name tags on a chart, each put where it hides no ship and no other tag."""

import math
from collections.abc import Hashable, Iterable
from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF, QSizeF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter

from designer.drawing.ink import Ink, washed
from designer.drawing.strokes import pen

_WIDEST, _BAR, _PAD = 150, 5, 4
#: The size of a name's type, in pixels: in a crowd, as a rule, and on a large screen.
_SMALLEST_TYPE, USUAL_TYPE, _LARGEST_TYPE = 9, 11, 16
#: The most of a chart that names should cover.
_MOST_COVERED = 0.17
#: Ways from a ship in which her tag may lie, and the gaps at which each is tried.
_WAYS = ((0, 1), (0, -1), (-1, 0), (1, 0), (-1, 1), (1, 1), (-1, -1), (1, -1))
_SPOTS = tuple((*way, gap) for gap in (2, 14, 30, 50, 74, 100) for way in _WAYS)


@dataclass(frozen=True)
class Tag:
    #: Tells it from the others, from one painting to the next.
    key: Hashable
    #: What it names.
    beside: QRectF
    title: str
    colour: str
    #: The share of the hull bar that is full, or None for no bar.
    bar: float | None = None
    remark: str = ""
    #: Filled with its colour.
    lit: bool = False
    ringed: bool = False


def roomy_type_size(frame: QRectF) -> int:
    """The size of type that suits a chart so large, where nothing is crowded."""
    return int(max(USUAL_TYPE, min(frame.width() / 58, frame.height() / 58, _LARGEST_TYPE)))


def type_size(names: Iterable[str], frame: QRectF) -> int:
    """The size of type that suits a chart so large, with these names on it."""
    # A letter and its share of the bar take about this many squares of the type's size.
    covered = 1.2 * sum(min(len(name), 20) + 1 for name in names)
    fitting = math.sqrt(_MOST_COVERED * frame.width() * frame.height() / covered)
    return int(max(_SMALLEST_TYPE, min(fitting, roomy_type_size(frame))))


class Labeller:
    """Places and paints tags. A tag keeps its spot while that is free, so that none flickers."""

    def __init__(self) -> None:
        self._spots: dict[Hashable, tuple[int, int, int]] = {}
        self.type_size = USUAL_TYPE
        #: Where each tag was last painted.
        self.boxes: dict[Hashable, QRectF] = {}

    def paint(
        self, painter: QPainter, tags: list[Tag], clear_of: list[QRectF], frame: QRectF, ink: Ink
    ) -> None:
        """Paint the tags. Earlier ones have the first choice of place, and lie on top."""
        bold, plain = QFont(painter.font()), QFont(painter.font())
        bold.setPixelSize(self.type_size)
        bold.setBold(self.type_size >= USUAL_TYPE)
        plain.setPixelSize(max(_SMALLEST_TYPE, self.type_size - 1))
        self._fonts = bold, plain
        self._metrics = (
            QFontMetricsF(bold, painter.device()),
            QFontMetricsF(plain, painter.device()),
        )
        self.boxes, taken = {}, list(clear_of)
        for tag in tags:
            self.boxes[tag.key] = box = self._place(tag, taken, frame)
            taken.append(box.adjusted(-1, -1, 1, 1))
        for tag in tags:
            box, centre = self.boxes[tag.key], tag.beside.center()
            touching = box.adjusted(-6, -6, 6, 6).intersects
            if len(tags) > 6 or [each for each in tags if touching(each.beside)] != [tag]:
                painter.setPen(pen(washed(tag.colour, 0.7), 1))
                end = _nearest(box, centre)
                painter.drawLine(end, (_nearest(tag.beside, end) * 2 + centre) * (1 / 3))
        for tag in reversed(tags):
            self._paint_tag(painter, tag, self.boxes[tag.key], ink)

    def _size(self, tag: Tag) -> QSizeF:
        widths = map(QFontMetricsF.horizontalAdvance, self._metrics, (tag.title, tag.remark))
        line, widest = self.type_size + 2, _WIDEST * self.type_size / USUAL_TYPE
        height = line + 2 + _BAR * (tag.bar is not None) + (line - 1) * bool(tag.remark)
        return QSizeF(min(widest, max(28, *widths) + 1) + 2 * _PAD, height)

    def _place(self, tag: Tag, taken: list[QRectF], frame: QRectF) -> QRectF:
        size, ship = self._size(tag), tag.beside
        width, height, x, y = size.width(), size.height(), ship.center().x(), ship.center().y()
        around = ship.adjusted(-width - 102, -height - 102, width + 102, height + 102)
        near = list(filter(around.intersects, taken)) if frame.intersects(ship) else taken
        out_x, out_y = (ship.width() + width) / 2, (ship.height() + height) / 2
        x_range, y_range = (
            (frame.left(), frame.right() - width),
            (frame.top(), frame.bottom() - height),
        )

        def box_at(spot: tuple[int, int, int]) -> QRectF:
            across, down, gap = spot
            left = x - width / 2 + across * (out_x + gap - 6 * abs(down))
            top = y - height / 2 + down * (out_y + gap - 4 * abs(across))
            return QRectF(_within(left, *x_range), _within(top, *y_range), width, height)

        # A tag that was pushed away comes back as soon as there is room.
        last = self._spots.get(tag.key, _SPOTS[0])
        for spot in sorted(_SPOTS, key=lambda spot: (spot[2], spot != last)):
            if not any(map(box_at(spot).intersects, near)):
                break
        else:
            spot = min(_SPOTS[:16], key=lambda spot: _overlap(box_at(spot), near))
        self._spots[tag.key] = spot
        return box_at(spot)

    def _paint_tag(self, painter: QPainter, tag: Tag, box: QRectF, ink: Ink) -> None:
        painter.setPen(pen(tag.colour, 2) if tag.ringed else pen(washed(tag.colour, 0.55), 1))
        painter.setBrush(QColor(tag.colour) if tag.lit else washed(ink.page, 0.88))
        painter.drawRoundedRect(box, 3, 3)
        line = QRectF(box.left() + _PAD, box.top() + 1, box.width() - 2 * _PAD, self.type_size + 2)
        self._write(painter, line, tag.title, 0, ink.page if tag.lit else tag.colour)
        line.translate(0, line.height())
        if tag.bar is not None:
            bar = QRectF(line.left(), line.top() + 0.5, line.width(), 3)
            painter.fillRect(bar, QColor(ink.rule))
            bar.setWidth(bar.width() * tag.bar)
            health = ink.good if tag.bar > 0.5 else ink.caution if tag.bar > 0.25 else ink.bad
            painter.fillRect(bar, QColor(health))
            line.translate(0, _BAR - 1)
        if tag.remark:
            self._write(painter, line, tag.remark, 1, ink.page if tag.lit else ink.text)

    def _write(self, painter: QPainter, box: QRectF, text: str, line: int, colour: str) -> None:
        painter.setFont(self._fonts[line])
        painter.setPen(QColor(colour))
        # The middle goes, because the end of a name may be all that tells sisters apart.
        cut = Qt.TextElideMode.ElideRight if line else Qt.TextElideMode.ElideMiddle
        short = self._metrics[line].elidedText(text, cut, box.width())
        painter.drawText(box, Qt.AlignmentFlag.AlignCenter | Qt.TextFlag.TextSingleLine, short)


def _within(value: float, least: float, most: float) -> float:
    return max(least, min(most, value))


def _nearest(box: QRectF, point: QPointF) -> QPointF:
    return QPointF(
        _within(point.x(), box.left(), box.right()), _within(point.y(), box.top(), box.bottom())
    )


def _overlap(box: QRectF, others: Iterable[QRectF]) -> float:
    shared = (box & other for other in filter(box.intersects, others))
    return sum(each.width() * each.height() for each in shared)
