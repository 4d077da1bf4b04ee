"""The records that a Sail battle is fought on: what is fixed, the position, and what follows."""

from typing import Annotated, NamedTuple

import numpy as np
from numpy.typing import NDArray

from designer.rules.battle.dice import BY_CHANCE
from designer.rules.battle.records import Rows, ShipNumber, Span, Wholes, stored
from designer.rules.battle.vessel import Vessel
from designer.rules.orders import FLEE
from designer.rules.sail.declaration import EFFECTS, MAX_MASTS
from designer.rules.sail.hexes import ARCS, NEITHER_SIDE, PORT_SIDE, STARBOARD_SIDE, STERN
from designer.rules.sail.mechanics import HIGHEST_GAUGE, HORIZON, LOWEST_GAUGE

#: Raise it when a stored position would no longer mean what it did.
RULES_VERSION = 1

HULL_EFFECT, RIGGING_EFFECT, CREW_EFFECT, ENGINE_EFFECT = range(len(EFFECTS))
AT_SHIP, AT_CREW = AIMS = range(2)
WAYS_TO_FORESEE = 6

Hex = Annotated[int, Span(-100_000, 100_000)]
Heading = Annotated[int, Span(0, 5)]
Distance = Annotated[int, Span(0, HORIZON)]


class ShipFigures:
    first_engine: int
    end_engine: int
    hardpoints: Annotated[Wholes, ARCS]
    battle_speed: int
    sharpest_turn: int
    mast_count: int
    mast_points: int
    full_sailors: int
    #: At anchor, the side she shows.
    shown_side: int
    #: Her marines' number as a source of fire, their rounds to load, and their room to shoot.
    marine_source: int
    marine_load: int
    full_marines: int
    rail: int
    #: Everyone aboard as the battle begins.
    hands: int


@stored
class ShipNow:
    orders: Annotated[int, Span(BY_CHANCE, FLEE)]
    ordered_range: Distance
    strike_at: Annotated[int, Span(-1, "full_hull")]
    began_armed: bool

    q: Hex
    r: Hex
    heading: Heading
    last_run: Annotated[int, Span(0, 100)]
    #: The move that she has chosen and not yet made.
    next_q: Hex
    next_r: Hex
    next_heading: Heading

    masts: Annotated[Wholes, MAX_MASTS, Span(0, "mast_points")]
    sailors: Annotated[int, Span(0, "full_sailors")]
    spare_hands: int
    marines: Annotated[int, Span(0, "full_marines")]
    marine_rounds_to_load: int
    #: Hit this round by fire aimed at crew, but not yet lost.
    hands_felled: int
    #: Such fire has left nobody aboard.
    swept: bool
    #: Some engine of hers has a hit that is not yet suffered.
    has_hit: bool
    rounds_unmolested: int


class Ship(ShipNow, ShipFigures, Vessel):
    masts_standing: int
    usable_engines: int
    #: She has lost something since the two counts above were made.
    must_refresh: bool


class EngineFigures:
    ship: int
    side: int
    first_hardpoint: int
    end_hardpoint: int
    base_load: int
    full_crew: int
    least_crew: int
    hasted: bool
    #: What its artillerist aims at unless told otherwise.
    usual_aim: int
    #: Whether her captain may tell him otherwise.
    aim_is_open: bool


@stored
class EngineNow:
    crew: int
    shots: int
    wrecked: bool
    loaded: bool
    rounds_loading: int
    #: Its hit of this round, which is rolled but not yet suffered.
    hit_target: ShipNumber
    hit_side: Annotated[int, Span(PORT_SIDE, STERN)]
    hit_gauge: Annotated[int, Span(LOWEST_GAUGE, HIGHEST_GAUGE)]
    hit_roll: Annotated[int, Span(0, 12)]


class Engine(EngineNow, EngineFigures):
    usable: bool
    load_time: int
    #: For captains alone: the worth of one shot at its least range, if it can be fired.
    weight: int


class Damage:
    dice: int
    sides: int
    bonus: int


class Sights:
    """What a source of fire can do, by aim and distance. It never changes during a battle."""

    least_range: int
    greatest_range: int
    needed: Annotated[Wholes, (len(AIMS), HORIZON + 1)]
    gauge: Annotated[Wholes, HORIZON + 1]
    #: With its usual aim: the mean hull damage of a shot, or hands felled, in thousandths.
    mean_harm: Annotated[Wholes, HORIZON + 1]
    mean_felled: Annotated[Wholes, HORIZON + 1]

    direct: Annotated[Rows[Damage], 1]
    #: Skipping or shrapnel.
    onward: Annotated[Rows[Damage], 1]
    onward_hexes: int


class Sighting:
    """An enemy as seen from the ship whose turn it is to fire."""

    ship: int
    distance: int
    #: The arc that she lies in.
    side: int


@stored
class SeaNow:
    starting_range: Distance
    downwind: Heading
    #: Since anyone last fired.
    quiet_rounds: int


class Sea(SeaNow):
    """The scenario and the general rules."""

    anchored: bool
    #: At anchor: nothing has happened since the last round closed that could decide a fate.
    calm: bool
    set_range: int
    set_rounds: int
    set_wind: int
    set_bearing: int
    set_heading: Annotated[Wholes, 2]
    trouble_rounds: int
    escape_rounds: int
    hand_points: int
    hexes_a_hand: int
    #: The farthest that any weapon present reaches.
    longest_reach: int
    #: By gauge (from the lowest), 2d6 roll and kind of effect: how many.
    effects: Annotated[Wholes, (HIGHEST_GAUGE - LOWEST_GAUGE + 1, 13, len(EFFECTS))]


@stored
class Mind:
    """What a ship's captain has in mind. No rule reads it."""

    quarry: ShipNumber
    steering: int
    must_rethink: bool
    wanted_range: Distance
    stronger_side: Annotated[int, Span(NEITHER_SIDE, STARBOARD_SIDE)]


class Power:
    """What captains reckon a ship's fire to be worth in a mean round, by arc and distance."""

    at: Annotated[Wholes, (ARCS, HORIZON + 1)]
    peak: int
    #: By arc: its engines' weights together.
    weight: Annotated[Wholes, ARCS]


class Lesson:
    """What a captain studies, with the wind blowing toward heading 0."""

    speeds: Annotated[Wholes, 6]
    turn: int
    #: By arc and distance: a mean round of her marines and of her bow or stern engines, and one
    #: volley of a broadside.
    steady: Annotated[Wholes, (ARCS, HORIZON + 1)]
    volley: Annotated[Wholes, (2, HORIZON + 1)]
    #: The chance that an empty broadside is loaded a round later.
    port_reloads: float
    starboard_reloads: float

    enemy_speeds: Annotated[Wholes, 6]
    enemy_turn: int
    enemy_adrift: bool
    #: By arc and distance: a mean round of the enemy's.
    enemy_fire: Annotated[Wholes, (ARCS, HORIZON + 1)]
    #: What the enemy's fire counts for against her own.
    caution: float
    #: The share of what she can bear to lose that one volley of the enemy's would take.
    frailty: float

    #: The farthest offset in its table, and in the scratch tables.
    radius: int
    outer: int
    table_start: int
    #: Its table has been filled.
    learnt: bool
    #: What each hex between the ships costs a round, and what the next round counts for.
    pull: float
    discount: float
    #: How often the enemy is expected to find his best reply.
    cunning: float
    sweeps: int


class Study:
    #: Her lesson for each plan that goes by foresight, or `NOBODY`.
    lessons: Annotated[Wholes, WAYS_TO_FORESEE]
    #: As `Power.weight` was when he studied.
    weight: Annotated[Wholes, ARCS]


class SailBattle(NamedTuple):
    sea: Rows[Sea]
    ships: Rows[Ship]
    engines: Rows[Engine]
    #: For each source of fire.
    sights: Rows[Sights]
    sightings: Rows[Sighting]
    minds: Rows[Mind]
    power: Rows[Power]
    studies: Rows[Study]
    shared_lessons: Rows[Lesson]
    shared_tables: NDArray[np.int16]

    fresh_sea: Rows[Sea]
    fresh_ships: Rows[Ship]
    fresh_engines: Rows[Engine]
    fresh_minds: Rows[Mind]
    fresh_power: Rows[Power]
