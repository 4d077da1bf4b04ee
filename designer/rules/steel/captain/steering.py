"""A captain's choice of move: the fire that it gives her now, and where it leaves her."""

import math
from typing import NamedTuple

from designer.rules.battle.records import NOBODY
from designer.rules.battle.referee import Referee, whim
from designer.rules.steel.battle.movement import move_number, speed_of, turned
from designer.rules.steel.battle.state import Ship, SteelBattle
from designer.rules.steel.bearings import (
    PORT_SIDE,
    STARBOARD_SIDE,
    UNIT,
    UNITS_A_CM,
    arc_by_bow,
    bearing_steps,
)
from designer.rules.steel.captain.firepower import enemy_fire, own_fire, zone_at
from designer.rules.steel.captain.helm import Helm, helm_of, next_fire, way_of
from designer.rules.steel.captain.plans import CLOSING, HOLDING, RUNNING
from designer.rules.steel.captain.study import AFTER_ENEMY, BEFORE_ENEMY, value_at
from designer.rules.steel.mechanics import least_run, sharpest_turn

#: Beside her fire now, he counts this share of the enemy's reply, and this of her own next shot.
CAUTION = 0.6
NEXT_SHOT = 0.4
#: He expects the enemy to make good this share of his speed along his present course.
DRIFT = 0.4
#: Her heading counts as this share of another move.
MOMENTUM = 0.3
#: He keeps this share of a move inside his range, and minds being too near this much less.
INSIDE = 0.35
TOO_NEAR = 0.5
#: How strongly he is drawn to show her stronger side, which may lie several turns away.
STRONG_SIDE = 0.45
#: After this many turns with no shot, each adds this share of a broadside to a move's closing.
PATIENCE = 3
IMPATIENCE = 0.04
#: In cm. It keeps divisions sound when two ships lie on one spot.
_HAIR = 1e-6
_BY_STUDY, _BY_EYE, _AWAY = range(3)


class _View(NamedTuple):
    """What is the same for every move that he weighs. Lengths are in cm."""

    #: Where his quarry lies, and how she is heading.
    dx: float
    dy: float
    his_east: float
    his_south: float
    speed: int
    #: Under orders for a range, he counts nothing that her guns would gain by coming inside this.
    nearest: float
    helm: Helm
    his_helm: Helm
    #: How far the enemy will steam before she moves again, and what his fire meanwhile counts for.
    drift: float
    caution: float
    #: The draw of her starboard side over her port, and of each cm nearer after turns with no shot.
    lead: float
    haste: float


class _Course(NamedTuple):
    """The enemy's place and heading as seen from her bow, once she has turned."""

    heading: int
    ahead: float
    abeam: float
    his_ahead: float
    his_abeam: float


def replies_expected(enemy: Ship) -> float:
    """How often he will be activated before she is again: perhaps first in the next turn too."""
    return 0.5 if enemy.activated else 1.5


def choose_move(battle: SteelBattle, referee: Referee, index: int) -> int:
    """He tries each turn at full speed and at her least, and takes the straightest of equals."""
    mind = battle.minds[index]
    first_hand = 2 * whim(referee, 2) - 1
    if mind.study != NOBODY:
        return _best_move(battle, index, first_hand, _BY_STUDY)
    if mind.manner == RUNNING:
        return _best_move(battle, index, first_hand, _AWAY)
    return _best_move(battle, index, first_hand, _BY_EYE)


def _best_move(battle: SteelBattle, index: int, first_hand: int, method: int) -> int:
    """Compiled, there is a copy of this for each method, with none of the others' work in it."""
    sea, ship, view = battle.sea[0], battle.ships[index], _look_about(battle, index)
    best_merit, best_move, least = -math.inf, 0, least_run(view.speed)
    for option in range(2 * sharpest_turn(ship.steering) + 1):
        turn = (option + 1) // 2 * (first_hand if option % 2 else -first_hand)
        heading = turned(ship.heading, turn)
        east, south = sea.east[heading] / UNIT, sea.south[heading] / UNIT
        course = _Course(
            heading,
            east * view.dx + south * view.dy,
            east * view.dy - south * view.dx,
            east * view.his_east + south * view.his_south,
            east * view.his_south - south * view.his_east,
        )
        fast = _merit(battle, index, view, course, view.speed, method)
        slow = _merit(battle, index, view, course, least, method)
        move, merit = move_number(turn, least if slow > fast else view.speed), max(fast, slow)
        best_move, best_merit = move if merit > best_merit else best_move, max(merit, best_merit)
    return best_move


def _look_about(battle: SteelBattle, index: int) -> _View:
    sea, ship, mind = battle.sea[0], battle.ships[index], battle.minds[index]
    enemy, own, speed = battle.ships[mind.quarry], own_fire(battle, index), speed_of(ship)
    there = battle.zones[0].zone_of[mind.wanted_range]
    caution = 0.0 if mind.manner == CLOSING else CAUTION * mind.exchange_rate
    nearest = mind.wanted_range - INSIDE * speed if mind.manner == HOLDING else 0.0
    return _View(
        dx=(enemy.x - ship.x) / UNITS_A_CM,
        dy=(enemy.y - ship.y) / UNITS_A_CM,
        his_east=sea.east[enemy.heading] / UNIT,
        his_south=sea.south[enemy.heading] / UNIT,
        speed=speed,
        nearest=nearest,
        helm=helm_of(sea, ship, nearest),
        his_helm=helm_of(sea, enemy, 0.0),
        drift=DRIFT * replies_expected(enemy) * way_of(enemy),
        caution=caution * replies_expected(enemy),
        lead=STRONG_SIDE * (own.at[there, STARBOARD_SIDE] - own.at[there, PORT_SIDE]),
        haste=IMPATIENCE * max(0, mind.quiet_turns - PATIENCE) * own.strongest / speed,
    )


def _merit(
    battle: SteelBattle, index: int, view: _View, course: _Course, run: int, method: int
) -> float:
    ahead = course.ahead - run
    if method == _AWAY:
        return _length(ahead - view.speed, course.abeam)
    distance = _length(ahead, course.abeam)
    zone, arc = (
        zone_at(battle.zones[0], max(distance, view.nearest)),
        arc_by_bow(ahead, course.abeam),
    )
    fire: int = own_fire(battle, index).at[zone, arc]
    if method == _BY_STUDY:
        return fire + _onward_by_study(battle, index, view, course, ahead, distance)
    return fire + _onward_by_eye(battle, index, view, course, ahead, distance)


def _onward_by_study(
    battle: SteelBattle, index: int, view: _View, course: _Course, ahead: float, distance: float
) -> float:
    mind = battle.minds[index]
    enemy, study = battle.ships[mind.quarry], battle.studies[mind.study]
    values = battle.shared_values[mind.study, AFTER_ENEMY if enemy.activated else BEFORE_ENEMY]
    bearing, crossing = bearing_steps(ahead, course.abeam), course.heading - enemy.heading
    value = value_at(values, distance * (1 / study.spacing), bearing, crossing)
    return value - view.haste * distance


def _onward_by_eye(
    battle: SteelBattle, index: int, view: _View, course: _Course, ahead: float, distance: float
) -> float:
    """The enemy's reply, her own next shot, and how far she would then be from his range."""
    zones, mind, abeam = battle.zones[0], battle.minds[index], course.abeam
    inverse = 1 / distance
    cosine, sine = ahead * inverse, abeam * inverse
    his_cosine = -course.his_ahead * cosine - course.his_abeam * sine
    his_sine = course.his_abeam * cosine - course.his_ahead * sine
    reply = next_fire(
        zones, enemy_fire(battle, index), view.his_helm, distance, inverse, his_cosine, his_sine
    )

    ahead, abeam = ahead + view.drift * course.his_ahead, abeam + view.drift * course.his_abeam
    distance = _length(ahead, abeam)
    inverse = 1 / distance
    cosine, sine = ahead * inverse, abeam * inverse
    shot = next_fire(zones, own_fire(battle, index), view.helm, distance, inverse, cosine, sine)
    beyond = distance + view.speed * (INSIDE - MOMENTUM * cosine) - mind.wanted_range
    astray = max(beyond, -TOO_NEAR * beyond)
    return NEXT_SHOT * shot - view.caution * reply + view.lead * sine - mind.pull * astray


def _length(ahead: float, abeam: float) -> float:
    return math.sqrt(ahead * ahead + abeam * abeam) + _HAIR
