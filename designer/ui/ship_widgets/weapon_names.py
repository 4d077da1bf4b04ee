"""Names in the sea beside a deck plan, for the weapons that have no room for one on a plate."""

from itertools import pairwise, product
from statistics import fmean
from typing import NamedTuple

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QFont, QFontMetricsF, QPainter, QTransform

from designer.drawing.deck_layout import LEAST_SCALE_FOR_WORDS, DeckLayout, Plate
from designer.drawing.ink import washed
from designer.drawing.strokes import around, pen, write
from designer.model.design import PORT, STARBOARD, Mount
from designer.ui.kit.theme import ink

_SIZE, _HEIGHT, _PADDING, _GAP = 11, 16, 10, 4
#: In pixels: how near like weapons share a name, and the width of a range band's words.
_SHARED_WITHIN, _BAND_WORDS = 100, 90
_NUDGES = 40
#: Where to try a name, as pixels along the hull and lines away from it, the least change first.
_MOVES = sorted(
    product(range(-144, 145, 8), range(3)), key=lambda move: abs(move[0]) + 80 * move[1]
)


class Callout(NamedTuple):
    text: str
    box: QRectF
    #: The edge of each weapon that it names.
    points: list[QPointF]


def callouts(
    plan: DeckLayout, view: QTransform, frame: QRectF, selected: Mount | None, tags: list[QRectF]
) -> list[Callout]:
    """A name for each group of like weapons, clear of `tags` and the selected one's range bands.

    Sides that match are named once, on the side away from her.
    """
    near, far = (
        (PORT, STARBOARD) if selected and selected.position == STARBOARD else (STARBOARD, PORT)
    )
    plates = [each for each in plan.plates if each.aboard and not _is_named(plan, each, view.m11())]
    twins = {_station(each) for each in plates if each.mount.position == near}
    sides = {
        near: [each for each in plates if each.mount.position != far],
        far: [
            each for each in plates if each.mount.position == far and _station(each) not in twins
        ],
    }
    taken = list(tags)
    if selected and selected.position == far and (plate := plan.plate_of(selected.id)):
        middle = view.map(plate.box.center())
        taken.append(around(middle, _BAND_WORDS, 2 * frame.height()))
    return [
        *_along(plan, view, frame, sides[near], near, list(tags)),
        *_along(plan, view, frame, sides[far], far, taken),
    ]


def paint_callouts(painter: QPainter, named: list[Callout]) -> None:
    painter.setPen(pen(washed(ink().text, 0.55), 1))
    for _, box, points in named:
        for point in points:
            x = min(max(point.x(), box.left() + 6), box.right() - 6)
            painter.drawLine(point, QPointF(x, box.center().y()))
    for text, box, _ in named:
        painter.setPen(Qt.PenStyle.NoPen)
        painter.setBrush(washed(ink().page, 1))
        painter.drawRoundedRect(box, 4, 4)
        write(painter, box, text, ink().text, _SIZE)


def _is_named(plan: DeckLayout, plate: Plate, scale: float) -> bool:
    """Whether the plan names it already: on its plate, or by a turret's tag."""
    looks, aboard = plan.rules.looks, (plan.design, plate.mount)
    tagged = looks.bare_size(*aboard) and looks.tag(*aboard) and scale >= LEAST_SCALE_FOR_WORDS
    return bool(tagged) or plate.is_named(scale)


def _station(plate: Plate) -> tuple[str, float]:
    return plate.mount.weapon, round(plate.box.center().x(), 1)


def _groups(plates: list[Plate], scale: float) -> list[list[Plate]]:
    """Like weapons that are close enough to share a name, from stern to bow."""
    groups: list[list[Plate]] = []
    for plate in sorted(plates, key=_station):
        weapon, x = _station(plate)
        last = _station(groups[-1][-1]) if groups else None
        if last and last[0] == weapon and (x - last[1]) * scale <= _SHARED_WITHIN:
            groups[-1].append(plate)
        else:
            groups.append([plate])
    return sorted(groups, key=lambda group: fmean(each.box.center().x() for each in group))


def _pointed_at(plan: DeckLayout, plate: Plate, outward: int) -> QPointF:
    """The middle of its outer edge, or a corner if the line would then cross another plate."""
    edge = plate.box.center() + QPointF(0, outward * 0.42)
    return edge + QPointF(0.45, 0) if plan.plate_at(edge + QPointF(0, outward * 0.7)) else edge


def _stand_in_line(boxes: list[QRectF], frame: QRectF) -> None:
    """Push the names apart, if one line holds them all.

    The lines to a name in a second row would pass behind the first, and seem to end there.
    """
    if not boxes or sum(box.width() + _GAP + 1 for box in boxes) > frame.width():
        return
    for _ in range(_NUDGES):
        for left, right in pairwise(boxes):
            overlap = max(0, left.right() + _GAP + 1 - right.left())
            left.translate(-overlap / 2, 0)
            right.translate(overlap / 2, 0)
        boxes[0].moveLeft(max(boxes[0].left(), frame.left() + 1))
        boxes[-1].moveRight(min(boxes[-1].right(), frame.right() - 1))


def _along(
    plan: DeckLayout,
    view: QTransform,
    frame: QRectF,
    plates: list[Plate],
    side: str,
    taken: list[QRectF],
) -> list[Callout]:
    """Give each name the nearest free room beside the hull. One that finds none is left out."""
    font, hull, outward = QFont(), view.mapRect(plan.hull_bounds), -1 if side == PORT else 1
    font.setPixelSize(_SIZE)
    edge = (hull.top() if side == PORT else hull.bottom()) + outward * (_HEIGHT / 2 + _GAP)
    wishes = []
    for group in _groups(plates, view.m11()):
        text = plan.rules.catalogue.weapons[group[0].mount.weapon].name
        points = [view.map(_pointed_at(plan, plate, outward)) for plate in group]
        width = min(frame.width() / 2, QFontMetricsF(font).horizontalAdvance(text) + _PADDING)
        wanted = around(QPointF(fmean(point.x() for point in points), edge), width, _HEIGHT)
        wishes.append(Callout(text, wanted, points))
    _stand_in_line([wish.box for wish in wishes], frame)
    placed = []
    for text, wanted, points in wishes:
        for along, line in _MOVES:
            box = wanted.translated(along, outward * line * (_HEIGHT + 2))
            spaced = box.adjusted(-_GAP, 0, _GAP, 0)
            if frame.contains(box) and not any(map(spaced.intersects, taken)):
                taken.append(box)
                placed.append(Callout(text, box, points))
                break
    return placed
