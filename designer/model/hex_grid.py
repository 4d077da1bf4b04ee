"""Where hexes lie on a chart. A hex is (q, r), one unit across, with its neighbours along x."""

import math

#: From one row of hexes to the next.
HEX_ROW = math.sqrt(3) / 2


def hex_centre(q: float, r: float) -> tuple[float, float]:
    return float(q + r / 2), float(r * HEX_ROW)


def hex_at(x: float, y: float) -> tuple[int, int]:
    above = math.floor(y / HEX_ROW)
    hexes = ((round(x - r / 2), r) for r in (above, above + 1))
    return min(hexes, key=lambda each: math.dist(hex_centre(*each), (x, y)))
