"""Where each mount stands once its neighbours have slid along to make room."""

from dataclasses import dataclass, replace

from designer.model.design import POSITIONS, Design, Mount
from designer.rules.facets.fitting import Fitting


@dataclass(frozen=True)
class Placement:
    mount: Mount
    start: int
    width: int
    #: False if the hull has no room for it. It is kept all the same, and the design is illegal.
    fits: bool

    def covers(self, position: str, index: int) -> bool:
        return self.mount.position == position and self.start <= index < self.start + self.width


def lay_out(fitting: Fitting, design: Design) -> list[Placement]:
    """A placement for each of the design's mounts, in the same order."""
    places = fitting.places(design.hull)
    placements = []
    for position in POSITIONS:
        mounts, room = design.at(position), places.get(position, 0)
        widths = [fitting.width(design.hull, mount.weapon) for mount in mounts]
        first_free, still_to_place = 0, sum(widths)
        for mount, width in zip(mounts, widths, strict=True):
            start = max(first_free, min(mount.slot, room - still_to_place))
            placements.append(Placement(mount, start, width, start + width <= room))
            first_free, still_to_place = start + width, still_to_place - width
    return placements


def settled(fitting: Fitting, design: Design) -> Design:
    """The design with each mount's slot set to where it really stands."""
    return design.with_mounts(
        replace(placed.mount, slot=placed.start) for placed in lay_out(fitting, design)
    )


def occupant(fitting: Fitting, design: Design, position: str, index: int) -> Mount | None:
    for placed in lay_out(fitting, design):
        if placed.fits and placed.covers(position, index):
            return placed.mount
    return None


def places_used(fitting: Fitting, design: Design, position: str) -> int:
    return sum(fitting.width(design.hull, mount.weapon) for mount in design.at(position))


def places_free(fitting: Fitting, design: Design, position: str) -> int:
    room = fitting.places(design.hull).get(position, 0)
    return max(0, room - places_used(fitting, design, position))
