"""Which weapons bear on whom."""

from designer.rules.battle.tally import FireScore
from designer.rules.sky.arcs import AHEAD, TO_PORT, TO_STARBOARD, bears
from designer.rules.sky.battle.state import (
    Gun,
    Ship,
    SkyBattle,
    band_between,
    can_shoot,
    is_foe,
    is_lower,
)
from designer.rules.sky.mechanics import attacks_when_tailed, can_fire_down, reaches


def has_broadside(battle: SkyBattle, ship: Ship) -> bool:
    """Whether it can matter which side she shows."""
    found = False
    for number in range(ship.first_gun, ship.end_gun):
        found |= battle.guns[number].facing < AHEAD and can_shoot(ship, battle.guns[number])
    return found and battle.air[0].facings


def can_hit_at(gun: Gun, band: int, lower: int) -> bool:
    """Whether it can fire at a ship in that band, who may be lower, wherever she lies."""
    can_aim = not lower or can_fire_down(band, gun.covers_below, gun.gravity)
    return reaches(gun.reach, band) and can_aim


def where_she_lies(battle: SkyBattle, index: int, other: int) -> int:
    """Her quarry lies on the broadside that she chose, and all but a dog-tailer on the far one."""
    ship = battle.ships[index]
    if battle.ships[other].tailing == index:
        return battle.ships[other].tail_end
    return ship.broadside if other == ship.quarry else TO_PORT + TO_STARBOARD - ship.broadside


def bring_to_bear(battle: SkyBattle, index: int, gun: Gun, score: FireScore) -> int:
    """The enemies whom the weapon can attack now, with a bit for each. If none, score the cause."""
    ship, facings = battle.ships[index], battle.air[0].facings
    targets, pursuers, any_in_reach = 0, 0, False
    for other in range(len(battle.ships)):
        if is_foe(ship, battle.ships[other]):
            band = band_between(battle, index, other)
            any_in_reach |= reaches(gun.reach, band)
            if can_hit_at(gun, band, is_lower(battle, index, other)) and (
                not facings or bears(gun.facing, where_she_lies(battle, index, other))
            ):
                targets |= 1 << other
                pursuers |= int(battle.ships[other].tailing == index) << other
    if pursuers and not facings:
        before = attacks_when_tailed(ship.turned_on_pursuers)
        ship.turned_on_pursuers += 1
        if attacks_when_tailed(ship.turned_on_pursuers) == before:
            targets ^= pursuers
    if targets == 0:
        score.out_of_arc += int(any_in_reach)
        score.out_of_range += int(not any_in_reach)
    return targets
