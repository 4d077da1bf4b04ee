"""The captain: picks a range, steers to bring his guns to bear, and makes smoke when it pays."""

from designer.rules.battle.dice import DECLINED
from designer.rules.battle.referee import Referee, whim
from designer.rules.orders import BEST, FLEE, SET_RANGE
from designer.rules.steel.battle.movement import (
    MAKE_SMOKE,
    displacement,
    move_number,
    speed_of,
    turned,
)
from designer.rules.steel.battle.sighting import distance_and_arc, nearest_enemy
from designer.rules.steel.battle.state import Mind, Sea, Ship, SteelBattle
from designer.rules.steel.bearings import (
    PORT_SIDE,
    STARBOARD_SIDE,
    UNIT,
    UNITS_A_CM,
    arc_of,
    distance_cm,
)
from designer.rules.steel.captain.firepower import broadside, firepower
from designer.rules.steel.mechanics import band_end, least_run, sharpest_turn

#: He would give up one broadside at his chosen range to come this many cm nearer to that range.
CM_A_BROADSIDE = 40
#: Being too near matters less than being too far, which costs him a range band.
TOO_FAR, TOO_NEAR = 2, 1
#: He will not fight where he does less than this part of his best, however safe it is there.
LEAST_SHARE = 4
#: Smoke must better the exchange of fire by this many percent.
SMOKE_MUST_GAIN = 20


def best_range(battle: SteelBattle, ship: Ship, enemy: Ship) -> int:
    """Where the exchange of broadsides is most in her favour. Ties go to where she does more.

    He weighs only the far end of each of his own bands: nearer in, only the enemy gains.
    """
    most = broadside(battle, ship, enemy, 0, False)
    chosen, chosen_own, chosen_threat = 0, 0, 1
    for number in range(ship.first_profile, ship.end_profile):
        for band in range(3 if battle.profiles[number].dice else 0):
            distance = band_end(battle.profiles[number].reach, band)
            own = broadside(battle, ship, enemy, distance, False)
            if LEAST_SHARE * own < most:
                continue
            threat = 1 + broadside(battle, enemy, ship, distance, False)
            lead = own * chosen_threat - chosen_own * threat
            if lead > 0 or (lead == 0 and own > chosen_own):
                chosen, chosen_own, chosen_threat = distance, own, threat
    return chosen


def make_plans(battle: SteelBattle, index: int) -> None:
    """Settle the range to fight at; again only for a new enemy, or when guns have been lost."""
    ship, mind = battle.ships[index], battle.minds[index]
    quarry = nearest_enemy(battle, ship)
    enemy = battle.ships[quarry]
    if quarry == mind.quarry and ship.guns + enemy.guns == mind.guns_reckoned:
        return
    mind.quarry, mind.guns_reckoned = quarry, ship.guns + enemy.guns
    mind.wanted_range = ship.ordered_range if ship.orders == SET_RANGE else 1
    if ship.orders == BEST:
        mind.wanted_range = best_range(battle, ship, enemy)
    mind.wanted_power = max(1, broadside(battle, ship, enemy, mind.wanted_range, False))


def choose_move(battle: SteelBattle, referee: Referee, index: int) -> int:
    """The turn, in steps to starboard, and the run in cm. Of equal moves, the straightest."""
    ship, mind = battle.ships[index], battle.minds[index]
    sea, enemy = battle.sea[0], battle.ships[mind.quarry]
    dx, dy = enemy.x - ship.x, enemy.y - ship.y
    speed = speed_of(ship)
    distance = distance_cm(dx, dy)
    # Guns are weighed at the range that she can hope to be at when they fire.
    outlook = max(distance - speed, min(distance, mind.wanted_range))
    for arc in range(len(mind.power_by_arc)):
        mind.power_by_arc[arc] = firepower(battle, ship, enemy, arc, outlook, False)

    best_merit, best_turn, best_run = 0, 0, 0
    first_hand = 2 * whim(referee, 2) - 1
    for option in range(2 * sharpest_turn(ship.steering) + 1):
        turn = (option + 1) // 2 * (first_hand if option % 2 else -first_hand)
        heading = turned(ship.heading, turn)
        for run in (speed, least_run(speed)):
            east, south = displacement(sea, heading, run)
            merit = _merit(sea, ship, mind, heading, dx - east, dy - south)
            if best_run == 0 or merit > best_merit:
                best_merit, best_turn, best_run = merit, turn, run
    return move_number(best_turn, best_run)


def choose_smoke(battle: SteelBattle, index: int) -> int:
    return (
        MAKE_SMOKE if _wants_smoke(battle, battle.ships[index], battle.minds[index]) else DECLINED
    )


def _wants_smoke(battle: SteelBattle, ship: Ship, mind: Mind) -> bool:
    """Smoke blinds both, so he makes it when running, or when it costs the enemy more."""
    enemy = battle.ships[mind.quarry]
    if enemy.in_smoke:
        return False
    distance, arc = distance_and_arc(battle.sea[0], ship, enemy)
    threat = broadside(battle, enemy, ship, distance, False)
    screened_threat = broadside(battle, enemy, ship, distance, True)
    if screened_threat == threat:
        return False
    own = firepower(battle, ship, enemy, arc, distance, False)
    if own == 0 or ship.orders == FLEE:
        return True
    screened_own = firepower(battle, ship, enemy, arc, distance, True)
    return 100 * screened_own * threat > (100 + SMOKE_MUST_GAIN) * own * screened_threat


def _merit(sea: Sea, ship: Ship, mind: Mind, heading: int, dx: int, dy: int) -> int:
    """How well he likes ending the move on this heading, with the enemy at this offset."""
    if ship.orders == FLEE:
        return dx * dx + dy * dy
    east, south = sea.east[heading], sea.south[heading]
    distance = distance_cm(dx, dy)
    beyond = distance - mind.wanted_range
    astray = TOO_FAR * beyond if beyond > 0 else -TOO_NEAR * beyond
    power: int = mind.power_by_arc[arc_of(east, south, dx, dy)]
    # A pull toward her stronger side, which may lie more than one turn away.
    lead = mind.power_by_arc[STARBOARD_SIDE] - mind.power_by_arc[PORT_SIDE]
    if lead != 0:
        power += lead * ((east * dy - south * dx) // UNIT) // (UNITS_A_CM * max(1, distance))
    return power * TOO_FAR * CM_A_BROADSIDE - astray * mind.wanted_power
