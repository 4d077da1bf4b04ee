"""When a Sky ship is out of the fight."""

from designer.rules.battle.vessel import CREWLESS, DISARMED, FIGHTING, SUNK
from designer.rules.sky.battle.state import PROPULSION, Ship, SkyBattle, can_shoot, is_foe, works
from designer.rules.sky.mechanics import ram_damage


def fate_of(battle: SkyBattle, ship: Ship) -> int:
    if ship.fate != FIGHTING:
        return ship.fate
    if ship.hull <= 0:
        return SUNK
    if ship.crew + ship.marines == 0:
        return CREWLESS
    return DISARMED if is_harmless(battle, ship) else FIGHTING


def is_armed(battle: SkyBattle, ship: Ship) -> bool:
    for number in range(ship.first_gun, ship.end_gun):
        if can_shoot(ship, battle.guns[number]):
            return True
    return False


def is_harmless(battle: SkyBattle, ship: Ship) -> bool:
    """Whether she has enemies left, no weapon, and could hurt none of them by ramming."""
    if is_armed(battle, ship):
        return False
    can_ram, has_enemy = works(ship, PROPULSION) and not battle.air[0].anchored, False
    for index in range(len(battle.ships)):
        if is_foe(ship, battle.ships[index]):
            if can_ram and ram_harm(ship, battle.ships[index]) > 0:
                return False
            has_enemy = True
    return has_enemy


def ram_harm(ship: Ship, other: Ship) -> int:
    """What a collision with this ship does to the other, if she fails to brace."""
    return ram_damage(ship.hull, other.resistance, other.prow, False)
