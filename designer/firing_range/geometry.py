"""Plane geometry for many figures at once. As on every chart, y runs down the page."""

import math
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray

from designer.model.hex_grid import HEX_ROW, hex_centre
from designer.model.pictures import Point

Reals = NDArray[np.float64]
Flags = NDArray[np.bool_]

#: Edges count as inside, so a rounding error must not push a figure over one.
SLACK = 1e-9


def polar(distance: float, degrees: float) -> Point:
    return distance * math.cos(math.radians(degrees)), distance * math.sin(math.radians(degrees))


def angle_between(degrees: float, other: float) -> float:
    """How far clockwise of the other the angle lies, from −180 to 180."""
    return (degrees - other + 180) % 360 - 180


@dataclass(frozen=True)
class LineOfFire:
    """Measures from the aim point: along the line, long being positive, and to its right."""

    aim: Point
    bearing: float

    def measure(self, places: Reals) -> Reals:
        return (places - self.aim) @ self._axes().T

    def locate(self, offsets: Reals) -> Reals:
        return offsets @ self._axes() + self.aim

    def offset(self, place: Point) -> Point:
        along, right = self.measure(np.array(place))
        return float(along), float(right)

    def point(self, along: float, right: float = 0) -> Point:
        x, y = self.locate(np.array([along, right]))
        return float(x), float(y)

    def _axes(self) -> Reals:
        return np.array([polar(1, self.bearing), polar(1, self.bearing + 90)])


def discs_touch_squares(discs: Reals, radius: float, squares: Reals, side: float) -> Flags:
    """Whether each disc touches each upright square, given their centres."""
    dx, dy = (
        np.maximum(np.abs(squares[:, axis] - discs[:, axis, None]) - side / 2, 0) for axis in (0, 1)
    )
    return np.asarray(dx * dx + dy * dy <= radius * radius + SLACK)


def hex_corners(q: int, r: int) -> tuple[Point, ...]:
    x, y = hex_centre(q, r)
    corners = (polar(0.5 / HEX_ROW, angle) for angle in range(30, 390, 60))
    return tuple((x + dx, y + dy) for dx, dy in corners)


def hexes_holding(places: Reals) -> tuple[Reals, Reals]:
    """The q and r of the one hex that holds each place."""
    r = places[..., 1] / HEX_ROW
    q = places[..., 0] - r / 2
    cube = np.stack([q, r, -q - r])
    rounded = np.round(cube)
    worst = np.abs(rounded - cube).argmax(axis=0)
    excess = rounded.sum(axis=0)
    return rounded[0] - excess * (worst == 0), rounded[1] - excess * (worst == 1)
