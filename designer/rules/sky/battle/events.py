"""What can happen in a Sky battle, as its log records it."""

from typing import NamedTuple

from designer.rules.battle.log import event

#: What a contest of agility was for.
TO_BLOCK, TO_STRAFE, TO_TAIL, TO_SHAKE_OFF = range(4)
#: The grade of an attack.
MISS, HIT, CRITICAL_HIT = range(3)


@event
class RolledInitiative(NamedTuple):
    ship: int
    d20: int
    bonus: int
    again: bool


@event
class WorkingAtRange(NamedTuple):
    ship: int
    way: int
    done: int
    rounds: int


@event
class WorkingAtAltitude(NamedTuple):
    ship: int
    way: int
    done: int
    rounds: int


@event
class WorkingAtTail(NamedTuple):
    ship: int
    other: int
    purpose: int
    done: int
    rounds: int


@event
class ChangedRange(NamedTuple):
    ship: int
    other: int
    shift: int
    band: int


@event
class ChangedAltitude(NamedTuple):
    ship: int
    shift: int
    altitude: int


@event
class Contested(NamedTuple):
    ship: int
    other: int
    purpose: int
    won: bool
    d20: int
    agility: int
    their_d20: int
    their_agility: int


@event
class GaveUp(NamedTuple):
    ship: int


@event
class PressedOn(NamedTuple):
    ship: int
    blocker: int


@event
class LostTail(NamedTuple):
    ship: int
    other: int


@event
class Rammed(NamedTuple):
    ship: int
    target: int
    needed: int
    d20: int
    grade: int


@event
class Collided(NamedTuple):
    ship: int
    weight: int
    resisted: int
    d20: int
    agility: int
    braced: bool
    damage: int
    hull: int


@event
class Shot(NamedTuple):
    ship: int
    gun: int
    target: int
    band: int
    needed: int
    d20: int
    grade: int
    rolled: int
    resistance: int
    hull: int
    last_shot: bool


@event
class Critical(NamedTuple):
    ship: int
    table: int
    face: int


@event
class Spared(NamedTuple):
    ship: int
    effect: int


@event
class PartHit(NamedTuple):
    ship: int
    part: int
    hits: int
    left: int


@event
class WeaponHit(NamedTuple):
    ship: int
    gun: int
    hits: int
    left: int


@event
class Exploded(NamedTuple):
    ship: int
    ammunition: bool
    dice: int
    sides: int
    damage: int
    hull: int


@event
class CrewHit(NamedTuple):
    ship: int
    struck: int
    damage: int
    killed: int
    left: int


@event
class CaptainHit(NamedTuple):
    ship: int
    damage: int
    points: int


@event
class TookMaximum(NamedTuple):
    ship: int
    most: int
    more: int
    hull: int


@event
class ResistanceHalved(NamedTuple):
    ship: int
    resistance: int


@event
class CaughtFire(NamedTuple):
    ship: int
    fire: int


@event
class FireFed(NamedTuple):
    ship: int
    fire: int


@event
class Burned(NamedTuple):
    ship: int
    fire: int
    damage: int
    hull: int


@event
class FireChanged(NamedTuple):
    ship: int
    teams: int
    hands_each: int
    fire: int


@event
class ShortHanded(NamedTuple):
    ship: int
    hands: int
    needed: int
    penalty: int
