"""What a captain makes of each ship's fire: whom to fight, at what range, and whom to shoot at."""

from designer.rules.battle.dice import DECLINED
from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee, whim
from designer.rules.battle.vessel import is_enemy
from designer.rules.orders import BEST, PLAIN
from designer.rules.sail.battle.crew_fire import marines_shooting
from designer.rules.sail.battle.fates import is_running
from designer.rules.sail.battle.sighting import (
    distance_between,
    is_engine,
    may_fire_at,
    shot_number,
)
from designer.rules.sail.battle.state import AT_CREW, SailBattle, Ship, Sighting
from designer.rules.sail.captain.plans import (
    AT_THE_CREW,
    BY_THREAT,
    BY_WEAKNESS,
    HOLD_RANGE,
    TRADE_FIRE,
    targets_of,
)
from designer.rules.sail.hexes import (
    ARCS,
    BOW,
    NEITHER_SIDE,
    PORT_SIDE,
    STARBOARD_SIDE,
    STERN,
    hex_distance,
)
from designer.rules.sail.mechanics import HORIZON

HOPELESS = -(10**9)
#: He would give this many felled hands for a hull point.
HANDS_A_HULL_POINT = 4
#: How far beyond her reach a plan may keep her.
DASH = 8


def usual_aim(battle: SailBattle, source: int) -> int:
    return battle.engines[source].usual_aim if is_engine(battle, source) else AT_CREW


def worth(battle: SailBattle, source: int, distance: int) -> int:
    """Of one shot, in thousandths of a hull point."""
    harm: int = battle.sights[source].mean_harm[distance]
    return harm // HANDS_A_HULL_POINT if usual_aim(battle, source) == AT_CREW else harm


def reconsider(battle: SailBattle, index: int) -> None:
    """Reckon this ship's fire again, and have every captain think again."""
    ship, power = battle.ships[index], battle.power[index]
    # As plain Python a record's fields are slow to reach, so none is reached inside a long loop.
    at, reach, has_marines = power.at, battle.sea[0].longest_reach, ship.marines > 0
    for arc in range(ARCS):
        power.weight[arc] = 0
    for distance in range(reach + 1):
        steady = marines_power(battle, ship, distance) if has_marines else 0
        for arc in range(ARCS):
            at[arc, distance] = steady
    for number in range(ship.first_engine, ship.end_engine):
        engine, sights = battle.engines[number], battle.sights[number]
        engine.weight = worth(battle, number, sights.least_range) if engine.usable else 0
        if engine.usable and engine.side != NEITHER_SIDE:
            power.weight[engine.side] += engine.weight
            arc, harm = engine.side, sights.mean_harm
            share = 4096 // (engine.load_time + 1)
            share //= HANDS_A_HULL_POINT if engine.usual_aim == AT_CREW else 1
            for distance in range(sights.least_range, sights.greatest_range + 1):
                at[arc, distance] += harm[distance] * share >> 12
    peak = 0
    for distance in range(1, reach + 1):
        peak = max(peak, at[0, distance], at[1, distance], at[2, distance], at[3, distance])
    power.peak = peak
    for other in range(len(battle.ships)):
        battle.minds[other].must_rethink = True


def marines_power(battle: SailBattle, ship: Ship, distance: int) -> int:
    if ship.marines == 0:
        return 0
    volley = worth(battle, ship.marine_source, distance) * marines_shooting(ship)
    return volley // (ship.marine_load + 1)


def best_power(battle: SailBattle, index: int, distance: int) -> int:
    at = battle.power[index].at
    broadside = max(at[PORT_SIDE, distance], at[STARBOARD_SIDE, distance])
    return int(max(broadside, at[BOW, distance], at[STERN, distance]))


def best_range(battle: SailBattle, index: int, enemy: int) -> int:
    """Where her damage most exceeds the enemy's, of the ranges at which she does half her best.

    Ties go to the range at which she does more herself, and then to the nearest.
    """
    reach, most = battle.sea[0].longest_reach, battle.power[index].peak
    if most == 0:
        return HORIZON
    chosen, best_margin, best_own = 0, HOPELESS, 0
    for distance in range(1, reach + 1):
        own = best_power(battle, index, distance)
        margin = own - best_power(battle, enemy, distance)
        if 2 * own >= most and (margin > best_margin or (margin == best_margin and own > best_own)):
            chosen, best_margin, best_own = distance, margin, own
    return chosen


def strongest_range(battle: SailBattle, index: int) -> int:
    """The farthest of the ranges at which she does the most."""
    distance = battle.sea[0].longest_reach
    while best_power(battle, index, distance) < battle.power[index].peak:
        distance -= 1
    return distance


def choose_quarry(battle: SailBattle, ship: Ship) -> int:
    """The nearest enemy, counting one who is harmless or running as twice as far off and more."""
    quarry, least = NOBODY, -HOPELESS
    for index in range(len(battle.ships)):
        other = battle.ships[index]
        if is_enemy(ship, other):
            distance = hex_distance(other.q - ship.q, other.r - ship.r)
            if battle.power[index].peak == 0:
                distance += 2 * HORIZON
            elif is_running(other):
                distance *= 2
            # Of two as near, the one with less hull left; and then by places, which go by lot.
            rank = (4096 * distance + other.hull) * 64 + other.station
            if rank < least:
                quarry, least = index, rank
    return quarry


def make_plans(battle: SailBattle, index: int, quarry: int, steering: int) -> None:
    """Settle the range and side to fight this enemy with; again only when something has changed."""
    ship, mind = battle.ships[index], battle.minds[index]
    if quarry == mind.quarry and steering == mind.steering and not mind.must_rethink:
        return
    mind.quarry, mind.steering, mind.must_rethink = quarry, steering, False
    if ship.orders == PLAIN or (ship.orders == BEST and steering == TRADE_FIRE):
        mind.wanted_range = strongest_range(battle, index)
    elif ship.orders != BEST:
        mind.wanted_range = ship.ordered_range
    elif _can_fire_near(battle, index, steering - HOLD_RANGE):
        mind.wanted_range = steering - HOLD_RANGE
    else:
        mind.wanted_range = best_range(battle, index, quarry)
    mind.stronger_side = _stronger_side(battle, index)


def _can_fire_near(battle: SailBattle, index: int, distance: int) -> bool:
    """A plan's range holds only for a ship that can still do harm within a dash of it."""
    harm = 0
    for near in range(max(1, distance - DASH), min(HORIZON, distance + 1) + 1):
        harm += best_power(battle, index, near)
    return 0 < distance <= HORIZON and harm > 0


def _stronger_side(battle: SailBattle, index: int) -> int:
    power, wanted = battle.power[index], battle.minds[index].wanted_range
    lead = power.at[STARBOARD_SIDE, wanted] - power.at[PORT_SIDE, wanted]
    if lead == 0:
        for distance in range(1, battle.sea[0].longest_reach + 1):
            lead += power.at[STARBOARD_SIDE, distance] - power.at[PORT_SIDE, distance]
    return NEITHER_SIDE if lead == 0 else STARBOARD_SIDE if lead > 0 else PORT_SIDE


def choose_shot(battle: SailBattle, referee: Referee, index: int, source: int, sighted: int) -> int:
    """Of the enemies that it can reach, the one whose fire it would do most to silence."""
    ship, aim = battle.ships[index], usual_aim(battle, source)
    way = targets_of(referee.plan[ship.side]) if ship.orders == BEST else BY_THREAT
    if way == AT_THE_CREW:
        way = BY_THREAT
        aim = AT_CREW if is_engine(battle, source) and battle.engines[source].aim_is_open else aim
    if sighted == 1:
        return shot_number(battle.sightings[0].ship, aim)
    target, best, ties = NOBODY, -1.0, 0
    for number in range(sighted):
        seen = battle.sightings[number]
        if may_fire_at(battle, source, seen):
            merit = worth(battle, source, seen.distance) * _urgency(battle, seen, way)
            if merit >= best:
                ties = ties + 1 if merit == best else 1
                if ties == 1 or whim(referee, ties) == 0:
                    target, best = seen.ship, merit
    if battle.power[target].peak == 0 and battle.power[choose_quarry(battle, ship)].peak > 0:
        # The shot is better kept for an enemy who can hurt her, if one is about.
        quarry = battle.ships[choose_quarry(battle, ship)]
        if distance_between(battle.sea[0], ship, quarry) <= battle.sea[0].longest_reach + 6:
            return DECLINED
    return shot_number(target, aim)


def _urgency(battle: SailBattle, seen: Sighting, way: int) -> float:
    """What a hull point off this enemy is worth."""
    enemy, peak = battle.ships[seen.ship], battle.power[seen.ship].peak
    left = max(1, enemy.hull - enemy.strike_at)
    if peak == 0:
        return 1e-9 / left
    if way == BY_THREAT:
        return (peak + best_power(battle, seen.ship, seen.distance)) / left
    return 1 / left if way == BY_WEAKNESS else 1.0
