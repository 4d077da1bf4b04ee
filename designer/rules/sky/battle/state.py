"""The records that a Sky battle is fought on."""

from typing import Annotated, NamedTuple

from designer.rules.battle.records import Rows, Wholes
from designer.rules.battle.referee import FIGHTING, Vessel
from designer.rules.sky.declaration import BANDS, EFFECTS, JOBS, TABLE_COUNT, TABLE_DIE

TO_PORT, TO_STARBOARD, AHEAD, ASTERN = range(4)
#: What a critical can strike. The first three are also the jobs of a ship's parts.
(
    PROPULSION,
    STEERING,
    AMMO_STORE,
    A_WEAPON,
    THE_CREW,
    GOODS,
    MAXIMUM,
    HALF_RESISTANCE,
    THE_CAPTAIN,
) = range(len(EFFECTS))

#: Orders. Any other number is the range band to fight at.
OWN_JUDGEMENT, RAM_HER = -1, -2
#: A round's moves. A dog-tail against her own pursuer shakes him off.
HOLD, BLOCK, MANOEUVRE, DOG_TAIL, RAM = range(5)

#: Kinds of event. `narration` says what facts each carries.
(
    ROLLED_INITIATIVE,
    WORKING_AT,
    CHANGED_RANGE,
    CHANGED_ALTITUDE,
    CONTESTED,
    ABORTED,
    PRESSED_ON,
    LOST_TAIL,
    RAMMED,
    COLLIDED,
    SHOT,
    CRITICAL,
    SPARED,
    PART_HIT,
    WEAPON_HIT,
    EXPLODED,
    CREW_HIT,
    CAPTAIN_HIT,
    TOOK_MAXIMUM,
    RESISTANCE_HALVED,
    CAUGHT_FIRE,
    FIRE_FED,
    BURNED,
    FIRE_CHANGED,
    SHORT_HANDED,
    BEATEN,
) = range(26)
#: What a contest of agility was for.
TO_BLOCK, TO_STRAFE, TO_TAIL, TO_SHAKE_OFF = range(4)


class Fixture:
    """A part or a weapon, as something that criticals can strike."""

    hits_left: int
    diffuse: bool
    volatile: bool


class Pace:
    """How a ship changes her range, or her altitude."""

    rounds: int
    steps: int
    wanted: int
    #: −1, 0 or 1, and the rounds spent going that way.
    way: int
    progress: int


class Ship(Vessel):
    first_gun: int
    end_gun: int
    full_hull: int
    size_class: int
    base_armour: int
    prow: int
    burns_from: int
    tail_rounds: int
    crew_needed: int
    fire_team: int
    crew_level: int
    captain_level: int
    orders: int
    part_for_job: Annotated[Wholes, len(JOBS)]

    parts: Annotated[Rows[Fixture], len(JOBS)]
    resistance: int
    crew: int
    marines: int
    has_captain: bool
    #: 0 until he is first struck.
    captain_points: int
    fire: int
    altitude: int
    tailing: int
    #: The facing of her victim that she sits on.
    tail_facing: int

    #: Reckoned at the start of each round.
    fire_teams: int
    hands_at_work: int
    penalty: int
    agility: int
    armour_class: int
    #: Added to her gunners' levels.
    attack_bonus: int
    #: He was alive at the muster, so the weapons that he fires escape the penalty.
    captain_fires: bool
    initiative_bonus: int
    #: She has lost a weapon or shot since her firepower was last added up.
    must_reckon: bool

    #: What her captain has in mind.
    quarry: int
    move: int
    #: The ship that the move is against.
    mark: int
    ranging: Annotated[Rows[Pace], 1]
    climbing: Annotated[Rows[Pace], 1]
    tail_progress: int
    times_aborted: int
    pressing_on: bool
    strafing: bool
    #: The ship that pressed on through her block this round.
    doubled_on: int


class Gun(Fixture):
    facing: int
    reach: int
    level: int
    dice_count: int
    dice_sides: int
    dice_bonus: int
    damage_type: int
    gravity: bool
    covers_below: bool
    by_captain: bool
    has_ready_shot: bool


class Worth:
    """A gun's mean damage a shot at one ship as she starts, for captains to judge by."""

    thousandths: int


class Pair:
    """How one ship stands to another."""

    band: int
    #: Her worths added up, by band, by whether the other is lower, and by facing.
    by_facing: Annotated[Wholes, (len(BANDS), 2, 4)]
    #: The same for all that she can bring to bear when she is free to turn.
    freely: Annotated[Wholes, (len(BANDS), 2)]


class Turn:
    """A place in the order of initiative."""

    ship: int
    total: int
    tied_with_next: bool


class Blow:
    """The damage that a critical is being rolled for."""

    target: int
    rolled: int
    most: int
    damage_type: int
    #: What comes off it before it harms the hull.
    resistance: int
    #: Rolls on the first table that are still to be made.
    rolls_owed: int


class Air:
    """The scenario and the general rules."""

    anchored: bool
    set_range: int
    set_rounds: int
    set_altitude: Annotated[Wholes, 2]
    nearest: int
    farthest: int
    facings: bool
    wide_criticals: bool
    average_damage: bool
    captain_armour: bool
    captain_to_hit: bool
    agility_a_level: int

    short_penalty: int
    skeleton_penalty: int
    explodes_one_in: int
    blast_die: int
    crew_die: int
    pressed_die: int
    captain_die: int
    lightning_from: int
    #: By critical table and face, both from 0.
    effects: Annotated[Wholes, (TABLE_COUNT, TABLE_DIE - 1)]
    part_hits: Annotated[Wholes, TABLE_COUNT]
    crew_percent: Annotated[Wholes, TABLE_COUNT]

    blow: Annotated[Rows[Blow], 1]


class SkyBattle(NamedTuple):
    air: Rows[Air]
    ships: Rows[Ship]
    guns: Rows[Gun]
    #: As they stand at the start of every battle.
    fresh_ships: Rows[Ship]
    fresh_guns: Rows[Gun]
    #: One for each gun and ship, and one for each two ships.
    worths: Rows[Worth]
    pairs: Rows[Pair]
    turns: Rows[Turn]


def pair_of(battle: SkyBattle, index: int, other: int) -> Pair:
    return battle.pairs[index * len(battle.ships) + other]


def in_action(ship: Ship) -> bool:
    """A ship drops out the moment she is beaten, before the round's end records it."""
    return ship.fate == FIGHTING and ship.hull > 0 and ship.crew + ship.marines > 0


def is_foe(ship: Ship, other: Ship) -> bool:
    return other.side != ship.side and in_action(other)


def works(ship: Ship, job: int) -> bool:
    part = ship.parts[ship.part_for_job[job]]
    return part.diffuse or part.hits_left > 0


def can_shoot(ship: Ship, gun: Gun) -> bool:
    return gun.hits_left > 0 and (gun.has_ready_shot or works(ship, AMMO_STORE))
