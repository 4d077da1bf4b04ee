"""Distances and arcs on the table, in whole numbers.

x runs east and y south, in hundredths of a cm. Headings are steps clockwise from east.
"""

import math
from functools import cache

from designer.model.design import AFT, CENTRE, FORE, PORT, STARBOARD
from designer.rules.arcs import arcs_where
from designer.rules.steel.mechanics import DEGREES_A_STEP

UNITS_A_CM = 100
HEADINGS = 360 // DEGREES_A_STEP
#: The length of a heading's vector.
UNIT = 4096

FRONT, STARBOARD_SIDE, REAR, PORT_SIDE = ARCS = range(4)
ARC_NAMES = ("Front", "Starboard", "Rear", "Port")
#: The arcs into which the guns of each position fire.
ARCS_OF = {
    FORE: (FRONT, STARBOARD_SIDE, PORT_SIDE),
    AFT: (REAR, STARBOARD_SIDE, PORT_SIDE),
    CENTRE: (STARBOARD_SIDE, PORT_SIDE),
    PORT: (PORT_SIDE,),
    STARBOARD: (STARBOARD_SIDE,),
}


def heading_vector(heading: int) -> tuple[int, int]:
    angle = math.radians(heading * DEGREES_A_STEP)
    return round(UNIT * math.cos(angle)), round(UNIT * math.sin(angle))


def distance_cm(dx: int, dy: int) -> int:
    """Rounded up, so that a hair beyond a band's end is outside it."""
    return math.ceil(math.sqrt(dx * dx + dy * dy) / UNITS_A_CM)


def arc_of(east: int, south: int, dx: int, dy: int) -> int:
    """The arc that the offset lies in, for a ship whose bow points along (east, south).

    Exactly 45° off the keel counts as broadside.
    """
    ahead, to_starboard = east * dx + south * dy, east * dy - south * dx
    if abs(ahead) > abs(to_starboard):
        return FRONT if ahead > 0 else REAR
    return STARBOARD_SIDE if to_starboard > 0 else PORT_SIDE


@cache
def drawn_arcs(position: str) -> tuple[tuple[float, float], ...]:
    """The angles from the bow in which the guns of a position bear."""
    return arcs_where(
        lambda ahead, abeam: arc_of(UNIT, 0, round(ahead), round(abeam)) in ARCS_OF[position]
    )
