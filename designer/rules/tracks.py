"""The condition tracks that every ruleset has, priced from its yard table."""

from collections.abc import Iterable

from designer.model.catalogue import Catalogue
from designer.model.condition import HULL, WRECKED, Losses, Service, Track, mount_track
from designer.model.design import Design, Mount
from designer.rules.common import YARD


def hull_track(catalogue: Catalogue, design: Design, points: int) -> Track:
    yard = catalogue.only(YARD).values
    hull_price = catalogue.hulls[design.hull].values.number("price")
    price = hull_price * yard.number("hull_repair_percent") / 100 / points
    return Track(HULL, "Hull", points, Service.REPAIR, price, yard.number("hull_repair_days"))


def wreck_track(catalogue: Catalogue, mount: Mount, size: int = 1) -> Track:
    """The track of a mount's wrecked weapons.

    The mount is out of action once all `size` points are lost, each one weapon's worth.
    """
    yard = catalogue.only(YARD).values
    weapon_price = catalogue.weapons[mount.weapon].values.number("price")
    price = weapon_price * yard.number("weapon_repair_percent") / 100
    days = yard.number("weapon_repair_days")
    return Track(
        mount_track(mount, WRECKED), "Wrecked", size, Service.REPAIR, price, days, mount.id
    )


def hands_track(catalogue: Catalogue, key: str, label: str, size: int, mount_id: str = "") -> Track:
    fee = catalogue.only(YARD).values.number("hiring_fee")
    return Track(key, label, size, Service.HIRE, fee, mount_id=mount_id)


def losses_from(tracks: Iterable[Track], left: dict[str, int]) -> Losses:
    """The losses of a ship that has this much left on each of her tracks."""
    lost = {track.key: track.size - max(0, int(left[track.key])) for track in tracks}
    return {key: points for key, points in lost.items() if points > 0}
