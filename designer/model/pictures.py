"""Plain descriptions of what to draw: a deck, a weapon's reach, a moment of a battle.

The bow points along +x and y runs down the page, so port is on top. Angles are degrees clockwise
from +x: 90 is the starboard beam.
"""

from dataclasses import dataclass

from designer.model.condition import Losses
from designer.model.engagement import Fate

Point = tuple[float, float]


@dataclass(frozen=True)
class Shape:
    """A polygon if it has a fill, else a line through its points. Colours are #rrggbb or
    #aarrggbb."""

    points: tuple[Point, ...]
    fill: str = ""
    stroke: str = ""
    width: float = 0.03
    #: Planks of this width are ruled across the fill.
    planks: float = 0
    #: The condition track whose loss it shows, such as a mast's.
    track: str = ""


@dataclass(frozen=True)
class Slot:
    """One place for a weapon: a square of side 1 about its centre. Neighbours form a line."""

    position: str
    index: int
    centre: Point
    facing: float


@dataclass(frozen=True)
class Deck:
    #: Her outline from above, for the chart's small ships.
    outline: tuple[Point, ...]
    #: From the bottom layer up. Slots are drawn over them.
    shapes: tuple[Shape, ...]
    slots: tuple[Slot, ...]
    #: Where to name each position other than port and starboard, clear of the hull.
    captions: tuple[tuple[str, Point], ...] = ()


@dataclass(frozen=True)
class Band:
    name: str
    #: In the units of the battle's chart.
    start: float
    end: float
    #: The span as the rules state it, such as "5–8".
    text: str


@dataclass(frozen=True)
class Reach:
    #: (from, to) angles, clockwise.
    arcs: tuple[tuple[float, float], ...]
    bands: tuple[Band, ...]


@dataclass(frozen=True)
class Chart:
    """The backdrop of a replay."""

    caption: str
    #: Hexes one unit across, with a centre at the origin and neighbours along x.
    hexes: bool = False
    #: The spacing of a square grid, or 0 for none.
    grid: float = 0
    #: Named lines, for a chart of bands or altitudes.
    columns: tuple[tuple[float, str], ...] = ()
    rows: tuple[tuple[float, str], ...] = ()
    #: The angle that the wind blows toward.
    wind: float | None = None
    #: Sky rather than sea, seen from the side.
    aloft: bool = False
    ship_length: float = 1.6


@dataclass(frozen=True)
class ShipState:
    place: Point
    heading: float
    fate: Fate
    losses: Losses
    #: Short words for passing states: "on fire", "in smoke".
    badges: tuple[str, ...] = ()


@dataclass(frozen=True)
class Line:
    """One line of a battle's log. A shot also names its target."""

    text: str
    ship: int
    target: int | None = None
    hit: bool = False
