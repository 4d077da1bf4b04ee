"""The course of a Steel battle: its start, the order of a turn, and one ship's activation."""

from designer.model.dice import Roller
from designer.rules.battle.referee import (
    ESCAPED,
    FIGHTING,
    NOBODY,
    Referee,
    close_round,
    note,
    open_battle,
)
from designer.rules.battle.rolling import BY_CHANCE, pick, set_or_drawn
from designer.rules.orders import FLEE
from designer.rules.steel.battle.captain import choose_move, displacement, make_plans, wants_smoke
from designer.rules.steel.battle.damage import control_damage, settle_fate
from designer.rules.steel.battle.firing import fire
from designer.rules.steel.battle.sighting import distance_and_arc, nearest_enemy
from designer.rules.steel.battle.state import (
    LAY_STOPPED,
    LEFT_THE_FIGHT,
    MADE_SMOKE,
    STEAMED,
    WON_THE_LOT,
    Ship,
    SteelBattle,
)
from designer.rules.steel.bearings import HEADINGS, UNITS_A_CM
from designer.rules.steel.declaration import CHANCE_RANGE_AT_ANCHOR, CHANCE_RANGE_UNDER_WAY
from designer.rules.steel.mechanics import HORIZON

#: The cm between neighbours in a side's line.
INTERVAL = 12


def begin(battle: SteelBattle, dice: Roller, referee: Referee) -> None:
    """Side A lies to the west and side B to the east, each in a line from north to south."""
    sea = battle.sea[0]
    for number in range(len(battle.turrets)):
        battle.turrets[number] = battle.fresh_turrets[number]
    for number in range(len(battle.profiles)):
        battle.profiles[number] = battle.fresh_profiles[number]
    least, most = CHANCE_RANGE_AT_ANCHOR if sea.anchored else CHANCE_RANGE_UNDER_WAY
    sea.starting_range = set_or_drawn(dice, sea.set_range, least, most)
    headings = (
        _first_heading(dice, 0, sea.set_approach[0]),
        _first_heading(dice, 1, sea.set_approach[1]),
    )
    for index in range(len(battle.ships)):
        battle.ships[index] = battle.fresh_ships[index]
        ship = battle.ships[index]
        ship.x = ship.side * sea.starting_range * UNITS_A_CM
        ship.y = ship.station * INTERVAL * UNITS_A_CM
        ship.heading = headings[ship.side]
    open_battle(referee, battle.ships, dice, sea.set_rounds)


def play_turn(battle: SteelBattle, dice: Roller, referee: Referee) -> None:
    """The sides activate a ship each in turn, the first drawn by lot, until all have acted."""
    ships = battle.ships
    for index in range(len(ships)):
        ships[index].activated = False
    side = pick(dice, 2)
    index = _next_to_act(battle, side)
    note(referee, WON_THE_LOT, index, NOBODY, NOBODY, (side,))
    while index != NOBODY:
        activate(battle, dice, referee, index)
        index = _next_to_act(battle, 1 - ships[index].side)
    close_round(referee, ships)


def activate(battle: SteelBattle, dice: Roller, referee: Referee, index: int) -> None:
    """Move, make smoke, fire, control damage. Whatever she does takes effect at once."""
    sea, ship = battle.sea[0], battle.ships[index]
    ship.activated, ship.in_smoke = True, False
    quarry = nearest_enemy(battle, ship)
    if quarry != NOBODY and ship.guns:
        if not sea.anchored:
            make_plans(battle, ship, quarry)
            _move(battle, referee, index)
            if sea.smoke_allowed and ship.smoke and wants_smoke(battle, ship):
                ship.smoke, ship.in_smoke = ship.smoke - 1, True
                note(referee, MADE_SMOKE, index, NOBODY, NOBODY, (ship.smoke,))
        fire(battle, dice, referee, index)
        # The fight ends with the last enemy, so no fire can take the victory from her.
        if (ship.fires or ship.stopped) and nearest_enemy(battle, ship) != NOBODY:
            control_damage(dice, referee, ship, index)
    settle_fate(referee, ship, index)
    if ship.fate == FIGHTING and ship.orders == FLEE and _is_over_the_horizon(battle, ship):
        ship.fate = ESCAPED
        note(referee, LEFT_THE_FIGHT, index, NOBODY, NOBODY, (ship.fate,))


def _first_heading(dice: Roller, side: int, enemy_in_arc: int) -> int:
    if enemy_in_arc == BY_CHANCE:
        return pick(dice, HEADINGS)
    return (side * HEADINGS // 2 - enemy_in_arc * HEADINGS // 4) % HEADINGS


def _next_to_act(battle: SteelBattle, side: int) -> int:
    """That side's next ship in line, or the other side's if it has none left to activate."""
    chosen = NOBODY
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        if ship.fate == FIGHTING and not ship.activated:
            if ship.side == side:
                return index
            if chosen == NOBODY:
                chosen = index
    return chosen


def _move(battle: SteelBattle, referee: Referee, index: int) -> None:
    ship = battle.ships[index]
    if ship.stopped:
        note(referee, LAY_STOPPED, index, NOBODY, NOBODY, (ship.engines,))
        return
    turn, run = choose_move(battle, ship)
    ship.heading = (ship.heading + turn + HEADINGS) % HEADINGS
    east, south = displacement(battle.sea[0], ship.heading, run)
    ship.x += east
    ship.y += south
    note(referee, STEAMED, index, NOBODY, NOBODY, (turn, run))


def _is_over_the_horizon(battle: SteelBattle, ship: Ship) -> bool:
    enemy = nearest_enemy(battle, ship)
    if enemy == NOBODY:
        return False
    distance, _ = distance_and_arc(battle.sea[0], ship, battle.ships[enemy])
    return distance > HORIZON
