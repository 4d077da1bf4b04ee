"""Whom a ship can see, and what each of her sources of fire may shoot at."""

from designer.rules.battle.dice import DECLINED
from designer.rules.battle.records import NOBODY
from designer.rules.battle.vessel import is_enemy
from designer.rules.sail.battle.state import AIMS, AT_CREW, SailBattle, Sea, Ship, Sighting
from designer.rules.sail.hexes import bearing_side, hex_distance

#: A decision, for a source of fire that has a target. Its answers are made by `shot_number`.
SHOT = "shot"


def shot_number(target: int, aim: int) -> int:
    return 2 * target + aim


def target_and_aim(shot: int) -> tuple[int, int]:
    return shot // 2, shot % 2


def nearest_enemy(battle: SailBattle, ship: Ship) -> tuple[int, int]:
    """Her number, and how far off she is."""
    nearest, least = NOBODY, 10**9
    for index in range(len(battle.ships)):
        other = battle.ships[index]
        if is_enemy(ship, other):
            distance = hex_distance(other.q - ship.q, other.r - ship.r)
            if distance < least:
                nearest, least = index, distance
    return nearest, least


def distance_between(sea: Sea, ship: Ship, other: Ship) -> int:
    return sea.starting_range if sea.anchored else hex_distance(other.q - ship.q, other.r - ship.r)


def side_bit(side: int) -> int:
    """An arc as a member of a set of them."""
    return 1 << side + 1


def side_that_bears(sea: Sea, ship: Ship, other: Ship) -> int:
    if sea.anchored:
        return ship.shown_side
    return bearing_side(ship.heading, other.q - ship.q, other.r - ship.r)


def sides_that_bear(battle: SailBattle, ship: Ship) -> int:
    """The set of her arcs that have an enemy in them."""
    sea, sides = battle.sea[0], 0
    if sea.anchored:
        return side_bit(ship.shown_side)
    for index in range(len(battle.ships)):
        if is_enemy(ship, battle.ships[index]):
            sides |= side_bit(side_that_bears(sea, ship, battle.ships[index]))
    return sides


def sight_enemies(battle: SailBattle, ship: Ship) -> int:
    """Fill the battle's sightings with her enemies, and say how many there are."""
    sea, count = battle.sea[0], 0
    for index in range(len(battle.ships)):
        other = battle.ships[index]
        if is_enemy(ship, other):
            seen = battle.sightings[count]
            seen.ship, seen.distance = index, distance_between(sea, ship, other)
            seen.side = side_that_bears(sea, ship, other)
            count += 1
    return count


def is_engine(battle: SailBattle, source: int) -> bool:
    return source < len(battle.engines)


def bears(battle: SailBattle, source: int, seen: Sighting) -> bool:
    """Marines shoot on any bearing. An engine where the hull has no hardpoint never bears."""
    return not is_engine(battle, source) or seen.side == battle.engines[source].side


def may_fire_at(battle: SailBattle, source: int, seen: Sighting) -> bool:
    sights = battle.sights[source]
    in_range = sights.least_range <= seen.distance <= sights.greatest_range
    return bears(battle, source, seen) and in_range


def legal_shots(battle: SailBattle, ship: Ship, source: int) -> list[int]:
    sightings = [battle.sightings[number] for number in range(sight_enemies(battle, ship))]
    aims = AIMS if is_engine(battle, source) else (AT_CREW,)
    targets = [int(seen.ship) for seen in sightings if may_fire_at(battle, source, seen)]
    return [*(shot_number(target, aim) for target in targets for aim in aims), DECLINED]
