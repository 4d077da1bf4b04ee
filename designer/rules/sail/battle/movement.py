"""Step 1 of a Sail round: the moves that a ship may choose, and all ships making them at once."""

from designer.rules.battle.log import Log, note
from designer.rules.battle.vessel import FIGHTING
from designer.rules.sail.battle.events import Drifted, Fouled, Sailed
from designer.rules.sail.battle.state import SailBattle, Sea, Ship
from designer.rules.sail.hexes import hex_distance, sixths_between, step_q, step_r, turned
from designer.rules.sail.mechanics import sailing_speed

#: A decision. Its answers are made by `move_number`.
MOVE = "move"
_RUNS_A_HEADING = 128


def move_number(heading: int, run: int) -> int:
    return heading * _RUNS_A_HEADING + run


def heading_and_run(move: int) -> tuple[int, int]:
    return move // _RUNS_A_HEADING, move % _RUNS_A_HEADING


def adrift(ship: Ship) -> bool:
    return ship.masts_standing == 0 or ship.sailors == 0


def legal_turns(ship: Ship) -> range:
    """In sixths of a circle to starboard."""
    return range(-ship.sharpest_turn, ship.sharpest_turn + 1)


def legal_runs(sea: Sea, ship: Ship, heading: int) -> range:
    speed = top_speed(ship, sixths_between(heading, sea.downwind))
    return range(min(1, speed), speed + 1)


def legal_moves(sea: Sea, ship: Ship) -> list[int]:
    headings = [turned(ship.heading, turn) for turn in legal_turns(ship)]
    return [move_number(each, run) for each in headings for run in legal_runs(sea, ship, each)]


def top_speed(ship: Ship, off_downwind: int) -> int:
    short_handed = ship.sailors < ship.full_sailors
    speed = sailing_speed(
        ship.battle_speed, off_downwind, ship.masts_standing, ship.mast_count, short_handed
    )
    return max(1, speed + ship.speed_bonus) if speed else 0


def declare_move(ship: Ship, move: int) -> None:
    heading, run = heading_and_run(move)
    ship.next_heading = heading
    ship.next_q, ship.next_r = ship.q + step_q(heading) * run, ship.r + step_r(heading) * run


def make_moves(battle: SailBattle, log: Log) -> None:
    ships, downwind = battle.ships, battle.sea[0].downwind
    for index in range(len(ships)):
        ship = ships[index]
        if adrift(ship):
            ship.next_heading = ship.heading
            ship.next_q, ship.next_r = ship.q + step_q(downwind), ship.r + step_r(downwind)
    keep_clear(battle, log)
    for index in range(len(ships)):
        ship = ships[index]
        if ship.fate == FIGHTING:
            run = hex_distance(ship.next_q - ship.q, ship.next_r - ship.r)
            if adrift(ship):
                note(log, Drifted(index, run))
            else:
                ahead = (
                    ship.q + step_q(ship.next_heading) * run,
                    ship.r + step_r(ship.next_heading) * run,
                )
                astray = ahead != (ship.next_q, ship.next_r)
                note(log, Sailed(index, ship.heading, ship.next_heading, run, astray))
            ship.q, ship.r, ship.heading = ship.next_q, ship.next_r, ship.next_heading
            ship.last_run = 0 if adrift(ship) else min(run, 100)


def keep_clear(battle: SailBattle, log: Log) -> None:
    """Call off every move into a contested hex. A ship so held may block yet another."""
    ships = battle.ships
    blocked = True
    while blocked:
        blocked = False
        for index in range(len(ships) - 1):
            if ships[index].fate == FIGHTING:
                blocked |= _stop_if_crowded(battle, log, index)


def _stop_if_crowded(battle: SailBattle, log: Log, first: int) -> bool:
    """Stop this ship and all those after her that are bound for the same hex, if there are any."""
    ships = battle.ships
    q, r, crowded = ships[first].next_q, ships[first].next_r, False
    for index in range(first + 1, len(ships)):
        crowded |= _bound_for(ships[index], q, r)
    stopped = False
    for index in range(len(ships) if crowded else 0):
        ship = ships[index]
        if _bound_for(ship, q, r) and (ship.q != q or ship.r != r):
            ship.next_q, ship.next_r = ship.q, ship.r
            note(log, Fouled(index))
            stopped = True
    return stopped


def _bound_for(ship: Ship, q: int, r: int) -> bool:
    return ship.next_q == q and ship.next_r == r and ship.fate == FIGHTING
