"""A ship's deck to scale on 5-ft squares, for a boarding. The bow is to the right."""

import math
from dataclasses import replace

from PySide6.QtCore import QLineF, QRectF
from PySide6.QtGui import QColor, QPainter, QPolygonF, QTransform

from designer.drawing.deck import DeckPainter
from designer.drawing.deck_layout import DeckLayout
from designer.drawing.ink import Ink, washed
from designer.drawing.stretching import broadened, stretched
from designer.drawing.strokes import pen, polygon, saved
from designer.exchange.record import ShipRecord
from designer.model.condition import Service

SQUARE_FT = 5
#: On a large hull, planks and engines stop growing with her at these sizes.
_PLANK_FT, _LARGEST_ENGINE_FT = 1.25, 15
_WATER = "#a9cfe3"


class DeckMap:
    """Her deck plan at her true length, with a square or more of water all round."""

    def __init__(self, ship: ShipRecord) -> None:
        self._losses, looks = ship.losses, ship.rules.looks
        self.length_ft, beam_ft = looks.size_ft(ship.design)
        deck = broadened(looks.deck(ship.design), self.length_ft, beam_ft)
        drawn = polygon(deck.outline).boundingRect()
        along = self.length_ft / drawn.width()
        self._feet_a_unit = min(along, beam_ft / drawn.height()) if beam_ft else along
        # The game master puts her own figures on the map.
        people = {track.key for track in ship.tracks if track.service is Service.HIRE}
        shapes = tuple(
            replace(shape, planks=min(shape.planks, _PLANK_FT / self._feet_a_unit))
            for shape in deck.shapes
            if shape.track not in people
        )
        deck = stretched(replace(deck, shapes=shapes), along / self._feet_a_unit)
        self._layout = DeckLayout(ship.rules, ship.design, deck)
        scale, all_of_her = self._feet_a_unit / SQUARE_FT, self._layout.hull_bounds
        # Her stern and her keel lie on lines of the grid.
        stern = polygon(deck.outline).boundingRect().left()
        astern = math.ceil((stern - all_of_her.left()) * scale) + 1
        abeam = math.ceil(max(-all_of_her.top(), all_of_her.bottom()) * scale) + 1
        #: Its size in squares.
        self.columns = astern + math.ceil((all_of_her.right() - stern) * scale) + 1
        self.rows = 2 * abeam
        self._to_squares = QTransform(scale, 0, 0, scale, astern - stern * scale, abeam)

    @property
    def outline(self) -> QPolygonF:
        """Her outline, in squares."""
        return self._to_squares.map(polygon(self._layout.deck.outline))

    def paint(self, painter: QPainter, square: float, ink: Ink) -> None:
        """Paint the whole map from the painter's origin, with squares of this size."""
        width, height = self.columns * square, self.rows * square
        if not ink.on_paper:
            painter.fillRect(QRectF(0, 0, width, height), QColor(_WATER))
        view = self._to_squares * QTransform.fromScale(square, square)
        deck = DeckPainter(painter, self._layout, view, ink, self._losses)
        deck.paint_bare(min(1.1, _LARGEST_ENGINE_FT / self._feet_a_unit))
        with saved(painter):
            painter.setPen(pen(ink.text, 0.9) if ink.on_paper else pen(washed(ink.text, 0.45), 2))
            for x in range(self.columns + 1):
                painter.drawLine(QLineF(x * square, 0, x * square, height))
            for y in range(self.rows + 1):
                painter.drawLine(QLineF(0, y * square, width, y * square))
