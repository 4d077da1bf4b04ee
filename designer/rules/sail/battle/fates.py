"""Step 4 of a Sail round: who sinks, strikes or gets away."""

from designer.rules.battle.vessel import CREWLESS, DISARMED, ESCAPED, FIGHTING, STRUCK, SUNK
from designer.rules.orders import FLEE, SET_RANGE
from designer.rules.sail.battle.movement import adrift
from designer.rules.sail.battle.sighting import nearest_enemy
from designer.rules.sail.battle.state import SailBattle, Ship
from designer.rules.sail.mechanics import HORIZON


def is_running(ship: Ship) -> bool:
    """Whether she means to get away: by her orders, or because she has nothing to fight with."""
    unarmed = not ship.began_armed and ship.marines == 0
    return ship.orders == FLEE or (ship.orders != SET_RANGE and unarmed)


def fate_of(battle: SailBattle, ship: Ship) -> int:
    if ship.fate != FIGHTING:
        return ship.fate
    if ship.hull <= 0:
        return SUNK
    if ship.hull <= ship.strike_at:
        return STRUCK
    if ship.began_armed and ship.usable_engines == 0:
        return DISARMED
    if ship.swept:
        return CREWLESS
    return ESCAPED if not battle.sea[0].anchored and _has_escaped(battle, ship) else FIGHTING


def _has_escaped(battle: SailBattle, ship: Ship) -> bool:
    if ship.orders == FLEE and ship.rounds_unmolested >= battle.sea[0].escape_rounds:
        return True
    # A fleet action may scatter, and whoever wins her part of it comes back for the rest.
    if len(battle.ships) > 2 and not (is_running(ship) or adrift(ship)):
        return False
    enemy, distance = nearest_enemy(battle, ship)
    if distance <= HORIZON or enemy < 0:
        return False
    # Of a chaser and her chase, only the chase is said to have escaped.
    return is_running(ship) or not is_running(battle.ships[enemy])
