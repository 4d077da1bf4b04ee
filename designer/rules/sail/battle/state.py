"""The records that a Sail battle is fought on."""

from typing import Annotated, NamedTuple

from designer.rules.battle.records import Rows, Wholes
from designer.rules.battle.referee import Vessel
from designer.rules.sail.declaration import EFFECTS, MAX_MASTS
from designer.rules.sail.mechanics import HIGHEST_GAUGE, HORIZON, LOWEST_GAUGE

HULL_EFFECT, RIGGING_EFFECT, CREW_EFFECT, ENGINE_EFFECT = range(len(EFFECTS))

#: Kinds of event. `narration` says what facts each carries.
(
    SAILED,
    DRIFTED,
    FOULED,
    MISSED,
    HIT,
    LOST_RIGGING,
    LOST_SPARE_HAND,
    LOST_ENGINE_HAND,
    LOST_SAILOR,
    ENGINE_WRECKED,
    ENGINE_MISSED,
    LEFT_THE_FIGHT,
    SHOT_AT_CREW,
    VOLLEY,
    LOST_MARINE,
) = range(15)


class Ship(Vessel):
    first_engine: int
    end_engine: int
    hardpoints: Annotated[Wholes, 2]
    battle_speed: int
    sharpest_turn: int
    mast_count: int
    full_sailors: int
    strike_at: int
    orders: int
    wanted_range: int
    #: At anchor, the side she shows.
    shown_side: int
    #: Her place in her side's line at the start.
    station: int
    #: Her marines' row of the battle's sights, their rounds to load, and their room to shoot.
    marine_sights: int
    marine_load: int
    rail: int

    q: int
    r: int
    heading: int
    masts: Annotated[Wholes, MAX_MASTS]
    masts_standing: int
    sailors: int
    spare_hands: int
    marines: int
    marine_rounds_to_load: int
    #: Hit this round by fire aimed at crew, but not yet lost.
    hands_felled: int
    #: Such fire has left nobody aboard.
    swept: bool
    began_armed: bool
    usable_engines: int
    #: An engine has lost something since they were last counted.
    must_remuster: bool
    rounds_unmolested: int

    #: What her captain has in mind.
    quarry: int
    must_rethink: bool
    stronger_side: int
    last_run: int
    next_q: int
    next_r: int
    next_heading: int


class Engine:
    ship: int
    side: int
    first_hardpoint: int
    end_hardpoint: int
    base_load: int
    full_crew: int
    least_crew: int
    hasted: bool

    crew: int
    shots: int
    wrecked: bool
    usable: bool
    load_time: int
    loaded: bool
    rounds_loading: int


class Damage:
    count: int
    sides: int
    bonus: int


class Sights:
    """What an engine or a marine can do at each distance. It never changes during a battle."""

    least_range: int
    greatest_range: int
    needed: Annotated[Wholes, HORIZON + 1]
    gauge: Annotated[Wholes, HORIZON + 1]
    #: The mean hull damage of a shot, in thousandths, or what its mean hands felled are worth.
    worth: Annotated[Wholes, HORIZON + 1]

    direct: Annotated[Rows[Damage], 1]
    #: Skipping or shrapnel.
    onward: Annotated[Rows[Damage], 1]
    onward_hexes: int
    at_crew: bool


class Power:
    """The worth of a ship's fire in a mean round, by side and distance."""

    at: Annotated[Wholes, (2, HORIZON + 1)]


class Blow:
    """A hit that is rolled but not yet suffered."""

    target: int
    struck_side: int
    gauge: int
    roll: int


class Sea:
    """The scenario, the general rules and what is true of the whole battle."""

    anchored: bool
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

    starting_range: int
    downwind: int
    quiet_rounds: int
    blow_count: int


class SailBattle(NamedTuple):
    sea: Rows[Sea]
    ships: Rows[Ship]
    engines: Rows[Engine]
    #: As they stand at the start of every battle.
    fresh_ships: Rows[Ship]
    fresh_engines: Rows[Engine]
    #: Every engine's, then each ship's marines'.
    sights: Rows[Sights]
    power: Rows[Power]
    blows: Rows[Blow]
