"""Steering for a range, looking one move ahead."""

from designer.rules.battle.referee import Referee, whim
from designer.rules.sail.battle.crew_fire import marines_shooting
from designer.rules.sail.battle.fates import is_running
from designer.rules.sail.battle.movement import (
    heading_and_run,
    legal_runs,
    legal_turns,
    move_number,
)
from designer.rules.sail.battle.state import SailBattle, Ship
from designer.rules.sail.captain.judgement import HOPELESS, best_power, worth
from designer.rules.sail.hexes import (
    BOW,
    bearing_side,
    hex_distance,
    step_q,
    step_r,
    turned,
)

#: A move's merit is in thousandths of a hull point, like a shot's worth.
HEX_OFF_RANGE = 100
READY_TO_BEAR = 150
HEAD_TO_WIND = 2000
#: After this many rounds without a shot he may shorten sail, to break a stalemate.
PATIENCE = 5


def holding_on(ship: Ship) -> int:
    """The move of a ship that holds her course and speed."""
    return move_number(ship.heading, ship.last_run)


def steer_for_range(battle: SailBattle, referee: Referee, index: int, enemy_move: int) -> int:
    """Her move for this round, expecting that one of her quarry."""
    sea, ship = battle.sea[0], battle.ships[index]
    enemy = battle.ships[battle.minds[index].quarry]
    enemy_heading, enemy_run = heading_and_run(enemy_move)
    dq = enemy.q + step_q(enemy_heading) * enemy_run - ship.q
    dr = enemy.r + step_r(enemy_heading) * enemy_run - ship.r
    running = is_running(ship)
    shorten_sail = not running and sea.quiet_rounds >= PATIENCE and whim(referee, 2) == 0

    best, ties, best_move = HOPELESS, 0, 0
    for turn in legal_turns(ship):
        heading = turned(ship.heading, turn)
        for run in legal_runs(sea, ship, heading):
            after_q, after_r = dq - step_q(heading) * run, dr - step_r(heading) * run
            merit = _merit(battle, index, heading, after_q, after_r, running)
            merit -= HEAD_TO_WIND if run == 0 else 0
            if merit >= best:
                ties = ties + 1 if merit == best else 1
                if ties == 1 or whim(referee, ties) == 0:
                    best, best_move = merit, move_number(heading, run)
            if shorten_sail:
                break
    return best_move


def _merit(battle: SailBattle, index: int, heading: int, dq: int, dr: int, running: bool) -> int:
    """How well he likes ending the move on this heading, with the enemy at this offset."""
    ship, mind, distance = battle.ships[index], battle.minds[index], hex_distance(dq, dr)
    if running:
        return distance * HEX_OFF_RANGE
    merit = -abs(distance - mind.wanted_range) * HEX_OFF_RANGE
    if distance > battle.sea[0].longest_reach:
        return merit
    if ship.marines > 0 and ship.marine_rounds_to_load == 0:
        merit += worth(battle, ship.marine_source, distance) * marines_shooting(ship)
    side = bearing_side(heading, dq, dr)
    if battle.power[index].weight[side] == 0:
        return merit
    volley, in_range = 0, False
    for number in range(ship.first_engine, ship.end_engine):
        engine = battle.engines[number]
        if engine.side == side and engine.usable:
            value = worth(battle, number, distance)
            in_range |= value > 0
            volley += value if engine.loaded else 0
    if in_range and _is_a_main_arc(battle, index, side):
        merit += READY_TO_BEAR
    return merit + volley


def _is_a_main_arc(battle: SailBattle, index: int, arc: int) -> bool:
    """Her stronger broadside, or an end that is as strong as any."""
    mind = battle.minds[index]
    if arc < BOW:
        return mind.stronger_side != 1 - arc
    power: int = battle.power[index].at[arc, mind.wanted_range]
    return power == best_power(battle, index, mind.wanted_range)
