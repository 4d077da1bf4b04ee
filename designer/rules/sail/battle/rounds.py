"""The course of a Sail battle: its start, the order of a round, and step 4, the end."""

from designer.model.dice import Roller
from designer.rules.battle.referee import (
    CREWLESS,
    DISARMED,
    ESCAPED,
    FIGHTING,
    STRUCK,
    SUNK,
    Referee,
    close_round,
    meet_fates,
    open_battle,
)
from designer.rules.battle.rolling import BY_CHANCE, pick, set_or_drawn
from designer.rules.orders import FLEE, SET_RANGE
from designer.rules.sail.battle.captain import is_running, nearest_enemy, reckon_power
from designer.rules.sail.battle.damage import suffer
from designer.rules.sail.battle.firing import load_or_fire, muster
from designer.rules.sail.battle.hexes import PORT_SIDE, step_q, step_r, turned
from designer.rules.sail.battle.movement import move
from designer.rules.sail.battle.state import LEFT_THE_FIGHT, SailBattle, Ship
from designer.rules.sail.declaration import CHANCE_RANGE_AT_ANCHOR, CHANCE_RANGE_UNDER_WAY
from designer.rules.sail.mechanics import HORIZON

#: Hexes between neighbours in a side's line.
INTERVAL = 2


def begin(battle: SailBattle, dice: Roller, referee: Referee) -> None:
    sea = battle.sea[0]
    for number in range(len(battle.engines)):
        battle.engines[number] = battle.fresh_engines[number]
    for index in range(len(battle.ships)):
        battle.ships[index] = battle.fresh_ships[index]
    sea.quiet_rounds = sea.blow_count = 0
    least, most = CHANCE_RANGE_AT_ANCHOR if sea.anchored else CHANCE_RANGE_UNDER_WAY
    sea.starting_range = set_or_drawn(dice, sea.set_range, least, most)
    if sea.anchored:
        _anchor(battle)
    else:
        _get_under_way(battle, dice)
    open_battle(referee, battle.ships, dice, sea.set_rounds)


def play_round(battle: SailBattle, dice: Roller, referee: Referee) -> None:
    if not battle.sea[0].anchored:
        move(battle, dice, referee)
    load_or_fire(battle, dice, referee)
    suffer(battle, dice, referee)
    end(battle, referee)


def end(battle: SailBattle, referee: Referee) -> None:
    ships = battle.ships
    for index in range(len(ships)):
        if ships[index].must_remuster:
            _remuster(battle, index)
        ships[index].next_fate = _fate(battle, ships[index])
    meet_fates(referee, ships, LEFT_THE_FIGHT)
    close_round(referee, ships)


def count_engines(battle: SailBattle, ship: Ship) -> None:
    ship.usable_engines = 0
    for number in range(ship.first_engine, ship.end_engine):
        muster(battle.sea[0], battle.engines[number])
        ship.usable_engines += battle.engines[number].usable


def _remuster(battle: SailBattle, index: int) -> None:
    battle.ships[index].must_remuster = False
    count_engines(battle, battle.ships[index])
    if not battle.sea[0].anchored:
        reckon_power(battle, index)
        for other in range(len(battle.ships)):
            battle.ships[other].must_rethink = True


def _fate(battle: SailBattle, ship: Ship) -> int:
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
    enemy, distance = nearest_enemy(battle, ship)
    if distance <= HORIZON:
        return False
    # Of a chaser and her chase, only the chase is said to have escaped.
    return is_running(ship) or not is_running(battle.ships[enemy])


def _anchor(battle: SailBattle) -> None:
    """Places only for the chart: at anchor every enemy counts as lying at the set range."""
    distance = battle.sea[0].starting_range
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        ship.r = distance * ship.side
        ship.q = ship.station * INTERVAL - ship.r // 2
        # Side A lies to the north, so it shows its port side by heading west.
        ship.heading = 3 if (ship.shown_side == PORT_SIDE) == (ship.side == 0) else 0


def _get_under_way(battle: SailBattle, dice: Roller) -> None:
    sea = battle.sea[0]
    sea.downwind = turned(set_or_drawn(dice, sea.set_wind, 0, 5), 3)
    headings = (
        set_or_drawn(dice, sea.set_heading[0], 0, 5),
        set_or_drawn(dice, sea.set_heading[1], 0, 5),
    )
    # A bearing left to chance is any hex of the ring at that range, not only its six corners.
    corner = set_or_drawn(dice, sea.set_bearing, 0, 5)
    along_ring = pick(dice, sea.starting_range) if sea.set_bearing == BY_CHANCE else 0
    line = turned(corner, 2)
    for index in range(len(battle.ships)):
        ship = battle.ships[index]
        out = sea.starting_range * ship.side
        along = along_ring * ship.side + ship.station * INTERVAL
        ship.q = step_q(corner) * out + step_q(line) * along
        ship.r = step_r(corner) * out + step_r(line) * along
        ship.heading = headings[ship.side]
        reckon_power(battle, index)
        if ship.orders == BY_CHANCE:
            ship.orders = pick(dice, 3)
            if ship.orders == SET_RANGE:
                ship.wanted_range = 1 + pick(dice, max(1, sea.longest_reach))
