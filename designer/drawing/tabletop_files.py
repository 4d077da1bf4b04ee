"""A ship for a virtual tabletop: her token, and her deck as a picture or a Universal VTT map."""

import json
from base64 import b64encode

from PySide6.QtCore import QRectF, Qt
from PySide6.QtGui import QImage, QPainter

from designer.drawing.deck import DeckPainter
from designer.drawing.deck_layout import DeckLayout
from designer.drawing.deck_map import SQUARE_FT, DeckMap
from designer.drawing.ink import LIGHT
from designer.drawing.png import png_bytes
from designer.drawing.stretching import broadened
from designer.drawing.strokes import fitted
from designer.exchange.record import ShipRecord

TOKEN_PIXELS = 280
#: Pixels to a square, unless the map would then be longer than graphics cards take.
USUAL_SQUARE, _LONGEST_MAP = 100, 8000


def token_png(ship: ShipRecord) -> bytes:
    """Her deck on nothing, bow down, which is how Foundry faces a token that is not turned."""
    image = QImage(TOKEN_PIXELS, TOKEN_PIXELS, QImage.Format.Format_ARGB32_Premultiplied)
    image.fill(Qt.GlobalColor.transparent)
    looks = ship.rules.looks
    deck = broadened(looks.deck(ship.design), *looks.size_ft(ship.design))
    layout, half = DeckLayout(ship.rules, ship.design, deck), TOKEN_PIXELS / 2
    view = fitted(
        layout.hull_bounds, QRectF(-half, -half, 2 * half, 2 * half).adjusted(6, 6, -6, -6)
    )
    with QPainter(image) as painter:
        painter.translate(half, half)
        painter.rotate(90)
        DeckPainter(painter, layout, view, LIGHT, ship.losses).paint_bare()
    return png_bytes(image, ship.name)


def pixels_a_square(deck: DeckMap) -> int:
    return min(USUAL_SQUARE, _LONGEST_MAP // max(deck.columns, deck.rows) // 5 * 5)


def scale_in_words(deck: DeckMap) -> str:
    """What to tell the tabletop, and whether the scale had to be coarsened."""
    pixels = pixels_a_square(deck)
    words = f"{deck.columns} × {deck.rows} squares of {SQUARE_FT} ft, {pixels} pixels each."
    if pixels < USUAL_SQUARE:
        words += (
            f" The scale is coarsened from {USUAL_SQUARE} to keep within {_LONGEST_MAP:,} pixels."
        )
    return words


def map_png(ship: ShipRecord) -> bytes:
    return _picture(DeckMap(ship), ship.name)


def map_universal_vtt(ship: ShipRecord) -> bytes:
    """A `.dd2vtt` file. It has no walls, because a rail blocks nobody's sight."""
    deck = DeckMap(ship)
    content = {
        "format": 0.3,
        "resolution": {
            "map_origin": {"x": 0, "y": 0},
            "map_size": {"x": deck.columns, "y": deck.rows},
            "pixels_per_grid": pixels_a_square(deck),
        },
        "line_of_sight": [],
        "objects_line_of_sight": [],
        "portals": [],
        "lights": [],
        "environment": {"baked_lighting": True, "ambient_light": "ffffffff"},
        "image": b64encode(_picture(deck, ship.name)).decode("ascii"),
    }
    return json.dumps(content, indent=1).encode()


def _picture(deck: DeckMap, title: str) -> bytes:
    square = pixels_a_square(deck)
    image = QImage(deck.columns * square, deck.rows * square, QImage.Format.Format_RGB32)
    with QPainter(image) as painter:
        deck.paint(painter, square, LIGHT)
    return png_bytes(image, title)
