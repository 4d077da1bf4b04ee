"""The facet that a ship is drawn from."""

from abc import ABC, abstractmethod

from designer.model.design import Design, Mount
from designer.model.pictures import Deck, Shape
from designer.rules.facets.facet import Facet


class Looks(Facet, ABC):
    """Her deck plan, her true size, and how each weapon is shown."""

    @abstractmethod
    def deck(self, design: Design) -> Deck: ...

    def profile(self, design: Design) -> tuple[Shape, ...]:
        """Her picture from the side, hull first, for a chart that is `aloft`."""
        return ()

    def chart_size(self, design: Design) -> float:
        """Her length on a chart, as a multiple of its `ship_length`."""
        along = [x for x, _ in self.deck(design).outline]
        return min(1.5, (max(along) - min(along)) / 8)

    def size_ft(self, design: Design) -> tuple[float, float | None]:
        """Her true length and beam. With no beam, her deck plan's proportions are true.

        Unless a ruleset says otherwise, hulls have a `length_ft` and a sailing ship's lines.
        """
        length = self.catalogue.hulls[design.hull].values.whole("length_ft")
        return length, length / min(6, 2.6 + length / 120)

    def bare_size(self, design: Design, mount: Mount) -> float | None:
        """The size of its icon in deck units, if the weapon stands on the deck with no plate."""
        return None

    def icon(self, weapon: str) -> str:
        """The name of an SVG in the ruleset's icon folder. The weapon in it points up."""
        return self.catalogue.weapons[weapon].values.text("icon")

    def fitted_icon(self, design: Design, mount: Mount, icon: str) -> str:
        """The SVG text of its weapon's icon, redrawn where this mount differs from it."""
        return icon

    @abstractmethod
    def blurb(self, weapon: str) -> str:
        """A few words on the weapon, for the list that it is picked from."""

    @abstractmethod
    def tag(self, design: Design, mount: Mount) -> str:
        """A word or two to write on the mount in the deck plan."""
