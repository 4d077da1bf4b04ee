"""Hex geometry in whole numbers.

A hex is (q, r) in axial coordinates. Headings count clockwise from 0, east.
"""

from functools import cache

from designer.model.design import AFT, FORE, PORT, STARBOARD
from designer.model.hex_grid import HEX_ROW
from designer.rules.arcs import arcs_where

#: The arcs, which are also the places where engines stand.
PORT_SIDE, STARBOARD_SIDE, BOW, STERN = range(4)
NEITHER_SIDE = -1
SIDES = {PORT: PORT_SIDE, STARBOARD: STARBOARD_SIDE, FORE: BOW, AFT: STERN}
ARCS = len(SIDES)


def step_q(heading: int) -> int:
    return int(heading == 0 or heading == 5) - int(heading == 2 or heading == 3)


def step_r(heading: int) -> int:
    return int(heading == 1 or heading == 2) - int(heading == 4 or heading == 5)


def turned(heading: int, sixths: int) -> int:
    heading += sixths
    return heading + 6 if heading < 0 else heading - 6 if heading >= 6 else heading


def sixths_between(heading: int, other: int) -> int:
    apart = abs(heading - other)
    return min(apart, 6 - apart)


def hex_distance(dq: int, dr: int) -> int:
    return max(abs(dq), abs(dr), abs(dq + dr))


def to_starboard(heading: int, dq: int, dr: int) -> int:
    """How far to starboard of the keel the offset lies, in units of √3/2 hexes."""
    return step_q(heading) * dr - step_r(heading) * dq


def ahead(heading: int, dq: int, dr: int) -> int:
    """How far ahead the offset lies, in half hexes."""
    return step_q(heading) * (2 * dq + dr) + step_r(heading) * (dq + 2 * dr)


def off_her_course(heading: int, dq: int, dr: int) -> tuple[int, int]:
    """The offset on a chart turned so that this heading is 0."""
    return -to_starboard(turned(heading, 1), dq, dr), to_starboard(heading, dq, dr)


def facing_side(heading: int, dq: int, dr: int) -> int:
    """The side turned toward the offset; neither if it is dead ahead or astern."""
    across = to_starboard(heading, dq, dr)
    return NEITHER_SIDE if across == 0 else STARBOARD_SIDE if across > 0 else PORT_SIDE


def bearing_side(heading: int, dq: int, dr: int) -> int:
    """The arc that the offset lies in. A broadside has all that is 30° or more off the keel."""
    forward = ahead(heading, dq, dr)
    # tan 30° is 1/√3, and the two units differ by a factor of √3.
    if 3 * abs(to_starboard(heading, dq, dr)) < abs(forward):
        return BOW if forward > 0 else STERN
    return STARBOARD_SIDE if to_starboard(heading, dq, dr) > 0 else PORT_SIDE


@cache
def drawn_arcs(position: str) -> tuple[tuple[float, float], ...]:
    def bears(ahead: float, to_starboard: float) -> bool:
        r = to_starboard / HEX_ROW
        return bearing_side(0, round(ahead - r / 2), round(r)) == SIDES.get(position)

    return arcs_where(bears)
