"""A ship's design: a hull, her settings, the weapons mounted on her, and her named people."""

import secrets
from collections.abc import Iterable
from dataclasses import dataclass, field, replace

from designer.model.values import NO_VALUES, Values

PORT, STARBOARD, FORE, AFT, CENTRE = POSITIONS = ("port", "starboard", "fore", "aft", "centre")
MAX_MOUNTS = 64
MAX_NOTES = 20_000
MAX_COMPANY = 200
#: The posts that are not weapons.
CAPTAIN, NO_POST = "captain", ""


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
class Person:
    """Someone with a name. At a post, her figures count in place of the hired hand's."""

    name: str
    #: Only what differs from the ruleset's defaults.
    figures: Values = NO_VALUES
    #: A mount's id, `CAPTAIN` or `NO_POST`. No two people share a post.
    post: str = NO_POST
    #: A player's character has no price and draws no wages.
    player: bool = False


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
    #: In the order of their names.
    company: tuple[Person, ...] = ()

    def at(self, position: str) -> tuple[Mount, ...]:
        return tuple(mount for mount in self.mounts if mount.position == position)

    def mount(self, mount_id: str) -> Mount | None:
        return next((mount for mount in self.mounts if mount.id == mount_id), None)

    def holder(self, post: str) -> Person | None:
        return next((person for person in self.company if post and person.post == post), None)

    def with_company(self, company: Iterable[Person]) -> "Design":
        """Anyone whose weapon is not aboard is left with no post."""
        posts = {CAPTAIN, NO_POST, *(mount.id for mount in self.mounts)}
        people = (each if each.post in posts else replace(each, post=NO_POST) for each in company)
        return replace(self, company=tuple(sorted(people, key=lambda each: each.name.casefold())))

    def with_mounts(self, mounts: Iterable[Mount]) -> "Design":
        ordered = sorted(mounts, key=lambda mount: (POSITIONS.index(mount.position), mount.slot))
        armed = replace(self, mounts=tuple(ordered))
        return armed.with_company(self.company) if self.company else armed

    def without(self, *mount_ids: str) -> "Design":
        return self.with_mounts(mount for mount in self.mounts if mount.id not in mount_ids)
