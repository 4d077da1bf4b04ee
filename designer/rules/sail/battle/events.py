"""What can happen in a Sail battle, as its log records it."""

from typing import NamedTuple

from designer.rules.battle.log import event


@event
class Sailed(NamedTuple):
    ship: int
    old_heading: int
    heading: int
    run: int
    #: She was put somewhere that does not lie along her heading.
    astray: bool


@event
class Drifted(NamedTuple):
    ship: int
    run: int


@event
class Fouled(NamedTuple):
    ship: int


@event
class Missed(NamedTuple):
    ship: int
    engine: int
    target: int
    distance: int
    needed: int
    d20: int


@event
class Hit(NamedTuple):
    ship: int
    engine: int
    target: int
    distance: int
    needed: int
    d20: int
    gauge: int
    roll: int
    struck_side: int


@event
class ShotAtCrew(NamedTuple):
    ship: int
    engine: int
    target: int
    distance: int
    needed: int
    d20: int
    damage: int
    hands_in_path: int
    felled: int


@event
class Volley(NamedTuple):
    ship: int
    target: int
    distance: int
    needed: int
    shots: int
    hits: int
    felled: int


@event
class LostRigging(NamedTuple):
    ship: int
    mast: int
    left: int


@event
class LostSpareHand(NamedTuple):
    ship: int
    left: int


@event
class LostMarine(NamedTuple):
    ship: int
    left: int


@event
class LostSailor(NamedTuple):
    ship: int
    left: int


@event
class LostEngineHand(NamedTuple):
    ship: int
    engine: int
    left: int


@event
class EngineWrecked(NamedTuple):
    ship: int
    engine: int


@event
class EngineMissed(NamedTuple):
    ship: int
