"""Distances and arcs on the table.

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
    """The arc that the offset lies in, for a ship whose bow points along (east, south)."""
    return arc_by_bow(east * dx + south * dy, east * dy - south * dx)


def arc_by_bow(ahead: float, to_starboard: float) -> int:
    """Exactly 45° off the keel counts as broadside."""
    end, side = FRONT if ahead > 0 else REAR, STARBOARD_SIDE if to_starboard > 0 else PORT_SIDE
    return end if abs(ahead) > abs(to_starboard) else side


def bearing_steps(ahead: float, to_starboard: float) -> float:
    """The bearing from the bow in steps, to within half a degree.

    A cubic stands in for `math.atan2`, which is slow, and differs a little between machines.
    """
    lean = (abs(ahead) - abs(to_starboard)) / (abs(ahead) + abs(to_starboard) + 1e-9)
    off_keel = HEADINGS / 8 * (1 - lean * (1.24 - 0.24 * lean * lean))
    off_bow = off_keel if ahead > 0 else HEADINGS / 2 - off_keel
    return off_bow if to_starboard > 0 else -off_bow


@cache
def drawn_arcs(position: str) -> tuple[tuple[float, float], ...]:
    """The angles from the bow in which the guns of a position bear."""
    return arcs_where(lambda ahead, abeam: arc_by_bow(ahead, abeam) in ARCS_OF[position])
