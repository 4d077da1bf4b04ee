"""The records that a Sky battle is fought on: what is fixed, the position, and what follows."""

from typing import Annotated, NamedTuple

from designer.rules.battle.records import NOBODY, Rows, ShipNumber, Span, Wholes, stored
from designer.rules.battle.vessel import FIGHTING, Vessel
from designer.rules.sky.arcs import AHEAD, ASTERN
from designer.rules.sky.battle.thoughts import Mind, Outlook, Power, Worth
from designer.rules.sky.declaration import EFFECTS, JOBS, TABLE_COUNT, TABLE_DIE
from designer.rules.sky.mechanics import BOARDING, EXTREME, HIGH, LOW, WORST_FIRE

#: Raise it when a stored position would no longer mean what it did.
RULES_VERSION = 1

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

#: Orders. Lying in wait is only ever a plan. To fight at a range is `AT_BAND` plus its band.
OWN_JUDGEMENT, TRADE_FIRE, RAM_HER, LIE_IN_WAIT, AT_BAND = range(5)
#: A round's moves. A dog-tail against her own pursuer shakes him off.
HOLD, BLOCK, MANOEUVRE, DOG_TAIL, RAM = range(5)

Band = Annotated[int, Span(BOARDING, EXTREME)]
Altitude = Annotated[int, Span(LOW, HIGH)]


@stored
class FixtureNow:
    hits_left: Annotated[int, Span(0, "full_hits")]


class Fixture(FixtureNow):
    """A part or a weapon, as something that criticals can strike."""

    full_hits: int
    diffuse: bool
    volatile: bool


@stored
class PaceNow:
    #: −1, 0 or 1, and the rounds spent going that way.
    way: Annotated[int, Span(-1, 1)]
    progress: int


class Pace(PaceNow):
    """How a ship changes her range, or her altitude."""

    rounds: int
    steps: int


class ShipFigures:
    first_gun: int
    end_gun: int
    size_class: int
    base_armour: int
    full_resistance: int
    prow: int
    burns_from: int
    tail_rounds: int
    crew_needed: int
    full_crew: int
    full_marines: int
    fire_team: int
    crew_level: int
    captain_level: int
    orders: int
    part_for_job: Annotated[Wholes, len(JOBS)]


@stored
class ShipNow:
    parts: Annotated[Rows[Fixture], len(JOBS)]
    resistance: Annotated[int, Span(0, "full_resistance")]
    crew: Annotated[int, Span(0, "full_crew")]
    marines: Annotated[int, Span(0, "full_marines")]
    has_captain: bool
    #: 0 until he is first struck.
    captain_points: int
    fire: Annotated[int, Span(0, WORST_FIRE)]

    altitude: Altitude
    ranging: Annotated[Rows[Pace], 1]
    climbing: Annotated[Rows[Pace], 1]
    #: The ship that she is turning to dog-tail or shake off, and the rounds spent on it.
    turning_on: ShipNumber
    tail_progress: int
    #: The ship that she dog-tails, and the end that she sits on.
    tailing: ShipNumber
    tail_end: Annotated[int, Span(AHEAD, ASTERN)]

    #: These hold from the start of a round to its end, whoever falls meanwhile.
    fire_teams: int
    hands_at_work: int
    penalty: int
    captain_commands: bool

    #: What she has declared for this round, and the enemy that it is against.
    move: Annotated[int, Span(HOLD, RAM)]
    mark: ShipNumber
    wanted_band: Band
    wanted_altitude: Altitude
    pressing_on: bool
    strafing: bool
    #: The ship that pressed on through her block this round.
    doubled_on: ShipNumber


class Ship(ShipNow, ShipFigures, Vessel):
    agility: int
    armour_class: int
    initiative_bonus: int
    #: What her captain adds to her attacks.
    captains_aim: int
    #: She has lost a part, a weapon or a shot since the captains last took stock of her.
    must_reckon: bool

    #: While she attacks: the enemy on her broadside, which broadside that is, and how many of her
    #: weapons have come to bear on a dog-tailer.
    quarry: int
    broadside: int
    turned_on_pursuers: int


@stored
class GunNow:
    has_ready_shot: bool


class Gun(GunNow, Fixture):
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
    #: What it could do when captains last reckoned her fire. See `firepower._has_changed`.
    reckoned_as: int


@stored
class Gap:
    """The range between two ships."""

    band: Band


@stored
class TurnNow:
    ship: ShipNumber


class Turn(TurnNow):
    """A place in the order of initiative. Those left over hold nobody."""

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
    #: The legal answers to the decision that is being asked for, with a bit for each.
    options: int


class SkyBattle(NamedTuple):
    air: Rows[Air]
    ships: Rows[Ship]
    guns: Rows[Gun]
    gaps: Rows[Gap]
    turns: Rows[Turn]
    minds: Rows[Mind]
    #: One for each gun and ship, and one for each ship and ship.
    worths: Rows[Worth]
    powers: Rows[Power]
    outlook: Rows[Outlook]

    fresh_ships: Rows[Ship]
    fresh_guns: Rows[Gun]
    fresh_gaps: Rows[Gap]
    fresh_turns: Rows[Turn]
    fresh_minds: Rows[Mind]
    fresh_powers: Rows[Power]


def gap_count(ships: int) -> int:
    return ships * (ships + 1) // 2


def gap_between(battle: SkyBattle, index: int, other: int) -> Gap:
    return battle.gaps[gap_count(max(index, other)) + min(index, other)]


def band_between(battle: SkyBattle, index: int, other: int) -> int:
    return gap_between(battle, index, other).band


def is_lower(battle: SkyBattle, index: int, other: int) -> int:
    """1 if the other ship is below this one."""
    return int(battle.ships[other].altitude < battle.ships[index].altitude)


def in_action(ship: Ship) -> bool:
    """A ship drops out the moment she is beaten, before the round's end records it."""
    return ship.fate == FIGHTING and ship.hull > 0 and ship.crew + ship.marines > 0


def can_act(ship: Ship) -> bool:
    return in_action(ship) and ship.hands_at_work > 0


def is_foe(ship: Ship, other: Ship) -> bool:
    return other.side != ship.side and in_action(other)


def foes_of(battle: SkyBattle, ship: Ship) -> int:
    """Her enemies in action, with a bit for each."""
    foes = 0
    for other in range(len(battle.ships)):
        foes |= int(is_foe(ship, battle.ships[other])) << other
    return foes


def has_mark(battle: SkyBattle, ship: Ship) -> bool:
    """Whether the enemy whom her move is against is still in action."""
    return ship.mark != NOBODY and is_foe(ship, battle.ships[ship.mark])


def works(ship: Ship, job: int) -> bool:
    part = ship.parts[ship.part_for_job[job]]
    return part.diffuse or part.hits_left > 0


def can_shoot(ship: Ship, gun: Gun) -> bool:
    return gun.hits_left > 0 and (gun.has_ready_shot or works(ship, AMMO_STORE))
