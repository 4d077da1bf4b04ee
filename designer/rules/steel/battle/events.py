"""What can happen in a Steel battle, as its log records it."""

from typing import NamedTuple

from designer.rules.battle.log import event


@event
class WonTheLot(NamedTuple):
    side: int


@event
class Steamed(NamedTuple):
    ship: int
    turn: int
    run: int


@event
class LayStopped(NamedTuple):
    ship: int
    engines: int


@event
class MadeSmoke(NamedTuple):
    ship: int
    screens_left: int


@event
class RolledToHit(NamedTuple):
    face: int


@event
class RolledToSave(NamedTuple):
    face: int


@event
class Fired(NamedTuple):
    ship: int
    target: int
    turret: int
    distance: int
    band: int
    need: int
    hits: int
    damage: int
    range_found: bool
    smoke: bool
    target_stopped: bool


@event
class FoundTheRange(NamedTuple):
    ship: int
    target: int


@event
class ComponentHit(NamedTuple):
    ship: int
    total: int
    bonus: int
    hits: int


@event
class NotPenetrated(NamedTuple):
    ship: int
    face: int


@event
class LostGuns(NamedTuple):
    ship: int
    turret: int
    lost: int
    left: int


@event
class FoughtFire(NamedTuple):
    ship: int
    need: int
    face: int


@event
class TriedEngines(NamedTuple):
    ship: int
    need: int
    face: int
