"""The plans among which a side's captains choose by trial, and what their numbers mean."""

import numpy as np

from designer.model.tactics import AS_ORDERED, Plan
from designer.model.words import counted
from designer.rules.orders import BEST
from designer.rules.sail.battle.fates import is_running
from designer.rules.sail.battle.movement import adrift
from designer.rules.sail.battle.state import SailBattle, Ship
from designer.rules.sail.hexes import PORT_SIDE, STARBOARD_SIDE
from designer.rules.sail.mechanics import HORIZON

#: Ways to steer. The first five go by foresight; from `HOLD_RANGE` on, each keeps a range.
WARY, BOLD, ELUSIVE, WARY_ALL_ROUND, ELUSIVE_ALL_ROUND, BEST_EXCHANGE, TRADE_FIRE = range(7)
HOLD_RANGE = 10
#: Ways to pick targets. A plan's number is a way to steer plus one of these.
BY_THREAT, BY_WEAKNESS, BY_EASE = 0, 100, 200

_STEERING = {
    WARY: "Outsail the enemy: bear only with a loaded side, and expect her best reply",
    BOLD: "Press in, and bring each broadside to bear as it loads",
    ELUSIVE: "Stay where the enemy is weak, and fire only when it is cheap",
    WARY_ALL_ROUND: "Outsail the enemy, and pay no heed to her weaker side",
    ELUSIVE_ALL_ROUND: "Fire only when it is cheap, and trust neither of the enemy's sides",
    BEST_EXCHANGE: "Keep to whatever range gives the best exchange",
    TRADE_FIRE: "Close and trade fire",
}
_TARGETS = {
    BY_THREAT: "the most dangerous",
    BY_WEAKNESS: "the weakest",
    BY_EASE: "the easiest mark",
}
#: A fleet tries only every so many ranges.
_FLEET_RANGE_STEP = 3


def steering_of(plan: int) -> int:
    return plan % BY_WEAKNESS


def targets_of(plan: int) -> int:
    return plan - steering_of(plan)


def is_free(ship: Ship) -> bool:
    """Whether she fights as her captain sees fit, or may if her orders are yet to be drawn."""
    return ship.orders <= BEST and not is_running(ship)


def _is_lopsided(battle: SailBattle, index: int) -> bool:
    fire = battle.power[index].at
    return bool((fire[PORT_SIDE] != fire[STARBOARD_SIDE]).any())


def plans_for(battle: SailBattle, side: int) -> list[Plan]:
    everyone = range(len(battle.ships))
    own = [index for index in everyone if battle.ships[index].side == side]
    free = [i for i in own if is_free(battle.ships[i])]
    marks = sum(not battle.ships[index].bystander for index in everyone if index not in own)
    if not free:
        return [AS_ORDERED]
    ways = list(_TARGETS.items()) if marks > 1 else []
    steering = [index for index in free if not adrift(battle.ships[index])]
    if battle.sea[0].anchored or not steering:
        return [Plan(number, f"Fire at {whom}") for number, whom in ways] or [AS_ORDERED]
    lopsided = any(_is_lopsided(battle, index) for index in everyone if index not in own)
    plans = [
        Plan(number, name)
        for number, name in _STEERING.items()
        if lopsided or number not in (WARY_ALL_ROUND, ELUSIVE_ALL_ROUND)
    ]
    plans += [
        Plan(WARY + number, f"Outsail the enemy, and fire at {whom}") for number, whom in ways[1:]
    ]
    fire = np.sum([battle.power[index].at for index in steering], axis=(0, 1))
    in_reach = fire.nonzero()[0].tolist()
    nearest, farthest = (max(1, in_reach[0] - 1), in_reach[-1]) if in_reach else (1, 0)
    step = _FLEET_RANGE_STEP if len(free) > 2 else 1
    # From beyond her reach she darts in when loaded, and is out again while she loads.
    beyond = [farthest + hexes for hexes in (8, 5, 3, 1) if farthest + hexes <= HORIZON]
    for distance in [*beyond, *range(farthest, nearest - 1, -step)] if in_reach else ():
        name = f"Hold {counted(distance, 'hex', 'hexes')}"
        plans.append(Plan(HOLD_RANGE + distance, name, distance))
    return plans
