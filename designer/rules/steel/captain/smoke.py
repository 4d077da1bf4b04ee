"""When a captain spends a smoke screen."""

from designer.rules.battle.dice import DECLINED
from designer.rules.steel.battle.minds import FAR_OFF
from designer.rules.steel.battle.movement import MAKE_SMOKE
from designer.rules.steel.battle.sighting import distance_and_arc
from designer.rules.steel.battle.state import SteelBattle
from designer.rules.steel.bearings import PORT_SIDE, STARBOARD_SIDE
from designer.rules.steel.captain.firepower import (
    HULL_POINT,
    enemy_fire,
    firepower,
    own_fire,
    whole_cm,
)
from designer.rules.steel.captain.helm import way_of
from designer.rules.steel.captain.plans import RUNNING
from designer.rules.steel.captain.steering import replies_expected

#: He expects the enemy to close by this share of his speed before firing.
CLOSING_IN = 0.3
#: Her own fire counts this much more than his rate of exchange would have it.
OWN_FIRE_COUNTS = 2.5
#: Her last screen must spare this share of her hull. With more in hand he asks less of each.
LEAST_SPARED = 0.02


def choose_smoke(battle: SteelBattle, index: int) -> int:
    """Smoke blinds both, so he makes it when it would cost the enemy clearly more."""
    ship, mind, zone_of = battle.ships[index], battle.minds[index], battle.zones[0].zone_of
    enemy, threat = battle.ships[mind.quarry], enemy_fire(battle, index)
    distance, arc = distance_and_arc(battle.sea[0], ship, enemy)
    reply_from = whole_cm(distance - CLOSING_IN * way_of(enemy))
    zone = zone_of[reply_from]
    side = (
        STARBOARD_SIDE
        if threat.at[zone, STARBOARD_SIDE] > threat.at[zone, PORT_SIDE]
        else PORT_SIDE
    )
    if threat.at[zone, side] == 0:
        return DECLINED
    spared = threat.at[zone, side] - firepower(battle, enemy, ship, side, reply_from, True)
    gain = replies_expected(enemy) * spared - LEAST_SPARED * HULL_POINT * ship.hull / ship.smoke
    if gain > 0 and not enemy.in_smoke and mind.manner != RUNNING:
        clear = own_fire(battle, index).at[zone_of[min(FAR_OFF, distance)], arc]
        lost = clear - firepower(battle, ship, enemy, arc, distance, True)
        gain -= OWN_FIRE_COUNTS * lost / mind.exchange_rate
    return MAKE_SMOKE if gain > 0 else DECLINED
