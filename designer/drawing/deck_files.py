"""A ship's deck plan as a picture file, under her name. It is light whatever the theme."""

import math

from PySide6.QtCore import QBuffer, QIODevice, QRect, QRectF, QSize
from PySide6.QtGui import QColor, QImage, QPainter
from PySide6.QtSvg import QSvgGenerator

from designer.drawing.deck import DeckPainter
from designer.drawing.deck_layout import DeckLayout
from designer.drawing.ink import LIGHT
from designer.drawing.png import png_bytes
from designer.drawing.sheets.lettering import paragraph
from designer.drawing.sheets.marks import Style, stacked
from designer.drawing.sheets.painting import paint_marks
from designer.drawing.strokes import fitted
from designer.exchange.record import ShipRecord

_SCALE, _MARGIN, _CAPTIONS = 64, 20, 26
#: A PNG has this many pixels to each of an SVG's, so that it is sharp on a dense screen.
_DENSITY = 2
_TITLE = Style(22, bold=True, serif=True, colour=LIGHT.text)
_SUBTITLE = Style(13, colour=LIGHT.faint)


def deck_png(ship: ShipRecord) -> bytes:
    picture = _Picture(ship)
    image = QImage(picture.size * _DENSITY, QImage.Format.Format_RGB32)
    image.setDevicePixelRatio(_DENSITY)
    with QPainter(image) as painter:
        picture.paint(painter)
    return png_bytes(image, ship.name)


def deck_svg(ship: ShipRecord) -> bytes:
    return _svg(_Picture(ship), ship.name, f"Deck plan: {ship.description}")


def unnamed_deck_svg(ship: ShipRecord) -> bytes:
    """Her deck plan without her name, for a page that gives it.

    Sister ships in the same condition can share it.
    """
    return _svg(_Picture(ship, named=False), "Deck plan", ship.hull)


def _svg(picture: "_Picture", title: str, description: str) -> bytes:
    buffer, svg = QBuffer(), QSvgGenerator()
    buffer.open(QIODevice.OpenModeFlag.WriteOnly)
    svg.setOutputDevice(buffer)
    svg.setResolution(96)
    svg.setSize(picture.size)
    svg.setViewBox(QRect(0, 0, picture.size.width(), picture.size.height()))
    svg.setTitle(title)
    svg.setDescription(description)
    with QPainter(svg) as painter:
        picture.paint(painter)
    return bytes(buffer.data().data())


class _Picture:
    def __init__(self, ship: ShipRecord, *, named: bool = True) -> None:
        self._losses = ship.losses
        self._layout = DeckLayout(ship.rules, ship.design)
        deck = self._layout.bounds.size() * _SCALE
        width = deck.width()
        lines = ((ship.name, _TITLE), (ship.description, _SUBTITLE)) if named else ()
        words = [paragraph(line, width, style) for line, style in lines]
        self._title = stacked(words).moved(_MARGIN, _MARGIN)
        self._frame = QRectF(_MARGIN, self._title.height + 12, width, deck.height() + 2 * _CAPTIONS)
        self.size = QSize(math.ceil(width + 2 * _MARGIN), math.ceil(self._frame.bottom() + _MARGIN))

    def paint(self, painter: QPainter) -> None:
        painter.fillRect(0, 0, self.size.width(), self.size.height(), QColor(LIGHT.sea))
        paint_marks(painter, self._title.marks)
        view = fitted(self._layout.bounds, self._frame)
        deck = DeckPainter(painter, self._layout, view, LIGHT, self._losses)
        deck.paint()
        deck.captions(self._frame, 13)
