"""What one ship can see of another, and what her guns would be worth against her."""

from designer.rules.battle.referee import FIGHTING, NOBODY
from designer.rules.steel.battle.state import Guns, Sea, Ship, SteelBattle
from designer.rules.steel.bearings import PORT_SIDE, STARBOARD_SIDE, arc_of, distance_cm
from designer.rules.steel.mechanics import (
    OUT_OF_RANGE,
    armour_met,
    range_band,
    roll_needed,
    save_needed,
)


def distance_and_arc(sea: Sea, ship: Ship, other: Ship) -> tuple[int, int]:
    """How far off the other ship is, and in which of this one's arcs."""
    if sea.anchored:
        return sea.starting_range, ship.shown_arc
    dx, dy = other.x - ship.x, other.y - ship.y
    return distance_cm(dx, dy), arc_of(sea.east[ship.heading], sea.south[ship.heading], dx, dy)


def is_enemy(ship: Ship, other: Ship) -> bool:
    return other.side != ship.side and other.fate == FIGHTING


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
    return ship.fire_control > 0 and ship.ranges_found >> target & 1 == 1


def bears(profile: Guns, arc: int) -> bool:
    return profile.arcs >> arc & 1 == 1


def worth(profile: Guns, target: Ship, distance: int, smoke: bool) -> int:
    """Its mean damage with the range found, and a trifle for each hit that the armour stops."""
    band = range_band(distance, profile.reach)
    if band == OUT_OF_RANGE:
        return 0
    hitting_faces = 7 - roll_needed(target.target_score, band, smoke, target.stopped)
    armour = target.armour[armour_met(profile.named_armour, band)]
    failing_faces = save_needed(armour, profile.ap) - 1
    return profile.dice * hitting_faces * (8 * profile.damage * failing_faces + 1)


def firepower(
    battle: SteelBattle, ship: Ship, target: Ship, arc: int, distance: int, smoke: bool
) -> int:
    total = 0
    for number in range(ship.first_profile, ship.end_profile):
        if bears(battle.profiles[number], arc):
            total += worth(battle.profiles[number], target, distance, smoke)
    return total


def broadside(battle: SteelBattle, ship: Ship, target: Ship, distance: int, smoke: bool) -> int:
    """The firepower of her stronger side."""
    port = starboard = 0
    for number in range(ship.first_profile, ship.end_profile):
        profile = battle.profiles[number]
        value = worth(profile, target, distance, smoke)
        port += value if bears(profile, PORT_SIDE) else 0
        starboard += value if bears(profile, STARBOARD_SIDE) else 0
    return max(port, starboard)
