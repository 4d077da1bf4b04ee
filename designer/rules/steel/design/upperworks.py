"""The fittings that make a Steel deck plan look like a warship. Each keeps close to the keel."""

from collections.abc import Iterator

from designer.model.pictures import Point, Shape
from designer.rules.outlines import both_sides, box, curve, oval
from designer.rules.steel.design.upkeep import ENGINES, FIRE_CONTROL, STEERING

EDGE, SOOT, HULL_GREY, STEEL_DECK = "#222b33", "#14181c", "#6c7986", "#9aa6b1"
TEAK, SHELTER, HOUSE, HIGH_HOUSE = "#dcc9a0", "#8794a0", "#b4bec7", "#d5dce2"
GLASS, BOAT, SHADOW = "#2d5573", "#f1ede2", "#38000000"


def rudder() -> Shape:
    return Shape(box((-0.08, 0), 0.44, 0.1), HULL_GREY, EDGE, 0.02, track=STEERING)


def forecastle(stem: float, end: float) -> Iterator[Shape]:
    """Anchor cables, capstans and a breakwater."""
    capstans = end + 0.3 * (stem - end)
    for side in (-1, 1):
        hawse = (end + 0.66 * (stem - end), side * 0.13)
        yield Shape(((capstans, side * 0.2), hawse), stroke=EDGE, width=0.04)
        yield Shape(oval(hawse, 0.09, 0.05), SOOT)
        yield Shape(oval((capstans, side * 0.2), 0.1), HOUSE, EDGE, 0.02)
    yield Shape(
        ((end + 0.05, -0.52), (end + 0.36, 0), (end + 0.05, 0.52)), stroke=HULL_GREY, width=0.07
    )


def quarterdeck(end: float) -> Iterator[Shape]:
    yield Shape(box((end * 0.68, 0), 0.3, 0.4), HOUSE, EDGE, 0.02)
    yield Shape(oval((end * 0.32, 0), 0.08), HOUSE, EDGE, 0.02)


def shelter_deck(start: float, end: float, half_breadth: float) -> Shape:
    return Shape(_house(start, end, half_breadth), SHELTER, EDGE, 0.02)


def bridge(start: float) -> Iterator[Shape]:
    """Three tiers, the director with its rangefinder, and the foremast."""
    yield from _raised(_house(start - 0.05, start - 1.4, 0.5), HOUSE)
    yield from _raised(box((start - 0.72, 0), 0.2, 1.08), HOUSE)
    yield from _raised(_house(start - 0.24, start - 1.12, 0.35), HIGH_HOUSE)
    windows = ((-0.47, -0.27), (-0.32, -0.15), (-0.32, 0.15), (-0.47, 0.27))
    yield Shape(tuple((start + x, y) for x, y in windows), stroke=GLASS, width=0.06)
    director = (start - 0.78, 0)
    yield Shape(box(director, 0.08, 0.62), HULL_GREY, EDGE, 0.015, track=FIRE_CONTROL)
    yield Shape(oval(director, 0.17), HOUSE, EDGE, 0.02, track=FIRE_CONTROL)
    yield from _mast(start - 1.28, 0.5)


def funnels(start: float, end: float, count: int) -> Iterator[Shape]:
    """Funnels, each with a pair of boats abaft it if there is room."""
    room = (start - end) / count
    length, with_boats = min(0.55, 0.4 * room), room > 1.5
    length = min(length, (room - 0.85) / 2) if with_boats else length
    for index in range(count):
        middle = start - (index + 0.5) * room
        x = middle + 0.38 * with_boats
        for side in (-1, 1) if with_boats else ():
            yield from _boat((middle - length - 0.02, side * 0.24))
        yield from _raised(oval((x, 0), length, 0.33), HIGH_HOUSE)
        yield Shape(oval((x, 0), length - 0.08, 0.24), SOOT, track=ENGINES if index == 0 else "")
        for bar in (-length / 3, length / 3):
            yield Shape(((x + bar, -0.21), (x + bar, 0.21)), stroke=HULL_GREY, width=0.025)


def after_tower(x: float) -> Iterator[Shape]:
    yield from _raised(_house(x + 0.33, x - 0.33, 0.38), HOUSE)
    yield Shape(oval((x - 0.1, 0), 0.13), HIGH_HOUSE, EDGE, 0.02)
    yield from _mast(x + 0.2, 0.46)


def _house(start: float, end: float, half_breadth: float) -> tuple[Point, ...]:
    """An oblong with its corners cut off."""
    cut = 0.45 * half_breadth
    narrow = half_breadth - cut
    return both_sides(
        ((end, narrow), (end + cut, half_breadth), (start - cut, half_breadth), (start, narrow))
    )


def _raised(points: tuple[Point, ...], fill: str) -> Iterator[Shape]:
    yield Shape(tuple((x - 0.05, y + 0.06) for x, y in points), SHADOW, width=0)
    yield Shape(points, fill, EDGE, 0.02)


def _mast(x: float, yard: float) -> Iterator[Shape]:
    yield Shape(((x, -yard), (x, yard)), stroke=EDGE, width=0.035)
    yield Shape(oval((x, 0), 0.06), EDGE)


def _boat(centre: Point) -> Iterator[Shape]:
    x, y = centre
    half = ((-0.3, 0.08), *curve((-0.1, 0.11), (0.2, 0.12), (0.32, 0), 6))
    yield Shape(tuple((x + dx, y + dy) for dx, dy in both_sides(half)), BOAT, EDGE, 0.015)
    yield Shape(box((x - 0.04, y), 0.32, 0.09), TEAK)
