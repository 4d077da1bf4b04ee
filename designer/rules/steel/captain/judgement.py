"""A captain's view of the fight: whom to steer by, the range to seek, and what risk is worth."""

import math

from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee
from designer.rules.orders import BEST, PLAIN, SET_RANGE
from designer.rules.steel.battle.minds import FAR_OFF, FireTable, Mind, Zones
from designer.rules.steel.battle.movement import speed_of
from designer.rules.steel.battle.sighting import distance_and_arc, nearest_enemy
from designer.rules.steel.battle.state import Ship, SteelBattle
from designer.rules.steel.captain.firepower import (
    HULL_POINT,
    ROUNDING_UP,
    broadside,
    enemy_fire,
    keep_up,
    own_fire,
    zone_at,
    zone_within,
)
from designer.rules.steel.captain.helm import way_of
from designer.rules.steel.captain.plans import (
    CLOSING,
    GUARDED,
    HOLDING,
    RUNNING,
    STUDIED,
    distance_of,
    manner_of,
)
from designer.rules.steel.captain.study import span_of, still_holds
from designer.rules.steel.captain.targets import choose_quarry

#: The turn limit is a danger too: as if the turns left would cost her this share of her hull.
CLOCK = 1.4
#: He expects to be fired at from this share of the enemy's speed inside the range that he keeps.
SLACK = 0.6
#: A range is worth this share less for each turn's steaming that it lies away.
DELAY = 0.03
#: How far his rate of exchange follows the hulls that are left, and not the broadsides.
HULLS_COUNT = 0.3
#: For a whole move toward his range he would give up this share of his broadside there, or the
#: larger one if the range is not his own choice; and a share of what being elsewhere costs a turn.
PULL = 0.12
ORDERED_PULL = 0.4
REGRET_PULL = 0.2


def take_stock(battle: SteelBattle, referee: Referee, index: int) -> None:
    """Make up his mind afresh, as his ship is activated."""
    ship, mind = battle.ships[index], battle.minds[index]
    mind.quiet_turns += 1
    _read_orders(ship, mind, referee.plan[ship.side])
    if len(battle.ships) == 2:
        mind.quarry = 1 - index
    elif mind.manner == RUNNING:
        mind.quarry = nearest_enemy(battle, ship)
    else:
        mind.quarry = choose_quarry(battle, referee, index)
    enemy, own, threat = (
        battle.ships[mind.quarry],
        own_fire(battle, index),
        enemy_fire(battle, index),
    )
    keep_up(battle, own, index, mind.quarry)
    keep_up(battle, threat, mind.quarry, index)
    distance, _ = distance_and_arc(battle.sea[0], ship, enemy)
    mind.study, first = NOBODY, battle.first_study[index, mind.quarry]
    if first != NOBODY and (mind.manner == STUDIED or mind.manner == GUARDED):
        number = first + (len(battle.studies) // 2 if mind.manner == GUARDED else 0)
        study = battle.studies[number]
        if distance + speed_of(ship) < span_of(study) and still_holds(
            study, ship, enemy, own, threat
        ):
            mind.study, mind.exchange_rate = number, study.exchange_rate
            return
    turns_left = max(1, referee.round_limit - referee.rounds_played)
    _weigh_ranges(battle, index, distance, CLOCK * HULL_POINT * max(1, ship.hull) / turns_left)


def _read_orders(ship: Ship, mind: Mind, plan: int) -> None:
    if ship.orders == BEST:
        mind.manner, mind.wanted_range = manner_of(plan), distance_of(plan)
    elif ship.orders == SET_RANGE:
        mind.manner, mind.wanted_range = HOLDING, ship.ordered_range
    else:
        mind.manner = CLOSING if ship.orders == PLAIN else RUNNING


def _weigh_ranges(battle: SteelBattle, index: int, distance: int, clock: float) -> None:
    """Settle the range to seek, and what he will give up to get there."""
    ship, mind, zones = battle.ships[index], battle.minds[index], battle.zones[0]
    enemy, own, threat = (
        battle.ships[mind.quarry],
        own_fire(battle, index),
        enemy_fire(battle, index),
    )
    slack, speed = SLACK * way_of(enemy), speed_of(ship)
    ordered = mind.manner == HOLDING or mind.manner == CLOSING
    if mind.manner == CLOSING:
        mind.wanted_range = zones.far_end[own.strongest_zone]
    elif mind.manner != HOLDING:
        mind.wanted_range = _best_range(zones, own, threat, distance, speed, slack, clock)
    here = zones.zone_of[min(FAR_OFF, distance)]
    gain = max(broadside(own, zones.zone_of[mind.wanted_range]), own.strongest // 8, 1)
    danger = broadside(threat, zone_at(zones, mind.wanted_range - slack))
    by_hulls = max(1, ship.hull) / max(1, enemy.hull)
    mind.exchange_rate = 1 / ((1 - HULLS_COUNT) * (danger + clock) / gain + HULLS_COUNT * by_hulls)
    regret = gain - broadside(own, here) + mind.exchange_rate * (broadside(threat, here) - danger)
    mind.pull = (
        (ORDERED_PULL if ordered else PULL) * gain + REGRET_PULL * max(0.0, regret)
    ) / speed


def _best_range(
    zones: Zones,
    own: FireTable,
    threat: FireTable,
    distance: int,
    speed: int,
    slack: float,
    clock: float,
) -> int:
    """He weighs only the far end of each zone: nearer in, only the enemy gains."""
    best, best_gain, best_cost, inside = 0, -1.0, 1.0, math.ceil(slack - ROUNDING_UP)
    for zone in range(max(1, own.end_zone)):
        gain, end = float(broadside(own, zone)), zones.far_end[zone]
        cost = broadside(threat, zone_within(zones, end - inside)) + clock
        cost *= speed + DELAY * abs(end - distance)
        if gain * best_cost > best_gain * cost:
            best, best_gain, best_cost = end, gain, cost
    return best
