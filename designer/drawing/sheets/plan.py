"""The deck plan on a sheet, with each weapon's key on its place."""

import math

from PySide6.QtCore import QPointF, QRectF

from designer.drawing.deck_layout import DeckLayout
from designer.drawing.sheets.lettering import BOLD, FAINT, key_badge, line, paragraph
from designer.drawing.sheets.marks import Block, DeckPiece, stacked, together
from designer.exchange.record import ShipRecord
from designer.model.design import PORT, STARBOARD

#: Points to a deck unit, which is one weapon's place, at most.
LARGEST_SCALE = 40
_RIM = 0.12


class SheetPlan:
    def __init__(self, ship: ShipRecord) -> None:
        self._ship = ship
        layout = DeckLayout(ship.rules, ship.design)
        self._plates = [plate for plate in layout.plates if plate.aboard]
        self._badges = {each.mount.id: key_badge(each.key) for each in ship.mounts}
        bounds = QRectF(layout.hull_bounds)
        for plate in self._plates:
            bounds |= plate.box
        self._bounds = bounds.adjusted(-_RIM, -_RIM, _RIM, 2 * _RIM)
        #: Any smaller, and the keys of neighbours would touch.
        self.least_scale = max([19, *(badge.width + 1 for badge in self._badges.values())])

    def scale_for(self, width: float, height: float) -> float:
        """The largest scale at which the whole of her fits. It may be less than `least_scale`."""
        height -= 2 * BOLD.line
        return min(LARGEST_SCALE, width / self._bounds.width(), height / self._bounds.height())

    def strips(self, width: float, scale: float) -> list[Block]:
        """The deck plan in one strip or, if too long for the page, in lengths from the stern."""
        bounds = self._bounds
        count = math.ceil(bounds.width() * scale / width - 1e-6)
        if count > 1:
            # Leave room at each end for a key that stands on the cut.
            count = math.ceil(bounds.width() * scale / (width - scale))
        length = bounds.width() / count
        windows = (
            QRectF(bounds.left() + n * length, bounds.top(), length, bounds.height())
            for n in range(count)
        )
        return [self._strip(window, width, scale) for window in windows]

    def _strip(self, window: QRectF, width: float, scale: float) -> Block:
        size, corner = window.size() * scale, (window.left(), window.top())
        plan = DeckPiece(0, 0, size.width(), size.height(), self._ship, corner, scale)
        parts = [Block((plan,), plan.height)]
        for plate in self._plates:
            if window.left() <= plate.box.center().x() < window.right():
                badge = self._badges[plate.mount.id]
                # On the inboard edge, clear of barrels that point over the side.
                above = plate.mount.position == STARBOARD
                edge = plate.box.top() if above else plate.box.bottom()
                at = (QPointF(plate.box.center().x(), edge) - window.topLeft()) * scale
                rise = badge.height * (0.4 if above else 0.6)
                parts.append(badge.moved(at.x() - badge.width / 2, at.y() - rise))
        top = together([line(PORT.upper(), BOLD), paragraph("BOW →", width, FAINT, align=1)])
        drawn = together(parts).moved((width - plan.width) / 2)
        return stacked([top, drawn, line(STARBOARD.upper(), BOLD)])
