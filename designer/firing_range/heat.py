"""Maps of where a shot lands. They are measured from the aim point, so a drag only moves them."""

import math
from collections.abc import Mapping
from dataclasses import dataclass

import numpy as np

from designer.firing_range.geometry import Reals, hexes_holding
from designer.model.hex_grid import hex_centre
from designer.model.pictures import Point

CELLS_A_UNIT = 32


@dataclass(frozen=True, eq=False)
class Heat:
    """The chance that each cell is under the shot. Columns run along the line of fire."""

    chances: Reals
    #: The outer corner of the first cell.
    corner: Point

    def at(self, along: float, right: float) -> float:
        column = math.floor((along - self.corner[0]) * CELLS_A_UNIT)
        row = math.floor((right - self.corner[1]) * CELLS_A_UNIT)
        rows, columns = self.chances.shape
        return float(self.chances[row, column]) if 0 <= row < rows and 0 <= column < columns else 0


def heat_of_discs(landings: Mapping[Point, float], radius: float) -> Heat:
    reach = math.ceil(radius * CELLS_A_UNIT)
    cells = np.arange(-reach, reach) + 0.5
    disc = np.hypot(cells, cells[:, None]) <= radius * CELLS_A_UNIT
    centres = np.round(np.array(list(landings)) * CELLS_A_UNIT).astype(int)
    first = centres.min(axis=0)
    columns, rows = centres.max(axis=0) - first + 2 * reach
    chances = np.zeros((rows, columns))
    for (column, row), chance in zip(centres - first, landings.values(), strict=True):
        chances[row : row + 2 * reach, column : column + 2 * reach] += chance * disc
    left, top = (first - reach) / CELLS_A_UNIT
    return Heat(chances, (float(left), float(top)))


def heat_of_hexes(hexes: Mapping[tuple[int, int], float]) -> Heat:
    centres = np.array([hex_centre(*each) for each in hexes])
    low, high = centres.min(axis=0) - 1, centres.max(axis=0) + 1
    axes = (np.arange(low[n], high[n], 1 / CELLS_A_UNIT) + 0.5 / CELLS_A_UNIT for n in (0, 1))
    chances = chances_by_hex(hexes, np.stack(np.meshgrid(*axes), axis=-1))
    return Heat(chances, (float(low[0]), float(low[1])))


def chances_by_hex(hexes: Mapping[tuple[int, int], float], places: Reals) -> Reals:
    """For each place, the chance given for the hex that holds it."""
    qs, rs = hexes_holding(places)
    chances = np.zeros(qs.shape)
    for (q, r), chance in hexes.items():
        chances[(qs == q) & (rs == r)] = chance
    return chances
