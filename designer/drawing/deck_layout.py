"""Where everything on a deck plan lies, in the deck's own units."""

from dataclasses import dataclass

from PySide6.QtCore import QPointF, QRectF

from designer.drawing.strokes import around
from designer.model.design import Design, Mount
from designer.model.pictures import Deck, Slot
from designer.rules.interface import Ruleset
from designer.rules.layout import lay_out

#: Below this many pixels a unit there is no room for words on the plates.
LEAST_SCALE_FOR_WORDS = 30


@dataclass(frozen=True)
class Plate:
    """The platform that a mount is drawn on, across all of its places."""

    mount: Mount
    box: QRectF
    facing: float
    #: False for a mount that has no place, which is drawn in the water beside her.
    aboard: bool

    def is_named(self, scale: float) -> bool:
        """Whether, at so many pixels to a unit, it has room for its weapon's name."""
        return self.box.width() > 1.5 and scale >= LEAST_SCALE_FOR_WORDS


def slot_box(slot: Slot) -> QRectF:
    return around(QPointF(*slot.centre), 1, 1)


class DeckLayout:
    def __init__(self, rules: Ruleset, design: Design, deck: Deck | None = None) -> None:
        """Lay out her weapons on her usual deck, or on the one given."""
        self.rules = rules
        self.design = design
        self.deck = deck or rules.looks.deck(design)
        xs, ys = zip(*(point for shape in self.deck.shapes for point in shape.points), strict=True)
        self.hull_bounds = QRectF(QPointF(min(xs), min(ys)), QPointF(max(xs), max(ys)))
        self.plates = self._plates()
        self.bounds = QRectF(self.hull_bounds)
        for plate in self.plates:
            self.bounds |= plate.box
        for _, point in self.deck.captions:
            self.bounds |= around(QPointF(*point), 1.6, 0.4)

    def slot_at(self, point: QPointF) -> Slot | None:
        # A little larger than it is drawn, so that no drop falls between two neighbours.
        boxes = ((slot, slot_box(slot).adjusted(-0.1, -0.1, 0.1, 0.1)) for slot in self.deck.slots)
        return next((slot for slot, box in boxes if box.contains(point)), None)

    def plate_at(self, point: QPointF) -> Plate | None:
        return next((plate for plate in self.plates if plate.box.contains(point)), None)

    def plate_of(self, mount_id: str) -> Plate | None:
        return next((plate for plate in self.plates if plate.mount.id == mount_id), None)

    def _plates(self) -> list[Plate]:
        plates = []
        x, y = self.hull_bounds.left(), self.hull_bounds.bottom() + 0.25
        for placed in lay_out(self.rules.fitting, self.design):
            if placed.fits:
                slots = [
                    slot for slot in self.deck.slots if placed.covers(slot.position, slot.index)
                ]
                box = slot_box(slots[0]) | slot_box(slots[-1])
                plates.append(Plate(placed.mount, box, slots[0].facing, aboard=True))
                continue
            if x + placed.width > self.hull_bounds.right() + 1:
                x, y = self.hull_bounds.left(), y + 1.15
            plates.append(Plate(placed.mount, QRectF(x, y, placed.width, 1), 270, aboard=False))
            x += placed.width + 0.15
        return plates
