"""The captain: picks an enemy and a range, and looks one move ahead."""

from designer.model.dice import Roller
from designer.rules.battle.referee import FIGHTING, NOBODY
from designer.rules.battle.rolling import heads, pick
from designer.rules.orders import BEST_RANGE, FLEE
from designer.rules.sail.battle.hexes import (
    NEITHER_SIDE,
    PORT_SIDE,
    STARBOARD_SIDE,
    bearing_side,
    hex_distance,
    sixths_between,
    step_q,
    step_r,
    turned,
)
from designer.rules.sail.battle.state import SailBattle, Sea, Ship
from designer.rules.sail.mechanics import HORIZON, sailing_speed

#: A move's merit is in thousandths of a hull point, like an engine's worth.
HEX_OFF_RANGE = 100
READY_TO_BEAR = 150
HEAD_TO_WIND = 2000
HOPELESS = -(10**9)
#: What he thinks a felled hand is worth. In trials, from 50 to 1,000 made little difference.
HAND_WORTH = 250
#: After this many rounds without a shot he may shorten sail, to break a stalemate.
PATIENCE = 5


def nearest_enemy(battle: SailBattle, ship: Ship) -> tuple[int, int]:
    """Her number, and how far off she is."""
    nearest, least = NOBODY, 10**9
    for index in range(len(battle.ships)):
        other = battle.ships[index]
        if other.side != ship.side and other.fate == FIGHTING:
            distance = hex_distance(other.q - ship.q, other.r - ship.r)
            if distance < least:
                nearest, least = index, distance
    return nearest, least


def is_running(ship: Ship) -> bool:
    """An unarmed ship has no best range, so she keeps away."""
    unarmed = not ship.began_armed and ship.marines == 0
    return ship.orders == FLEE or (ship.orders == BEST_RANGE and unarmed)


def marines_shooting(ship: Ship) -> int:
    return min(ship.marines, ship.rail)


def reckon_power(battle: SailBattle, index: int) -> None:
    ship, power = battle.ships[index], battle.power[index]
    for distance in range(battle.sea[0].longest_reach + 1):
        power.at[PORT_SIDE, distance] = power.at[STARBOARD_SIDE, distance] = 0
    for number in range(ship.first_engine, ship.end_engine):
        engine, sights = battle.engines[number], battle.sights[number]
        if engine.usable and engine.side != NEITHER_SIDE:
            share = 4096 // (engine.load_time + 1)
            for distance in range(sights.least_range, sights.greatest_range + 1):
                power.at[engine.side, distance] += sights.worth[distance] * share >> 12
    if ship.marines > 0:
        sights = battle.sights[ship.marine_sights]
        for distance in range(1, sights.greatest_range + 1):
            worth = sights.worth[distance] * marines_shooting(ship) // (ship.marine_load + 1)
            power.at[PORT_SIDE, distance] += worth
            power.at[STARBOARD_SIDE, distance] += worth


def best_power(battle: SailBattle, index: int, distance: int) -> int:
    power = battle.power[index]
    best: int = max(power.at[PORT_SIDE, distance], power.at[STARBOARD_SIDE, distance])
    return best


def best_range(battle: SailBattle, index: int, enemy: int) -> int:
    """Where her damage most exceeds the enemy's, of the ranges at which she does half her best.

    Ties go to the range at which she does more herself, and then to the nearest. In trials among
    the stock ships that did as well as the middle of equal ranges, and better than the farthest.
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
    ship = battle.ships[index]
    quarry, _ = nearest_enemy(battle, ship)
    if quarry == ship.quarry and not ship.must_rethink:
        return
    ship.quarry, ship.must_rethink = quarry, False
    if ship.orders == BEST_RANGE:
        ship.wanted_range = best_range(battle, index, quarry)
    ship.stronger_side = _stronger_side(battle, index)


def _stronger_side(battle: SailBattle, index: int) -> int:
    power, wanted = battle.power[index], battle.ships[index].wanted_range
    lead = power.at[STARBOARD_SIDE, wanted] - power.at[PORT_SIDE, wanted]
    if lead == 0:
        for distance in range(1, battle.sea[0].longest_reach + 1):
            lead += power.at[STARBOARD_SIDE, distance] - power.at[PORT_SIDE, distance]
    return NEITHER_SIDE if lead == 0 else STARBOARD_SIDE if lead > 0 else PORT_SIDE


def top_speed(sea: Sea, ship: Ship, heading: int) -> int:
    return sailing_speed(
        ship.battle_speed,
        sixths_between(heading, sea.downwind),
        ship.masts_standing,
        ship.mast_count,
        ship.sailors < ship.full_sailors,
    )


def steer(battle: SailBattle, index: int, dice: Roller) -> None:
    """Choose her move for this round, expecting the enemy to hold her course and speed."""
    sea, ship = battle.sea[0], battle.ships[index]
    make_plans(battle, index)
    enemy = battle.ships[ship.quarry]
    dq = enemy.q + step_q(enemy.heading) * enemy.last_run - ship.q
    dr = enemy.r + step_r(enemy.heading) * enemy.last_run - ship.r
    running = is_running(ship)
    shorten_sail = not running and sea.quiet_rounds >= PATIENCE and heads(dice)

    best, ties, best_heading, best_run = HOPELESS, 0, ship.heading, 0
    for turn in range(-ship.sharpest_turn, ship.sharpest_turn + 1):
        heading = turned(ship.heading, turn)
        speed = top_speed(sea, ship, heading)
        for run in range(min(1, speed), (min(1, speed) if shorten_sail else speed) + 1):
            after_q, after_r = dq - step_q(heading) * run, dr - step_r(heading) * run
            merit = _merit(battle, ship, heading, after_q, after_r, running)
            merit -= HEAD_TO_WIND if speed == 0 else 0
            if merit > best:
                best, ties, best_heading, best_run = merit, 1, heading, run
            elif merit == best:
                ties += 1
                if pick(dice, ties) == 0:
                    best_heading, best_run = heading, run
    ship.next_heading = best_heading
    ship.next_q = ship.q + step_q(best_heading) * best_run
    ship.next_r = ship.r + step_r(best_heading) * best_run


def _merit(battle: SailBattle, ship: Ship, heading: int, dq: int, dr: int, running: bool) -> int:
    """How well he likes ending the move on this heading, with the enemy at this offset."""
    distance = hex_distance(dq, dr)
    if running:
        return distance * HEX_OFF_RANGE
    merit = -abs(distance - ship.wanted_range) * HEX_OFF_RANGE
    if distance > battle.sea[0].longest_reach:
        return merit
    if ship.marines > 0 and ship.marine_rounds_to_load == 0:
        merit += battle.sights[ship.marine_sights].worth[distance] * marines_shooting(ship)
    side = bearing_side(heading, dq, dr)
    if side == NEITHER_SIDE:
        return merit
    volley, in_range = 0, False
    for number in range(ship.first_engine, ship.end_engine):
        engine = battle.engines[number]
        if engine.side == side and engine.usable:
            worth = battle.sights[number].worth[distance]
            in_range |= worth > 0
            volley += worth if engine.loaded else 0
    if in_range and ship.stronger_side != 1 - side:
        merit += READY_TO_BEAR
    return merit + volley
