"""Small diagrams for play on paper: speeds about the wind, and each position's arc of fire."""

from functools import partial
from itertools import product

from PySide6.QtCore import QPointF, Qt
from PySide6.QtGui import QColor, QPainter, QTransform

from designer.drawing.chart.backdrop import paint_wind
from designer.drawing.chart.measuring import HEX, bears, range_between, toward
from designer.drawing.ink import PAPER
from designer.drawing.reach import sector
from designer.drawing.sheets.lettering import BOLD, FAINT, paragraph
from designer.drawing.sheets.marks import Block, Drawing, packed, stacked, together
from designer.drawing.strokes import pen, polygon
from designer.exchange.record import EncounterRecord
from designer.model.engagement import Fate
from designer.model.hex_grid import HEX_ROW
from designer.model.pictures import Chart, Reach, ShipState
from designer.model.words import sentence

_SHADED = "#c4c4c4"
_SIDE, _RINGS = 73, 3
_WIND_WIDTH, _CAPTION_WIDTH = 216, 66
_HULL = polygon(((1, 0), (0.3, 0.38), (-0.85, 0.38), (-0.85, -0.38), (0.3, -0.38)))


def diagrams(encounter: EncounterRecord, chart: Chart, width: float) -> Block:
    """The wind if there is one, and an arc for each position in which anyone has a weapon."""
    rules = encounter.rules
    reaches = {
        mount.position: rules.gunnery.reach(ship.design, mount)
        for ship in encounter.engagement.ships
        for mount in ship.design.mounts
    }
    blocks = [] if chart.wind is None else [_wind(chart.wind, rules.handbook.points_of_sail())]
    blocks += [_arc(chart, position, reach) for position, reach in reaches.items() if reach.arcs]
    return packed(blocks, width, 6, 8)


def _wind(wind: float, points: list[tuple[float, str]]) -> Block:
    """A ship on each heading about the wind, which blows as it does on the chart."""
    centre = QPointF(_WIND_WIDTH / 2, 70)
    headings = {(wind + side * off) % 360: words for off, words in points for side in (1, -1)}

    def paint(painter: QPainter) -> None:
        paint_wind(painter, wind, centre, PAPER)
        for heading in headings:
            _paint_hull(painter, centre + toward(heading, 34), heading, 8)

    parts = [Block((Drawing(0, 0, _WIND_WIDTH, 2 * centre.y(), paint),), 2 * centre.y())]
    for heading, words in headings.items():
        caption, way = paragraph(words, _CAPTION_WIDTH, align=0.5), toward(heading, 1)
        x, y = centre.x() + way.x() * 75, centre.y() + way.y() * 62
        parts.append(caption.moved(x - _CAPTION_WIDTH / 2, y - caption.height / 2))
    return together(parts)


def _arc(chart: Chart, position: str, reach: Reach) -> Block:
    drawing = Drawing(0, 0, _SIDE, _SIDE, partial(_paint_arc, chart, reach))
    angles = " and ".join(f"{start % 360:g}° to {end:g}°" for start, end in reach.arcs)
    return stacked(
        [
            Block((drawing,), _SIDE),
            paragraph(sentence(position), _SIDE, BOLD, align=0.5),
            paragraph(f"{angles}, clockwise from the bow", _SIDE, FAINT, align=0.5),
        ]
    )


def _paint_arc(chart: Chart, reach: Reach, painter: QPainter) -> None:
    """Shade the hexes that a weapon bears on or, without hexes, its sectors."""
    centre, radius = QPointF(_SIDE / 2, _SIDE / 2), _SIDE / 2 - 4
    painter.setPen(pen(PAPER.rule, 0.5))
    if chart.hexes:
        ship, size = ShipState((0, 0), 0, Fate.FIGHTING, {}), 2 * radius / (2 * _RINGS + 1)
        view = QTransform(size, 0, 0, size, centre.x(), centre.y())
        for column, row in product(range(-_RINGS, _RINGS + 1), repeat=2):
            place = (column + row / 2, row * HEX_ROW)
            if 0 < range_between(chart, (0, 0), place) <= _RINGS:
                painter.setBrush(QColor(_SHADED if bears(ship, reach, place) else PAPER.page))
                painter.drawPolygon(view.map(HEX.translated(*place)))
    else:
        painter.setBrush(Qt.BrushStyle.NoBrush)
        painter.drawEllipse(centre, radius, radius)
        painter.setBrush(QColor(_SHADED))
        for start, end in reach.arcs:
            painter.drawPath(sector(centre, 0, radius, start, end))
    _paint_hull(painter, centre, 0, 5 if chart.hexes else 12)


def _paint_hull(painter: QPainter, centre: QPointF, heading: float, size: float) -> None:
    painter.setPen(Qt.PenStyle.NoPen)
    painter.setBrush(QColor(PAPER.text))
    place = QTransform().translate(centre.x(), centre.y()).rotate(heading).scale(size, size)
    painter.drawPolygon(place.map(_HULL))
