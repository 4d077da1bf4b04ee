"""Choosing a ship's move: by foresight while what he studied still holds, or else for a range."""

from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee
from designer.rules.sail.battle.movement import adrift
from designer.rules.sail.battle.state import SailBattle, Ship
from designer.rules.sail.captain.judgement import best_power, choose_quarry, make_plans
from designer.rules.sail.captain.looking_ahead import steer_by_foresight, still_holds
from designer.rules.sail.captain.plans import BEST_EXCHANGE, BOLD, TRADE_FIRE, is_free, steering_of
from designer.rules.sail.captain.steering import holding_on, steer_for_range

#: After this many rounds without a shot a wary captain turns bold, and a bold one simply closes.
WARY_PATIENCE, BOLD_PATIENCE = 10, 18
#: One who keeps a range waits longest, since his plan is to make the enemy come.
RANGE_PATIENCE = 25
#: However long the round limit, he means to have won by then.
LONG_FIGHT = 200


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
    expected = _expected_move(battle, referee, index, quarry) if is_free(ship) else NOBODY
    if steering < BEST_EXCHANGE and is_free(ship):
        number = battle.studies[index].lessons[steering]
        if still_holds(battle, index, number):
            lesson = battle.shared_lessons[number]
            move = steer_by_foresight(battle, referee, index, lesson, expected)
    if move == NOBODY:
        expected = holding_on(battle.ships[quarry]) if expected == NOBODY else expected
        move = steer_for_range(battle, referee, index, expected)
    return move


def _expected_move(battle: SailBattle, referee: Referee, index: int, enemy: int) -> int:
    """The likely move of an enemy who keeps out of the fight, or else `NOBODY`.

    She cannot be caught by chasing her, so he takes her part to see where she will go.
    """
    ship, mind = battle.ships[enemy], battle.minds[enemy]
    by_rote = not is_free(ship) or steering_of(referee.plan[ship.side]) >= BEST_EXCHANGE
    if not by_rote or adrift(ship) or referee.rounds_played < 2 or mind.quarry == NOBODY:
        return NOBODY
    wanted = mind.wanted_range
    if best_power(battle, index, wanted) > 0 and best_power(battle, enemy, wanted) > 0:
        return NOBODY
    return steer_for_range(battle, referee, enemy, holding_on(battle.ships[mind.quarry]))


def _lateness(referee: Referee, enemy: Ship) -> float:
    """How far he is behind beating her in time, in fifths of the fight. A draw is no use to him."""
    holed = (enemy.full_hull - enemy.hull) / max(1, enemy.full_hull - enemy.strike_at)
    engines = enemy.end_engine - enemy.first_engine
    done = max(holed, (engines - enemy.usable_engines) / max(1, engines))
    return 5 * referee.rounds_played / min(referee.round_limit, LONG_FIGHT) - 1.8 * done
