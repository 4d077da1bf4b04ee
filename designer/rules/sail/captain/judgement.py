"""What a captain makes of each ship's fire: whom to fight, at what range, and whom to shoot at."""

from designer.rules.battle.dice import DECLINED
from designer.rules.orders import BEST
from designer.rules.sail.battle.crew_fire import marines_shooting
from designer.rules.sail.battle.sighting import is_engine, may_fire_at, nearest_enemy, shot_number
from designer.rules.sail.battle.state import AT_CREW, SailBattle
from designer.rules.sail.hexes import NEITHER_SIDE, PORT_SIDE, STARBOARD_SIDE
from designer.rules.sail.mechanics import HORIZON

HOPELESS = -(10**9)
#: He would give this many felled hands for a hull point.
HANDS_A_HULL_POINT = 4


def usual_aim(battle: SailBattle, source: int) -> int:
    return battle.engines[source].usual_aim if is_engine(battle, source) else AT_CREW


def worth(battle: SailBattle, source: int, distance: int) -> int:
    """Of one shot, in thousandths of a hull point."""
    harm: int = battle.sights[source].mean_harm[distance]
    return harm // HANDS_A_HULL_POINT if usual_aim(battle, source) == AT_CREW else harm


def reconsider(battle: SailBattle, index: int) -> None:
    """Reckon this ship's fire again, and have every captain think again."""
    ship, power = battle.ships[index], battle.power[index]
    for distance in range(battle.sea[0].longest_reach + 1):
        power.at[PORT_SIDE, distance] = power.at[STARBOARD_SIDE, distance] = 0
    for number in range(ship.first_engine, ship.end_engine):
        engine, sights = battle.engines[number], battle.sights[number]
        if engine.usable and engine.side != NEITHER_SIDE:
            share = 4096 // (engine.load_time + 1)
            for distance in range(sights.least_range, sights.greatest_range + 1):
                power.at[engine.side, distance] += worth(battle, number, distance) * share >> 12
    if ship.marines > 0:
        for distance in range(1, battle.sights[ship.marine_source].greatest_range + 1):
            volley = worth(battle, ship.marine_source, distance) * marines_shooting(ship)
            power.at[PORT_SIDE, distance] += volley // (ship.marine_load + 1)
            power.at[STARBOARD_SIDE, distance] += volley // (ship.marine_load + 1)
    for other in range(len(battle.ships)):
        battle.minds[other].must_rethink = True


def best_power(battle: SailBattle, index: int, distance: int) -> int:
    power = battle.power[index]
    best: int = max(power.at[PORT_SIDE, distance], power.at[STARBOARD_SIDE, distance])
    return best


def best_range(battle: SailBattle, index: int, enemy: int) -> int:
    """Where her damage most exceeds the enemy's, of the ranges at which she does half her best.

    Ties go to the range at which she does more herself, and then to the nearest.
    """
    reach = battle.sea[0].longest_reach
    most = 0
    for distance in range(1, reach + 1):
        most = max(most, best_power(battle, index, distance))
    if most == 0:
        return HORIZON
    chosen, best_margin, best_own = 0, HOPELESS, 0
    for distance in range(1, reach + 1):
        own = best_power(battle, index, distance)
        margin = own - best_power(battle, enemy, distance)
        if 2 * own >= most and (margin > best_margin or (margin == best_margin and own > best_own)):
            chosen, best_margin, best_own = distance, margin, own
    return chosen


def make_plans(battle: SailBattle, index: int) -> None:
    """Settle the enemy, range and side to fight with; again only when something has changed."""
    ship, mind = battle.ships[index], battle.minds[index]
    quarry, _ = nearest_enemy(battle, ship)
    if quarry == mind.quarry and not mind.must_rethink:
        return
    mind.quarry, mind.must_rethink = quarry, False
    mind.wanted_range = ship.ordered_range
    if ship.orders == BEST:
        mind.wanted_range = best_range(battle, index, quarry)
    mind.stronger_side = _stronger_side(battle, index)


def _stronger_side(battle: SailBattle, index: int) -> int:
    power, wanted = battle.power[index], battle.minds[index].wanted_range
    lead = power.at[STARBOARD_SIDE, wanted] - power.at[PORT_SIDE, wanted]
    if lead == 0:
        for distance in range(1, battle.sea[0].longest_reach + 1):
            lead += power.at[STARBOARD_SIDE, distance] - power.at[PORT_SIDE, distance]
    return NEITHER_SIDE if lead == 0 else STARBOARD_SIDE if lead > 0 else PORT_SIDE


def choose_shot(battle: SailBattle, source: int, sighted: int) -> int:
    """Of the enemies that it can reach, the one that it would bring nearest to striking."""
    if sighted == 1:
        return shot_number(battle.sightings[0].ship, usual_aim(battle, source))
    chosen, best_worth, best_left = DECLINED, -1, 1
    for number in range(sighted):
        seen = battle.sightings[number]
        if may_fire_at(battle, source, seen):
            other = battle.ships[seen.ship]
            value, left = worth(battle, source, seen.distance), other.hull - other.strike_at
            if value * best_left > best_worth * left:
                chosen = shot_number(seen.ship, usual_aim(battle, source))
                best_worth, best_left = value, left
    return chosen
