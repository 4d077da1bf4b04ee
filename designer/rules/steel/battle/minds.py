"""The records of what Steel's captains have in mind. No rule reads them."""

from typing import Annotated

from designer.rules.battle.records import Rows, Wholes, stored
from designer.rules.battle.vessel import MAX_SHIPS
from designer.rules.steel.bearings import ARCS
from designer.rules.steel.mechanics import HORIZON

#: Stands for every distance at which no gun could reach.
FAR_OFF = HORIZON + 1


@stored
class MindNow:
    #: How many times she has been activated since she last had a shot.
    quiet_turns: int


class Mind(MindNow):
    """One captain's. He settles the first of these afresh whenever his ship is activated."""

    #: The enemy that he steers by.
    quarry: int
    manner: int
    #: The number of the study that he steers by, or `NOBODY` if he seeks `wanted_range`.
    study: int
    wanted_range: int
    #: The harm that he must do to make up for each point that he suffers.
    exchange_rate: float
    #: The fire that he would give up to come a cm nearer to the range that he seeks.
    pull: float

    #: What all captains know of this ship, and the state of her guns when that was worked out.
    menace: int
    reach: int
    sized_up_at: int
    #: What a hull point of hers is worth to the captain who is firing.
    priority: float
    #: By enemy: the worth of all her guns at medium range, and the `matchup` that it holds for.
    harm: Annotated[Wholes, MAX_SHIPS]
    harm_at: Annotated[Wholes, MAX_SHIPS]


class Zones:
    """The stretches of distance within which no gun in the battle changes its band."""

    count: int
    zone_of: Annotated[Wholes, FAR_OFF + 1]
    far_end: Annotated[Wholes, FAR_OFF + 1]


class FireTable:
    """What captains reckon one ship's fire at another to be worth."""

    #: Tells which ships it was worked out for, and in what state.
    key: int
    #: Her best broadside, and the farthest zone in which she has it.
    strongest: int
    strongest_zone: int
    #: The first zone that is beyond her reach.
    end_zone: int
    #: By zone and arc.
    at: Annotated[Wholes, (FAR_OFF + 1, len(ARCS))]


class Fighter:
    """A ship as a study takes her."""

    speed: int
    sharpest_turn: int
    strongest: int
    #: By whole cm and arc.
    fire: Annotated[Wholes, (FAR_OFF + 1, len(ARCS))]


class Study:
    """The terms on which a captain works out beforehand how to fight one enemy."""

    exchange_rate: float
    #: The cm between the distances that he considers, and the farthest that she can fire.
    spacing: float
    reach: int
    #: His own ship, and then the enemy.
    fighters: Annotated[Rows[Fighter], 2]
