"""The first half of an activation: the moves that a ship may make, and her smoke."""

from designer.rules.battle.log import Log, note
from designer.rules.steel.battle.events import MadeSmoke, Steamed
from designer.rules.steel.battle.state import Sea, Ship
from designer.rules.steel.bearings import HEADINGS, UNIT, UNITS_A_CM
from designer.rules.steel.mechanics import least_run, sharpest_turn, top_speed

#: A decision. Its answers are made by `move_number`.
MOVE = "move"
#: A decision: `MAKE_SMOKE` or `DECLINED`.
SMOKE, MAKE_SMOKE = "smoke", 1
_RUNS_A_TURN, _NO_TURN = 128, 8


def move_number(turn: int, run: int) -> int:
    """One number for a move: `turn` steps to starboard, then `run` cm."""
    return (turn + _NO_TURN) * _RUNS_A_TURN + run


def turn_and_run(move: int) -> tuple[int, int]:
    return move // _RUNS_A_TURN - _NO_TURN, move % _RUNS_A_TURN


def speed_of(ship: Ship) -> int:
    """The most that she can steam, when she is not dead in the water."""
    return max(1, top_speed(ship.full_speed, ship.engines) + ship.speed_bonus)


def legal_moves(ship: Ship) -> list[int]:
    sharpest, speed = sharpest_turn(ship.steering), speed_of(ship)
    turns, runs = range(-sharpest, sharpest + 1), range(least_run(speed), speed + 1)
    return [move_number(turn, run) for turn in turns for run in runs]


def turned(heading: int, turn: int) -> int:
    heading += turn
    return heading + HEADINGS * (int(heading < 0) - int(heading >= HEADINGS))


def displacement(sea: Sea, heading: int, run: int) -> tuple[int, int]:
    units = run * UNITS_A_CM
    east, south = sea.east[heading] * units, sea.south[heading] * units
    return (east + UNIT // 2) // UNIT, (south + UNIT // 2) // UNIT


def steam(sea: Sea, log: Log, ship: Ship, index: int, move: int) -> None:
    turn, run = turn_and_run(move)
    ship.heading = turned(ship.heading, turn)
    east, south = displacement(sea, ship.heading, run)
    ship.x += east
    ship.y += south
    note(log, Steamed(index, turn, run))


def may_make_smoke(sea: Sea, ship: Ship) -> bool:
    return sea.smoke_allowed and ship.smoke > 0


def make_smoke(log: Log, ship: Ship, index: int) -> None:
    ship.smoke, ship.in_smoke = ship.smoke - 1, True
    note(log, MadeSmoke(index, ship.smoke))
