"""A ship's design: a hull, her settings, and the weapons mounted on her."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from designer.model.values import NO_VALUES, Values

PORT, STARBOARD, FORE, AFT, CENTRE = POSITIONS = ("port", "starboard", "fore", "aft", "centre")
MAX_MOUNTS = 64
MAX_NOTES = 20_000


def new_mount_id() -> str:
    return secrets.token_hex(6)


@dataclass(frozen=True)
class Mount:
    weapon: str
    position: str
    #: The first place it would like, counted from the bow. It slides if neighbours need room.
    slot: int = 0
    #: Only what differs from the ruleset's defaults.
    settings: Values = NO_VALUES
    #: Stays the same wherever it slides or moves, so that damage stays with it.
    id: str = field(default_factory=new_mount_id)


@dataclass(frozen=True)
class Design:
    name: str
    ruleset: str
    hull: str
    settings: Values = NO_VALUES
    #: In the order of `POSITIONS`, then from bow to stern.
    mounts: tuple[Mount, ...] = ()
    notes: str = ""
    #: What players never see. Nothing writes it out unless the game master asks.
    gm_notes: str = ""

    def at(self, position: str) -> tuple[Mount, ...]:
        return tuple(mount for mount in self.mounts if mount.position == position)

    def mount(self, mount_id: str) -> Mount | None:
        return next((mount for mount in self.mounts if mount.id == mount_id), None)

    def with_mounts(self, mounts: Iterable[Mount]) -> "Design":
        ordered = sorted(mounts, key=lambda mount: (POSITIONS.index(mount.position), mount.slot))
        return replace(self, mounts=tuple(ordered))

    def without(self, *mount_ids: str) -> "Design":
        return self.with_mounts(mount for mount in self.mounts if mount.id not in mount_ids)
