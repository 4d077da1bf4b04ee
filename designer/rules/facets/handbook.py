"""The facet that printed pages are written from."""

from abc import ABC, abstractmethod
from typing import ClassVar

from designer.model.design import Mount
from designer.model.printed import Figures, Grid, Passage, SheetShip
from designer.model.values import Values
from designer.rules.facets.facet import Facet


class Handbook(Facet, ABC):
    """What a record sheet must say for the ship to be played on paper, as she now is."""

    #: The mount fields that its row tells of in other ways, so that they are not listed again.
    told_keys: ClassVar[tuple[str, ...]] = ()

    @abstractmethod
    def figures(self, ship: SheetShip) -> Figures:
        """The figures that her losses or the scenario can change, or that only play asks for."""

    @abstractmethod
    def details(self, ship: SheetShip, mount: Mount) -> list[str]:
        """A few words each, to stand under the weapon's name."""

    @abstractmethod
    def needs(self, ship: SheetShip, mount: Mount) -> list[tuple[str, str]]:
        """(heading, text) for each range: the roll needed, and what a hit then does."""

    @abstractmethod
    def reload(self, ship: SheetShip, mount: Mount) -> int:
        """The boxes of the mount's reload track; 0 if it fires every round, or cannot load."""

    @abstractmethod
    def shot_tables(self) -> list[Grid]: ...

    def points_of_sail(self) -> list[tuple[float, str]]:
        """What each heading, in degrees off downwind, does to a ship. Empty if there is no wind."""
        return []

    def own_tables(self, ship: SheetShip) -> list[Grid]:
        """The shot tables that this ship has a use for, and any that are hers alone."""
        return self.shot_tables()

    @abstractmethod
    def reference(self, scenario: Values) -> list[Passage]:
        """Setting up, round order, movement, arcs, effects and how a fight ends."""
