"""Arcs of fire as they are drawn, found from the very test that battles use."""

import math
from collections.abc import Callable
from itertools import groupby

_FAR = 100_000


def arcs_where(bears: Callable[[float, float], bool]) -> tuple[tuple[float, float], ...]:
    """The (from, to) angles, in whole degrees clockwise from the bow, in which a weapon bears.

    `bears` is given a point's distance ahead and to starboard. An arc over the bow starts below 0.
    """

    def covers(degree: int) -> bool:
        angle = math.radians(degree + 0.5)
        return bears(_FAR * math.cos(angle), _FAR * math.sin(angle))

    runs = [list(degrees) for covered, degrees in groupby(range(360), covers) if covered]
    arcs = [(float(run[0]), run[-1] + 1.0) for run in runs]
    if len(arcs) > 1 and (arcs[0][0], arcs[-1][1]) == (0, 360):
        arcs[0] = (arcs.pop()[0] - 360, arcs[0][1])
    return tuple(arcs)
