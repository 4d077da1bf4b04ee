"""What a set of rules for one shot is. The Range view knows no more of them than this."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from typing import ClassVar

from designer.firing_range.geometry import Reals
from designer.firing_range.heat import Heat
from designer.firing_range.scene import Figure, Scene
from designer.model.catalogue import Catalogue, Entry, Table
from designer.model.dice import Roller
from designer.model.fields import Field, defaults
from designer.model.findings import Stat
from designer.model.pictures import Point, Reach
from designer.model.values import Value, Values
from designer.rules.interface import Ruleset

#: A closed shape, measured along the line of fire and to its right.
Outline = tuple[Point, ...]


@dataclass(frozen=True)
class Forecast:
    """The exact odds of the shot that is laid."""

    heat: Heat
    #: By figure. Rules that roll no damage, or count no hit points, leave those out.
    hurt: Reals
    stats: Sequence[Stat]
    mean_damage: Reals | None = None
    felled: Reals | None = None
    #: What the shot would cover if it landed on the aim point.
    pattern: Sequence[Outline] = ()


@dataclass(frozen=True)
class Die:
    purpose: str
    sides: int
    face: int


@dataclass(frozen=True)
class Harm:
    damage: int | None = None
    fallen: bool = False


@dataclass
class Shot:
    """One shot as it is rolled."""

    #: Those that say where it goes and whether it hits. Damage dice are told in the story.
    dice: list[Die] = field(default_factory=list)
    #: Where it lands, then each place that it skips to; measured as an outline is.
    path: list[Point] = field(default_factory=list)
    pattern: list[Outline] = field(default_factory=list)
    harms: dict[int, Harm] = field(default_factory=dict)
    story: list[str] = field(default_factory=list)

    def roll(self, dice: Roller, sides: int, purpose: str) -> int:
        self.dice.append(Die(purpose, sides, dice.roll(sides)))
        return self.dice[-1].face


@dataclass(frozen=True)
class Graph:
    title: str
    x_label: str
    y_label: str
    xs: Sequence[Value]
    curves: Mapping[str, Sequence[float]]
    bars: bool = False
    percent: bool = False
    marks: Sequence[tuple[float, str]] = ()


@dataclass(frozen=True)
class Quoted:
    """One of the numbers that the rules play by."""

    entry: Entry
    field: Field


def quote(catalogue: Catalogue, tables: Iterable[Table]) -> list[Quoted]:
    return [
        Quoted(entry, each)
        for table in tables
        for entry in catalogue.tables[table.key].values()
        for each in table.fields
    ]


def names(entries: Mapping[str, Entry]) -> dict[str, str]:
    return {entry.id: entry.name for entry in entries.values()}


class ShotRules(ABC):
    name: ClassVar[str]
    credit: ClassVar[str]
    #: The field's unit of length, singular and plural.
    unit: ClassVar[tuple[str, str]]
    #: What becomes of a figure that the shot reaches: "killed", "hurt".
    harm_word: ClassVar[str] = "hurt"
    #: How far beyond the aim point the middle of a close look lies.
    close_lead: ClassVar[float] = 0
    square_bases: ClassVar[bool] = False
    #: Whether ranks stand as hexes do, rather than in a square grid.
    staggered: ClassVar[bool] = False

    fields: tuple[Field, ...]
    figure_fields: tuple[Field, ...]
    figure_size: float = 0.9
    #: Between the centres of neighbours in close order.
    spacing: float = 1

    def __init__(self, sail: Ruleset) -> None:
        #: Every engine on the range is drawn as one of this ruleset's.
        self.sail = sail

    @property
    def usual_traits(self) -> Values:
        return defaults(self.figure_fields)

    def values(self, scene: Scene) -> Values:
        """The value of every field that applies to the scene."""
        return scene.settings

    def edited(self, scene: Scene, key: str, value: Value) -> Scene:
        return scene.set(**{key: value})

    def adopt(self, scene: Scene) -> Scene:
        """A scene that was laid out before the catalogue changed, made fit for these rules."""
        return scene

    def facing(self, scene: Scene) -> float:
        return scene.line.bearing

    @abstractmethod
    def opening_scene(self) -> Scene: ...

    @abstractmethod
    def close_span(self, scene: Scene) -> float:
        """The units that a close look at the aim point should take in."""

    @abstractmethod
    def emblem(self, scene: Scene) -> str:
        """The Sail engine that looks like this one."""

    @abstractmethod
    def reach(self, scene: Scene) -> Reach:
        """Where the engine can shoot, in the field's own units and angles."""

    @abstractmethod
    def describe(self, figure: Figure) -> str: ...

    def mark(self, figure: Figure) -> str:
        """A symbol for a figure that is out of the ordinary."""
        return ""

    @abstractmethod
    def forecast(self, scene: Scene) -> Forecast:
        """The exact odds of the shot. Refuses a shot that cannot be fired, as `fire` does."""

    @abstractmethod
    def fire(self, scene: Scene, dice: Roller) -> Shot: ...

    @abstractmethod
    def graphs(self, scene: Scene) -> list[Graph]:
        """The plots to show. Always the same ones, even if the shot cannot be fired."""

    @abstractmethod
    def numbers(self) -> list[Quoted]: ...
