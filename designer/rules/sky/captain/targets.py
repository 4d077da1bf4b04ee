"""How a captain chooses his quarry, his broadside and each weapon's target."""

from designer.rules.battle.records import NOBODY
from designer.rules.sky.arcs import TO_PORT, TO_STARBOARD
from designer.rules.sky.battle.decisions import among
from designer.rules.sky.battle.state import SkyBattle, band_between, is_lower
from designer.rules.sky.captain.firepower import firepower_now, power_of
from designer.rules.sky.mechanics import CLOSE


def choose_quarry(battle: SkyBattle, index: int, foes: int) -> int:
    """The enemy whom she can bring down soonest, with a leaning to the one she has."""
    ship, mind, quarry, best = battle.ships[index], battle.minds[index], NOBODY, -1.0
    for other in range(len(battle.ships)):
        if foes == 1 << other:
            quarry = other
        elif among(other, foes):
            at_best = power_of(battle, index, other).freely[CLOSE, 0]
            score = (4 * firepower_now(battle, index, other) + at_best + 1) / battle.ships[
                other
            ].hull
            score *= 4 if other == ship.tailing else 1.5 if other == mind.quarry else 1
            if _is_better(battle, other, score, quarry, best):
                quarry, best = other, score
    mind.quarry = quarry
    return quarry


def choose_broadside(battle: SkyBattle, index: int) -> int:
    other = battle.ships[index].quarry
    toward = power_of(battle, index, other).toward
    band, lower = band_between(battle, index, other), is_lower(battle, index, other)
    lead = toward[band, lower, TO_STARBOARD] - toward[band, lower, TO_PORT]
    if lead == 0:
        # Neither does more from here, so the heavier is kept for her other enemies.
        lead = toward[CLOSE, 0, TO_PORT] - toward[CLOSE, 0, TO_STARBOARD]
    return TO_STARBOARD if lead > 0 else TO_PORT


def choose_target(battle: SkyBattle, index: int, number: int, targets: int) -> int:
    """Her quarry if the weapon can fire on her, else the weakest enemy that it can."""
    if among(battle.ships[index].quarry, targets):
        return battle.ships[index].quarry
    target, best = NOBODY, -1.0
    for other in range(len(battle.ships)):
        if among(other, targets):
            score = 1 / battle.ships[other].hull
            if _is_better(battle, other, score, target, best):
                target, best = other, score
    return target


def _is_better(battle: SkyBattle, other: int, score: float, leader: int, best: float) -> bool:
    """Equals go by their places in line, which are drawn by lot."""
    if score == best:
        return battle.ships[other].station < battle.ships[leader].station
    return score > best
