"""Steering by the tables that a captain worked out before the battle."""

import numpy as np
from numpy.typing import NDArray

from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee, whim
from designer.rules.sail.battle.movement import (
    heading_and_run,
    legal_runs,
    legal_turns,
    move_number,
)
from designer.rules.sail.battle.state import Lesson, SailBattle
from designer.rules.sail.captain.foresight import LOADINGS, ROUNDS_A_VOLLEY, entry, second_table
from designer.rules.sail.captain.judgement import HOPELESS
from designer.rules.sail.hexes import (
    ARCS,
    BOW,
    PORT_SIDE,
    STARBOARD_SIDE,
    bearing_side,
    hex_distance,
    off_her_course,
    step_q,
    step_r,
    turned,
)
from designer.rules.sail.mechanics import HORIZON

_FULL, _PACKED = 256, 1024


def still_holds(battle: SailBattle, index: int, number: int) -> bool:
    """Whether he has learnt the lesson, and she has a quarter of each battery that it counts on."""
    now, then = battle.power[index].weight, battle.studies[index].weight
    heaviest = max(then[0], then[1], then[2], then[3])
    lost = number == NOBODY or not battle.shared_lessons[number].learnt
    for arc in range(ARCS):
        lost |= 4 * now[arc] < then[arc] and 3 * then[arc] > heaviest
    return not lost


def steer_by_foresight(
    battle: SailBattle, referee: Referee, index: int, lesson: Lesson, expected: int
) -> int:
    """Her best move by the lesson, or `NOBODY` if the enemy is too far off for its tables.

    `expected` is the enemy's move, if he can foretell it, and otherwise `NOBODY`.
    """
    sea, ship, quarry = battle.sea[0], battle.ships[index], battle.minds[index].quarry
    enemy, start, foretold = battle.ships[quarry], lesson.table_start, expected != NOBODY
    dq, dr, enemy_heading = enemy.q - ship.q, enemy.r - ship.r, enemy.heading
    enemy_loaded = (0, 0)
    if foretold:
        enemy_heading, run = heading_and_run(expected)
        dq, dr = dq + step_q(enemy_heading) * run, dr + step_r(enemy_heading) * run
        start, enemy_loaded = second_table(lesson), _loaded_shares(battle, quarry)
    loaded, radius = _loaded_shares(battle, index), lesson.radius

    # Merit, then a coin's choice of turn, then the run, packed so that one comparison does for all.
    best, hand = HOPELESS * _PACKED, 2 * whim(referee, 2) - 1
    for turn in legal_turns(ship):
        heading = turned(ship.heading, turn)
        q, r = off_her_course(heading, dq, dr)
        # The tables have the wind blowing toward heading 0.
        here = start + entry(
            radius, turned(heading, -sea.downwind), turned(enemy_heading, -sea.downwind), q, r
        )
        for run in legal_runs(sea, ship, heading):
            if hex_distance(q - run, r) <= radius:
                merit = _worth(battle.shared_tables, here - LOADINGS * run, loaded)
                if foretold:
                    course = turned(enemy_heading, -heading)
                    merit += _respite(lesson, course, q - run, r, enemy_loaded)
                best = max(best, merit * _PACKED + move_number(hand * turn + 2, run))
    if best == HOPELESS * _PACKED:
        return NOBODY
    turn, run = heading_and_run(best % _PACKED)
    return move_number(turned(ship.heading, hand * (turn - 2)), run)


def _worth(table: NDArray[np.int16], at: int, loaded: tuple[int, int]) -> int:
    """Of a position, between its four loadings, and `_FULL` times the table's."""
    port, starboard = loaded
    worth = 0
    for loading in range(LOADINGS):
        share = port if loading & 1 else _FULL - port
        share *= starboard if loading & 2 else _FULL - starboard
        # An unsigned index spares the check for one that counts from the end.
        worth += share * int(table[np.uint64(at) + np.uint64(loading)])
    return worth // _FULL


def _respite(lesson: Lesson, enemy_heading: int, dq: int, dr: int, loaded: tuple[int, int]) -> int:
    """How much less the enemy's broadside is to be feared than the table's mean round of it.

    Half of the difference counts, since a volley that she dodges now may still come later.
    """
    arc, distance = bearing_side(enemy_heading, -dq, -dr), hex_distance(dq, dr)
    if arc >= BOW or distance > HORIZON:
        return 0
    share = loaded[0] if arc == PORT_SIDE else loaded[1]
    mean = int(lesson.caution * lesson.enemy_fire[arc, distance])
    return mean * (_FULL - ROUNDS_A_VOLLEY * share) // 2


def _loaded_shares(battle: SailBattle, index: int) -> tuple[int, int]:
    """How much of each broadside that he studied is loaded, out of `_FULL`."""
    ship, studied, port, starboard = battle.ships[index], battle.studies[index].weight, 0, 0
    for number in range(ship.first_engine, ship.end_engine):
        engine = battle.engines[number]
        weight = engine.weight * engine.loaded
        port += weight * (engine.side == PORT_SIDE)
        starboard += weight * (engine.side == STARBOARD_SIDE)
    return (
        min(_FULL, _FULL * port // max(1, studied[PORT_SIDE])),
        min(_FULL, _FULL * starboard // max(1, studied[STARBOARD_SIDE])),
    )
