"""What each captain studies before a battle: his own ship against the enemy's fire as a whole."""

import numpy as np

from designer.rules.battle.records import fill, rows
from designer.rules.battle.vessel import is_enemy
from designer.rules.sail.battle.movement import adrift, top_speed
from designer.rules.sail.battle.state import Lesson, SailBattle, Ship
from designer.rules.sail.captain.foresight import WHOLE, table_size
from designer.rules.sail.captain.judgement import marines_power, volley_weight
from designer.rules.sail.captain.plans import BOLD, WARY, is_free
from designer.rules.sail.hexes import BOW, PORT_SIDE, STARBOARD_SIDE, sixths_between
from designer.rules.sail.mechanics import HORIZON

#: Found by trial. The wary captain does best against another good one, and the bold one against an
#: enemy who steers by rote. With much more caution than this, twins never come to grips.
TEMPERS = {
    WARY: {"caution": 1.3, "cunning": 0.8, "pull": 5, "discount": 0.87, "sweeps": 5},
    BOLD: {"caution": 1.1, "cunning": 0.35, "pull": 10, "discount": 0.95, "sweeps": 8},
}
#: A table reaches this many hexes past the longest weapon.
MARGIN = 4
#: An enemy's loaded volley is reckoned as this many of his mean rounds.
ROUNDS_A_VOLLEY = 3


def with_lessons(battle: SailBattle) -> SailBattle:
    """The battle with a lesson, and room for its table, for each temper of each free captain.

    Ships that are alike share theirs.
    """
    lessons, size = rows(Lesson, len(TEMPERS) * len(battle.ships)), 0
    numbers: dict[tuple[bytes, int], int] = {}
    for index in range(len(battle.ships)):
        ship, study = battle.ships[index], battle.studies[index]
        if battle.sea[0].anchored or not is_free(ship) or adrift(ship):
            continue
        study.weight[:] = battle.power[index].weight
        facts = _facts(battle, index)
        for temper, settings in TEMPERS.items():
            key = (np.asarray(facts).tobytes(), temper)
            if key not in numbers:
                number = numbers[key] = len(numbers)
                lessons[number] = facts
                fill(lessons[number], table_start=size, **settings)
                size += table_size(facts.radius)
            study.lessons[temper] = numbers[key]
    return battle._replace(
        shared_lessons=np.asarray(lessons)[: len(numbers)],
        shared_tables=np.empty(size, np.int16),
    )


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
            volley += volley_weight(battle, number)
            a_round += volley_weight(battle, number) / (engine.load_time + 1)
    return volley / a_round - 1 if a_round else 1.0
