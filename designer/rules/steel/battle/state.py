"""The records that a Steel battle is fought on: what is fixed, the position, and what follows."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from designer.rules.battle.records import SOME_SHIPS, Rows, ShipNumber, Span, Wholes, stored
from designer.rules.battle.vessel import Vessel
from designer.rules.orders import BEST, FLEE
from designer.rules.steel.battle.minds import FireTable, Mind, Study, Zones
from designer.rules.steel.bearings import ARCS, HEADINGS
from designer.rules.steel.mechanics import (
    ENGINE_BOXES,
    FIRE_CONTROL_BOXES,
    HORIZON,
    MAX_FIRES,
    STEERING_BOXES,
    WORST_COMPONENT,
)

#: Raise it when a stored position would no longer mean what it did.
RULES_VERSION = 1

#: In hundredths of a cm.
Coordinate = Annotated[int, Span(-(10**8), 10**8)]
Distance = Annotated[int, Span(0, HORIZON)]


class ShipFigures:
    first_turret: int
    end_turret: int
    first_profile: int
    end_profile: int
    target_score: int
    #: Weak spot, belt and deck.
    armour: Annotated[Wholes, 3]
    full_speed: int
    full_parties: int
    full_smoke: int
    crew_percent: int
    repair_need: int
    #: The broadside she shows when the range is held.
    shown_arc: int


@stored
class ShipNow:
    orders: Annotated[int, Span(BEST, FLEE)]
    ordered_range: Distance

    #: Boxes left on the tracks that last between fights.
    engines: Annotated[int, Span(0, ENGINE_BOXES)]
    steering: Annotated[int, Span(0, STEERING_BOXES)]
    fire_control: Annotated[int, Span(0, FIRE_CONTROL_BOXES)]
    parties: Annotated[int, Span(0, "full_parties")]
    smoke: Annotated[int, Span(0, "full_smoke")]

    x: Coordinate
    y: Coordinate
    heading: Annotated[int, Span(0, HEADINGS - 1)]
    fires: Annotated[int, Span(0, MAX_FIRES)]
    #: Dead in the water.
    stopped: bool
    in_smoke: bool
    ranges_found: Annotated[int, SOME_SHIPS]
    activated: bool


class Ship(ShipNow, ShipFigures, Vessel):
    guns: int
    #: The set of enemies that have had their one salvo of the activation under way.
    fired_at: int


class Guns:
    """A profile: like guns that stand together and fire as one."""

    #: A bit for each arc that it fires into.
    arcs: int
    reach: int
    ap: int
    named_armour: int
    damage: int
    rate_percent: int
    first_turret: int
    #: What captains reckon a die of it to be worth against the enemy's side as a whole.
    menace: int
    #: The captains' zone in which each of its bands ends.
    zones: Annotated[Wholes, 3]

    dice: int
    #: In the activation under way.
    in_salvo: bool
    fired: bool
    #: The sets of enemies that are in its arcs, and of those that are within its reach too.
    in_arc: int
    covers: int


@stored
class TurretNow:
    guns: Annotated[int, Span(0, "full_guns")]


class Turret(TurretNow):
    """A mount. They are numbered as the referee numbers sources of fire."""

    profile: int
    #: The profile's next mount, or `NOBODY`.
    next_turret: int
    #: In hundredths of an inch.
    calibre: int
    full_guns: int
    #: Its share of its profile's dice, for ranging shots and with the range found.
    dice: Annotated[Wholes, 2]
    #: Scored in the salvo being rolled.
    hits: int


class Sighting:
    """An enemy as seen from the ship that is acting."""

    distance: int


class Effect:
    """An entry of a damage table. Its fields are those of `declaration.EFFECT_FIELDS`."""

    hull: int
    damage_again: bool
    main_mounts: int
    light_guns: int
    engines: int
    stops: bool
    steering: int
    fire_control: int
    loses_range: bool
    fires: int
    parties: int


@stored
class SeaNow:
    starting_range: Distance
    #: The side that activates next, if it has a ship left to.
    side_to_act: Annotated[int, Span(0, 1)]
    #: The ship that has moved and is yet to fire.
    active: ShipNumber


class Sea(SeaNow):
    """The scenario, the general rules and the damage tables."""

    anchored: bool
    smoke_allowed: bool
    set_range: int
    set_rounds: int
    #: For each side, the arc in which the enemy lies at the start, and how many ships it has.
    set_approach: Annotated[Wholes, 2]
    ship_count: Annotated[Wholes, 2]
    worse_hits: int
    worst_hits: int
    light_calibre: int
    #: By roll.
    components: Annotated[Rows[Effect], WORST_COMPONENT + 1]
    non_penetrating: Annotated[Rows[Effect], 7]
    #: The target of her salvo, and the first mount of the profile that is rolling, or `NOBODY`.
    target: int
    rolling: int
    #: How many hits that salvo scored.
    salvo_hits: int
    #: By arc: the set of enemies that the ship that is acting has sighted there.
    in_arc: Annotated[Wholes, len(ARCS)]
    #: Each heading's vector.
    east: Annotated[Wholes, HEADINGS]
    south: Annotated[Wholes, HEADINGS]


class SteelBattle(NamedTuple):
    sea: Rows[Sea]
    ships: Rows[Ship]
    profiles: Rows[Guns]
    turrets: Rows[Turret]
    #: By ship.
    sightings: Rows[Sighting]

    minds: Rows[Mind]
    zones: Rows[Zones]
    #: Each ship's fire at her quarry, and then each quarry's at her.
    fire_tables: Rows[FireTable]
    studies: Rows[Study]
    #: By ship and enemy: the number of her captain's first study of that enemy, or `NOBODY`.
    first_study: Wholes
    #: By study, layer, distance, and the bearing of each ship from the other.
    shared_values: NDArray[np.float32]

    fresh_sea: Rows[Sea]
    fresh_ships: Rows[Ship]
    fresh_profiles: Rows[Guns]
    fresh_turrets: Rows[Turret]
    fresh_minds: Rows[Mind]
