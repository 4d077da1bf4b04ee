"""The names of a ship's people, on her deck plan."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QColor, QFont, QFontMetricsF, QPainter, QTransform

from designer.drawing.deck_layout import DeckLayout
from designer.drawing.ink import LIGHT
from designer.drawing.strokes import around, pen, write
from designer.model.design import CAPTAIN, Person

_SIZE, _HEIGHT, _PADDING = 11, 16, 12
_NARROWEST, _WIDEST = 24, 190
#: The height in pixels of a weapon that still shows under a tag.
_ROOMY_PLATE = 48
_PAPER = "#fff3b0"


def tag_text(person: Person) -> str:
    return f"Captain: {person.name}" if person.post == CAPTAIN else person.name


def tag_width(text: str) -> float:
    font = QFont()
    font.setPixelSize(_SIZE)
    font.setBold(True)
    return min(_WIDEST, QFontMetricsF(font).horizontalAdvance(text) + _PADDING)


def captains_box(frame: QRectF, width: float = _WIDEST) -> QRectF:
    """Where the captain's name goes: in the picture's corner, since she has no place on deck."""
    width = min(width, frame.width() / 2)
    return QRectF(frame.right() - width - 8, frame.top() + 5, width, _HEIGHT)


def _anchor(plate: QRectF, keel: float) -> QPointF:
    """The middle of a weapon's tag: on its upper edge, or outboard of one that it would hide."""
    middle = plate.center()
    if plate.height() >= _ROOMY_PLATE:
        return QPointF(middle.x(), plate.top())
    outward = 1 if middle.y() > keel + 1 else -1
    return middle + QPointF(0, outward * (plate.height() + _HEIGHT) / 2)


def tag_boxes(plan: DeckLayout, view: QTransform, frame: QRectF) -> dict[Person, QRectF]:
    """Where each person who has a post is named. A tag keeps clear of its neighbours'."""
    boxes, keel = {}, view.map(plan.hull_bounds.center()).y()
    for person in plan.design.company:
        width = tag_width(tag_text(person))
        if person.post == CAPTAIN:
            boxes[person] = captains_box(frame, width)
        elif plate := plan.plate_of(person.post):
            boxes[person] = around(_anchor(view.mapRect(plate.box), keel), width, _HEIGHT)

    def narrowed(box: QRectF) -> QRectF:
        crowding = (other for other in boxes.values() if other is not box and other.intersects(box))
        gaps = (abs(other.center().x() - box.center().x()) for other in crowding)
        width = min(box.width(), max(_NARROWEST, min(gaps, default=_WIDEST)))
        return around(box.center(), width, _HEIGHT)

    return {person: narrowed(box) for person, box in boxes.items()}


def paint_tag(painter: QPainter, box: QRectF, text: str) -> None:
    painter.setPen(pen(LIGHT.faint, 1, Qt.PenStyle.SolidLine))
    painter.setBrush(QColor(_PAPER))
    painter.drawRoundedRect(box, 4, 4)
    write(painter, box.adjusted(1, 0, -1, 0), text, LIGHT.text, _SIZE, bold=True)


def paint_loose_tag(painter: QPainter, centre: QPointF, text: str) -> None:
    paint_tag(painter, around(centre, tag_width(text), _HEIGHT), text)
