"""Curves for drawing hulls and their fittings."""

import math
from collections.abc import Iterable

from designer.model.pictures import Point


def curve(start: Point, pull: Point, end: Point, steps: int = 16) -> tuple[Point, ...]:
    """A quadratic Bézier curve."""

    def along(t: float, axis: int) -> float:
        return (1 - t) ** 2 * start[axis] + 2 * t * (1 - t) * pull[axis] + t**2 * end[axis]

    return tuple((along(step / steps, 0), along(step / steps, 1)) for step in range(steps + 1))


def both_sides(starboard_half: Iterable[Point]) -> tuple[Point, ...]:
    """A closed outline from one half of it, mirrored about the keel."""
    half = tuple(starboard_half)
    return half + tuple((x, -y) for x, y in reversed(half))


def oval(centre: Point, along: float, across: float | None = None) -> tuple[Point, ...]:
    """An ellipse with these radii, or a circle."""
    across = along if across is None else across
    angles = (step * math.tau / 28 for step in range(28))
    return tuple(
        (centre[0] + along * math.cos(angle), centre[1] + across * math.sin(angle))
        for angle in angles
    )


def box(centre: Point, length: float, breadth: float) -> tuple[Point, ...]:
    x, y = centre
    corners = ((-1, -1), (1, -1), (1, 1), (-1, 1))
    return tuple((x + dx * length / 2, y + dy * breadth / 2) for dx, dy in corners)
