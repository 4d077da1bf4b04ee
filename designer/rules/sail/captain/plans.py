"""The plans among which a side's captains choose by trial, and what their numbers mean."""

import math

import numpy as np

from designer.model.tactics import AS_ORDERED, Plan
from designer.model.words import counted
from designer.rules.orders import BEST
from designer.rules.sail.battle.fates import is_running
from designer.rules.sail.battle.movement import adrift
from designer.rules.sail.battle.state import WAYS_TO_FORESEE, SailBattle, Ship
from designer.rules.sail.hexes import PORT_SIDE, STARBOARD_SIDE
from designer.rules.sail.mechanics import HORIZON

#: Ways to steer by foresight, and then by rote. From `HOLD_RANGE` on, each keeps a range.
WARY, BOLD, ELUSIVE, WARY_ALL_ROUND, ELUSIVE_ALL_ROUND, ONE_SIDED = range(WAYS_TO_FORESEE)
BEST_EXCHANGE, TRADE_FIRE, HOLD_RANGE = WAYS_TO_FORESEE, WAYS_TO_FORESEE + 1, 10
#: Ways to pick targets. A plan's number is a way to steer plus one of these.
BY_THREAT, BY_WEAKNESS, BY_EASE, AT_THE_CREW = 0, 100, 200, 300

_STEERING = {
    WARY: "Outsail the enemy: bear only with a loaded side, and expect her best reply",
    BOLD: "Press in, and bring each broadside to bear as it loads",
    ELUSIVE: "Stay where the enemy is weak, and fire only when it is cheap",
    WARY_ALL_ROUND: "Outsail the enemy, and pay no heed to her weaker side",
    ELUSIVE_ALL_ROUND: "Fire only when it is cheap, and trust neither of the enemy's sides",
    ONE_SIDED: "Stay where the enemy is weak, and draw off after each shot",
    BEST_EXCHANGE: "Keep to whatever range gives the best exchange",
    TRADE_FIRE: "Close and trade fire",
}
_TARGETS = {
    BY_THREAT: "the most dangerous",
    BY_WEAKNESS: "the weakest",
    BY_EASE: "the easiest mark",
}
_AT_THE_CREW = {
    WARY: "Outsail the enemy, and shoot at the crew",
    BOLD: "Press in, and shoot at the crew",
    ELUSIVE: "Stay where the enemy is weak, and shoot at the crew",
    WARY_ALL_ROUND: "Outsail the enemy, heedless of her weaker side, and shoot at the crew",
    ELUSIVE_ALL_ROUND: "Trust neither of the enemy's sides, and shoot at the crew",
}
#: From this far beyond her reach she may dart in when loaded, and be out again while she loads.
_DART = 3
_MOST_RANGES = 9


def steering_of(plan: int) -> int:
    return plan % BY_WEAKNESS


def targets_of(plan: int) -> int:
    return plan - steering_of(plan)


def is_free(ship: Ship) -> bool:
    """Whether she fights as her captain sees fit, or may if her orders are yet to be drawn."""
    return ship.orders <= BEST and not is_running(ship)


def has_one_engine_a_side(battle: SailBattle, index: int) -> bool:
    ship = battle.ships[index]
    engines = (battle.engines[number] for number in range(ship.first_engine, ship.end_engine))
    return sorted(each.side for each in engines if each.usable) == [PORT_SIDE, STARBOARD_SIDE]


def _is_lopsided(battle: SailBattle, index: int) -> bool:
    fire = battle.power[index].at
    return bool((fire[PORT_SIDE] != fire[STARBOARD_SIDE]).any())


def _aim_is_open(battle: SailBattle, index: int) -> bool:
    ship = battle.ships[index]
    return any(battle.engines[n].aim_is_open for n in range(ship.first_engine, ship.end_engine))


def plans_for(battle: SailBattle, side: int) -> list[Plan]:
    everyone = range(len(battle.ships))
    own = [index for index in everyone if battle.ships[index].side == side]
    free = [i for i in own if is_free(battle.ships[i])]
    foes = [index for index in everyone if index not in own]
    marks = sum(not battle.ships[index].bystander for index in foes)
    if not free:
        return [AS_ORDERED]
    ways = list(_TARGETS.items()) if marks > 1 else []
    steering = [index for index in free if not adrift(battle.ships[index])]
    if battle.sea[0].anchored or not steering:
        return [Plan(number, f"Fire at {whom}") for number, whom in ways] or [AS_ORDERED]
    lopsided = any(_is_lopsided(battle, index) for index in foes)
    needless = [] if lopsided else [WARY_ALL_ROUND, ELUSIVE_ALL_ROUND]
    needless += [] if any(has_one_engine_a_side(battle, each) for each in steering) else [ONE_SIDED]
    plans = [Plan(number, name) for number, name in _STEERING.items() if number not in needless]
    plans += [
        Plan(WARY + number, f"Outsail the enemy, and fire at {whom}") for number, whom in ways[1:]
    ]
    if any(_aim_is_open(battle, index) for index in free):
        plans += [
            Plan(number + AT_THE_CREW, name)
            for number, name in _AT_THE_CREW.items()
            if number not in needless
        ]
    for distance in _ranges_to_try(battle, steering, foes):
        number, hexes = HOLD_RANGE + distance, counted(distance, "hex", "hexes")
        if any(battle.power[index].at[:, distance:].any() for index in steering):
            plans.append(Plan(number, f"Hold {hexes}", distance))
        else:
            plans.append(Plan(number, f"Load at {hexes}, and dart in to fire"))
    return plans


def _ranges_to_try(battle: SailBattle, own: list[int], foes: list[int]) -> list[int]:
    """Those on the better side of each step in her fire or the enemy's, farthest first."""
    fire, enemy_fire = (
        np.sum([battle.power[index].at for index in side], axis=(0, 1)) for side in (own, foes)
    )
    if not fire.any():
        return []
    reach = int(fire.nonzero()[0][-1])
    found = {reach, min(HORIZON, reach + _DART)}
    for distance in range(1, reach):
        beyond, within = enemy_fire[distance + 1], enemy_fire[distance - 1]
        sheltered = enemy_fire[distance] < max(beyond, within)
        if fire[distance] > fire[distance + 1] or (sheltered and fire[distance]):
            found.add(distance)
    ranges = sorted(found, reverse=True)
    return ranges[:: math.ceil(len(ranges) / _MOST_RANGES)]
