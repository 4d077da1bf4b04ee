"""What the editor paints over a deck plan: lit places, the selection, the cursor, the ghost."""

from PySide6.QtCore import QPointF, QRectF, Qt
from PySide6.QtGui import QPainter, QTransform

from designer.drawing.deck_layout import DeckLayout, slot_box
from designer.drawing.ink import LIGHT, washed
from designer.drawing.strokes import around, paint_weapon, pen
from designer.model.pictures import Slot
from designer.ui.shipyard.holding import Drop, Holding

GLOW = "#ffc933"


def paint_offers(painter: QPainter, view: QTransform, holding: Holding) -> None:
    """Mark the free places for the weapon in hand.

    A free place that will take the weapon glows. One that will not is struck through.
    """
    for slot, outcome in holding.outcomes.items():
        box = view.mapRect(slot_box(slot))
        if isinstance(outcome, str):
            painter.setPen(Qt.PenStyle.NoPen)
            painter.setBrush(washed("#2b2b2b", 0.4))
            painter.drawRoundedRect(box, 6, 6)
            painter.setPen(pen(washed("#ffffff", 0.7), 2))
            inset = box.width() / 4
            inner = box.adjusted(inset, inset, -inset, -inset)
            painter.drawLine(inner.bottomLeft(), inner.topRight())
        elif outcome.on_empty_place:
            painter.setPen(pen(LIGHT.caution, 2.5))
            painter.setBrush(washed(GLOW, 0.65))
            painter.drawRoundedRect(box, 6, 6)
        else:
            paint_ring(painter, box.adjusted(6, 6, -6, -6), GLOW, Qt.PenStyle.DashLine)


def paint_ghost(
    painter: QPainter,
    view: QTransform,
    plan: DeckLayout,
    holding: Holding,
    over: Slot | None,
    point: QPointF | None,
) -> None:
    """Paint the weapon where it would come to rest, or else under the pointer."""
    outcome, size = holding.outcomes.get(over) if over else None, 0.88 * view.m11()
    plate = isinstance(outcome, Drop) and DeckLayout(
        plan.rules, outcome.design, plan.deck
    ).plate_of(outcome.mount_id)
    if plate:
        box = view.mapRect(plate.box)
        painter.setPen(pen(LIGHT.accent, 3))
        painter.setBrush(washed("#ffffff", 0.85))
        painter.drawRoundedRect(box, 6, 6)
        paint_weapon(
            painter, plan.rules, holding.weapon, around(box.center(), size, size), plate.facing
        )
    elif point:
        painter.setOpacity(0.75)
        paint_weapon(painter, plan.rules, holding.weapon, around(point, size, size))
        painter.setOpacity(1)


def paint_ring(
    painter: QPainter, box: QRectF, colour: str, style: Qt.PenStyle = Qt.PenStyle.SolidLine
) -> None:
    painter.setPen(pen(colour, 3, style))
    painter.setBrush(Qt.BrushStyle.NoBrush)
    painter.drawRoundedRect(box.adjusted(-3, -3, 3, 3), 9, 9)
