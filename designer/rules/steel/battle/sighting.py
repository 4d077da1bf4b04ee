"""What one ship can see of another, and what she may fire at."""

from designer.rules.battle.records import NOBODY
from designer.rules.battle.vessel import is_enemy
from designer.rules.steel.battle.ship_sets import has
from designer.rules.steel.battle.state import Guns, Sea, Ship, Sighting, SteelBattle
from designer.rules.steel.bearings import arc_of, distance_cm

#: A decision: the number of the enemy for her next salvo, or `DECLINED` to hold her fire.
TARGET = "target"
#: A decision about a profile, whose source is its first mount: `JOIN_SALVO` or `DECLINED`.
GUNS, JOIN_SALVO = "guns", 1


def distance_and_arc(sea: Sea, ship: Ship, other: Ship) -> tuple[int, int]:
    """How far off the other ship is, and in which of this one's arcs."""
    if sea.anchored:
        return sea.starting_range, ship.shown_arc
    dx, dy = other.x - ship.x, other.y - ship.y
    return distance_cm(dx, dy), arc_of(sea.east[ship.heading], sea.south[ship.heading], dx, dy)


def nearest_enemy(battle: SteelBattle, ship: Ship) -> int:
    nearest, least = NOBODY, 0
    for index in range(len(battle.ships)):
        other = battle.ships[index]
        if is_enemy(ship, other):
            dx, dy = other.x - ship.x, other.y - ship.y
            if nearest == NOBODY or dx * dx + dy * dy < least:
                nearest, least = index, dx * dx + dy * dy
    return nearest


def has_the_range(ship: Ship, target: int) -> bool:
    return ship.fire_control > 0 and has(ship.ranges_found, target)


def bears(profile: Guns, arc: int) -> bool:
    return profile.arcs >> arc & 1 == 1


def stand_to(battle: SteelBattle, ship: Ship) -> None:
    """Sight every enemy, and make every profile ready to fire."""
    for number in range(ship.first_profile, ship.end_profile):
        battle.profiles[number].fired = battle.profiles[number].in_salvo = False
    for index in range(len(battle.ships)):
        other, seen = battle.ships[index], battle.sightings[index]
        if is_enemy(ship, other):
            seen.distance, seen.arc = distance_and_arc(battle.sea[0], ship, other)
            seen.fired_at = False


def can_fire(profile: Guns, seen: Sighting) -> bool:
    ready = not profile.fired and profile.dice > 0
    return ready and seen.distance <= profile.reach and bears(profile, seen.arc)


def last_that_can_fire(battle: SteelBattle, ship: Ship, seen: Sighting) -> int:
    """The number of a profile, or `NOBODY`."""
    for number in range(ship.end_profile - 1, ship.first_profile - 1, -1):
        if can_fire(battle.profiles[number], seen):
            return number
    return NOBODY


def legal_targets(battle: SteelBattle, ship: Ship) -> int:
    """A bit for each enemy at which she may yet fire a salvo in this activation."""
    targets = 0
    for index in range(len(battle.ships)):
        seen = battle.sightings[index]
        if is_enemy(ship, battle.ships[index]) and not seen.fired_at:
            targets |= int(last_that_can_fire(battle, ship, seen) != NOBODY) << index
    return targets
