"""The captain: picks a range, steers to bring his guns to bear, and makes smoke when it pays."""

from designer.rules.orders import BEST_RANGE, FLEE
from designer.rules.steel.battle.sighting import broadside, distance_and_arc, firepower
from designer.rules.steel.battle.state import Sea, Ship, SteelBattle
from designer.rules.steel.bearings import (
    HEADINGS,
    PORT_SIDE,
    STARBOARD_SIDE,
    UNIT,
    UNITS_A_CM,
    arc_of,
    distance_cm,
)
from designer.rules.steel.mechanics import band_end, least_run, sharpest_turn, top_speed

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


def make_plans(battle: SteelBattle, ship: Ship, quarry: int) -> None:
    """Settle the range to fight at; again only for a new enemy, or when guns have been lost."""
    enemy = battle.ships[quarry]
    if quarry == ship.quarry and ship.guns + enemy.guns == ship.guns_reckoned:
        return
    ship.quarry, ship.guns_reckoned = quarry, ship.guns + enemy.guns
    if ship.orders == BEST_RANGE:
        ship.wanted_range = best_range(battle, ship, enemy)
    ship.wanted_power = max(1, broadside(battle, ship, enemy, ship.wanted_range, False))


def choose_move(battle: SteelBattle, ship: Ship) -> tuple[int, int]:
    """The turn, in steps to starboard, and the run in cm. Of equal moves, the straightest."""
    sea, enemy = battle.sea[0], battle.ships[ship.quarry]
    dx, dy = enemy.x - ship.x, enemy.y - ship.y
    speed = top_speed(ship.full_speed, ship.engines)
    distance = distance_cm(dx, dy)
    # Guns are weighed at the range that she can hope to be at when they fire.
    outlook = max(distance - speed, min(distance, ship.wanted_range))
    for arc in range(len(ship.power_by_arc)):
        ship.power_by_arc[arc] = firepower(battle, ship, enemy, arc, outlook, False)

    best_merit, best_turn, best_run = 0, 0, 0
    for option in range(2 * sharpest_turn(ship.steering) + 1):
        turn = (option + 1) // 2 * (1 if option % 2 else -1)
        heading = (ship.heading + turn + HEADINGS) % HEADINGS
        for run in (speed, least_run(speed)):
            east, south = displacement(sea, heading, run)
            merit = _merit(sea, ship, heading, dx - east, dy - south)
            if best_run == 0 or merit > best_merit:
                best_merit, best_turn, best_run = merit, turn, run
    return best_turn, best_run


def displacement(sea: Sea, heading: int, run: int) -> tuple[int, int]:
    units = run * UNITS_A_CM
    east, south = sea.east[heading] * units, sea.south[heading] * units
    return (east + UNIT // 2) // UNIT, (south + UNIT // 2) // UNIT


def wants_smoke(battle: SteelBattle, ship: Ship) -> bool:
    """Smoke blinds both, so he makes it when running, or when it costs the enemy more."""
    enemy = battle.ships[ship.quarry]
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


def _merit(sea: Sea, ship: Ship, heading: int, dx: int, dy: int) -> int:
    """How well he likes ending the move on this heading, with the enemy at this offset."""
    if ship.orders == FLEE:
        return dx * dx + dy * dy
    east, south = sea.east[heading], sea.south[heading]
    distance = distance_cm(dx, dy)
    beyond = distance - ship.wanted_range
    astray = TOO_FAR * beyond if beyond > 0 else -TOO_NEAR * beyond
    power: int = ship.power_by_arc[arc_of(east, south, dx, dy)]
    # A pull toward her stronger side, which may lie more than one turn away.
    lead = ship.power_by_arc[STARBOARD_SIDE] - ship.power_by_arc[PORT_SIDE]
    if lead != 0:
        power += lead * ((east * dy - south * dx) // UNIT) // (UNITS_A_CM * max(1, distance))
    return power * TOO_FAR * CM_A_BROADSIDE - astray * ship.wanted_power
