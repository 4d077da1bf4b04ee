"""What each captain studies before a battle: his own ship against the enemy's fire as a whole."""

from collections import deque
from itertools import product

import numpy as np
from numpy.typing import NDArray

from designer.rules.battle.records import fill, rows
from designer.rules.battle.vessel import is_enemy
from designer.rules.sail.battle.movement import adrift, top_speed
from designer.rules.sail.battle.state import WAYS_TO_FORESEE, Lesson, SailBattle, Ship
from designer.rules.sail.captain.foresight import ROUNDS_A_VOLLEY, WHOLE, table_size
from designer.rules.sail.captain.judgement import marines_power
from designer.rules.sail.captain.plans import (
    BOLD,
    ELUSIVE,
    ELUSIVE_ALL_ROUND,
    ONE_SIDED,
    WARY,
    WARY_ALL_ROUND,
    has_one_engine_a_side,
    is_free,
)
from designer.rules.sail.hexes import BOW, PORT_SIDE, STARBOARD_SIDE, sixths_between
from designer.rules.sail.mechanics import HORIZON

#: Found by trial. The wary captain does best against another good one, the bold one against an
#: enemy who steers by rote, and the elusive one against a blind side or a shorter reach.
TEMPERS = {
    WARY: {"caution": 1.3, "cunning": 0.8, "pull": 5, "discount": 0.87, "sweeps": 5},
    BOLD: {"caution": 1.1, "cunning": 0.35, "pull": 10, "discount": 0.95, "sweeps": 8},
    ELUSIVE: {"caution": 2.5, "cunning": 0.45, "pull": 5, "discount": 0.95, "sweeps": 8},
}
#: The temper of each plan that studies the ships as other than they are.
VARIANTS = {WARY_ALL_ROUND: WARY, ELUSIVE_ALL_ROUND: ELUSIVE, ONE_SIDED: ELUSIVE}
#: A table reaches this many hexes past the longest weapon.
MARGIN = 4


#: The last few battles' lessons and tables. One edit asks for the same ones two or three times.
_recent: deque[dict[bytes, tuple[Lesson, NDArray[np.int16]]]] = deque(maxlen=3)


def with_lessons(battle: SailBattle) -> SailBattle:
    """The battle with a lesson, and room for its table, for each temper of each free captain.

    Ships that are alike share theirs. The lessons of the first temper come first.
    """
    ships = [battle.ships[index] for index in range(len(battle.ships))]
    free = [i for i, ship in enumerate(ships) if is_free(ship) and not adrift(ship)]
    facts = {index: _facts(battle, index) for index in ([] if battle.sea[0].anchored else free)}
    lessons, size = rows(Lesson, WAYS_TO_FORESEE * len(facts)), 0
    numbers: dict[bytes, int] = {}
    for temper, index in product(range(WAYS_TO_FORESEE), facts):
        lesson = _tempered(facts[index], temper, has_one_engine_a_side(battle, index))
        if (key := np.asarray(lesson).tobytes()) not in numbers:
            lessons[number := numbers.setdefault(key, len(numbers))] = lesson
            lessons[number].table_start = size
            size += 2 * table_size(lesson.radius)
        battle.studies[index].lessons[temper] = numbers[key]
    for index in range(len(ships)):
        battle.studies[index].weight[:] = battle.power[index].weight
    tables = np.empty(size, np.int16)
    _recall({key: (lessons[n], tables[lessons[n].table_start :]) for key, n in numbers.items()})
    return battle._replace(shared_lessons=np.asarray(lessons)[: len(numbers)], shared_tables=tables)


def _tempered(facts: Lesson, temper: int, one_engine_a_side: bool) -> Lesson:
    copies = rows(Lesson, 1)
    copies[0] = facts
    fill(lesson := copies[0], **TEMPERS[VARIANTS.get(temper, temper)])
    if temper in (WARY_ALL_ROUND, ELUSIVE_ALL_ROUND):
        # As if each of the enemy's sides were her stronger, since a weak side may still be deadly,
        # or not worth the chase.
        lesson.enemy_fire[:BOW] = lesson.enemy_fire[:BOW].max(axis=0)
    elif temper == ONE_SIDED and one_engine_a_side:
        # A second engine tempts a small ship to linger, so that she might do better without it.
        lesson.volley[STARBOARD_SIDE] = 0
    return lesson


def _recall(wanted: dict[bytes, tuple[Lesson, NDArray[np.int16]]]) -> None:
    """Copy in any of these tables that were worked out lately, and remember them in their turn."""
    for known in list(_recent):
        for key in wanted.keys() & known.keys():
            (lesson, table), (old, old_table) = wanted[key], known[key]
            if old.learnt and not lesson.learnt:
                size = 2 * table_size(lesson.radius)
                table[:size], lesson.learnt = old_table[:size], True
    if wanted:
        _recent.append(wanted)


def _facts(battle: SailBattle, index: int) -> Lesson:
    """All of her lesson but its temper. She expects to be up against the strongest enemy."""
    ship, power, lesson = battle.ships[index], battle.power[index], rows(Lesson, 1)[0]
    loads = np.array([[_load_time(battle, ship, side)] for side in (PORT_SIDE, STARBOARD_SIDE)])
    steady, share = power.at.copy(), WHOLE / max(1, power.peak)
    steady[:BOW] = [marines_power(battle, ship, distance) for distance in range(HORIZON + 1)]
    enemies = [each for each in range(len(battle.ships)) if is_enemy(ship, battle.ships[each])]
    theirs = np.sum([battle.power[each].at for each in enemies], axis=0)
    strongest = max(enemies, key=lambda each: battle.power[each].peak)
    enemy, speeds = battle.ships[strongest], _speeds(ship)
    radius, hull_to_lose = battle.sea[0].longest_reach + MARGIN, max(1, ship.hull - ship.strike_at)
    fill(
        lesson,
        speeds=speeds,
        turn=ship.sharpest_turn,
        steady=share * steady,
        volley=share * (power.at - steady)[:BOW] * (loads + 1),
        port_reloads=1 / loads[PORT_SIDE, 0],
        starboard_reloads=1 / loads[STARBOARD_SIDE, 0],
        enemy_speeds=_speeds(enemy),
        enemy_turn=enemy.sharpest_turn,
        enemy_adrift=adrift(enemy),
        enemy_fire=WHOLE * theirs / max(1, theirs.max()),
        frailty=ROUNDS_A_VOLLEY * battle.power[strongest].peak / 1000 / hull_to_lose,
        radius=radius,
        outer=radius + max(1, *speeds, *_speeds(enemy)),
    )
    return lesson


def _speeds(ship: Ship) -> list[int]:
    return [top_speed(ship, sixths_between(heading, 0)) for heading in range(6)]


def _load_time(battle: SailBattle, ship: Ship, side: int) -> float:
    """Of a broadside as a whole, each engine counting by the weight of its fire."""
    volley = a_round = 0.0
    for number in range(ship.first_engine, ship.end_engine):
        engine = battle.engines[number]
        if engine.usable and engine.side == side:
            volley += engine.weight
            a_round += engine.weight / (engine.load_time + 1)
    return volley / a_round - 1 if a_round else 1.0
