"""What one ship can see of another, and what she may fire at."""

from designer.rules.battle.records import NOBODY
from designer.rules.battle.vessel import FIGHTING, is_enemy
from designer.rules.steel.battle.ship_sets import first_and_rest, has
from designer.rules.steel.battle.state import Guns, Sea, Ship, SteelBattle
from designer.rules.steel.bearings import ARCS, arc_of, distance_cm

#: A decision: the number of the enemy for her next salvo, or `DECLINED` to hold her fire.
TARGET = "target"
#: A decision about a profile, whose source is its first mount: `JOIN_SALVO` or `DECLINED`.
GUNS, JOIN_SALVO = "guns", 1
_ARC_COUNT = len(ARCS)


def distance_and_arc(sea: Sea, ship: Ship, other: Ship) -> tuple[int, int]:
    """How far off the other ship is, and in which of this one's arcs."""
    if sea.anchored:
        return sea.starting_range, ship.shown_arc
    dx, dy = other.x - ship.x, other.y - ship.y
    return distance_cm(dx, dy), arc_of(sea.east[ship.heading], sea.south[ship.heading], dx, dy)


def enemies_of(battle: SteelBattle, ship: Ship) -> int:
    """The set of them that are still fighting."""
    enemies, side_a = 0, battle.sea[0].ship_count[0]
    for index in range(0 if ship.side else side_a, side_a if ship.side else len(battle.ships)):
        enemies |= int(battle.ships[index].fate == FIGHTING) << index
    return enemies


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


def sight_enemies(battle: SteelBattle, ship: Ship) -> int:
    """Note where each of her enemies lies, and give the set of them."""
    enemies = unseen = enemies_of(battle, ship)
    sea = battle.sea[0]
    for arc in range(_ARC_COUNT):
        sea.in_arc[arc] = 0
    while unseen:
        index, unseen = first_and_rest(unseen)
        battle.sightings[index].distance, arc = distance_and_arc(sea, ship, battle.ships[index])
        sea.in_arc[arc] |= 1 << index
    return enemies


def stand_to(battle: SteelBattle, ship: Ship) -> None:
    """Sight every enemy, and make every profile ready to fire."""
    ship.fired_at, enemies = 0, sight_enemies(battle, ship)
    # Like guns are neighbours, and share the enemies that are within their reach.
    reach = in_reach = 0
    for number in range(ship.first_profile, ship.end_profile):
        profile, in_arc = battle.profiles[number], 0
        for arc in range(_ARC_COUNT):
            in_arc |= battle.sea[0].in_arc[arc] * int(bears(profile, arc))
        if profile.reach != reach:
            reach, in_reach = profile.reach, _within(battle, enemies, profile.reach)
        profile.in_arc, profile.covers = in_arc, in_arc & in_reach
        profile.fired = profile.in_salvo = False


def _within(battle: SteelBattle, ships: int, reach: int) -> int:
    near = 0
    while ships:
        index, ships = first_and_rest(ships)
        near |= int(battle.sightings[index].distance <= reach) << index
    return near


def open_to(profile: Guns) -> int:
    """The set of ships that it could fire at now."""
    return profile.covers * int((not profile.fired) & (profile.dice > 0))


def last_that_can_fire(battle: SteelBattle, ship: Ship, target: int) -> int:
    """The number of a profile, or `NOBODY`."""
    last = NOBODY
    for number in range(ship.first_profile, ship.end_profile):
        last = number if has(open_to(battle.profiles[number]), target) else last
    return last


def legal_targets(battle: SteelBattle, ship: Ship) -> int:
    """The set of enemies at which she may yet fire a salvo in this activation."""
    covered = 0
    for number in range(ship.first_profile, ship.end_profile):
        covered |= open_to(battle.profiles[number])
    return _still_fighting(battle, covered & ~ship.fired_at)


def _still_fighting(battle: SteelBattle, ships: int) -> int:
    fighting = 0
    while ships:
        index, ships = first_and_rest(ships)
        fighting |= int(battle.ships[index].fate == FIGHTING) << index
    return fighting
