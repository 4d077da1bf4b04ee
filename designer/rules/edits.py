"""The edits a designer makes. Each gives a new design, or a refusal in the game's words."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

from designer.model.design import MAX_MOUNTS, PORT, STARBOARD, Design, Mount, new_mount_id
from designer.model.errors import Refusal
from designer.model.values import Value
from designer.rules.company import keeping_posts
from designer.rules.facets.fitting import Fitting
from designer.rules.layout import occupant, settled

OPPOSITE = {PORT: STARBOARD, STARBOARD: PORT}


def add(fitting: Fitting, design: Design, mount: Mount) -> Design:
    if len(design.mounts) >= MAX_MOUNTS:
        raise Refusal(f"A ship carries at most {MAX_MOUNTS} weapons.")
    if reason := fitting.refusal(design, mount):
        raise Refusal(reason)
    # First in the list, so that it goes ahead of a neighbour that wants the same slot.
    return settled(fitting, design.with_mounts((mount, *design.mounts)))


def place(fitting: Fitting, design: Design, weapon: str, position: str, slot: int) -> Design:
    """Mount a new weapon, in place of whatever stands there. Its person stays at that place."""
    before = design
    if old := occupant(fitting, design, position, slot):
        design, slot = design.without(old.id), old.slot
    options = [
        Mount(weapon, position, slot, settings)
        for settings in fitting.variants(design, position, weapon)
    ] or [Mount(weapon, position, slot)]
    allowed = (mount for mount in options if fitting.refusal(design, mount) is None)
    return keeping_posts(before, add(fitting, design, next(allowed, options[-1])))


def move(fitting: Fitting, design: Design, mount: Mount, position: str, slot: int) -> Design:
    """Move a mount, or swap it with the one that stands there."""
    other = occupant(fitting, design, position, slot)
    if other is None or other.id == mount.id:
        moved = replace(mount, position=position, slot=slot)
        return keeping_posts(design, add(fitting, design.without(mount.id), moved))
    moved = replace(mount, position=other.position, slot=other.slot)
    displaced = replace(other, position=mount.position, slot=mount.slot)
    # Both are checked as additions, but placed together so that neither jumps a neighbour.
    rest = design.without(mount.id, other.id)
    add(fitting, add(fitting, rest, moved), displaced)
    return settled(fitting, design.with_mounts((*rest.mounts, moved, displaced)))


def fill(fitting: Fitting, design: Design, weapon: str, position: str) -> Design:
    """Mount as many of the weapon as the position's free places will take."""
    filled, reason = design, f"The {position} places are all taken."
    for slot in range(fitting.places(design.hull).get(position, 0)):
        if occupant(fitting, filled, position, slot) is None:
            try:
                filled = place(fitting, filled, weapon, position, slot)
            except Refusal as refusal:
                reason = str(refusal)
    if filled is design:
        raise Refusal(reason)
    return filled


def mirror(fitting: Fitting, design: Design, source: str) -> Design:
    """Arm the opposite side like this one. A mount that already matches stays the same mount.

    People are not mirrored: those of the opposite side take over its new weapons.
    """
    target = OPPOSITE[source]
    spare = list(design.at(target))
    mirrored = clear(design, target)
    for mount in design.at(source):
        twin = next((other for other in spare if other.weapon == mount.weapon), None)
        if twin:
            spare.remove(twin)
        copy = replace(mount, position=target, id=twin.id if twin else new_mount_id())
        mirrored = add(fitting, mirrored, copy)
    return keeping_posts(design, mirrored)


def clear(design: Design, position: str) -> Design:
    return design.without(*(mount.id for mount in design.at(position)))


def change_hull(fitting: Fitting, design: Design, hull: str) -> Design:
    """Give the design another hull.

    Weapons that no longer fit stay in the design, as errors, until the user lands them.
    """
    return settled(fitting, replace(design, hull=hull))


def set_design_values(fitting: Fitting, design: Design, changes: Mapping[str, Value]) -> Design:
    """Set fields of the design.

    A value that equals the default is not kept, so that it goes on following the default.

    Nor is one that the change leaves without effect, since no form would show it.
    """
    bare = replace(design, settings=design.settings.updated(dict.fromkeys(changes)))
    usual = fitting.design_values(replace(bare, company=()))
    kept = {key: value for key, value in changes.items() if value != usual.get(key)}
    changed = replace(design, settings=bare.settings.updated(kept))
    idled = fitting.idle_keys(changed).keys() - fitting.idle_keys(design).keys()
    return replace(changed, settings=changed.settings.updated(dict.fromkeys(idled)))


def set_mount_values(
    fitting: Fitting, design: Design, mount_ids: Iterable[str], changes: Mapping[str, Value]
) -> Design:
    """Set fields on several mounts at once, passing over those that a field does not apply to.

    A named person's figures are her own, and are left alone.
    """
    hired = replace(design, company=())

    def changed(mount: Mount) -> Mount:
        bare = replace(mount, settings=mount.settings.updated(dict.fromkeys(changes)))
        usual = fitting.mount_values(hired, bare)
        kept = {key: value for key, value in changes.items() if usual.get(key, value) != value}
        return replace(mount, settings=bare.settings.updated(kept))

    chosen = set(mount_ids)
    return design.with_mounts(
        changed(mount) if mount.id in chosen else mount for mount in design.mounts
    )
