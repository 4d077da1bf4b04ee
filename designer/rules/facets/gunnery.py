"""The facet that gives exact odds, with no battle."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Mapping
from dataclasses import dataclass

from designer.model.design import Design, Mount
from designer.model.pictures import Reach
from designer.model.values import Value
from designer.rules.facets.facet import Facet


@dataclass(frozen=True)
class OtherFire:
    """A source of fire that is no mounted weapon, such as a party of archers."""

    #: The word for one of those who shoot, and the name of them all.
    key: str
    name: str
    #: Like `Gunnery.shot`, for one of them at a range.
    shot: Callable[[Value], dict[str, float]]


class Gunnery(Facet, ABC):
    """The exact odds of a shot. With no target, the ship fires at her own twin."""

    @abstractmethod
    def ranges(self, design: Design) -> list[Value]:
        """The ranges worth plotting, nearest first. Each is also a valid scenario range."""

    @abstractmethod
    def shot(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> dict[str, float]:
        """`hit` and `mean_damage` of one shot, and whatever else the ruleset can tell."""

    @abstractmethod
    def per_round(
        self, design: Design, mount: Mount, distance: Value, target: Design | None
    ) -> float:
        """The mount's mean damage a round, over a long fight."""

    @abstractmethod
    def batteries(self, design: Design) -> Mapping[str, tuple[Mount, ...]]:
        """The mounts that can fire together, by the name of their side or arc."""

    @abstractmethod
    def reach(self, design: Design, mount: Mount) -> Reach: ...

    def hands_felled(self, design: Design, distance: Value) -> Mapping[str, float]:
        """Mean hands felled a round, by the name of each part of her fire that is aimed at crew."""
        return {}

    def other_fire(self, design: Design) -> list[OtherFire]:
        """Her sources of fire besides her mounts. Battles number them after all ships' mounts."""
        return []
