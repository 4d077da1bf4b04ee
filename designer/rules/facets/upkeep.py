"""The facet that damage and repairs are counted by."""

from abc import ABC, abstractmethod

from designer.model.condition import Track
from designer.model.design import Design
from designer.rules.facets.facet import Facet


class Upkeep(Facet, ABC):
    """What she can lose, and the price of putting it right."""

    @abstractmethod
    def tracks(self, design: Design) -> list[Track]:
        """All that she can lose, `HULL` first. Each mount has a `WRECKED` track."""
