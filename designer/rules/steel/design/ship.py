"""A Steel design read together with its catalogue."""

from dataclasses import dataclass

from designer.model.catalogue import Catalogue, Entry
from designer.model.design import Design, Mount
from designer.model.fields import defaults
from designer.model.values import Values
from designer.model.words import figure
from designer.rules.steel import mechanics
from designer.rules.steel.declaration import (
    ARMOURS,
    ARMOURS_MET,
    CREWS,
    LIMITS_OF,
    MAX_GUNS_A_MOUNT,
    STEEL,
)

_DESIGN_DEFAULTS = defaults(STEEL.design_fields)


@dataclass(frozen=True)
class Limits:
    """What a hull takes in one position."""

    mounts: int
    guns: int
    calibre: float

    @property
    def usual_guns(self) -> int:
        """An even share, so that a position filled with bare weapon ids is never over its limit."""
        return min(MAX_GUNS_A_MOUNT, self.guns // self.mounts) if self.mounts else 1


@dataclass(frozen=True)
class Profile:
    """Like guns that share a position, and so fire as one."""

    position: str
    entry: Entry
    #: The guns of each of its mounts, by mount id, from bow to stern.
    mounts: dict[str, int]
    crew_percent: int

    @property
    def guns(self) -> int:
        return sum(self.mounts.values())

    @property
    def rate_percent(self) -> int:
        return round(100 * self.entry.values.number("rate"))

    @property
    def dice(self) -> int:
        return mechanics.profile_dice(self.guns, self.rate_percent, self.crew_percent)

    def dice_of(self, mount: Mount) -> int:
        before = sum(list(self.mounts.values())[: list(self.mounts).index(mount.id)])
        return mechanics.share_of_dice(self.dice, before, self.mounts[mount.id], self.guns)


def design_values(design: Design) -> Values:
    return Values({**_DESIGN_DEFAULTS, **design.settings})


def crew_of(catalogue: Catalogue, design: Design) -> Entry:
    return catalogue.tables[CREWS][design_values(design).text("crew_quality")]


def named_armour(weapon: Entry) -> int:
    """The armour that a gun names, as `mechanics.armour_met` takes it."""
    return list(ARMOURS_MET).index(weapon.values.text("armour")) + mechanics.BY_RANGE


def armour_key(weapon: Entry, band: int) -> str:
    """The hull's field for the armour that the gun meets in this band."""
    return list(ARMOURS)[mechanics.armour_met(named_armour(weapon), band)]


def limits(catalogue: Catalogue, hull: str, position: str) -> Limits:
    values, prefix = catalogue.hulls[hull].values, LIMITS_OF[position]
    return Limits(
        values.whole(f"{prefix}_mounts"),
        values.whole(f"{prefix}_guns"),
        values.number(f"{prefix}_calibre"),
    )


def guns_in(catalogue: Catalogue, design: Design, mount: Mount) -> int:
    if "guns" in mount.settings:
        return mount.settings.whole("guns")
    return limits(catalogue, design.hull, mount.position).usual_guns


def profile_of(catalogue: Catalogue, design: Design, mount: Mount) -> Profile:
    """A mount that is not yet aboard is taken to join its fellows."""
    fellows = [other for other in design.at(mount.position) if other.weapon == mount.weapon]
    return Profile(
        mount.position,
        catalogue.weapons[mount.weapon],
        {other.id: guns_in(catalogue, design, other) for other in (*fellows, mount)},
        crew_of(catalogue, design).values.whole("rate_percent"),
    )


def profiles(catalogue: Catalogue, design: Design) -> list[Profile]:
    """The heaviest guns first, then from bow to stern with the sides last."""
    one_of_each = {(mount.position, mount.weapon): mount for mount in design.mounts}
    return sorted(
        (profile_of(catalogue, design, mount) for mount in one_of_each.values()),
        key=lambda each: (-calibre(each.entry), list(LIMITS_OF).index(each.position)),
    )


def calibre(weapon: Entry) -> float:
    return weapon.values.number("calibre")


def bore(weapon: Entry) -> str:
    """A calibre in words, such as 15″."""
    return f"{figure(calibre(weapon))}″"


def band_spans(weapon: Entry) -> list[tuple[int, int]]:
    """The first and last whole cm of each band."""
    ends = [mechanics.band_end(weapon.values.whole("reach"), band) for band in range(3)]
    return list(zip((0, ends[0] + 1, ends[1] + 1), ends, strict=True))
