"""Places, ranges and bearings on a chart, in its own units."""

import math
from collections.abc import Iterable

from PySide6.QtCore import QPointF
from PySide6.QtGui import QPainterPath, QPolygonF

from designer.model.design import Mount
from designer.model.hex_grid import HEX_ROW, hex_at, hex_centre
from designer.model.pictures import Chart, Point, Reach, ShipState
from designer.model.words import counted
from designer.rules.interface import Ruleset


def toward(heading: float, distance: float) -> QPointF:
    turn = math.radians(heading)
    return QPointF(math.cos(turn) * distance, math.sin(turn) * distance)


#: The hex about the origin.
HEX = QPolygonF([toward(corner, 2 * HEX_ROW / 3) for corner in range(30, 360, 60)])


def hex_sector(
    centre: QPointF, inner: float, outer: float, start: float, end: float
) -> QPainterPath:
    """Part of a ring whose radii are counted in hexes, and which is therefore a hexagon."""
    end = start + ((end - start) % 360 or 360)
    ways = [start, *range(60 * math.floor(start / 60) + 60, math.ceil(end), 60), end]
    edge = [toward(way, HEX_ROW / math.cos(math.radians(way % 60 - 30))) for way in ways]
    corners = [each * outer for each in edge] + [each * inner for each in reversed(edge)]
    path = QPainterPath()
    path.addPolygon(QPolygonF(corners).translated(centre))
    path.closeSubpath()
    return path


def range_unit(rules: Ruleset) -> str:
    """The last word of a label such as "Range, cm"."""
    return rules.about.range_field.label.split()[-1]


def snapped(chart: Chart, place: Point) -> Point:
    """The middle of the hex that holds the place. Without hexes, the place itself."""
    return hex_centre(*hex_at(*place)) if chart.hexes else place


def range_between(chart: Chart, start: Point, end: Point) -> int:
    """The range, in hexes, or else in whole units, rounded up."""
    if not chart.hexes:
        return math.ceil(round(math.dist(start, end), 6))
    rows = (end[1] - start[1]) / HEX_ROW
    along = end[0] - start[0] - rows / 2
    return round(max(abs(rows), abs(along), abs(rows + along)))


def read_out(
    chart: Chart, unit: str, ship: ShipState, weapons: Iterable[tuple[Mount, Reach]], place: Point
) -> str:
    """How far the place is from the ship, in which arcs, and how many of her weapons reach it."""
    place = snapped(chart, place)
    distance = range_between(chart, ship.place, place)
    if not distance:
        return ""
    bearing_on = [(mount, reach) for mount, reach in weapons if bears(ship, reach, place)]
    bands = [
        band.name
        for _, reach in bearing_on
        for band in reach.bands
        if band.start < distance <= band.end
    ]
    words = [counted(distance, "hex", "hexes") if chart.hexes else f"{distance} {unit}"]
    if not bearing_on:
        return f"{words[0]} · no weapon bears"
    arcs = dict.fromkeys(mount.position for mount, _ in bearing_on)
    words.append(f"{', '.join(arcs)} {'arc' if len(arcs) == 1 else 'arcs'}")
    counts = (f"{bands.count(name)} at {name}" for name in dict.fromkeys(bands))
    return " · ".join((*words, ", ".join(counts) or "out of range"))


def read_out_aloft(chart: Chart, place: Point) -> str:
    """The range band and the altitude that the place lies in."""
    band = min(chart.columns, key=lambda column: abs(column[0] - place[0]))[1]
    altitude = min(chart.rows, key=lambda row: abs(row[0] - place[1]))[1]
    return f"{band} range · {altitude} altitude"


def bears(ship: ShipState, reach: Reach, place: Point) -> bool:
    """Whether the place is in one of a weapon's arcs. The very edge belongs to the broadside."""
    way = math.degrees(math.atan2(place[1] - ship.place[1], place[0] - ship.place[0]))
    bearing = (way - ship.heading) % 360
    bearing += 1e-3 if bearing % 180 < 90 else -1e-3
    return any((bearing - start) % 360 <= ((end - start) % 360 or 360) for start, end in reach.arcs)
