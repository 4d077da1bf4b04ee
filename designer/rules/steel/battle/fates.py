"""How a Steel ship leaves the fight."""

from designer.rules.battle.log import LeftTheFight, Log, note
from designer.rules.battle.records import NOBODY
from designer.rules.battle.vessel import DISARMED, ESCAPED, FIGHTING, SUNK
from designer.rules.orders import FLEE
from designer.rules.steel.battle.sighting import distance_and_arc, nearest_enemy
from designer.rules.steel.battle.state import Ship, SteelBattle
from designer.rules.steel.mechanics import HORIZON


def settle_fate(log: Log, ship: Ship, index: int) -> None:
    """Losing her last hull point or her last gun beats her."""
    if ship.fate == FIGHTING and (ship.hull <= 0 or ship.guns == 0):
        ship.fate = SUNK if ship.hull <= 0 else DISARMED
        note(log, LeftTheFight(index, ship.fate))


def settle_escape(battle: SteelBattle, log: Log, index: int) -> None:
    """A fleeing ship escapes once every enemy is over the horizon."""
    ship = battle.ships[index]
    if ship.fate == FIGHTING and ship.orders == FLEE:
        enemy = nearest_enemy(battle, ship)
        if (
            enemy != NOBODY
            and distance_and_arc(battle.sea[0], ship, battle.ships[enemy])[0] > HORIZON
        ):
            ship.fate = ESCAPED
            note(log, LeftTheFight(index, ship.fate))
