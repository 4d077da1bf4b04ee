"""Choosing a ship's move: by foresight while what he studied still holds, or else for a range."""

from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee, whim
from designer.rules.sail.battle.movement import (
    heading_and_run,
    legal_runs,
    legal_turns,
    move_number,
)
from designer.rules.sail.battle.state import Lesson, SailBattle, Ship
from designer.rules.sail.captain.foresight import entry
from designer.rules.sail.captain.judgement import HOPELESS, choose_quarry, make_plans, volley_weight
from designer.rules.sail.captain.plans import BEST_EXCHANGE, BOLD, TRADE_FIRE, is_free, steering_of
from designer.rules.sail.captain.steering import steer_for_range
from designer.rules.sail.hexes import (
    ARCS,
    PORT_SIDE,
    STARBOARD_SIDE,
    hex_distance,
    step_q,
    step_r,
    turned,
)

#: After this many rounds without a shot a wary captain turns bold, and a bold one simply closes.
WARY_PATIENCE, BOLD_PATIENCE = 10, 18
#: One who keeps a range waits longest, since his plan is to make the enemy come.
RANGE_PATIENCE = 25
#: However long the round limit, he means to have won by then.
LONG_FIGHT = 200
_FULL, _PACKED = 256, 1024


def choose_move(battle: SailBattle, referee: Referee, index: int) -> int:
    ship = battle.ships[index]
    steering, move = steering_of(referee.plan[ship.side]), NOBODY
    quarry = choose_quarry(battle, ship)
    quiet, late = battle.sea[0].quiet_rounds, _lateness(referee, battle.ships[quarry])
    if steering >= BEST_EXCHANGE:
        steering = TRADE_FIRE if late > 4 or quiet >= RANGE_PATIENCE else steering
    elif quiet >= BOLD_PATIENCE or late > 2:
        steering = TRADE_FIRE if late > 2 else BEST_EXCHANGE
    elif quiet >= WARY_PATIENCE or late > 1:
        steering = BOLD
    make_plans(battle, index, quarry, steering)
    if steering < BEST_EXCHANGE and is_free(ship):
        number = battle.studies[index].lessons[steering]
        if (
            number != NOBODY
            and battle.shared_lessons[number].learnt
            and _has_her_engines(battle, index)
        ):
            move = _steer_by_foresight(battle, referee, index, battle.shared_lessons[number])
    return steer_for_range(battle, referee, index) if move == NOBODY else move


def _lateness(referee: Referee, enemy: Ship) -> float:
    """How far he is behind beating her in time, in fifths of the fight. A draw is no use to him."""
    done = (enemy.full_hull - enemy.hull) / max(1, enemy.full_hull - enemy.strike_at)
    return 5 * referee.rounds_played / min(referee.round_limit, LONG_FIGHT) - 2.5 * done


def _has_her_engines(battle: SailBattle, index: int) -> bool:
    """Whether she still has a quarter of each battery that counted for much when he studied."""
    now, then = battle.power[index].weight, battle.studies[index].weight
    heaviest = max(then[0], then[1], then[2], then[3])
    lost = False
    for arc in range(ARCS):
        lost |= 4 * now[arc] < then[arc] and 3 * then[arc] > heaviest
    return not lost


def _loaded_shares(battle: SailBattle, index: int) -> tuple[int, int]:
    """How much of each broadside that he studied is loaded, out of `_FULL`."""
    ship, studied, port, starboard = battle.ships[index], battle.studies[index].weight, 0, 0
    for number in range(ship.first_engine, ship.end_engine):
        engine = battle.engines[number]
        weight = volley_weight(battle, number) * (engine.usable & engine.loaded)
        port += weight * (engine.side == PORT_SIDE)
        starboard += weight * (engine.side == STARBOARD_SIDE)
    return (
        min(_FULL, _FULL * port // max(1, studied[PORT_SIDE])),
        min(_FULL, _FULL * starboard // max(1, studied[STARBOARD_SIDE])),
    )


def _steer_by_foresight(battle: SailBattle, referee: Referee, index: int, lesson: Lesson) -> int:
    """Her best move by the lesson's table, or `NOBODY` if the enemy is too far off for it."""
    sea, ship, table = battle.sea[0], battle.ships[index], battle.shared_tables
    enemy = battle.ships[battle.minds[index].quarry]
    dq, dr = enemy.q - ship.q, enemy.r - ship.r
    # The table has the wind blowing toward heading 0.
    for _ in range(sea.downwind):
        dq, dr = dq + dr, -dq
    enemy_heading = turned(enemy.heading, -sea.downwind)
    port, starboard = _loaded_shares(battle, index)

    # Merit, then a coin's choice of turn, then the run, packed so that one comparison does for all.
    best, hand = HOPELESS * _PACKED, 2 * whim(referee, 2) - 1
    for turn in legal_turns(ship):
        course = turned(turned(ship.heading, turn), -sea.downwind)
        for run in legal_runs(sea, ship, turned(ship.heading, turn)):
            q, r = dq - step_q(course) * run, dr - step_r(course) * run
            if hex_distance(q, r) <= lesson.radius:
                at = lesson.table_start + entry(lesson.radius, course, enemy_heading, q, r)
                empty = (_FULL - port) * int(table[at]) + port * int(table[at + 1])
                loaded = (_FULL - port) * int(table[at + 2]) + port * int(table[at + 3])
                merit = ((_FULL - starboard) * empty + starboard * loaded) // _FULL
                best = max(best, merit * _PACKED + move_number(hand * turn + 2, run))
    if best == HOPELESS * _PACKED:
        return NOBODY
    turn, run = heading_and_run(best % _PACKED)
    return move_number(turned(ship.heading, hand * (turn - 2)), run)
