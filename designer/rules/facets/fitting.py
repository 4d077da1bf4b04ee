"""The facet that ships are designed through."""

from abc import ABC, abstractmethod
from collections.abc import Iterable, Mapping
from typing import ClassVar

from designer.model.design import Design, Mount
from designer.model.findings import Gauge, Problem, Stat, warning
from designer.model.values import NO_VALUES, Values
from designer.rules.facets.facet import Facet


class Fitting(Facet, ABC):
    """What may be mounted where, and what it adds up to."""

    #: What each heading of `telling_figures` means, for a newcomer to the game.
    meanings: ClassVar[Mapping[str, str]]

    @abstractmethod
    def places(self, hull: str) -> Mapping[str, int]:
        """How many places the hull has in each position that it has at all."""

    @abstractmethod
    def width(self, hull: str, weapon: str) -> int:
        """How many places the weapon takes."""

    @abstractmethod
    def refusal(self, design: Design, mount: Mount) -> str | None:
        """Why this mount cannot be added to the design, in the game's words."""

    @abstractmethod
    def problems(self, design: Design) -> list[Problem]: ...

    @abstractmethod
    def design_values(self, design: Design) -> Values:
        """The value of every field that applies to this design, with the defaults worked out."""

    @abstractmethod
    def mount_values(self, design: Design, mount: Mount) -> Values:
        """The value of every field that applies to this mount, with the defaults worked out."""

    @abstractmethod
    def stats(self, design: Design) -> list[Stat]:
        """Her figures. Among them are the keys `hull`, `crew` and `cost`."""

    @abstractmethod
    def gauges(self, design: Design) -> list[Gauge]:
        """The limits that she is designed within."""

    @abstractmethod
    def telling_figures(self, design: Design) -> dict[str, str]:
        """By a short heading, what most explains her results besides her hull and her weapons.

        Every design has the same headings.
        """

    @abstractmethod
    def mount_stats(self, design: Design, mount: Mount) -> list[Stat]:
        """One mount's figures. Among them is the key `cost`, its share of the ship's."""

    @abstractmethod
    def crew_qualities(self, design: Design) -> list[tuple[str, Design]]:
        """The design with each named quality of crew, from the worst to the best."""

    def other_improvements(self, design: Design) -> list[tuple[str, Design]]:
        """The design with each thing added, besides weapons and crew, that should only help her."""
        return []

    def variants(self, design: Design, position: str, weapon: str) -> Iterable[Values]:
        """The settings with which to try mounting a weapon, the most usual first."""
        return (NO_VALUES,)

    def idle_keys(self, design: Design) -> Mapping[str, str]:
        """The design fields that her other settings leave without effect, each with why."""
        return {}

    def idle_key_warnings(self, design: Design) -> list[Problem]:
        return [
            warning(f"'{key}' has no effect, because {reason}.")
            for key, reason in self.idle_keys(design).items()
            if key in design.settings
        ]
