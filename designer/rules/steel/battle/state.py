"""The records that a Steel battle is fought on."""

from typing import Annotated, NamedTuple

from designer.rules.battle.records import Rows, Wholes
from designer.rules.battle.referee import Vessel
from designer.rules.steel.bearings import ARCS, HEADINGS
from designer.rules.steel.mechanics import WORST_COMPONENT

#: Kinds of event. `narration` says what facts each carries.
(
    WON_THE_LOT,
    STEAMED,
    LAY_STOPPED,
    MADE_SMOKE,
    ROLLED_TO_HIT,
    ROLLED_TO_SAVE,
    FIRED,
    FOUND_THE_RANGE,
    COMPONENT_HIT,
    NOT_PENETRATED,
    LOST_GUNS,
    FOUGHT_FIRE,
    TRIED_ENGINES,
    LEFT_THE_FIGHT,
) = range(14)


class Ship(Vessel):
    first_turret: int
    end_turret: int
    first_profile: int
    end_profile: int
    target_score: int
    #: Weak spot, belt and deck.
    armour: Annotated[Wholes, 3]
    full_speed: int
    full_parties: int
    crew_percent: int
    repair_need: int
    orders: int
    wanted_range: int
    #: The broadside she shows when the range is held.
    shown_arc: int
    #: Her place in her side's line at the start.
    station: int

    #: Boxes left on the tracks that last between fights.
    engines: int
    steering: int
    fire_control: int
    parties: int
    smoke: int

    x: int
    y: int
    heading: int
    guns: int
    fires: int
    #: Dead in the water.
    stopped: bool
    in_smoke: bool
    #: A bit for each ship whose range she has found.
    ranges_found: int
    activated: bool

    #: What her captain has in mind: the enemy, and both ships' guns when he chose the range.
    quarry: int
    guns_reckoned: int
    wanted_power: int
    power_by_arc: Annotated[Wholes, len(ARCS)]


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

    guns: int
    dice: int
    fired: bool


class Turret:
    """A mount. They are numbered as the referee numbers mounts."""

    profile: int
    #: The profile's next mount, or `NOBODY`.
    next_turret: int
    #: In hundredths of an inch.
    calibre: int

    guns: int
    #: Scored in the salvo being rolled.
    hits: int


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


class Sea:
    """The scenario, the general rules and the damage tables."""

    anchored: bool
    smoke_allowed: bool
    set_range: int
    set_rounds: int
    #: For each side, the arc in which the enemy lies at the start.
    set_approach: Annotated[Wholes, 2]
    worse_hits: int
    worst_hits: int
    light_calibre: int
    #: By roll.
    components: Annotated[Rows[Effect], WORST_COMPONENT + 1]
    non_penetrating: Annotated[Rows[Effect], 7]
    #: Each heading's vector.
    east: Annotated[Wholes, HEADINGS]
    south: Annotated[Wholes, HEADINGS]

    starting_range: int


class SteelBattle(NamedTuple):
    sea: Rows[Sea]
    ships: Rows[Ship]
    profiles: Rows[Guns]
    turrets: Rows[Turret]
    #: As they stand at the start of every battle.
    fresh_ships: Rows[Ship]
    fresh_profiles: Rows[Guns]
    fresh_turrets: Rows[Turret]
